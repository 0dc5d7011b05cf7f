{#
    The fourth step of the judge: what the spans that lie over a piece say of it. A version of a cell is the one that an
    entry read if that lies between its `since` and `until`.
#}
{% macro _facts_sql(job, pieces, counted_names, slices) -%}
{%- set leftover = namespace(sql='written_inputs') -%}
{%- for name in counted_names -%}
    {%- set leftover.sql = 'replace(' ~ leftover.sql ~ ', ' ~ twice._literal(twice._listed([name])) ~ ", '')" -%}
{%- endfor -%}
select piece_start, lead(piece_start) over (order by piece_start) as piece_end,
    max(run_by) is not null as is_run,
    max(written_by) is not null as is_written,
    max(written_inputs) as inputs,
    max(written_origins) as origins,
    bool_or(is_uncounted) as is_uncounted,
    max(case when is_written_entry then fault end) as fault,
    max(case when is_seen_entry then fault end) as last_fault,
    bool_or(is_written_entry and is_early) as is_early,
    min(case when is_seen_entry then reached end) as reached,
    max(case when is_seen_entry then furthest end) as furthest,
    min(case when part = 'pending' and since >= seen_by then reached end) as pending_from,
    min(case when is_changed_read or (part = 'read' and is_as_seen) or (part = 'arrival' and is_as_run) then slice end)
        as changed_slice,
    {%- if job.last_write_wins %}
    max(written_by) < max(max(written_by)) over (order by piece_start) as is_behind,
    {%- else %}
    bool_or(part = 'previous' and is_as_written) as is_behind,
    {%- endif %}
    min(case when is_changed_read then case when growth > 0 then cell else {{ twice._no_time_sql() }} end end)
        + {{ twice._one_grain_sql({'hour': 'hour'}.get(job.settings.grain, 'day')) }}
        > min(case when is_seen_entry then reached end) as has_only_filled,
    bool_or(part = 'stored') as has_rows,
    bool_or(part = 'own') as is_altered,
    bool_or(part = 'own' and growth < 0) as has_lost_rows,
    {{ twice._purge_facts_sql(slices) }}
from (
    select *,
        part = 'read' and is_as_written as is_changed_read,
        is_ageing and is_as_written and has_aged as is_purge,
        part = 'read' and is_ageing and is_as_written and is_hole as is_read_hole
    from (
        select *,
            case when is_over then role else '' end as part,
            is_over and role in ('built', 'touched') and since = written_by as is_written_entry,
            is_over and role in ('built', 'touched', 'taken') and since = seen_by as is_seen_entry,
            since <= written_by and written_by < until as is_as_written,
            since <= run_by and run_by < until as is_as_run,
            since <= seen_by and seen_by < until as is_as_seen,
            is_over and ({{ twice._is_ageing_sql(slices) }}) as is_ageing,
            coalesce(strpos(blamed_inputs, token) > 0, true) as is_blamed,
            written_inputs is null or {{ leftover.sql }} <> '' as is_uncounted
        from {{ pieces }}
    ) as parts
) as named
group by piece_start
{%- endmacro %}
