{#
    A source that is updated in place has only each key's last change, and `log` is the only copy of the others. The
    refresh may be for a new key, rank or type, so this goes by what both sides have.
#}
{% macro _refuse_to_forget(settings, batch, log) %}
    {% set key, times, items = [], {}, [] %}
    {% for column, stored in twice._counterparts(batch.columns, log.columns) if stored %}
        {% set value = twice._quote(column.name) %}
        {% if column.name in settings.key %}
            {% do key.append(column.name) %}
            {% do items.append({true: '{0}', false: 'cast({0} as {1}) as {0}'}[stored.kind == column.kind]
                .format(value, twice._traits().text)) %}
        {% elif stored.kind == column.kind %}
            {% do times.update({column.name: value}) %}
        {% elif twice._times_among([stored, column]) | length == 2 %}
            {% do times.update({column.name: twice._traits().to_day.format(value)}) %}
        {% endif %}
    {% endfor %}
    {% set rank = settings.rank | select('in', times) | list %}
    {% if not (key and rank) %}
        {% do return(none) %}
    {% endif %}

    {% set select = 'select ' ~ items | join(', ') ~ ', ' ~ times[rank[0]] ~ ' as _twice_time' %}
    {% set overwritten -%}
(
    select 1 as one
    from ({{ select }} from {{ log.relation }}) as stored
    inner join ({{ select }} from {{ batch.rows }} as staged) as batch
        on {{ twice._key_match(key, batch.null_keys).on.format('stored') }}
    group by {{ twice._quote_all(key, 'stored.') }}, stored._twice_time
    having min(batch._twice_time) > stored._twice_time
)
    {%- endset %}
    {% set count = twice._measure(overwritten).size %}
    {% if count %}
        {% do twice._fail(settings.name, 'a full refresh would lose ' ~ twice._thousands(count)
            ~ ' earlier changes of its keys, which the model no longer returns.',
            'To keep them, run without --full-refresh. To let them go, add the var twice_allow_loss: true') %}
    {% endif %}
{% endmacro %}
