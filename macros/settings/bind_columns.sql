{#
    The settings with each column name spelled as the model returns it. Adds the model's `columns`, and the names of
    those that are `deciding` which rows are kept.
#}
{% macro _bind_columns(settings, columns) %}
    {% set names = columns | map(attribute='name') | list %}
    {% set by_name = dict(zip(names, columns)) %}
    {% for name in names if name.lower().startswith('_twice_') %}
        {% do twice._fail(settings.name, 'the column ' ~ name ~ ' has a name that twice keeps for itself.',
            'Rename it.') %}
    {% endfor %}

    {% set bound = dict(settings, columns=columns, deciding=[]) %}
    {% for field, form in settings.fields.items() if settings[field] and form.takes in ('column', 'columns') %}
        {% set found = [] %}
        {% for name in (settings[field] if form.takes == 'columns' else [settings[field]]) %}
            {% do found.append(name if name in by_name
                else twice._find_column(settings.name, form.label, name, names)) %}
        {% endfor %}
        {% set is_hourly = field == 'event_time' and settings.grain == 'hour' %}
        {% set types = ['timestamp'] if is_hourly else form.types %}
        {% if types and by_name[found[0]].kind not in types %}
            {% do twice._fail(settings.name,
                form.label ~ ' is ' ~ found[0] ~ ', a column of type ' ~ by_name[found[0]].type ~ '.',
                'It must be a ' ~ types | join(' or a ') ~ (", since batch_size is 'hour'" if is_hourly else '')
                    ~ '. Cast it in the model, or name another column.') %}
        {% endif %}
        {% do bound.update({field: found | unique(case_sensitive=true) | list if form.takes == 'columns'
            else found[0]}) %}
        {% do bound.deciding.extend(found) if form.decides %}
    {% endfor %}

    {% for name in bound.volatile if name in bound.deciding %}
        {% do twice._fail(settings.name, name ~ ' is in meta.twice.volatile, but it decides which rows are kept.',
            'Take the key, version, event_time and deleted columns from the data, and none of them from the clock.') %}
    {% endfor %}
    {% do return(settings.strategy.bind(bound) if settings.strategy.bind else bound) %}
{% endmacro %}


{% macro _find_column(subject, label, name, names) %}
    {% set bare = name.strip().strip('"') %}
    {% if bare in names %}
        {% do return(bare) %}
    {% endif %}
    {% set matches = [] %}
    {% for candidate in names if candidate.lower() == bare.lower() %}
        {% do matches.append(candidate) %}
    {% endfor %}
    {% if matches | length != 1 %}
        {% do twice._fail(subject,
            label ~ " names '" ~ name ~ "', which "
                ~ ('matches several columns.' if matches else 'the model does not return.'),
            'Choose from: ' ~ (matches or names) | join(', ') ~ '.') %}
    {% endif %}
    {% do return(matches[0]) %}
{% endmacro %}


{# The columns that count when rows are compared: all but the volatile ones. #}
{% macro _compared_columns(settings, columns) %}
    {% do return(twice._lacking(columns, settings.columns | selectattr('name', 'in', settings.volatile) | list)
        if settings.volatile else columns) %}
{% endmacro %}
