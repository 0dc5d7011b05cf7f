{# What render.sql puts in place of dbt's own functions. #}

{# dbt 1's own ref() refuses a model that only the other node depends on. #}
{% macro _ref() %}
    {% set rendering = twice._kept('rendering') %}
    {% set resolver, node = rendering.builtins.ref, rendering.node %}
    {% set target = resolver.manifest.resolve_ref(resolver.manifest.nodes[node.unique_id], varargs[-1],
        varargs[-2] or none, kwargs.get('version') or kwargs.get('v'), project_name, node.package_name) %}
    {% if target.is_ephemeral_model %}
        {% do return(resolver.Relation.create_ephemeral_from(target, limit=resolver.resolve_limit,
            event_time_filter=resolver.resolve_event_time_filter(target))) %}
    {% endif %}
    {% do return(resolver.create_relation(target)) %}
{% endmacro %}


{# dbt 2's own run_query would not see the stand-in for `statement`. #}
{% macro _run_query(sql) %}
    {% set stand_in = twice._kept('rendering').names.statement %}
    {% call stand_in('run_query_statement', fetch_result=true, auto_begin=false) %}{{ sql }}{% endcall %}
    {% do return(load_result('run_query_statement').table) %}
{% endmacro %}


{% macro _ref_in_graph() %}
    {% for id in twice._kept('rendering').node.depends_on.nodes if id in graph.nodes %}
        {% set node, version = graph.nodes[id], kwargs.get('version') or kwargs.get('v') %}
        {% if node.name == varargs[-1] and (not version or version | string == node.version | string) %}
            {% do return(twice._relation_of(node)) %}
        {% endif %}
    {% endfor %}
    {% do return(builtins.ref(*varargs, **kwargs)) %}
{% endmacro %}


{% macro _var(var_name) %}
    {% set rendering, defaults = twice._kept('rendering'), varargs | list + kwargs.values() | list %}
    {% set values = dict(twice._project_vars(rendering.node.package_name, [var_name]), **twice._command_line_vars()) %}
    {% do values.update(rendering.variables) %}
    {% do rendering.read.append(var_name) %}
    {% if values.get(var_name) is string %}
        {% do return(render(values[var_name])) %}
    {% elif var_name in values %}
        {% do return(values[var_name]) %}
    {% elif defaults %}
        {% do return(defaults[0]) %}
    {% elif twice._is_dbt_2() %}
        {% do return(var(var_name)) %}
    {% endif %}
    {% do return(rendering.builtins.var.get_missing_var(var_name)) %}
{% endmacro %}


{% macro _config_get(name, default=none, validator=none) %}
    {% set value = twice._kept('rendering').node.config.get(name) %}
    {% if value is none %}
        {% do return(default) %}
    {% endif %}
    {% do return(value) %}
{% endmacro %}


{% macro _meta_get(name, default=none, validator=none) %}
    {% do return((twice._kept('rendering').node.config.meta or {}).get(name, default)) %}
{% endmacro %}


{# Jinja lets a macro take any arguments only if it names these two. #}
{% macro _nothing() %}
    {% do [varargs, kwargs] %}
    {% do return('') %}
{% endmacro %}
