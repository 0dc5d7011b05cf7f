{% macro in_window(expression, before=0, after=0) %}
    {% do return(twice._window_predicate('in_window', twice._expression_argument('in_window', 'expression', expression),
        before, after)) %}
{% endmacro %}


{% macro _window_predicate(macro, expression, before, after, relation=none) %}
    {% set window = twice._current_window(macro) %}
    {% set before = twice._grains_argument(macro, 'before', before, takes_all=true) %}
    {% set after = twice._grains_argument(macro, 'after', after) %}
    {% do return(twice._called(window, macro, twice._in_window_sql(expression, window, before, after),
        expression=expression, before=before, after=after, relation=relation)) %}
{% endmacro %}


{% macro _in_window_sql(expression, window, before, after) %}
    {% if not (before or after) %}
        {% do return(twice._in_spans_sql(expression, window.spans, window.zone)) %}
    {% endif %}
    {% set read = [] %}
    {% for span in window.spans %}
        {% set wider = twice._widen(span, window.grain, before, after) %}
        {% if window.grain == 'hour' and (twice._may_skip_an_hour((wider[0], span[0]), window.zone)
            or twice._may_skip_an_hour((span[1], wider[1]), window.zone)) %}
            {% set wider = twice._widen(span, 'hour', before and before + 1, after and after + 1) %}
        {% endif %}
        {% do read.append(wider) %}
    {% endfor %}
    {% do return(twice._in_spans_sql(expression, twice._join_spans(read), window.zone)) %}
{% endmacro %}
