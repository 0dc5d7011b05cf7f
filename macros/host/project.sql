{# What dbt knows of the command and the project. #}

{% macro _command_line_vars() %}
    {% if twice._is_dbt_2() %}
        {% do return(invocation_args_dict.get('vars') or {}) %}
    {% endif %}
    {% do return(adapter.config.cli_vars) %}
{% endmacro %}


{# The vars that dbt_project.yml gives to a package's models. dbt 2 tells only those that are asked for by `names`. #}
{% macro _project_vars(package, names=[]) %}
    {% set values = {} %}
    {% if twice._is_dbt_2() %}
        {% for name in names if name not in twice._command_line_vars() and var(name, none) is not none %}
            {% do values.update({name: var(name)}) %}
        {% endfor %}
    {% else %}
        {% for project in [adapter.config.dependencies[package], adapter.config] %}
            {% do values.update(project.vars.vars_for(namespace(package_name=package), adapter.type())) %}
        {% endfor %}
    {% endif %}
    {% do return(values) %}
{% endmacro %}


{# The flag by which this run builds only sample rows, or none. #}
{% macro _sampling_flag() %}
    {% set arguments = invocation_args_dict %}
    {% if arguments.get('empty') %}
        {% do return('--empty') %}
    {% elif arguments.get('sample') or (twice._is_dbt_2() and ' --sample' in arguments.invocation_command) %}
        {% do return('--sample') %}
    {% endif %}
    {% do return(none) %}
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


{# dbt 2 says that a seed is materialized as a table. A materialized view is one: each run works it out anew. #}
{% macro _materialized(node) %}
    {% if node.resource_type in ('seed', 'snapshot', 'source') %}
        {% do return(node.resource_type) %}
    {% endif %}
    {% do return({'materialized_view': 'table'}.get(node.config.materialized, node.config.materialized)) %}
{% endmacro %}


{# The relation that ref() or source() gives for a node, which under --defer may be production's. #}
{% macro _relation_of(node) %}
    {% if 'named' in node %}
        {% do return(node.named) %}
    {% elif node.resource_type == 'source' %}
        {% do return(builtins.source(node.source_name, node.name)) %}
    {% elif not twice._is_dbt_2() %}
        {% do return(builtins.ref.create_relation(builtins.ref.manifest.nodes[node.unique_id])) %}
    {% elif (model or {}).get('resource_type') != 'test' %}
        {% do return(builtins.ref(node.package_name, node.name, version=node.get('version'))) %}
    {% elif node.config.materialized == 'ephemeral' %}
        {% do return(api.Relation.create(identifier='__dbt__cte__' ~ node.alias).quote(identifier=false)) %}
    {% endif %}
    {# In a test, dbt 2's ref() knows only the test's own parents. #}
    {% do return(api.Relation.create(node.database, node.schema, node.alias)) %}
{% endmacro %}


{# A node's `pre` or `post` hooks, each with its `sql`, and whether it is inside the `transaction`. #}
{% macro _hooks_of(node, side) %}
    {% set given, hooks = node.config.get(side ~ '-hook') or node.config.get(side ~ '_hook') or [], [] %}
    {% if given is string or given is mapping %}
        {% set given = [given] %}
    {% endif %}
    {% for hook in given %}
        {% if hook is string %}
            {% do hooks.append({'sql': hook, 'transaction': true}) %}
        {% else %}
            {% do hooks.append({'sql': hook.sql, 'transaction': hook.get('transaction') is not false}) %}
        {% endif %}
    {% endfor %}
    {% do return(hooks) %}
{% endmacro %}
