{% macro window_start() %}
    {% do return(twice._window_bound_sql('window_start', 0)) %}
{% endmacro %}


{% macro window_end() %}
    {% do return(twice._window_bound_sql('window_end', -1)) %}
{% endmacro %}


{# With nothing to build, both bounds are one time, which makes an empty range. #}
{% macro _window_bound_sql(macro, place) %}
    {% set window = twice._current_window(macro) %}
    {% set time = (window.spans or [('1970-01-01 00:00:00', '1970-01-01 00:00:00')])[place][place] %}
    {% do return(twice._called(window, macro, twice._bound_sql(time, window.zone))) %}
{% endmacro %}
