{#
    The third step of the judge. Time is cut wherever a span begins or ends, and each span gets a row for each piece
    that it lies over. Beside it stand the last entries that wrote the piece, that ran it, and that saw it at all.
#}
{% macro _pieces_sql(spans) -%}
{%- set written = "role in ('built', 'touched')" -%}
select *,
    max(case when is_over and {{ written }} then since end) over of_piece as written_by,
    max(case when is_over and role in ('built', 'taken') then since end) over of_piece as run_by,
    max(case when is_over and role in ('built', 'touched', 'taken') then since end) over of_piece as seen_by,
    first_value(case when is_over and {{ written }} then inputs end) over last_written_first as written_inputs,
    first_value(case when is_over and {{ written }} then origins end) over last_written_first as written_origins,
    min(case when place = first_place then span_start when place = last_place then span_end end) over of_piece
        as piece_start
from (
    select *, place < last_place as is_over
    from (
        select *, max(first_place) over (partition by id) as last_place
        from (
            select *, dense_rank() over (order by case when side = 0 then span_start else span_end end) as first_place
            from (
                select *, row_number() over () as id,
                    case when is_cut then greatest(starts_at, first_covered) else starts_at end as span_start,
                    case when is_cut then least(ends_at, last_covered) else ends_at end as span_end
                from {{ spans }}
                where not coalesce(is_cut, false) or (first_covered is not null and last_covered is not null)
            ) as cut
            cross join (values (0), (1)) as sides (side)
            where span_start < span_end
        ) as placed
    ) as numbered
    {{ twice._traits().join_numbers.format('first_place', 'last_place') }}
    where side = 0
) as spread
window of_piece as (partition by place),
    last_written_first as (partition by place order by case when is_over and {{ written }} then since else -1 end desc)
{%- endmacro %}


{# What those rows say of each piece. A version counts for an entry that lies between its `since` and `until`. #}
{% macro _facts_sql(pieces, counted_names, slices) -%}
{%- set gated = slices | selectattr('keeps') | selectattr('needs_loss') | rejectattr('may_be_a_dimension') | list -%}
{%- set is_unsure = twice._among_sql(gated + slices | selectattr('may_be_a_dimension') | list) -%}
{%- set undercut = slices | selectattr('role', 'eq', 'read') | selectattr('read.may_be_undercut') | list -%}
{%- set casts_doubt = twice._among_sql(slices | selectattr('casts_doubt') | list) -%}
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
    bool_or(part = 'stored') as has_rows,
    bool_or(part = 'own') as is_altered,
    bool_or(part = 'own' and growth < 0) as has_lost_rows,
    bool_or(part = 'previous' and is_as_written) as is_behind,
    min(case when (part = 'read' and (is_as_written or is_as_seen)) or (part = 'arrival' and is_as_run) then slice end)
        as changed_slice,
    bool_or(part = 'read' and is_as_seen and has_rows) as has_news,
    max(case when part = 'read' and keeps and is_as_seen and growth > 0 then cell end) as last_grown,
    max(case when part = 'read' and keeps and is_as_seen and has_aged and has_rows then cell end) as last_purged,
    bool_or(part in ('read', 'arrival', 'behind') and (growth < 0 or has_aged)) as has_fewer,
    coalesce(
        min(case
            when is_ageing and is_as_written and keeps and has_aged and not {{ is_unsure }} then slice
            when part = 'uncounted' and is_uncounted and coalesce(strpos(written_inputs, token), 0) = 0 then slice
        end),
        {%- for slice in gated %}
        case when {{ twice._has_lost_sql(slice, slices) }}
            and bool_or(is_ageing and is_as_written and has_aged and slice = {{ slice.place }}) then {{ slice.place }}
        end,
        {%- endfor %}
        {%- if undercut %}
        {{ twice._undercut_slice_sql(undercut, "cell >= piece_start - interval '1' day") }},
        {%- endif %}
        null
    ) as aged_slice,
    coalesce(
        {%- if undercut %}
        {{ twice._undercut_slice_sql(undercut, casts_doubt) }},
        {%- endif %}
        case when not bool_or(part = 'read' and is_as_written and not has_aged and cell = piece_start)
            then min(case when part = 'read' and is_ageing and is_as_written and has_aged and {{ casts_doubt }}
                then slice end)
        end,
        {%- for slice in slices if slice.role == 'eroding' %}
        case when {{ twice._is_eroded_sql(slice, slices) }} then {{ slice.place }} end,
        {%- endfor %}
        null
    ) as shrunk_slice,
    min(case when is_ageing and until > 999999999999 and not is_cut and has_aged then slice end) as starved_slice,
    min(case when is_ageing and is_as_written and part = 'read' and is_hole then slice end) as hole_slice,
    min(case when is_ageing and is_as_written and part = 'read' and is_hole then cell end) as first_hole,
    max(case when is_ageing and is_as_written and part = 'read' and is_hole then cell end) as last_hole,
    min(case when is_as_written and ((is_ageing and lacks_rows) or (is_over and keeps and has_aged)) then slice end)
        as lacking_slice,
    min(case when part = 'pending' and since >= seen_by then reached end) as pending_from,
    bool_or(part = 'purged') as is_purged,
    bool_or(part = 'kept' and since >= coalesce(written_by, 0)) as is_noted
from (
    select *,
        case when is_over then role else '' end as part,
        is_over and role in ('built', 'touched') and since = written_by as is_written_entry,
        is_over and role in ('built', 'touched', 'taken') and since = seen_by as is_seen_entry,
        since <= written_by and written_by < until as is_as_written,
        since <= run_by and run_by < until as is_as_run,
        since <= seen_by and seen_by < until as is_as_seen,
        is_over and ({{ twice._is_ageing_sql(slices) }}) as is_ageing,
        written_inputs is null or {{ leftover.sql }} <> '' as is_uncounted
    from {{ pieces }}
) as parts
group by piece_start
{%- endmacro %}
