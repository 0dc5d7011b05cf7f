{#
    What a model reads, from dbt's graph alone. Views and ephemeral models hold no rows, so the walk goes through them,
    and lists them as `views`. It ends at the `inputs`, which _input_kind sorts into:

    - model: an idempotent model
    - watched: anything else whose rows are digested
    - unwatched: its `watch` is false
#}
{% macro _lineage(node) %}
    {% set known = twice._shared('lineage') %}
    {% if node.unique_id not in known %}
        {% set lineage = {'views': [], 'inputs': [], 'ignored': twice._ignored_ids(node)} %}
        {% for parent in twice._walk([node], twice._is_looked_through, lineage.ignored) %}
            {% if twice._is_looked_through(parent) %}
                {% do lineage.views.append(parent) %}
            {% else %}
                {% do lineage.inputs.append(parent.unique_id) %}
            {% endif %}
        {% endfor %}
        {% do known.update({node.unique_id: lineage}) %}
    {% endif %}
    {% do return(known[node.unique_id]) %}
{% endmacro %}


{% macro _is_looked_through(node) %}
    {% do return(not twice._input_kind(node)) %}
{% endmacro %}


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


{# As users write it in `ignore_changes`, and read it in reasons. #}
{% macro _input_name(node) %}
    {% if node.resource_type == 'source' %}
        {% do return(node.source_name ~ '.' ~ node.name) %}
    {% endif %}
    {% do return(node.name) %}
{% endmacro %}


{% macro _input_kind(node) %}
    {% set kind = node.config.get('materialized') %}
    {% if kind == 'idempotent' %}
        {% do return('model') %}
    {% elif not twice._watch(node).by %}
        {% do return('unwatched') %}
    {% elif kind in ('view', 'ephemeral') and not twice._input_settings(node).get('watch') %}
        {% do return(none) %}
    {% endif %}
    {% do return('watched') %}
{% endmacro %}


{# An input's meta.twice. #}
{% macro _input_settings(node) %}
    {% set ours = {} %}
    {% for meta in [node.get('source_meta'), node.get('meta'), node.config.get('meta')]
        if meta and meta.get('twice') is mapping %}
        {% do ours.update(meta.twice) %}
    {% endfor %}
    {% do return(ours) %}
{% endmacro %}


{# What an input is watched `by`: rows, loaded_at with the SQL of its `field`, or none. #}
{% macro _watch(node) %}
    {% set ours = twice._input_settings(node) %}
    {% set watch = ours.get('watch') %}
    {% set field = node.get('loaded_at_field') or node.config.get('loaded_at_field') or ours.get('loaded_at_field') %}
    {% if watch is false %}
        {% do return({'by': none}) %}
    {% elif watch not in (none, true, 'rows', 'loaded_at') %}
        {% do twice._fail(twice._input_name(node), "meta.twice.watch is '" ~ watch ~ "'.",
            'Choose from: rows, loaded_at, false.') %}
    {% elif watch == 'loaded_at' and not field %}
        {% do twice._fail(twice._input_name(node), 'meta.twice.watch is loaded_at, but it has no loaded_at_field.',
            'Set loaded_at_field to the column that says when a row was last written, or use watch: rows.') %}
    {% elif watch and node.config.get('materialized') == 'ephemeral' %}
        {% do twice._fail(twice._input_name(node), 'an ephemeral model has no rows to watch.',
            'Make it a view, or watch what it reads.') %}
    {% elif watch == 'loaded_at' %}
        {% do return({'by': 'loaded_at', 'field': field}) %}
    {% endif %}
    {% do return({'by': 'rows'}) %}
{% endmacro %}


{% macro _ignored_ids(node) %}
    {% set ids = [] %}
    {% for name in twice._as_list(twice._input_settings(node).get('ignore_changes') or none) %}
        {% set choices, count = [], ids | length %}
        {% for each in twice._ancestors(node) %}
            {% do choices.append(twice._input_name(each)) %}
            {% if name in (each.name, choices[-1]) %}
                {% do ids.append(each.unique_id) %}
            {% endif %}
        {% endfor %}
        {% if ids | length == count %}
            {% do twice._fail(node.name, "meta.twice.ignore_changes names '" ~ name ~ "', which it does not read.",
                'Choose from: ' ~ choices | sort | join(', ') ~ '.') %}
        {% endif %}
    {% endfor %}
    {% do return(ids) %}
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
