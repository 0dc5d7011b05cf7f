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
