{#
    A model's config, read once and checked. `strategies` is the list to choose from, and each says which settings it
    adds to the common ones. Column names stay as the user typed them until _bind_columns.
#}
{% macro _read_settings(node, strategies) %}
    {% set ours = (node.config.get('meta') or {}).get('twice') or {} %}
    {% set name = twice._choice(node, 'incremental_strategy', strategies | map(attribute='name') | list) %}
    {% set strategy = strategies | selectattr('name', 'eq', name) | first %}
    {% set fields = {} %}
    {% for each in strategies %}
        {% do fields.update(each.settings) %}
    {% endfor %}
    {% do fields.update(twice._common_settings()) %}

    {% set known = modules.re.findall('meta\\.twice\\.(\\w+)', (fields.values() | rejectattr('is_rare') | list
        + fields.values() | selectattr('is_rare') | list) | map(attribute='label') | join(' ')) %}
    {% if ours is not mapping %}
        {% do twice._fail(node.name, "meta.twice is '" ~ ours ~ "'.",
            'Make it a mapping with any of: ' ~ known | join(', ') ~ '.') %}
    {% endif %}
    {% for key in ours if key not in known %}
        {% do twice._fail(node.name, 'there is no setting meta.twice.' ~ key ~ '.',
            'Choose from: ' ~ known | join(', ') ~ '.') %}
    {% endfor %}

    {% set settings = {'name': node.name, 'strategy': strategy, 'fields': fields,
        'has_contract': (node.config.get('contract') or {}).get('enforced', false)} %}
    {% for field, form in fields.items() %}
        {% if form.label.startswith('meta.twice.') %}
            {% set value = ours.get(form.label.split('.')[-1]) %}
        {% else %}
            {% set value = node.config.get(form.label) %}
        {% endif %}
        {% set takers = value and strategies | selectattr('settings.' ~ field) | map(attribute='name') | list %}
        {% if takers and name not in takers %}
            {% do twice._fail(node.name, 'the ' ~ name ~ ' strategy cannot use ' ~ form.label ~ '.',
                "Set incremental_strategy='" ~ takers[0] ~ "', or remove it.") %}
        {% elif value is none %}
            {% do settings.update({field: form.default}) %}
        {% else %}
            {% do settings.update({field: twice._checked(node, form, value)}) %}
        {% endif %}
    {% endfor %}
    {# dbt 1 fills in `ignore` where the user has written nothing. #}
    {% if settings.on_schema_change == 'ignore'
        and not (node.unrendered_config.get('on_schema_change') or twice._is_dbt_2()) %}
        {% do settings.update(on_schema_change=none) %}
    {% endif %}
    {% if strategy.check %}
        {% do strategy.check(settings) %}
    {% endif %}
    {% do twice._refuse_unusable_settings(settings, node.config) %}
    {% do return(settings) %}
{% endmacro %}


{#
    The form of a setting has the `label` that users write, its `default`, and what it `takes`: a column, columns, a
    count, one of a list, or anything, for a later step to check. A column may need certain `types`, and `decides` which
    rows are kept. A setting that `keeps_rows` as they are makes nothing stale when it changes, and one that
    `is_rare` is listed last in a message.
#}
{% macro _common_settings() %}
    {% do return({
        'event_time': {'label': 'event_time', 'takes': 'column', 'default': none, 'decides': true,
            'types': ['date', 'timestamp']},
        'key': {'label': 'unique_key', 'takes': 'columns', 'default': [], 'decides': true},
        'grain': {'label': 'batch_size', 'takes': ['day', 'hour', 'week', 'month', 'year'], 'default': 'day'},
        'on_schema_change': {'label': 'on_schema_change', 'default': none,
            'takes': ['ignore', 'fail', 'append_new_columns', 'sync_all_columns']},
        'lookback': {'label': 'meta.twice.lookback', 'takes': 'count', 'default': 0, 'keeps_rows': true},
        'volatile': {'label': 'meta.twice.volatile', 'takes': 'columns', 'default': []},
        'ahead': {'label': 'meta.twice.ahead', 'takes': 'count', 'default': 0, 'keeps_rows': true, 'is_rare': true},
        'audit': {'label': 'meta.twice.audit', 'takes': [false, true], 'default': false, 'keeps_rows': true,
            'is_rare': true},
        'begin': {'label': 'begin', 'takes': 'anything', 'default': none, 'keeps_rows': true},
        'frozen_before': {'label': 'meta.twice.frozen_before', 'takes': 'anything', 'default': none,
            'keeps_rows': true},
        'ignore_changes': {'label': 'meta.twice.ignore_changes', 'takes': 'anything', 'default': [],
            'keeps_rows': true},
    }) %}
{% endmacro %}


{% macro _checked(node, form, value) %}
    {% if form.takes is not string %}
        {% do return(twice._choice(node, form.label, form.takes, value)) %}
    {% elif form.takes == 'anything' %}
        {% do return(value) %}
    {% elif form.takes == 'count' %}
        {% if value is not integer or value < 0 %}
            {% do twice._fail(node.name, form.label ~ " is '" ~ value ~ "'.",
                'Set it to a whole number of grains, 0 or more.') %}
        {% endif %}
        {% do return(value) %}
    {% endif %}
    {% set names, is_list = value, form.takes == 'columns' %}
    {% if value is string %}
        {% set names = [value] %}
    {% endif %}
    {% if names is not sequence or names is mapping or names | reject('string') | list
        or (names | length > 1 and not is_list) %}
        {% do twice._fail(node.name, form.label ~ ' is ' ~ value ~ '.',
            {'column': 'Set it to the name of a column.',
            'columns': 'Set it to the name of a column, or a list of names.'}[form.takes]) %}
    {% elif not names and form.needs_one %}
        {% do twice._fail(node.name, form.label ~ ' is an empty list.', form.needs_one) %}
    {% elif is_list %}
        {% do return(names | list) %}
    {% endif %}
    {% do return(names | first | default(none)) %}
{% endmacro %}


{# The first choice is the default. #}
{% macro _choice(node, label, choices, value=none) %}
    {% if value is none %}
        {% set value = node.config.get(label) %}
    {% endif %}
    {% if value is not none and value not in choices %}
        {% do twice._fail(node.name, label ~ " is '" ~ value ~ "'.", 'Choose from: ' ~ choices | join(', ') ~ '.') %}
    {% endif %}
    {% do return(value or choices[0]) %}
{% endmacro %}
