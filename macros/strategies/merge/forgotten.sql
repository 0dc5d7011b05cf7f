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
    {% set time = settings.rank | select('in', times) | first | default(none) %}
    {% set select = 'select ' ~ items | join(', ') ~ ', ' ~ times.get(time, '0') ~ ' as _twice_time' %}
    {% set count = key and twice._measure(twice._forgotten_sql(settings, key, batch, log, select)).size %}
    {% if count %}
        {% do twice._fail(settings.name, 'a full refresh would lose '
            ~ twice._counted(count, 'earlier row', 'earlier rows') ~ ', which the model no longer returns.',
            'To keep them, run without --full-refresh. To let them go, add the var twice_allow_loss: true') %}
    {% endif %}
{% endmacro %}


{# A merge's row gives way to one that ranks as high, but a history holds each change for itself. #}
{% macro _forgotten_sql(settings, key, batch, log, select) -%}
{%- set stands_for = {'first': '<=', 'last': '>='}[settings.keep] -%}
{%- if settings.effective -%}
    {%- set stands_for = '=' -%}
{%- endif -%}
(
    select 1 as one
    from ({{ select }} from {{ log.relation }}) as stored
    left join ({{ select }}, true as _twice_found from {{ batch.rows }} as staged) as batch
        on {{ twice._key_match(key, batch.null_keys).on.format('stored') }}
    group by {{ twice._quote_all(key, 'stored.') }}, stored._twice_time
    {%- if settings.vanished == 'keep' %}
    having not bool_or(batch._twice_found is not null
        and coalesce(batch._twice_time {{ stands_for }} stored._twice_time, stored._twice_time is null))
    {%- else %}
    having min(batch._twice_time) > stored._twice_time
    {%- endif %}
)
{%- endmacro %}
