{#
    The rule. A window is built if it had ended, the code is the same, each slice that it read has the digest that was
    recorded, and its own rows have the digest that twice left. It is kept if rows that it read have aged out.
#}
{% macro _verdict_sql(job, facts, slices, ended, frozen_before, dates_end) -%}
select *,
    case
        when piece_start < {{ twice._time_sql(frozen_before) }} and (is_run or has_rows) then 'frozen'
        {%- if job.settings.event_time %}
        when is_kept then 'kept'
        {%- endif %}
        when not is_run then 'missing'
        when cause is null and has_ended then 'built'
        when cause is null then 'open'
        when has_ended or has_rows then 'stale'
        else 'missing'
    end as state
from (
    select *,
        piece_start < {{ twice._time_sql(ended) }} as has_ended,
        case
            when not is_run and not is_written then null
            when not is_written then 'unrecorded'
            when fault is not null then fault
            {%- for slice in slices if slice.role in ('read', 'arrival') and slice.series.watch.by %}
            when strpos(inputs, {{ twice._literal(slice.token) }}) = 0 then 'unwatched {{ slice.place }}'
            {%- endfor %}
            when changed_slice is not null then 'input ' || cast(changed_slice as {{ twice._traits().text }})
            when is_altered then 'table'
            when is_behind then 'earlier'
            when is_noted then 'restored'
            when pending_from < {{ twice._time_sql([ended, dates_end] | min) }} then 'pending'
            when is_early and piece_start < {{ twice._time_sql(ended) }} then 'early'
        end as cause,
        coalesce(
            (aged_slice is not null or (is_noted and (lacking_slice is not null or is_uncounted)))
            and (has_rows or (not has_lost_rows and (is_run or is_written or is_noted or is_purged))),
            false
        ) as is_kept
    from {{ facts }}
    where piece_end is not null
) as caused
{%- endmacro %}


{#
    Neighbours of which the same is known become one range, so that what is fetched does not grow with history. A purge
    may hide that a day `is_filling`, but not if a run had gone past that day, whatever dates were built since.
#}
{% macro _ranges_sql(job, verdicts, dates_end) -%}
{%- set traits = {
    'state': 'state', 'cause': 'cause', 'has_ended': 'has_ended', 'is_run': 'is_run', 'is_written': 'is_written',
    'is_kept': 'is_kept', 'is_noted': 'is_noted', 'is_uncounted': 'is_uncounted', 'is_behind': 'is_behind',
    'is_altered': 'is_altered', 'has_lost_rows': 'has_lost_rows', 'has_only_filled': 'has_only_filled',
    'is_unfinished': 'reached < least(piece_end, ' ~ twice._time_sql(dates_end) ~ ')',
    'has_loose_rows': 'has_rows and not (is_run and has_ended)',
    'is_pending': 'pending_from is not null',
    'may_lack_rows': 'is_run and (is_uncounted or coalesce(aged_slice, hole_slice, shrunk_slice) is not null)',
    'kept_by': 'case when is_kept then coalesce(aged_slice, lacking_slice) end',
    'has_new_code': "is_kept and last_fault = 'code'",
    'has_news': "is_kept and (has_news or last_fault is not null or not is_run)",
    'is_filling': "is_kept and (last_grown + interval '1' day > reached and reached < piece_end "
        ~ "or last_purged + interval '1' day > furthest and furthest < piece_end)",
    'starved_by': "case when state = 'missing' then starved_slice end",
    'shrunk_by': 'shrunk_slice',
    'hole_in': 'hole_slice',
    'built_from': "case when state = 'built' then origins end",
    'stale_from': "case when state = 'stale' then vouching_inputs || origins end",
} -%}
select min(piece_start) as starts_at, max(piece_end) as ends_at, bool_or(has_rows) as has_rows,
    bool_or(has_fewer) as has_fewer, min(first_hole) as first_hole, max(last_hole) as last_hole,
    {{ traits | join(', ') }}
from (
    select *,
        row_number() over (order by piece_start)
        - row_number() over (partition by {{ traits | join(', ') }} order by piece_start) as island
    from (
        select piece_start, piece_end, has_rows, has_fewer, first_hole, last_hole
        {%- for name, value in traits.items() %},
            {%- if name.startswith(('is_', 'has_')) %}
            coalesce({{ value }}, false) as {{ name }}
            {%- else %}
            {{ value }} as {{ name }}
            {%- endif %}
        {%- endfor %}
        from {{ verdicts }}
    ) as described
) as islands
group by island, {{ traits | join(', ') }}
order by 1
{%- endmacro %}
