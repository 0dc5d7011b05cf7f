{# Turns rows of (name, type) into columns. `kind` is the family of the type, whichever engine spelled it. #}
{% macro _columns(rows) %}
    {% set kinds = {'date': 'date', 'boolean': 'boolean', 'numeric': 'decimal', 'decimal': 'decimal', 'real': 'float',
        'float': 'float', 'double': 'float', 'double precision': 'float', 'text': 'text', 'varchar': 'text',
        'character varying': 'text'} %}
    {% set columns = [] %}
    {% for name, type in rows %}
        {% set plain = modules.re.sub('\\([\\d, ]+\\)', '', type | lower) %}
        {% set kind = kinds.get(plain, 'other') %}
        {% if modules.re.search('^timestamp(?:_\\w+)?(?: with(?:out)? time zone)?$', plain) %}
            {% set kind = 'timestamp' %}
        {% elif modules.re.search('^u?(?:tinyint|smallint|integer|bigint|hugeint)$', plain) %}
            {% set kind = 'integer' %}
        {% endif %}
        {% do columns.append({'name': name, 'type': type, 'kind': kind}) %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}


{# True when the types alone show that `wide` holds every value of `narrow` exactly. #}
{% macro _type_holds(wide, narrow) %}
    {% if wide.type == narrow.type %}
        {% do return(true) %}
    {% endif %}
    {% set room, needed = twice._capacity(wide), twice._capacity(narrow) %}
    {% if not (room and needed) or (wide.kind != narrow.kind and (wide.kind, narrow.kind) != ('decimal', 'integer')) %}
        {% do return(false) %}
    {% endif %}
    {% do return(room[0] >= needed[0] and room[1] >= needed[1]) %}
{% endmacro %}


{# A type's room as a pair: for numbers, the digits before and after the point. None where it is not known. #}
{% macro _capacity(column) %}
    {% set type, unlimited = column.type | lower, 1000000000 %}
    {% set sizes = modules.re.findall('\\d+', type) | map('int') | list %}
    {% if column.kind in ('text', 'decimal') and not sizes %}
        {% do return((unlimited, unlimited)) %}
    {% elif column.kind == 'text' %}
        {% do return((sizes[0], 0)) %}
    {% elif column.kind == 'decimal' %}
        {% do return((sizes[0] - sizes[1], sizes[1])) %}
    {% endif %}
    {% do return({'tinyint': (3, 0), 'smallint': (5, 0), 'integer': (10, 0), 'bigint': (19, 0), 'hugeint': (39, 0),
        'real': (6, 0), 'float': (6, 0), 'double': (15, 0), 'double precision': (15, 0)}.get(type)) %}
{% endmacro %}


{# Pairs each of `columns` with the one of its name among `others`, or with none. #}
{% macro _counterparts(columns, others) %}
    {% set fold = {true: 'string', false: 'lower'}[twice._traits().case_sensitive] %}
    {% set by_name = dict(zip(others | map(attribute='name') | map(fold), others)) %}
    {% set pairs = [] %}
    {% for column, name in zip(columns, columns | map(attribute='name') | map(fold)) %}
        {% do pairs.append((column, by_name.get(name))) %}
    {% endfor %}
    {% do return(pairs) %}
{% endmacro %}


{# Those of `columns` that `others` has no column for. #}
{% macro _lacking(columns, others) %}
    {% do return(twice._counterparts(columns, others) | rejectattr(1) | map(attribute=0) | list) %}
{% endmacro %}


{% macro _times_among(columns) %}
    {% do return(columns | selectattr('kind', 'in', ['date', 'timestamp']) | list) %}
{% endmacro %}


{# The column of a name as a person typed it, or none. #}
{% macro _column_named(typed, columns) %}
    {% set name, names = typed.strip().strip('"'), columns | map(attribute='name') | list %}
    {% do return(dict(zip(names, columns)).get(name) or dict(zip(names | map('lower'), columns)).get(name | lower)) %}
{% endmacro %}
