{# The window that compiled SQL shows. A run then replaces it with each batch's: see tags.sql. #}
{% macro _compile_window(macro) %}
    {% if not execute %}
        {% do return({'span': twice._all_time(), 'grain': 'day', 'zone': 'UTC'}) %}
    {% elif model.resource_type == 'unit_test' %}
        {% do return(twice._unit_test_window()) %}
    {% endif %}

    {% set request = twice._request() %}
    {% set grain, span = 'day', request.span %}
    {% if model.resource_type in ('model', 'snapshot') %}
        {% do twice._refuse_frozen_window(macro, model) %}
    {% endif %}
    {% if model.config.materialized == 'idempotent' %}
        {% set grain = twice._grain_setting(model) %}
        {% set span = none if should_full_refresh() else span %}
    {% endif %}
    {% if flags.WHICH == 'show' %}
        {% do twice._engine('set_zone')(request.zone) %}
    {% endif %}
    {% do return({'span': twice._widen(span or twice._all_time(), grain), 'grain': grain, 'zone': request.zone}) %}
{% endmacro %}


{# Only the test's own overrides count: its fixed rows must not fall outside the window of tonight's run. #}
{% macro _unit_test_window() %}
    {% set zone = twice._zone(var('twice_timezone', none)) %}
    {% set span = twice._requested_span(model.get('overrides', {}).get('vars') or {}, zone, use_project=false) %}
    {# dbt hides the tested model's config from a unit test, which leaves the model's text. #}
    {% set stated = modules.re.search('batch_size\\W+(hour|day|week|month|year)\\b', model.raw_code) %}
    {% set grain = stated.group(1) if stated else 'day' %}
    {% do twice._engine('set_zone')(zone) %}
    {% do return({'span': twice._widen(span or twice._all_time(), grain), 'grain': grain, 'zone': zone}) %}
{% endmacro %}


{# dbt compiles an ephemeral model once for all its readers, so it answers for those that are selected. #}
{% macro _refuse_frozen_window(macro, node) %}
    {% set kind = node.config.materialized %}
    {% if kind == 'ephemeral' %}
        {% for reader in graph.nodes.values()
            if reader.resource_type in ('model', 'snapshot') and node.unique_id in reader.depends_on.nodes
            and (reader.config.materialized == 'ephemeral' or reader.unique_id in selected_resources) %}
            {% do twice._refuse_frozen_window(macro, reader) %}
        {% endfor %}
    {% elif kind != 'idempotent' %}
        {% do twice._fail(node.name,
            'twice.' ~ macro ~ (' in the ephemeral model ' ~ model.name if node.name != model.name else '')
            ~ " would freeze one run's window into a model that is materialized as " ~ kind ~ '.',
            "Make the model idempotent or ephemeral, or move the filter into the idempotent model that reads it.") %}
    {% endif %}
{% endmacro %}
