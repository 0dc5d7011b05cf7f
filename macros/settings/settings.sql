{# A model's config, read once and checked. Column names stay as the user typed them until _bind_columns. #}
{% macro _settings(node) %}
    {% set config = node.config %}
    {% set ours = (config.get('meta') or {}).get('twice') or {} %}
    {% set known = ['version', 'keep', 'deleted', 'lookback', 'volatile'] %}
    {% if ours is not mapping %}
        {% do twice._fail(node.name, "meta.twice is '" ~ ours ~ "'.",
            'Make it a mapping with any of: ' ~ known | join(', ') ~ '.') %}
    {% endif %}
    {% for name in ours if name not in known %}
        {% do twice._fail(node.name, 'there is no setting meta.twice.' ~ name ~ '.',
            'Choose from: ' ~ known | join(', ') ~ '.') %}
    {% endfor %}

    {% set lookback = ours.get('lookback', 0) %}
    {% if lookback is not integer or lookback < 0 %}
        {% do twice._fail(node.name, "meta.twice.lookback is '" ~ lookback ~ "'.",
            'Set it to a whole number of grains, 0 or more.') %}
    {% endif %}

    {% set settings = {
        'name': node.name,
        'strategy': twice._choice(node, 'incremental_strategy', config.get('incremental_strategy'),
            ['delete+insert', 'merge']),
        'grain': twice._grain_setting(node),
        'keep': twice._choice(node, 'meta.twice.keep', ours.get('keep'), ['last', 'first']),
        'on_schema_change': twice._choice(node, 'on_schema_change', config.get('on_schema_change'),
            ['ignore', 'fail', 'append_new_columns', 'sync_all_columns']),
        'lookback': lookback,
        'has_contract': (config.get('contract') or {}).get('enforced', false),
    } %}
    {% for field, (label, is_list) in twice._column_settings().items() %}
        {% set value = ours.get(field) if label.startswith('meta.') else config.get(label) %}
        {% set names = [] if value is none else [value] if value is string else value %}
        {% if names is not sequence or names is mapping or names | reject('string') | list
            or (names | length > 1 and not is_list) %}
            {% do twice._fail(node.name, label ~ ' is ' ~ value ~ '.',
                'Set it to the name of a column' ~ (', or a list of names.' if is_list else '.')) %}
        {% endif %}
        {% do settings.update({field: names | list if is_list else names[0] if names else none}) %}
    {% endfor %}
    {% do twice._refuse_unusable_settings(settings, config, ours) %}
    {% do return(settings) %}
{% endmacro %}


{# The settings that name columns: our field, the user's spelling, and whether it takes a list. #}
{% macro _column_settings() %}
    {% do return({
        'event_time': ('event_time', false),
        'key': ('unique_key', true),
        'version': ('meta.twice.version', true),
        'deleted': ('meta.twice.deleted', false),
        'volatile': ('meta.twice.volatile', true),
        'update_only': ('merge_update_columns', true),
        'update_except': ('merge_exclude_columns', true),
    }) %}
{% endmacro %}


{% macro _grain_setting(node) %}
    {% do return(twice._choice(node, 'batch_size', node.config.get('batch_size'),
        ['day', 'hour', 'week', 'month', 'year'])) %}
{% endmacro %}


{# The first choice is the default. #}
{% macro _choice(node, label, value, choices) %}
    {% if value is not none and value not in choices %}
        {% do twice._fail(node.name, label ~ " is '" ~ value ~ "'.", 'Choose from: ' ~ choices | join(', ') ~ '.') %}
    {% endif %}
    {% do return(value or choices[0]) %}
{% endmacro %}
