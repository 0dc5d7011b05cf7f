{# Checks the vars before any node is built, and creates the ledger before threads can race to. #}
{% macro _on_run_start() %}
    {% if execute and flags.WHICH in ('run', 'build', 'retry') and twice._is_supported_engine() %}
        {% set selected = twice._possibly_selected() %}
        {% set ours = graph.nodes.values() | selectattr('config.materialized', 'eq', 'idempotent')
            | selectattr('unique_id', 'in', selected) | list %}
        {% set request = twice._request() if ours %}
        {% do log('twice: catching up to ' ~ request.span[1].isoformat(' ', 'minutes') ~ ' ' ~ request.zone, info=true)
            if ours and request.catches_up %}
        {% for database, nodes in ours | groupby('database', case_sensitive=true) %}
            {% do twice._prepare_ledger(database) %}
            {% for schema in nodes | map(attribute='schema') | unique(true) %}
                {% do twice._leave_ledger_address(database, schema) %}
            {% endfor %}
        {% endfor %}
        {% set between = twice._models_between(selected) %}
        {% if between and not twice._is_retry() %}
            {% do twice._announce_builds(between) %}
        {% endif %}
        {% for node in between if node.config.materialized not in ('view', 'seed') and not twice._request().sampled_by
            and twice._stored_format(node.database) %}
            {% do twice._attempt_reading(twice._look_at_sources, node) %}
        {% endfor %}
        {# A hook or a model of this run may yet change them. #}
        {% do twice._shared('columns').clear() %}
        {% do twice._shared('catalog').clear() %}
        {% do twice._shared('sql with named tables').clear() %}
        {% do twice._end_reading() %}
    {% endif %}
    {% do return('') %}
{% endmacro %}


{# Those of these nodes that an idempotent model reads, directly or not, and that dbt itself builds. #}
{% macro _models_between(ids) %}
    {% set nodes = graph.nodes.values() | selectattr('resource_type', 'in', ['model', 'seed', 'snapshot']) | list %}
    {% set queue, found, wanted = nodes | selectattr('config.materialized', 'eq', 'idempotent') | list, {},
        {}.fromkeys(ids) %}
    {% for node in queue if node.resource_type != 'seed' %}
        {% for id in node.depends_on.nodes
            if id not in found and id in graph.nodes and graph.nodes[id].config.materialized != 'idempotent' %}
            {% do found.update({id: graph.nodes[id]}) %}
            {% do queue.append(graph.nodes[id]) %}
        {% endfor %}
    {% endfor %}
    {% do return(found.values() | selectattr('unique_id', 'in', wanted)
        | rejectattr('config.materialized', 'eq', 'ephemeral') | list) %}
{% endmacro %}


{% macro _look_at_sources(node) %}
    {% do twice._engine('begin')({'model': node.name, 'zone': 'UTC'}) %}
    {% do twice._look(twice._build_looks(node) | selectattr('node.resource_type', 'eq', 'source') | list, 'UTC') %}
{% endmacro %}


{% macro _on_run_end(results) %}
    {% if execute and flags.WHICH in ('run', 'build', 'test', 'retry', 'seed', 'snapshot')
        and twice._is_supported_engine() %}
        {% set between = twice._models_between(results | selectattr('status', 'eq', 'success')
            | map(attribute='node.unique_id') | list) %}
        {% do twice._record_builds(between) if between %}
        {% set schemas = {} %}
        {% for result in results %}
            {% set node = graph.nodes.get(result.node.attached_node or result.node.unique_id) %}
            {% do schemas.update({(node.database, node.schema): true})
                if node and node.config.materialized == 'idempotent' %}
        {% endfor %}
        {% do twice._engine('clean_up')(schemas | list) %}
        {% do twice._end_reading() %}
        {% set ours = results | selectattr('node.config.materialized', 'eq', 'idempotent') | list %}
        {% do twice._log_summary(ours) if ours %}
    {% endif %}
    {% do return('') %}
{% endmacro %}
