{# Patterns for the stretches of SQL that are not code: `comment` and `quoted`, which is strings and names. #}
{% macro _sql_patterns() %}
    {% set plain = '(?:[^/*]|/(?!\\*)|\\*(?!/))' %}
    {% do return({
        'comment': '--[^\\n]*|/\\*(?:P|/\\*(?:P|/\\*P*\\*/)*\\*/)*\\*/|/\\*.*?\\*/'.replace('P', plain),
        'quoted': "\\b[eE]'(?:\\\\.|[^'\\\\])*'|'[^']*'|" ~ '"[^"]*"|\\$(?P<dollar>[A-Za-z_]*)\\$.*?\\$(?P=dollar)\\$',
    }) %}
{% endmacro %}


{% macro _inert_sql_pattern() %}
    {% do return(twice._sql_patterns().values() | join('|')) %}
{% endmacro %}


{# SQL as a list: code, a string or quoted name, code, and so on. Each comment has become a space. #}
{% macro _sql_pieces(sql) %}
    {% set patterns, pieces = twice._sql_patterns(), [''] %}
    {% set found = modules.re.split('(?s)(' ~ patterns.quoted ~ ')|' ~ patterns.comment, sql) | list %}
    {% for code, quoted in zip(found[::3], found[1::3] + [none]) %}
        {% if quoted %}
            {% do pieces.extend([pieces.pop() ~ code, quoted, '']) %}
        {% else %}
            {% do pieces.append(pieces.pop() ~ code ~ ' ') %}
        {% endif %}
    {% endfor %}
    {% do return(pieces) %}
{% endmacro %}


{# SQL without comments, and with one space around each word and sign. #}
{% macro _plain_sql(sql) %}
    {% set tokens = [] %}
    {% for code_and_quoted in twice._sql_pieces(sql.replace('\r\n', '\n')) | batch(2) %}
        {% do tokens.extend(modules.re.findall('\\w+|::|[<>!]=|<>|\\S', code_and_quoted[0])) %}
        {% do tokens.extend(code_and_quoted[1:]) %}
    {% endfor %}
    {% do return(tokens | join(' ')) %}
{% endmacro %}


{# A pattern for a relation's name, as dbt renders it or as a person would type it. #}
{% macro _relation_pattern(relation) %}
    {% set quote, parts = twice._traits().quote, [] %}
    {% for part in [relation.database, relation.schema, relation.identifier] %}
        {% set name = modules.re.escape(part or '') %}
        {% do parts.append('(?:' ~ quote ~ name ~ quote ~ '|' ~ name ~ '\\b)') %}
    {% endfor %}
    {% do return('(?<![\\w."`])(?:(?:' ~ parts[0] ~ '\\.)?' ~ parts[1] ~ '\\.' ~ parts[2] ~ '|'
        ~ modules.re.escape(relation | string) ~ '(?!\\w))') %}
{% endmacro %}
