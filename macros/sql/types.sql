{# Turns rows of (name, type) into columns. `kind` is the family of the type, whichever engine spelled it. #}
{% macro _columns(rows) %}
    {% set families = modules.re.compile('(?i)' ~ [
        '(?P<date>date)',
        '(?P<timestamp>timestamp(?:_\\w+|\\(\\d+\\))?(?: with(?:out)? time zone)?)',
        '(?P<boolean>boolean)',
        '(?P<integer>u?(?:tinyint|smallint|integer|bigint|hugeint))',
        '(?P<decimal>(?:numeric|decimal)(?:\\([\\d, ]+\\))?)',
        '(?P<float>real|float|double|double precision)',
        '(?P<text>text|(?:varchar|character varying)(?:\\(\\d+\\))?)',
    ] | join('|')) %}
    {% set columns = [] %}
    {% for name, type in rows %}
        {% set family = families.fullmatch(type) %}
        {% do columns.append({'name': name, 'type': type, 'kind': family.lastgroup if family else 'other'}) %}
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
    {% set type = column.type | lower %}
    {% set sizes = modules.re.findall('\\d+', type) | map('int') | list %}
    {% set unlimited = 1000000000 %}
    {% if column.kind == 'text' %}
        {% do return((sizes[0] if sizes else unlimited, 0)) %}
    {% elif column.kind == 'decimal' %}
        {% do return((sizes[0] - sizes[1], sizes[1]) if sizes else (unlimited, unlimited)) %}
    {% elif column.kind == 'float' %}
        {% do return((15 if type.startswith('double') else 6, 0)) %}
    {% endif %}
    {% set digits = {'tinyint': 3, 'smallint': 5, 'integer': 10, 'bigint': 19, 'hugeint': 39}.get(type) %}
    {% do return((digits, 0) if digits else none) %}
{% endmacro %}


{# Pairs each of `columns` with the one of its name among `others`, or with none. #}
{% macro _counterparts(columns, others) %}
    {% set fold = 'string' if twice._traits().case_sensitive else 'lower' %}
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
