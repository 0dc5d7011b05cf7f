{#
    What a model reads, from dbt's graph alone. Views and ephemeral models hold no rows, so the walk goes through them,
    and lists them as `views`. It ends at the `inputs`, each of one `kind`:

    - model: an idempotent model
    - watched: anything else whose rows are digested
    - unwatched: its `watch` is false
#}
{% macro _lineage(node) %}
    {% set known = twice._shared('lineage') %}
    {% if node.unique_id not in known %}
        {% set names, views, inputs = twice._input_settings(node).get('ignore_changes'), {}, {} %}
        {% set ignored = twice._ignored_ids(node, names) if names else [] %}
        {% set ids = node.depends_on.nodes | sort %}
        {% for id in ids if id not in views and id not in inputs and id not in ignored and twice._node(id) %}
            {% set parent = twice._node(id) %}
            {% set kind = twice._input_kind(parent) %}
            {% do inputs.update({id: {'node': parent, 'kind': kind}}) if kind else views.update({id: parent}) %}
            {% do ids.extend(parent.depends_on.nodes | sort) if not kind %}
        {% endfor %}
        {% do known.update({node.unique_id: {'views': views.values() | list, 'inputs': inputs, 'ignored': ignored}}) %}
    {% endif %}
    {% do return(known[node.unique_id]) %}
{% endmacro %}


{% macro _node(id) %}
    {% do return(graph.nodes.get(id) or graph.sources.get(id) or twice._shared('named tables').get(id)) %}
{% endmacro %}


{# As users write it in `ignore_changes`, and read it in reasons. #}
{% macro _input_name(node) %}
    {% do return((node.source_name ~ '.' if node.resource_type == 'source' else '') ~ node.name) %}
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
    {% set ours, name = twice._input_settings(node), twice._input_name(node) %}
    {% set watch = ours.get('watch') %}
    {% set field = node.get('loaded_at_field') or node.config.get('loaded_at_field') or ours.get('loaded_at_field') %}
    {% if watch is false %}
        {% do return({'by': none}) %}
    {% elif watch not in (none, true, 'rows', 'loaded_at') %}
        {% do twice._fail(name, "meta.twice.watch is '" ~ watch ~ "'.", 'Choose from: rows, loaded_at, false.') %}
    {% elif watch == 'loaded_at' and not field %}
        {% do twice._fail(name, 'meta.twice.watch is loaded_at, but it has no loaded_at_field.',
            'Set loaded_at_field to the column that says when a row was last written, or use watch: rows.') %}
    {% elif watch and node.config.get('materialized') == 'ephemeral' %}
        {% do twice._fail(name, 'an ephemeral model has no rows to watch.',
            'Make it a view, or watch what it reads.') %}
    {% elif watch == 'loaded_at' %}
        {% do return({'by': 'loaded_at', 'field': field}) %}
    {% endif %}
    {% do return({'by': 'rows'}) %}
{% endmacro %}


{% macro _ignored_ids(node, names) %}
    {% set ancestors, ids = twice._ancestors(node), [] %}
    {% for name in ([names] if names is string else names) %}
        {% set choices = [] %}
        {% for each in ancestors %}
            {% do choices.append(twice._input_name(each)) %}
            {% do ids.append(each.unique_id) if name in (each.name, choices[-1]) %}
        {% endfor %}
        {% if name not in choices + ancestors | map(attribute='name') | list %}
            {% do twice._fail(node.name, "meta.twice.ignore_changes names '" ~ name ~ "', which it does not read.",
                'Choose from: ' ~ choices | sort | join(', ') ~ '.') %}
        {% endif %}
    {% endfor %}
    {% do return(ids) %}
{% endmacro %}


{# Everything that a node reads, as far as the nearest idempotent models, which are included. #}
{% macro _ancestors(node) %}
    {% set ids, found = node.depends_on.nodes | sort, {} %}
    {% for id in ids if id not in found and twice._node(id) %}
        {% set parent = twice._node(id) %}
        {% do found.update({id: parent}) %}
        {% do ids.extend(parent.get('depends_on', {}).get('nodes', []) | sort)
            if parent.config.get('materialized') != 'idempotent' %}
    {% endfor %}
    {% do return(found.values() | list) %}
{% endmacro %}


{# The relation that ref() or source() gives for a node, which under --defer may be production's. #}
{% macro _relation_of(node) %}
    {% if 'named' in node %}
        {% do return(node.named) %}
    {% elif node.resource_type == 'source' %}
        {% do return(builtins.source(node.source_name, node.name)) %}
    {% endif %}
    {% do return(builtins.ref.create_relation(builtins.ref.manifest.nodes[node.unique_id])) %}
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
