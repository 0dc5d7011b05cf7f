{# With meta.twice.dumps, each grain's rows are a full copy of the source. #}

{% macro _check_dumps(settings) %}
    {% if not settings.event_time %}
        {% do twice._fail(settings.name, 'meta.twice.dumps needs an event_time.',
            'Set it to the column that says which dump a row is from.') %}
    {% endif %}
    {% for field in ['version', 'keep', 'deleted', 'update_only', 'update_except']
        if settings[field] != settings.fields[field].default %}
        {% do twice._fail(settings.name, settings.fields[field].label ~ ' has no meaning beside meta.twice.dumps.',
            'Remove it: the later dump wins, and a key that it lacks is deleted.') %}
    {% endfor %}
{% endmacro %}
