{#
    What `twice status` runs. It only reads, and hands its answer over as one line of JSON in dbt's log.
    `models` are unique ids, parents first, and `counted` are those among them whose rows are to be counted.
#}
{% macro _status(models, counted) %}
    {% set request = twice._request() %}
    {% set answer = {'target': target.name, 'models': [], 'absent': twice._absent_nodes(), 'timezone': request.zone,
        'until': request.until, 'has_own_dates': twice._has_own_dates(request)} %}
    {% set outlook = {'pending': {}, 'selected': none} %}
    {% for id in models %}
        {% do answer.models.append(twice._model_status(graph.nodes[id], outlook, count_rows=id in counted)) %}
    {% endfor %}
    {% do log('twice status: ' ~ tojson(answer), info=true) %}
{% endmacro %}


{# A job for a report, in a transaction that is never committed. #}
{% macro _reading_job(node) %}
    {% set job = twice._job(node) %}
    {% do twice._inputs_of(job) %}
    {% do twice._engine('begin')({'model': node.name, 'zone': job.request.zone}) %}
    {% do twice._engine('set_zone')(job.request.zone) %}
    {% do return(job) %}
{% endmacro %}


{# Tells the models downstream which of this one's windows may change. #}
{% macro _note_pending(job, table, outlook, spans, verb) %}
    {% set column = none %}
    {% if job.settings.strategy.keeps_to_scope and not (job.settings.key or job.is_touched) %}
        {% set column = twice._stored_event_time(job, table) %}
    {% endif %}
    {% do outlook.pending.update({job.node.unique_id: {'spans': twice._join_spans(spans), 'zone': job.request.zone,
        'column': column, 'verb': verb}}) %}
{% endmacro %}


{# The models, seeds and snapshots that have no table or view, which a repair may have to build first. #}
{% macro _absent_nodes() %}
    {% set absent = [] %}
    {% for node in graph.nodes.values()
        if node.resource_type in ('model', 'seed', 'snapshot') and node.config.materialized != 'ephemeral'
        and adapter.get_relation(node.database, node.schema, node.alias) is none %}
        {% do absent.append(node.unique_id) %}
    {% endfor %}
    {% do return(absent) %}
{% endmacro %}
