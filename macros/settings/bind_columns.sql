{#
    The settings with each column name spelled as the model returns it. Adds the model's `columns`, and the names of
    those that are `deciding` which rows are kept.
#}
{% macro _bind_columns(settings, columns) %}
    {% set names = columns | map(attribute='name') | list %}
    {% set by_name, bound = dict(zip(names, columns)), dict(settings, columns=columns, deciding=[]) %}
    {% for name in names if name.lower().startswith('_twice_') %}
        {% do twice._fail(settings.name, 'the column ' ~ name ~ ' has a name that twice keeps for itself.',
            'Rename it.') %}
    {% endfor %}

    {% for field, form in settings.fields.items() if settings[field] and form.takes in ('column', 'columns') %}
        {% set found = [] %}
        {% for name in twice._as_list(settings[field]) %}
            {% do found.append(twice._find_column(settings.name, form.label, name, names)) %}
        {% endfor %}
        {% if form.takes == 'columns' %}
            {% do bound.update({field: found | unique(case_sensitive=true) | list}) %}
        {% else %}
            {% do twice._require_type(settings, form, by_name[found[0]]) %}
            {% do bound.update({field: found[0]}) %}
        {% endif %}
        {% if form.decides %}
            {% do bound.deciding.extend(found) %}
        {% endif %}
    {% endfor %}

    {% for name in bound.volatile if name in bound.deciding %}
        {% do twice._fail(settings.name, name ~ ' is in meta.twice.volatile, but it decides which rows are kept.',
            'Take the key, version, event_time and deleted columns from the data, and none of them from the clock.') %}
    {% endfor %}
    {% if settings.strategy.bind %}
        {% do return(settings.strategy.bind(bound)) %}
    {% endif %}
    {% do return(bound) %}
{% endmacro %}


{% macro _require_type(settings, form, column) %}
    {% set wanted = form.types | join(' or a ') %}
    {% if form.label == 'event_time' and settings.grain == 'hour' and column.kind != 'timestamp' %}
        {% set wanted = "timestamp, since batch_size is 'hour'" %}
    {% elif column.kind in form.types %}
        {% do return(none) %}
    {% endif %}
    {% do twice._fail(settings.name, form.label ~ ' is ' ~ column.name ~ ', a column of type ' ~ column.type ~ '.',
        'It must be a ' ~ wanted ~ '. Cast it in the model, or name another column.') %}
{% endmacro %}


{% macro _find_column(subject, label, name, names) %}
    {% set bare, matches = name.strip().strip('"'), [] %}
    {% if name in names or bare in names %}
        {% do return([name, bare] | select('in', names) | first) %}
    {% endif %}
    {% for candidate in names if candidate.lower() == bare.lower() %}
        {% do matches.append(candidate) %}
    {% endfor %}
    {% if not matches %}
        {% do twice._fail(subject, label ~ " names '" ~ name ~ "', which the model does not return.",
            'Choose from: ' ~ names | join(', ') ~ '.') %}
    {% elif matches | length > 1 %}
        {% do twice._fail(subject, label ~ " names '" ~ name ~ "', which matches several columns.",
            'Choose from: ' ~ matches | join(', ') ~ '.') %}
    {% endif %}
    {% do return(matches[0]) %}
{% endmacro %}


{# The columns that count when rows are compared: all but the volatile ones. #}
{% macro _compared_columns(settings, columns) %}
    {% if not settings.volatile %}
        {% do return(columns) %}
    {% endif %}
    {% do return(twice._lacking(columns, settings.columns | selectattr('name', 'in', settings.volatile) | list)) %}
{% endmacro %}
