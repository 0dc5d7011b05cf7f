{% macro default__twice_null_safe_equal(left, right) %}
    {% do return(left ~ ' is not distinct from ' ~ right) %}
{% endmacro %}


{% macro default__twice_key_passes(null_keys) %}
    {% do return([{'rows': none, 'nullable': null_keys, 'only_nulls': false, 'before': [], 'after': []}]) %}
{% endmacro %}


{# A date, a timestamp or an instant, as the clock of the session's zone shows it. #}
{% macro default__twice_wall_clock_sql(expression) %}
    {% do return('cast(' ~ expression ~ ' as timestamp)') %}
{% endmacro %}


{% macro default__twice_time_bucket(expression, column, unit) %}
    {% do return('cast(' ~ expression ~ ' as date)' if unit == 'day' or column.kind == 'date'
        else twice._grain_sql(expression, unit)) %}
{% endmacro %}


{% macro default__twice_as_text(expression, column) %}
    {% do return('cast(' ~ expression ~ ' as varchar)') %}
{% endmacro %}


{% macro default__twice_misfit_sql(rows, column, other, is_misfit) %}
    {% do return(['select ' ~ twice._engine('as_text')(twice._quote(column.name), column)
        ~ ' from ' ~ rows ~ ' as candidates where ' ~ is_misfit ~ ' limit 1']) %}
{% endmacro %}
