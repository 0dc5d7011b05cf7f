{# This folder has all that dbt 1 and dbt 2 do differently. docs/internals.md lists what it relies on. #}

{% macro _is_dbt_2() %}
    {% do return(not dbt_version.startswith('1.')) %}
{% endmacro %}


{# A dictionary that all nodes of this invocation share. `graph` is the one value that dbt gives to all of them. #}
{% macro _shared(name) %}
    {% do return(graph.setdefault('_twice', {}).setdefault(invocation_id ~ ' ' ~ name, {})) %}
{% endmacro %}


{# A dictionary that lasts as long as this node runs. #}
{% macro _kept(name) %}
    {% if dbt_version.startswith('1.') %}
        {% do return(context.setdefault('_twice_kept_' ~ name, {})) %}
    {% elif not execute %}
        {% do return({}) %}
    {% endif %}
    {% do return(twice._shared(name ~ ' of ' ~ (model or {}).get('unique_id'))) %}
{% endmacro %}


{# Calls a macro with the other arguments. Returns a list of its result or, on dbt 1, an empty one after an error. #}
{% macro _attempt(callable) %}
    {% if twice._is_dbt_2() %}
        {% do return([callable(*varargs)]) %}
    {% endif %}
    {% set results = [] %}
    {# The `sequence` test swallows errors, and finds a loop's length by running its filter on the items left. #}
    {% for is_attempt in [false, true] if not is_attempt or results.append(callable(*varargs)) %}
        {% do loop is sequence %}
    {% endfor %}
    {% do return(results) %}
{% endmacro %}
