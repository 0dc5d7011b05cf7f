{#
    Just enough of SQL's shape for the trace. Whatever these patterns do not recognise is taken to read everything, so
    an omission here costs a rebuild and never hides a change.

    Takes _plain_sql apart at its brackets. Each pair becomes @n if it may read a table and #n if not, where n is the
    place of its content in the list that is returned. The whole query comes last.
#}
{% macro _blocks(sql) %}
    {% set re, pieces, blocks = modules.re, [], [] %}
    {# Strings and quoted names become single words, so that nothing inside them can pass for code. #}
    {% for piece in twice._sql_pieces(sql) %}
        {% if loop.index is odd %}
            {% do pieces.append(piece | lower) %}
        {% elif piece.startswith('"') %}
            {% do pieces.append('"' ~ twice._word(piece[1:-1]) ~ '"') %}
        {% elif twice._matched("'[\\w :-]*'", piece) and 'twice_input_' not in piece %}
            {% do pieces.append(piece.replace(' ', '_') | lower) %}
        {% else %}
            {% do pieces.append("''") %}
        {% endif %}
    {% endfor %}
    {% set text = namespace(sql=re.sub('[\\]}]', ')', re.sub('[\\[{]', '(', re.sub('[@#]', '?', pieces | join)))
        .replace(' distinct from ', ' distinct_from ')) %}

    {% for _ in range(text.sql.count('(')) %}
        {% set parts = [] %}
        {% for part in re.split('\\(([^()]*)\\)', text.sql) %}
            {% if loop.index is odd %}
                {% do parts.append(part) %}
            {% else %}
                {% do parts.append(twice._block_name(part, blocks | length)) %}
                {% do blocks.append(part | trim) %}
            {% endif %}
        {% endfor %}
        {% set text.sql = parts | join %}
        {% if parts | length == 1 %}
            {% break %}
        {% endif %}
    {% endfor %}
    {% do return(blocks + [text.sql | trim]) %}
{% endmacro %}


{# A window function counts for the select around it, however deep in an expression it stands. #}
{% macro _block_name(content, place) -%}
{% if modules.re.search(' (select|from|join|table|\\w*pivot|twice_input_\\w+) |@', content) %}@{% else %}#{% endif %}
{{- place }}{% if ' over ' in content and ' select ' not in content %} over{% endif %}
{%- endmacro %}


{# A name as one lower-case word. #}
{% macro _word(name) %}
    {% if twice._matched('\\w+', name) %}
        {% do return(name | lower) %}
    {% endif %}
    {% do return('q' ~ local_md5(name | lower)) %}
{% endmacro %}


{# The parts of one select, or none. It is `separable` if each row of it needs only the rows that it comes from. #}
{% macro _select_parts(text) %}
    {% set re = modules.re %}
    {% set found = twice._matched('select (?:distinct |all )?(.*?) from (.*?)(?: where (.*?))?'
        ~ '( (?:group by|having|window|qualify|order by|limit|offset|fetch) .*)?', text) %}
    {% if not found or re.search(' (anti|semi|asof|positional|natural|\\w*pivot|\\w*sample|match_recognize) ',
        ' ' ~ found.group(2) ~ ' ') %}
        {% do return(none) %}
    {% endif %}
    {% set sources = [] %}
    {% for item in re.split(' (?:,|(?:(?:inner|cross|(?:left|right|full)(?: outer)?) )?join) ', found.group(2)) %}
        {% set named = twice._matched('(@\\d+|"?\\w+"?)(?: as)?(?: ("?\\w+"?))?( (?:on|using) .*)?', item) %}
        {% if named %}
            {% do sources.append({'name': named.group(1).strip('"'), 'rest': named.group(3) or '',
                'alias': (named.group(2) or named.group(1)).strip('"')}) %}
        {% else %}
            {% do sources.append({'name': none, 'rest': item}) %}
        {% endif %}
    {% endfor %}
    {% do return({
        'columns': found.group(1).split(' , '),
        'sources': sources,
        'where': found.group(3) or '',
        'rest': [found.group(1), found.group(3), found.group(4)] | select | join(' '),
        'separable': not re.search(' (over|limit|offset|fetch|qualify|distinct on|rollup|cube|grouping|sample) ',
            ' ' ~ text ~ ' '),
    }) %}
{% endmacro %}


{# The conditions of a where clause that every row must meet. #}
{% macro _conjuncts(where, blocks) %}
    {% set conjuncts = [] %}
    {% for each in where.split(' and ') if not modules.re.search(' (or|case|select) ', ' ' ~ where ~ ' ') %}
        {% if twice._matched('[@#]\\d+', each) %}
            {% do conjuncts.extend(twice._conjuncts(blocks[each[1:] | int], blocks)) %}
        {% else %}
            {% do conjuncts.append(each) %}
        {% endif %}
    {% endfor %}
    {% do return(conjuncts) %}
{% endmacro %}


{#
    The `table` and `column` of an expression that leaves each time in its own grain, and whether it `is_cast`. None for
    anything else, which moves times where twice cannot follow.
#}
{% macro _plain_column(expression, blocks, grain) %}
    {% set types, units, date = 'timestamp(?: #(?P<digits>\\d+))?', ['hour'], '(?!)' %}
    {% if grain != 'hour' %}
        {% set types, units, date = types ~ '|date', ['hour', 'day', grain], '([^,]*)' %}
    {% endif %}
    {% set column = twice._matched('(?:"?(\\w+)"? \\. )?"?(\\w+)"?', expression) %}
    {% if column %}
        {% do return({'table': column.group(1), 'column': column.group(2), 'is_cast': false}) %}
    {% endif %}
    {% set call = twice._matched('(?:(\\w+) )?#(\\d+)', expression) %}
    {% set inner = twice._matched('(.*) :: (?:' ~ types ~ ')', expression) or (call and twice._matched({
        none: '(.*)',
        'cast': '(.*) as (?:' ~ types ~ ')',
        'date': date,
        'date_trunc': "'(?:" ~ units | join('|') ~ ")' , ([^,]*)",
    }.get(call.group(1), '(?!)'), blocks[call.group(2) | int])) %}
    {# A timestamp with fewer digits is rounded, perhaps into the next day. #}
    {% set digits = inner and inner.groupdict().get('digits') %}
    {% if not inner or (digits and blocks[digits | int] | int < 6) %}
        {% do return(none) %}
    {% endif %}
    {% set found = twice._plain_column(inner.group(1), blocks, grain) %}
    {% do return(found and dict(found, is_cast=true)) %}
{% endmacro %}
