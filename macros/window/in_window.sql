{% macro in_window(expression, before=0) %}
    {% set tag = {
        'macro': 'in_window',
        'expression': twice._expression_argument('in_window', 'expression', expression),
        'before': twice._before_argument('in_window', before),
    } %}
    {% set window = twice._compile_window('in_window') %}
    {% do return(twice._tagged(tag, twice._tag_sql(tag, [window.span], window.grain, window.zone))) %}
{% endmacro %}
