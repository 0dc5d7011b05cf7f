{% macro _table_batches_sql(job, table) -%}
from {{ job.ledger.batches }}
where relation = {{ twice._literal(job.name) }} and table_id = {{ twice._literal(table.last_batch.table_id) }}
{%- endmacro %}


{# The table's built windows as few spans as possible. The database joins them, however many there are. #}
{% macro _built_spans(job, table) %}
    {% if not table.last_batch %}
        {% do return([]) %}
    {% endif %}
    {% set islands %}
        select min(window_start), max(window_end)
        from (
            select *, count(case when window_start > reached then 1 end)
                over (order by window_start, window_end) as island
            from (
                select *, max(window_end) over (
                    order by window_start, window_end rows between unbounded preceding and 1 preceding
                ) as reached
                from (
                    select distinct
                        case when extent = 'all history' then {{ twice._literal(twice._all_time()[0]) }}
                            else window_start end as window_start,
                        window_end
                    {{ twice._table_batches_sql(job, table) }} and window_end is not null and extent <> 'counted'
                ) as windows
            ) as ordered
        ) as numbered
        group by island
        order by 1
    {% endset %}
    {% set spans = [] %}
    {% for start, end in twice._query(islands) %}
        {% do spans.append((start, end)) %}
    {% endfor %}
    {% do return(spans) %}
{% endmacro %}


{#
    The last batch of each distinct window that bears on `span`, oldest first. Reruns add nothing to the result. Each
    has the `windows` that it ran for, the spans that it `replaced`, the numbers that it had `seen` of its inputs, the
    time before which windows had `ended` when it read them, and its `fault`, if it has one as a whole. A
    `checkpoint` takes the place of the batches that it stands for.
#}
{% macro _latest_batches(job, table, span, checkpoint=none) %}
    {% set earliest, latest = twice._all_time() %}
    {% set rows = twice._query(twice._latest_batches_sql(job, table, span, checkpoint)) if table.last_batch else [] %}
    {% set adopted = dict(twice._query('select code_checksum, sql_checksum ' ~ twice._table_batches_sql(job, table)
        ~ ' and batch_number in (select min(batch_number) ' ~ twice._table_batches_sql(job, table)
        ~ ' and sql_checksum is not null group by code_checksum)'))
        if job.ledger_format > 1 and rows | rejectattr('sql_checksum') | list else {} %}
    {% set batches, judged, ended = [], {}, {} %}
    {% for row in rows %}
        {% set replaced = twice._json_spans(row.replaced) if row.replaced else none %}
        {# A build of all history saw that there was nothing before its first row. #}
        {% set windows = [twice._all_time()] if not job.has_windows
            else [(earliest if row.extent == 'all history' else row.window_start, row.window_end)] if row.window_end
            else [] if job.settings.event_time else replaced or [] %}
        {# Most rows are alike in these, and a macro call costs more than a look-up. #}
        {% set key = (row.batch_number <= table.altered_before, row.timezone, row.sql_checksum, row.code_checksum) %}
        {% do judged.update({key: twice._batch_fault(job, table, row, adopted)}) if key not in judged %}
        {% set hour = row.started_at.replace(minute=row.started_at.minute // 15 * 15, second=0, microsecond=0) %}
        {% set is_long_after = row.window_end and not job.reads_after
            and (hour.replace(tzinfo=none) - row.window_end).days > 0 %}
        {% do ended.update({hour: twice._ended_before(job, hour)}) if not is_long_after and hour not in ended %}
        {% do batches.append({
            'number': row.batch_number,
            'windows': windows,
            'replaced': windows if replaced is none or not job.has_windows else replaced,
            'requested_end': row.requested_end or latest,
            'seen': dict(fromjson(row.upstream_batches), **{job.name: row.batch_number}),
            'ended': latest if is_long_after else ended[hour],
            'sql_checksum': row.sql_checksum,
            'is_accepted': row.extent == 'accepted',
            'fault': judged[key],
        }) %}
    {% endfor %}
    {% do return((batches + [twice._checkpoint_batch(job, table, checkpoint)]) | sort(attribute='number')
        if checkpoint else batches) %}
{% endmacro %}


{% macro _latest_batches_sql(job, table, span, checkpoint) -%}
{%- set batches = twice._table_batches_sql(job, table)
    ~ (' and batch_number >= ' ~ checkpoint.first_left if checkpoint and checkpoint.first_left else '') -%}
select batch_number, extent, window_start, window_end, replaced, timezone, code_checksum, requested_end, started_at,
    upstream_batches, {{ twice._ledger_column_sql(job, 'sql_checksum') }} as sql_checksum
{{ batches }}
    and batch_number in (
        select max(batch_number) {{ batches }} and extent <> 'counted'
        {%- if checkpoint %}
            and not {{ twice._in_checkpoint_sql(checkpoint) }}
        {%- endif %}
        {%- if job.has_windows %}
            and (replaced is not null
                or (window_end > {{ twice._literal(span[0]) }} and window_start < {{ twice._literal(span[1]) }}))
        group by extent, window_start, window_end, replaced
        {%- endif %}
    )
order by batch_number
{%- endmacro %}
