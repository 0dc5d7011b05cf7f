{#
    Records, for each time column, the days on which rows changed. That is what makes a downstream window stale,
    whichever of those columns it filters by. `changed` is the rows to select from, or true when it may be any row.
#}
{% macro _record_changes(job, table, changed, batch) %}
    {% if changed is none %}
        {% do return([]) %}
    {% endif %}
    {% set row = {'format_version': twice._format_version(), 'relation': job.name, 'batch_number': table.next_batch} %}
    {% set times = twice._time_columns(job.settings, batch.columns) %}
    {% if changed is true or not times %}
        {% do return([twice._append_row(job.ledger.changes, row)]) %}
    {% endif %}

    {% set steps = [] %}
    {% for column in batch.columns if column.name in times %}
        {% if column.name == job.settings.event_time and changed == batch.rows and job.settings.grain != 'hour'
            and batch.first.date() == batch.last.date() %}
            {# The nightly case, a new day, needs no second look at the rows. #}
            {% do steps.append(twice._append_row(job.ledger.changes, dict(row, column_name=column.name,
                first_hour=twice._shift(batch.first, 'hour', 0), last_hour=twice._shift(batch.last, 'hour', 0)))) %}
        {% else %}
            {% do steps.append({'kind': 'append', 'table': job.ledger.changes,
                'sql': twice._changed_times_sql(job, row, changed, column)}) %}
        {% endif %}
    {% endfor %}
    {% do return(steps) %}
{% endmacro %}


{% macro _changed_times_sql(job, row, changed, column) -%}
{%- set name = twice._quote(column.name) -%}
{%- set bucket = name if column.kind == 'date' else twice._grain_sql(name, 'hour') if job.settings.grain == 'hour'
    else twice._traits().to_day.format(name) -%}
{%- set buckets = 'select min(' ~ name ~ ') as earliest, max(' ~ name ~ ') as latest from ' ~ changed
    ~ ' as changed group by ' ~ bucket -%}
insert into {{ job.ledger.changes }} (format_version, relation, batch_number, column_name, first_hour, last_hour)
select {{ row.format_version }}, {{ twice._literal(row.relation) }}, {{ row.batch_number }},
    {{ twice._literal(column.name) }},
    {{ twice._clamped_sql(twice._grain_sql('earliest', 'hour')) }},
    {{ twice._clamped_sql(twice._grain_sql('latest', 'hour')) }}
{%- if column.name == job.settings.event_time %}
from ({{ buckets }}) as buckets
{%- else %}
{#- A column such as a birth date is scattered too widely to list. #}
from (
    select min(earliest) as earliest, max(latest) as latest
    from (
        select *, row_number() over () as place, count(*) over () as places from ({{ buckets }}) as buckets
    ) as counted
    group by case when places <= 400 then place end
) as listed
{%- endif %}
{%- endmacro %}


{% macro _rows_by_day(time, rows) %}
    {% set counts = {} %}
    {% for day, count in twice._query('select ' ~ twice._clamped_sql(twice._grain_sql('stored_day', 'day'))
        ~ ', row_count from (select ' ~ twice._traits().to_day.format(twice._quote(time))
        ~ ' as stored_day, count(*) as row_count from ' ~ rows ~ ' as candidates group by 1) as days') if day %}
        {% do counts.update({(day, day + modules.datetime.timedelta(days=1)): count | int}) %}
    {% endfor %}
    {% do return(counts) %}
{% endmacro %}
