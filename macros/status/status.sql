{#
    What `twice status` runs. It only reads, and hands its answer over as one line of JSON in dbt's log.
    `models` are unique ids, and `counted` are those among them whose rows are to be counted.
#}
{% macro _status(models, counted) %}
    {% set answer = {'target': target.name, 'models': [], 'absent': twice._absent_nodes()} %}
    {% for id in models %}
        {% do answer.models.append(twice._model_status(graph.nodes[id], count_rows=id in counted)) %}
    {% endfor %}
    {% do log('twice status: ' ~ tojson(answer), info=true) %}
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
