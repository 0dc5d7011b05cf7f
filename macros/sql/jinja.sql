{# What Jinja and dbt lack. docs/internals.md lists what each of these relies on. #}

{# A dictionary that lasts as long as this node runs. #}
{% macro _kept(name) %}
    {% do return(context.setdefault('_twice_kept_' ~ name, {})) %}
{% endmacro %}


{# A dictionary that all nodes of this invocation share. `graph` is the one value that dbt gives to all of them. #}
{% macro _shared(name) %}
    {% do return(graph.setdefault('_twice', {}).setdefault(invocation_id ~ ' ' ~ name, {})) %}
{% endmacro %}


{# Calls a macro with the other arguments. Returns a list of its result, or an empty one if it raised an error. #}
{% macro _attempt(callable) %}
    {% set results = [] %}
    {# The `sequence` test swallows errors, and finds a loop's length by running its filter on the items left. #}
    {% for is_attempt in [false, true] if not is_attempt or results.append(callable(*varargs)) %}
        {% do loop is sequence %}
    {% endfor %}
    {% do return(results) %}
{% endmacro %}


{# Calls a macro while `names` stand in dbt's context, which the macros that it calls share. #}
{% macro _with_context(names, callable) %}
    {% set saved = {} %}
    {% for name in names if name in context %}
        {% do saved.update({name: context[name]}) %}
    {% endfor %}
    {% do context.update(names) %}
    {% set result = callable(*varargs) %}
    {% for name in names if name not in saved %}
        {% do context.pop(name) %}
    {% endfor %}
    {% do context.update(saved) %}
    {% do return(result) %}
{% endmacro %}


{% macro _now() %}
    {% do return(modules.datetime.datetime.now(modules.pytz.utc)) %}
{% endmacro %}


{# `dbt retry` runs as the command that it repeats, but leaves selected_resources empty. #}
{% macro _is_retry() %}
    {% do return(flags.WHICH in ('run', 'build', 'retry') and not selected_resources) %}
{% endmacro %}


{# The ids of the nodes that this run may build. #}
{% macro _possibly_selected() %}
    {% if twice._is_retry() %}
        {% do return(graph.nodes) %}
    {% endif %}
    {% do return(selected_resources) %}
{% endmacro %}


{# What a user gave as one value, a list or none. #}
{% macro _as_list(value) %}
    {% if value is none %}
        {% do return([]) %}
    {% elif value is string or value is mapping or value is not iterable %}
        {% do return([value]) %}
    {% endif %}
    {% do return(value | list) %}
{% endmacro %}
