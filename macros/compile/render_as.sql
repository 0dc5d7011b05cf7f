{# Renders a node's Jinja as dbt would in that node's own context, from the context of any model, test or operation. #}
{% macro _render_as(node, stand_ins) %}
    {% set names = {'_twice_node': node, '_twice_dbt': builtins, 'builtins': dict(builtins, ref=twice._ref)} %}
    {% do names.update(ref=twice._ref) if ref is sameas builtins.ref %}
    {# A macro can be called but has no methods, so code that asks for var.has_var keeps dbt's own var. #}
    {% do names.update(var=twice._var) if 'var.has_var' not in twice._node_code(node) %}
    {% set names, text = (names, node.raw_code) if node.unique_id == model.unique_id
        else twice._as_other_node(node, names) %}
    {% do return(twice._with_context(dict(names, **stand_ins), render, text) | trim) %}
{% endmacro %}


{# Adds to `names` those that differ in another node's context. Returns them, and the text to render. #}
{% macro _as_other_node(node, names) %}
    {% set resolver, package = builtins.ref, context.get(node.package_name) %}
    {% set names = dict(package, **names) if node.package_name != model.package_name and package is mapping
        else names %}
    {% set names = dict(names, model=node, database=node.database, schema=node.schema,
        this=resolver.Relation.create_from(resolver.config, resolver.manifest.nodes[node.unique_id])) %}
    {% if not modules.re.search('(?<![\\w.])config\\.\\w+\\s*\\(', twice._node_code(node)) %}
        {% do return((names, node.raw_code)) %}
    {% endif %}
    {# A namespace has methods but cannot be called, and calling config() has no effect by now. #}
    {% do return((dict(names, config=namespace(get=twice._config_get, require=twice._config_get,
        meta_get=twice._meta_get, meta_require=twice._meta_get)),
        modules.re.sub('(?<![\\w.])config\\s*\\(', 'twice._nothing(', node.raw_code))) %}
{% endmacro %}


{# dbt's own ref() refuses a model that only the other node depends on. #}
{% macro _ref() %}
    {% set resolver, node = _twice_dbt.ref, _twice_node %}
    {% set target = resolver.manifest.resolve_ref(resolver.manifest.nodes[node.unique_id], varargs[-1],
        varargs[0] if varargs | length > 1 else none, kwargs.get('version') or kwargs.get('v'), project_name,
        node.package_name) %}
    {% do return(resolver.create_relation(target) if not target.is_ephemeral_model
        else resolver.Relation.create_ephemeral_from(target, limit=resolver.resolve_limit,
            event_time_filter=resolver.resolve_event_time_filter(target))) %}
{% endmacro %}


{% macro _var(var_name) %}
    {% set values = dict(twice._project_vars(_twice_node.package_name), **adapter.config.cli_vars) %}
    {% do values.update(_twice_vars.given) %}
    {% do _twice_vars.read.append(var_name) %}
    {% set defaults = varargs | list + kwargs.values() | list %}
    {% if var_name not in values %}
        {% do return(defaults[0] if defaults else _twice_dbt.var.get_missing_var(var_name)) %}
    {% endif %}
    {% do return(render(values[var_name]) if values[var_name] is string else values[var_name]) %}
{% endmacro %}


{% macro _config_get(name, default=none, validator=none) %}
    {% do return(default if _twice_node.config.get(name) is none else _twice_node.config[name]) %}
{% endmacro %}


{% macro _meta_get(name, default=none, validator=none) %}
    {% do return((_twice_node.config.meta or {}).get(name, default)) %}
{% endmacro %}


{% macro _nothing() %}
    {% do return('' if varargs or kwargs else '') %}
{% endmacro %}
