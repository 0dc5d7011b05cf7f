{% macro in_window(expression, before=0, after=0) %}
    {% do return(twice._window_predicate('in_window', expression, before, after)) %}
{% endmacro %}


{% macro _window_predicate(macro, expression, before, after) %}
    {% set window = twice._current_window(macro) %}
    {% do return(twice._called(window, 'in_window', twice._in_window_sql(
        twice._expression_argument(macro, 'expression' if macro == 'in_window' else 'column', expression),
        window,
        twice._grains_argument(macro, 'before', before, takes_all=true),
        twice._grains_argument(macro, 'after', after),
    ), before=twice._grains_argument(macro, 'before', before, takes_all=true), after=after)) %}
{% endmacro %}


{% macro _in_window_sql(expression, window, before, after) %}
    {% set read = [] %}
    {% for span in window.spans %}
        {% do read.append(twice._widen(span, window.grain, before, after) if before or after else span) %}
    {% endfor %}
    {% do return(twice._in_spans_sql(expression, twice._join_spans(read), window.zone)) %}
{% endmacro %}
