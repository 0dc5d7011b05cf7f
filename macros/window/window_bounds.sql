{% macro window_start() %}
    {% do return(twice._tagged_bound('window_start')) %}
{% endmacro %}


{% macro window_end() %}
    {% do return(twice._tagged_bound('window_end')) %}
{% endmacro %}


{% macro _tagged_bound(macro) %}
    {% set tag = {'macro': macro} %}
    {% set window = twice._compile_window(macro) %}
    {% do return(twice._tagged(tag, twice._tag_sql(tag, [window.span], window.grain, window.zone))) %}
{% endmacro %}
