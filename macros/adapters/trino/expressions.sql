{% macro trino__twice_comparable(expression, column) %}
    {# Equality does not tell -0.0 from 0.0. #}
    {% do return('cast(' ~ expression ~ ' as varchar)' if column.kind == 'float' else expression) %}
{% endmacro %}


{# Trino hashes only a plain equality. #}
{% macro trino__twice_null_safe_equal(left, right) %}
    {% do return(twice._trino_never_null_sql(left) ~ ' = ' ~ twice._trino_never_null_sql(right)) %}
{% endmacro %}


{% macro _trino_never_null_sql(expression) %}
    {% do return("coalesce('=' || cast(" ~ expression ~ " as varchar), 'null')") %}
{% endmacro %}


{# A cast reads an instant in its own zone, which in Iceberg is UTC. Other types could land in a skipped hour. #}
{% macro trino__twice_wall_clock_sql(expression) %}
    {% do return(("if(typeof({0}) like '%with time zone', "
        ~ 'cast(at_timezone(cast({0} as timestamp(6) with time zone), current_timezone()) as timestamp(6)), '
        ~ 'cast({0} as timestamp(6)))').format(expression)) %}
{% endmacro %}


{% macro trino__twice_time_bucket(expression, column, unit) %}
    {% do return(expression if column.kind == 'date' else twice._grain_sql(expression, unit)) %}
{% endmacro %}


{% macro trino__twice_as_text(expression, column) %}
    {% if column.type == 'varbinary' %}
        {% do return('to_hex(' ~ expression ~ ')') %}
    {% elif not column.type.startswith(('array', 'map', 'row')) %}
        {% do return('cast(' ~ expression ~ ' as varchar)') %}
    {% endif %}
    {% set has_json_form = not modules.re.search('varbinary|time|uuid', column.type) %}
    {% do return('json_format(cast(' ~ expression ~ ' as json))' if has_json_form else 'typeof(' ~ expression ~ ')') %}
{% endmacro %}
