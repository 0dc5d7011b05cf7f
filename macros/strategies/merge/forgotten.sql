{#
    A full refresh must not forget rows of which `log` has the only copy: the changes that a source has overwritten,
    and all that `vanished: keep` has kept. It may be for a new key, rank or type, so this goes by what both sides have.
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
    {% for name in rank %}
        {% do items.append(times[name] ~ ' as ' ~ twice._quote(name)) %}
    {% endfor %}
    {% set count = key and (rank or settings.vanished)
        and twice._measure(twice._forgotten_sql(dict(settings, key=key, rank=rank), batch, log, items)).size %}
    {% if count %}
        {% do twice._fail(settings.name, 'a full refresh would lose '
            ~ twice._counted(count, 'earlier row', 'earlier rows') ~ ', which the model no longer returns.',
            'To keep them, run without --full-refresh. To let them go, add the var twice_allow_loss: true') %}
    {% endif %}
{% endmacro %}


{# A merge's row gives way to one that ranks as high, but a history holds each change for itself. #}
{% macro _forgotten_sql(settings, batch, log, items) -%}
{%- set time = settings.rank and twice._quote(settings.rank[0]) -%}
(
    select 1 as one
    from (select {{ items | join(', ') }} from {{ log.relation }}) as stored
    left join (select {{ items | join(', ') }}, true as _twice_found from {{ batch.rows }} as staged) as batch
        on {{ twice._key_match(settings.key, batch.null_keys).on.format('stored') }}
    group by {{ twice._quote_all(settings.key + settings.rank, 'stored.') }}
    {%- if not settings.vanished %}
    having min(batch.{{ time }}) > stored.{{ time }}
    {%- elif settings.effective and time %}
    having count(case when batch.{{ time }} = stored.{{ time }} then 1 end) = 0
    {%- else %}
    having count(case when batch._twice_found and {{ twice._at_least_sql(settings, 'batch', 'stored') }} then 1 end) = 0
    {%- endif %}
)
{%- endmacro %}
