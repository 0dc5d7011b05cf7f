{#
    A cast reads an instant in its own zone, which in Iceberg is UTC; other types could land in a skipped hour if they
    were converted. Trino hashes only a plain equality. It has no temporary tables, so scratch tables are real ones.
#}
{% macro trino__twice_traits() %}
    {% set wall_clock = "if(typeof({0}) like '%with time zone', "
        ~ 'cast(at_timezone(cast({0} as timestamp(6) with time zone), current_timezone()) as timestamp(6)), '
        ~ 'cast({0} as timestamp(6)))' %}
    {# A sequence has at most 10,000 numbers. #}
    {% set numbers = 'cross join unnest(sequence({0} / 1000, {1} / 1000)) as thousands (thousand) cross join '
        ~ 'unnest(sequence(greatest({0}, thousand * 1000), least({1}, thousand * 1000 + 999))) as numbers (place)' %}
    {% do return(dict(twice.default__twice_traits(), adapter='trino', wall_clock='timestamp(6)',
        instant='timestamp(6) with time zone', to_wall_clock=wall_clock, to_day='cast(' ~ wall_clock ~ ' as date)',
        null_safe_equal=twice._trino_never_null_sql('{0}') ~ ' = ' ~ twice._trino_never_null_sql('{1}'),
        split="split({0}, ';')", join_numbers=numbers, longest_text=500000, casts_in_zone=false,
        create_scratch='create or replace table', has_transactions=false)) %}
{% endmacro %}


{% macro _trino_never_null_sql(expression) %}
    {% do return("coalesce('=' || cast(" ~ expression ~ " as varchar), 'null')") %}
{% endmacro %}


{# Equality does not tell -0.0 from 0.0, and the text of a `real` has too few digits. #}
{% macro trino__twice_comparable(expression, column) %}
    {% if column.kind == 'float' %}
        {% do return('cast(cast(' ~ expression ~ ' as double) as varchar)') %}
    {% endif %}
    {% do return(expression) %}
{% endmacro %}


{% macro trino__twice_as_text(expression, column) %}
    {% if column.type == 'varbinary' %}
        {% do return('to_hex(' ~ expression ~ ')') %}
    {% elif not column.type.startswith(('array', 'map', 'row')) %}
        {% do return('cast(' ~ expression ~ ' as varchar)') %}
    {% elif modules.re.search('[( ](varbinary|time|timestamp|uuid)[(),]', column.type) %}
        {# These types have no form in JSON. #}
        {% do return('typeof(' ~ expression ~ ')') %}
    {% endif %}
    {% do return('json_format(cast(' ~ expression ~ ' as json))') %}
{% endmacro %}


{# Each value is led by its length. One that has no text makes the hash random, so that it always counts as changed. #}
{% macro trino__twice_row_hash(expressions, columns) %}
    {% set texts = [] %}
    {% for expression, column in zip(expressions, columns) %}
        {% set text = twice.trino__twice_as_text(expression, column) %}
        {% if text.startswith('typeof(') %}
            {% do texts.append('cast(random() as varchar)') %}
        {% else %}
            {% do texts.append("coalesce(cast(length({0}) as varchar) || ':' || {0}, '-')".format(text)) %}
        {% endif %}
    {% endfor %}
    {% do return('cast(from_big_endian_64(xxhash64(to_utf8(' ~ texts | join(' || ') ~ '))) as decimal(38, 0))') %}
{% endmacro %}
