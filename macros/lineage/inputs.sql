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
    {% do return(ids + (ids and twice._only_behind_ephemerals(node, ids))) %}
{% endmacro %}


{# An ephemeral model is part of the SQL, so to ignore it is to ignore what nothing but it reads. #}
{% macro _only_behind_ephemerals(node, ids) %}
    {% set ephemerals = twice._ancestors(node) | selectattr('unique_id', 'in', ids)
        | selectattr('config.materialized', 'eq', 'ephemeral') | list %}
    {% set others = twice._walk([node], twice._is_built_by_dbt, ids) | map(attribute='unique_id') | list %}
    {% do return(twice._walk(ephemerals, twice._is_built_by_dbt) | map(attribute='unique_id') | reject('in', others)
        | list) %}
{% endmacro %}
