{# `subject` is the model's name, or none when the fault lies with the whole run. #}
{% macro _fail(subject, cause, cure) %}
    {% set message = cause ~ '\n' ~ cure %}
    {% if subject %}
        {% set message = 'model ' ~ subject ~ ': ' ~ message %}
    {% endif %}
    {% if twice._is_dbt_2() %}
        {% do exceptions.raise_compiler_error('twice: ' ~ message) %}
    {% endif %}
    {# dbt 1 lists every calling macro under a compiler error. This kind it prints as a plain "Runtime Error". #}
    {% do exceptions.raise_dependency_error('twice: ' ~ message) %}
{% endmacro %}


{% macro _say(subject, text) %}
    {% do log('twice: ' ~ subject ~ ': ' ~ text, info=true) %}
{% endmacro %}


{% macro _warn(subject, text) %}
    {% do exceptions.warn('twice: ' ~ subject ~ ': ' ~ text) %}
{% endmacro %}
