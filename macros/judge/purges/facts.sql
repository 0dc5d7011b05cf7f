{#
    What lost rows have done to a piece, as more columns of judge/facts.sql. Each of these names a slice:
    - aged_slice: rows that the piece was built from were purged, so it is kept
    - starved_slice: it was never built, and needs purged rows
    - shrunk_slice: a purge of earlier days may be what has changed it, so it is in doubt
    - hole_slice: it read a cell that was emptied, so it is in doubt too
    - lacking_slice: rows that it was built from are not back yet, so it stays kept. An input that does not age now
      counts only if it `is_blamed` by the note of that, or if the note names none
    The `vouching_inputs` are those that it read, less one that seems to have begun afresh.
#}
{% macro _purge_facts_sql(slices) -%}
{%- set undercut = slices | selectattr('role', 'eq', 'read') | selectattr('read.may_be_undercut') | list -%}
{{ twice._aged_slice_sql(slices, undercut) }} as aged_slice,
    min(case when is_ageing and is_last_logged and not is_cut and has_aged then slice end) as starved_slice,
    {{ twice._shrunk_slice_sql(slices, undercut) }} as shrunk_slice,
    min(case when is_read_hole then slice end) as hole_slice,
    min(case when is_read_hole then cell end) as first_hole,
    max(case when is_read_hole then cell end) as last_hole,
    min(case when is_as_written and ((is_ageing and lacks_rows) or (is_over and keeps and has_aged and is_blamed))
        then slice end) as lacking_slice,
    bool_or(part in ('read', 'arrival', 'behind') and (growth < 0 or has_aged)) as has_fewer,
    bool_or(part = 'read' and is_as_seen and has_rows) as has_news,
    max(case when part = 'read' and keeps and is_as_seen and growth > 0 then cell end) as last_grown,
    max(case when part = 'read' and keeps and is_as_seen and has_aged and has_rows then cell end) as last_purged,
    {{ twice._vouching_inputs_sql(slices) }} as vouching_inputs,
    bool_or(part = 'purged') as is_purged,
    bool_or(part = 'kept' and since >= coalesce(written_by, 0)) as is_noted
{%- endmacro %}


{% macro _aged_slice_sql(slices, undercut) -%}
{%- set gated = slices | selectattr('keeps') | selectattr('needs_loss') | rejectattr('may_be_a_dimension') | list -%}
{%- set is_unsure = twice._among_sql(gated + slices | selectattr('may_be_a_dimension') | list) -%}
coalesce(
        min(case when is_purge and keeps and not {{ is_unsure }} then slice end),
        case when max(written_by) is not null or bool_or(part in ('own', 'purged')) then
            min(case when part = 'uncounted' and is_uncounted and {{ twice._lacks_counts_sql() }} then slice end)
        end,
        {%- for slice in gated %}
        case when {{ twice._has_lost_sql(slice, slices) }} and bool_or(is_purge and slice = {{ slice.place }})
            {%- if slice.role == 'arrival' %}
            or bool_or(is_purge and slice = {{ slice.place }} and not has_rows)
            {%- endif %}
            then {{ slice.place }}
        end,
        {%- endfor %}
        {%- if undercut %}
        {{ twice._undercut_slice_sql(undercut, "cell >= piece_start - interval '1' day") }},
        {%- endif %}
        null
    )
{%- endmacro %}


{# An ignored input comes last: its doubt is often dropped, and must not hide another's. #}
{% macro _shrunk_slice_sql(slices, undercut) -%}
{%- set eroding = slices | selectattr('role', 'eq', 'eroding') | list -%}
{%- set ignored = eroding | selectattr('read.is_only_counted') | list -%}
{%- set casts_doubt = twice._among_sql(slices | selectattr('casts_doubt') | list) -%}
coalesce(
        {%- if undercut %}
        {{ twice._undercut_slice_sql(undercut, casts_doubt) }},
        {%- endif %}
        case when not bool_or(is_changed_read and not has_aged and cell = piece_start)
            then min(case when part = 'read' and is_purge and {{ casts_doubt }} then slice end)
        end,
        {%- for slice in eroding | rejectattr('read.is_only_counted') | list + ignored %}
        case when {{ twice._is_eroded_sql(slice, slices) }} then {{ slice.place }} end,
        {%- endfor %}
        null
    )
{%- endmacro %}


{#
    Whether a slice's loss of its first days is a purge, for this piece. A table or a view may have had a history of its
    own, as an incremental model say, if the piece has no counts of anything that is behind it now.
#}
{% macro _is_ageing_sql(slices) -%}
{%- set behind = slices | selectattr('role', 'eq', 'behind') | selectattr('series.watch.by') | list -%}
ages or (origin <> '' and strpos(written_origins, origin) = 0)
{%- if slices | selectattr('role', 'eq', 'timeless') | list %}
            or {{ twice._among_sql(slices | selectattr('ageing', 'eq', 'with its sources') | list) }}
                and bool_or(is_over and role = 'timeless' and since <= written_by and written_by < until)
                    over (partition by place)
{%- endif %}
{%- for slice in slices if behind and slice.read and not (slice.role == 'read' and slice.read.is_looked_up)
    and twice._materialized(slice.read.node) in ('table', 'view') %}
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
        when bool_or(part = 'earlier' and is_as_written and not has_aged and (cell >= piece_start or is_last_logged))
            then null
        when bool_or(is_changed_read and {{ twice._among_sql(undercut) }})
            then min(case when part = 'earlier' and is_purge and {{ condition }} then slice end)
    end
{%- endmacro %}


{% macro _lacks_counts_sql() -%}
coalesce(strpos(written_inputs, token), 0) = 0
{%- endmacro %}


{% macro _among_sql(slices, column='slice') %}
    {% do return(column ~ ' in (' ~ ([-1] + slices | map(attribute='place') | list) | join(', ') ~ ')') %}
{% endmacro %}
