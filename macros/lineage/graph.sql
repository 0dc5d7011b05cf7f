{# The parents of some nodes, then those of the parents for which `goes_on` is true, and so on. Each comes once. #}
{% macro _walk(nodes, goes_on=none, skipped=[]) %}
    {% set found, further = {}, [] %}
    {% for node in nodes %}
        {% for id in node.get('depends_on', {}).get('nodes', []) | sort
            if id not in skipped and (id in graph.nodes or id in graph.sources) %}
            {% do found.update({id: graph.nodes.get(id) or graph.sources[id]}) %}
        {% endfor %}
    {% endfor %}
    {% for parent in found.values() if parent.resource_type != 'source' and (goes_on is none or goes_on(parent)) %}
        {% do further.append(parent) %}
    {% endfor %}
    {% if not further %}
        {% do return(found.values() | list) %}
    {% endif %}
    {% do return(found.values() | list + twice._walk(further, goes_on, skipped + found | list)) %}
{% endmacro %}


{% macro _parent_ids(nodes) %}
    {% do return(nodes | map(attribute='depends_on.nodes') | sum(start=[]) | unique(case_sensitive=true) | list) %}
{% endmacro %}


{% macro _node(id) %}
    {% do return(graph.nodes.get(id) or graph.sources.get(id) or twice._shared('named tables').get(id)) %}
{% endmacro %}


{# Everything that a node reads, as far as the nearest idempotent models, which are included. #}
{% macro _ancestors(node) %}
    {% do return(twice._walk([node], twice._is_built_by_dbt)) %}
{% endmacro %}


{% macro _is_built_by_dbt(node) %}
    {% do return(node.config.materialized != 'idempotent') %}
{% endmacro %}


{# A node's table according to --state, if --defer is given. #}
{% macro _deferred_to(node) %}
    {% set other = node.get('defer_relation') %}
    {% if not other %}
        {% do return(none) %}
    {% endif %}
    {% do return(api.Relation.create(other.database, other.schema, other.alias, type='table')) %}
{% endmacro %}


{% macro _is_deferred(node) %}
    {% if not node.get('defer_relation') %}
        {% do return(false) %}
    {% endif %}
    {% set relation = twice._relation_of(node) %}
    {% do return((relation.database, relation.schema, relation.identifier) != (node.database, node.schema,
        node.alias)) %}
{% endmacro %}


{# The tables and views that a node's compiled SQL may name. #}
{% macro _named_parents(node) %}
    {% set parents = [] %}
    {% for id in twice._parent_ids([node] + twice._ephemerals(node)) %}
        {% do parents.append(twice._node(id)) %}
    {% endfor %}
    {% do return(parents | select | rejectattr('config.materialized', 'eq', 'ephemeral') | list) %}
{% endmacro %}
