{# A setting that would have no effect is refused, so that nobody relies on it. #}
{% macro _refuse_unusable_settings(settings, config) %}
    {% set name = settings.name %}
    {% if not (settings.event_time or settings.key) %}
        {% do twice._fail(name, 'it has no event_time and no unique_key, so a rerun cannot tell which rows to replace.',
            'Set event_time to its date column, or set unique_key.') %}
    {% elif settings.lookback and not settings.event_time %}
        {% do twice._fail(name, 'meta.twice.lookback needs an event_time.',
            'Set event_time, or remove the lookback.') %}
    {% elif settings.ahead and not settings.event_time %}
        {% do twice._fail(name, 'meta.twice.ahead needs an event_time.', 'Set event_time, or remove it.') %}
    {% elif settings.frozen_before is not none and not settings.event_time %}
        {% do twice._fail(name, 'meta.twice.frozen_before needs an event_time.', 'Set event_time, or remove it.') %}
    {% elif config.get('lookback') not in (none, 1) %}
        {# dbt fills in 1 when the user sets nothing. #}
        {% do twice._fail(name, "lookback is a setting of dbt's microbatch.", 'Use meta.twice.lookback.') %}
    {% endif %}

    {% set refused = {
        'incremental_predicates': 'It would hide stored rows from the strategy, which already keeps to the window.',
        'predicates': 'It would hide stored rows from the strategy, which already keeps to the window.',
        'concurrent_batches': 'Batches run one after another.',
    } %}
    {% for label in twice._traits().refused_configs %}
        {% do refused.update({label: 'docs/reference.md lists what it takes.'}) %}
    {% endfor %}
    {% for label, reason in refused.items() if config.get(label) %}
        {% do twice._fail(name, 'the idempotent materialization does not support ' ~ label ~ '.',
            'Remove it. ' ~ reason) %}
    {% endfor %}
{% endmacro %}
