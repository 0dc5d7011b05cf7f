{#
    Renders a node's Jinja as dbt would in that node's own context, from the context of any model, test or operation.
    `variables` replace vars, and `stand_ins` other names: on dbt 2 only in the node's own text, and not in the macros
    that it calls. The names of the vars that it reads are added to `read`.
#}
{% macro _render_as(node, variables, stand_ins, read) %}
    {% set rendering, names, text = twice._kept('rendering'), dict(stand_ins), node.raw_code %}
    {% set is_other = node.unique_id != (model or {}).get('unique_id') %}
    {% do rendering.update(node=node, variables=variables, read=read, names=names) %}
    {# A macro can be called but has no methods, so code that asks for var.has_var keeps dbt's own var. #}
    {% if 'var.has_var' not in twice._node_code(node) %}
        {% do names.update(var=twice._var) %}
    {% endif %}
    {# The same goes for `config`, and calling it has no effect by now. #}
    {% if is_other and modules.re.search('(?<![\\w.])config\\.\\w+\\s*\\(', twice._node_code(node)) %}
        {% set text = modules.re.sub('(?<![\\w.])config\\s*\\(', 'twice._nothing(', text) %}
        {% do names.update(config=namespace(get=twice._config_get, require=twice._config_get, meta_get=twice._meta_get,
            meta_require=twice._meta_get)) %}
    {% endif %}
    {% if is_other %}
        {% do names.update(model=node, database=node.database, schema=node.schema,
            this=api.Relation.create(node.database, node.schema, node.alias)) %}
    {% endif %}
    {% if not twice._is_dbt_2() %}
        {% do return(twice._render_in_context(node, names, text) | trim) %}
    {% elif (model or {}).get('resource_type') == 'test' %}
        {% do names.update(ref=twice._ref_in_graph) %}
    {% endif %}
    {% if names.statement %}
        {% do names.update(run_query=twice._run_query) %}
    {% endif %}
    {% set settings = [] %}
    {% for name in names %}
        {% do settings.append('{' ~ "% set " ~ name ~ " = twice._kept('rendering').names." ~ name ~ ' %' ~ '}') %}
    {% endfor %}
    {% do return(render(settings | join ~ text) | trim) %}
{% endmacro %}



{% macro _render_in_context(node, names, text) %}
    {% set dbts, package = twice._kept('rendering').setdefault('builtins', builtins), context.get(node.package_name) %}
    {% if node.package_name != model.package_name and package is mapping %}
        {% set names = dict(package, **names) %}
    {% endif %}
    {% if 'this' in names %}
        {% do names.update(this=dbts.ref.Relation.create_from(dbts.ref.config,
            dbts.ref.manifest.nodes[node.unique_id])) %}
    {% endif %}
    {% if ref is sameas dbts.ref %}
        {% do names.update(ref=twice._ref) %}
    {% endif %}
    {% do return(twice._with_context(dict(names, builtins=dict(dbts, ref=twice._ref)), render, text)) %}
{% endmacro %}


{# On dbt 1 all macros share one context. This calls a macro while `names` stand in it. #}
{% macro _with_context(names, callable, argument) %}
    {% set replaced, saved = twice._kept('rendering').setdefault('replaced', []), {} %}
    {% for name in names %}
        {% do saved.update({name: context.get(name)}) %}
    {% endfor %}
    {% do replaced.append(saved) %}
    {% do context.update(names) %}
    {% set result = callable(argument) %}
    {% do twice._restore_context() %}
    {% do return(result) %}
{% endmacro %}


{# Also for after an error in the Jinja. #}
{% macro _restore_context() %}
    {% for name, value in (twice._kept('rendering').replaced or [{}]).pop().items() %}
        {% if value is none %}
            {% do context.pop(name) %}
        {% else %}
            {% do context.update({name: value}) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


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
