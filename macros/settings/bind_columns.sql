{# The settings with each column name spelled as the model returns it, and with the model's `columns`. #}
{% macro _bind_columns(settings, columns) %}
    {% set names = columns | map(attribute='name') | list %}
    {% set by_name = dict(zip(names, columns)) %}
    {% for name in names if name.lower().startswith('_twice_') %}
        {% do twice._fail(settings.name, 'the column ' ~ name ~ ' has a name that twice keeps for itself.',
            'Rename it.') %}
    {% endfor %}

    {% set bound = dict(settings, columns=columns) %}
    {% for field, (label, is_list) in twice._column_settings().items() if settings[field] %}
        {% set found = [] %}
        {% for name in (settings[field] if is_list else [settings[field]]) %}
            {% do found.append(name if name in by_name else twice._find_column(settings.name, label, name, names)) %}
        {% endfor %}
        {% do bound.update({field: found | unique(case_sensitive=true) | list if is_list else found[0]}) %}
    {% endfor %}
    {% set event_time = [bound.event_time] if bound.event_time else [] %}
    {% do bound.update(rank=bound.version + event_time | reject('in', bound.version) | list) %}

    {% for field, kinds, wanted in [
        ('event_time', ['timestamp'], "a timestamp, since batch_size is 'hour'") if bound.grain == 'hour'
        else ('event_time', ['date', 'timestamp'], 'a date or a timestamp'),
        ('deleted', ['boolean'], 'a boolean'),
    ] if bound[field] and by_name[bound[field]].kind not in kinds %}
        {% do twice._fail(settings.name,
            twice._column_settings()[field][0] ~ ' is ' ~ bound[field] ~ ', a column of type '
                ~ by_name[bound[field]].type ~ '.',
            'It must be ' ~ wanted ~ '. Cast it in the model, or name another column.') %}
    {% endfor %}
    {% for name in bound.volatile if name in bound.key + bound.rank + [bound.deleted] %}
        {% do twice._fail(settings.name, name ~ ' is in meta.twice.volatile, but it decides which rows are kept.',
            'Take the key, version, event_time and deleted columns from the data, and none of them from the clock.') %}
    {% endfor %}
    {% for name in bound.update_except if name in bound.rank %}
        {% do twice._fail(settings.name, name ~ ' is in merge_exclude_columns, but it ranks the versions of a key.',
            'Remove it from that list: if it were not updated, an old window could roll a row back.') %}
    {% endfor %}
    {% do return(bound) %}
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
