{# Checks the vars before any node is built, and creates the ledger before threads can race to. #}
{% macro _on_run_start() %}
    {% if execute and flags.WHICH in ('run', 'build', 'retry') and twice._is_supported_engine() %}
        {% set selected = twice._possibly_selected() %}
        {% set ours = graph.nodes.values() | selectattr('config.materialized', 'eq', 'idempotent')
            | selectattr('unique_id', 'in', selected) | list %}
        {% set request = ours and twice._request() %}
        {% if request and request.catches_up %}
            {% do log('twice: catching up to ' ~ request.until[:16] ~ ' ' ~ request.zone, info=true) %}
        {% endif %}
        {% for database in ours | map(attribute='database') | unique(case_sensitive=true) %}
            {% do twice._prepare_ledger(database) %}
            {% for schema in ours | selectattr('database', 'eq', database) | map(attribute='schema')
                | unique(case_sensitive=true) %}
                {% do twice._leave_ledger_address(database, schema) %}
            {% endfor %}
        {% endfor %}
        {% set between = twice._models_between(selected) %}
        {% if between and not twice._is_retry() %}
            {% do twice._announce_builds(between) %}
        {% endif %}
        {% for node in between if twice._materialized(node) not in ('view', 'seed')
            and not twice._request().sampled_by and twice._ledger(node.database).format %}
            {% do twice._attempt_reading(twice._look_at_sources, node) %}
        {% endfor %}
        {# A hook or a model of this run may yet change them, and Jinja that queries a table may compile otherwise. #}
        {% for name in ['columns', 'catalog', 'reference sql', 'sql with named tables'] %}
            {% do twice._shared(name).clear() %}
        {% endfor %}
        {% do twice._end_reading() %}
    {% endif %}
    {% do return('') %}
{% endmacro %}


{# Those of these nodes that an idempotent model reads, directly or not, and that dbt itself builds. #}
{% macro _models_between(ids) %}
    {% set ours = graph.nodes.values() | selectattr('config.materialized', 'eq', 'idempotent') | list %}
    {% do return(twice._walk(ours, twice._is_built_by_dbt) | selectattr('unique_id', 'in', dict(zip(ids, ids)))
        | rejectattr('resource_type', 'eq', 'source')
        | rejectattr('config.materialized', 'in', ['idempotent', 'ephemeral']) | list) %}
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
        {% if between %}
            {% do twice._record_builds(between) %}
        {% endif %}
        {% set schemas = {} %}
        {% for result in results %}
            {% set node = graph.nodes.get(result.node.attached_node or result.node.unique_id) %}
            {% if node and node.config.materialized == 'idempotent' %}
                {% do schemas.update({(node.database, node.schema): true}) %}
            {% endif %}
        {% endfor %}
        {% do twice._engine('clean_up')(schemas | list) %}
        {% do twice._end_reading() %}
        {% do twice._log_summary(results) %}
    {% endif %}
    {% do return('') %}
{% endmacro %}
