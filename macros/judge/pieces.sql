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
{%- set gated = slices | selectattr('needs_loss') | list -%}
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
            when is_ageing and is_as_written and keeps and has_aged and not {{ twice._among_sql(gated) }} then slice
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


{#
    Whether a slice's loss of its first days is a purge, for this piece. A table or a view may have had a history of its
    own, as an incremental model say, if the piece has no counts of anything that is behind it now.
#}
{% macro _is_ageing_sql(slices) -%}
{%- set behind = slices | selectattr('role', 'eq', 'behind') | selectattr('series.watch.by') | list -%}
ages or (origin <> '' and strpos(written_origins, origin) = 0)
{%- for slice in slices if behind and slice.role == 'read' and slice.keeps and not slice.read.is_looked_up
    and slice.read.node.config.materialized in ('table', 'view') %}
    {%- set ids = twice._ancestors(slice.read.node) | map(attribute='unique_id') | list %}
    {%- for each in behind if each.read.node.unique_id in ids %}
        {%- if loop.first %}
            or slice = {{ slice.place }}
        {%- endif %} and strpos(written_inputs, {{ twice._literal(each.token) }}) = 0
    {%- endfor %}
{%- endfor %}
{%- endmacro %}


{#
    The source whose purge, of a cell that meets the `condition`, may be why the `undercut` slices have changed.
    A correction explains that instead, if it is of the piece's own days, or of earlier ones and not logged yet.
#}
{% macro _undercut_slice_sql(undercut, condition) -%}
case
        when bool_or(part = 'earlier' and is_as_written and not has_aged
            and (cell >= piece_start or until > 999999999999)) then null
        when bool_or(part = 'read' and is_as_written and {{ twice._among_sql(undercut) }})
            then min(case when part = 'earlier' and is_ageing and is_as_written and has_aged and {{ condition }}
                then slice end)
    end
{%- endmacro %}


{# An input that is read whole always has fewer rows after a purge, so there only a correction can clear a piece. #}
{% macro _is_eroded_sql(slice, slices) -%}
{%- set is_after_purge, is_read = "part = 'eroding' and slice = " ~ slice.place, "part = 'read' and is_as_written" -%}
bool_or({{ is_after_purge }} and is_uncounted and coalesce(strpos(written_inputs, token), 0) = 0)
            or bool_or({{ is_after_purge }} and is_ageing and is_as_written)
            {%- if slice.is_whole and not slice.read.is_looked_up %}
            and not bool_or({{ is_read }} and not has_aged
                and {{ twice._among_sql(slices | rejectattr('is_whole') | list) }})
            {%- else %}
            and bool_or({{ is_read }} and growth < 0) and {{ twice._has_lost_sql(slice, slices) }}
            {%- endif %}
{%- endmacro %}


{# Whether a piece reads fewer rows than it did. A lookup has if it differs, and has grown less than its facts. #}
{% macro _has_lost_sql(slice, slices) -%}
{%- set is_read = "part = 'read' and is_as_written" -%}
{%- if slice.read.is_looked_up -%}
{%- set is_lookup = twice._among_sql(slices | selectattr('series.is_hashed') | list) -%}
min(case when {{ is_read }} and {{ is_lookup }} then growth end)
            < coalesce(max(case when {{ is_read }} and not {{ is_lookup }} then growth end), 0)
{%- else -%}
bool_or({{ is_read }} and growth < 0)
{%- endif -%}
{%- endmacro %}


{% macro _among_sql(slices) %}
    {% do return('slice in (' ~ ([-1] + slices | map(attribute='place') | list) | join(', ') ~ ')') %}
{% endmacro %}
