{#
    The second step of the judge: all that bears on some windows, as spans with a `role`.
    - built, touched, taken: an entry covered them. kept: a run noted them as kept
    - pending: a row of theirs had moved on to a window that the run did not build
    - read, arrival, behind, timeless, earlier, previous: a cell that they read had another version than it has now
    - eroding: an earlier day of many rows was purged, from an input that they do not read by that time
    - own, stored: their own rows differ from those that twice left; they have rows
    - uncounted: they are kept if no counts say otherwise; purged: even those that have no rows
    - bound: it only makes a cut
#}
{% macro _spans_sql(job, log, cells, slices, given) -%}
{%- set covering = "('built', 'touched', 'taken')" -%}
select *
from (
    select *,
        max(case when role in {{ covering }} then ends_at end)
            over (order by case when role in {{ covering }} then 2 * since else 2 * until - 1 end) as last_covered,
        min(case when role in {{ covering }} then starts_at end) over (order by since desc) as first_covered
    from (
        {{ twice._logged_spans_sql(job, log) }}
        union all
        {{ twice._changed_spans_sql(job, cells, slices) }}
        union all
        {{ twice._span_sql({'role': 'role', 'starts_at': 'starts_at', 'ends_at': 'ends_at', 'slice': 'slice',
            'token': 'token'}) }}
        from (values
        {%- for span in given %}
            ({{ twice._literals(span | list + [slices[span[3]].token]) }}){% if not loop.last %},{% endif %}
        {%- endfor %}
        ) as given (role, starts_at, ends_at, slice, token)
    ) as all_spans
) as limited
{%- endmacro %}


{% macro _span_sql(values) %}
    {% set text, wall_clock = twice._traits().text, twice._traits().wall_clock %}
    {% set types = dict(role=text, starts_at=wall_clock, ends_at=wall_clock, since='bigint', until='bigint',
        is_cut='boolean', fault=text, inputs=text, origins=text, is_early='boolean', reached=wall_clock,
        furthest=wall_clock, slice='integer', token=text, cell=wall_clock, is_last_logged='boolean', ages='boolean',
        origin=text, keeps='boolean', has_aged='boolean', is_hole='boolean', lacks_rows='boolean', growth='bigint',
        has_rows='boolean') %}
    {% do return(twice._typed_select_sql(types.items(), values)) %}
{% endmacro %}


{# Without locks two runs may take one number, and then neither entry says what was read. Hidden spans are left out. #}
{% macro _logged_spans_sql(job, log) -%}
{%- set fault -%}
case
    when inputs is null then 'unrecorded'
    when first_recorded <> last_recorded then 'raced'
    when timezone <> {{ twice._literal(job.request.zone) }} then 'zone ' || timezone
    when code <> {{ twice._literal(job.sql_checksum) }} then 'code'
end
{%- endset -%}
{{ twice._span_sql({'role': 'kind', 'starts_at': 'starts_at', 'ends_at': 'ends_at', 'since': 'entry', 'fault': fault,
    'inputs': 'inputs', 'origins': 'origins', 'is_early': 'is_early', 'reached': 'reached', 'furthest': 'furthest'}) }}
from (
    select *,
        max(ends_at) over (
            partition by kind, starts_at order by entry desc rows between unbounded preceding and 1 preceding
        ) as hidden_until,
        max(reached) over (order by entry) as furthest,
        min(recorded_at) over (partition by entry, kind = 'kept') as first_recorded,
        max(recorded_at) over (partition by entry, kind = 'kept') as last_recorded
    {{ twice._logged_sql(log) }} and kind in ('built', 'touched', 'taken', 'kept', 'pending')
) as entries
where hidden_until is null or hidden_until < ends_at
{%- endmacro %}


{#
    Each version that differs, over the windows that read its cell. Most were read by no window that still stands, so
    they are cut to what their entries covered. New rows do not make up for those that an input `may_forget`.
#}
{% macro _changed_spans_sql(job, cells, slices) -%}
{%- set truncate, grain = twice._traits().truncate, job.settings.grain -%}
{%- set one = twice._one_grain_sql(grain) -%}
{%- set earliest, latest = twice._time_sql(twice._all_time()[0]), twice._time_sql(twice._all_time()[1]) -%}
{%- set first = truncate.format("cell - interval '1' hour * hours_before", grain) -%}
{%- set last = truncate.format("cell + interval '1' hour * hours_after", grain) -%}
{%- set growth, forgetting = 'has - had', slices | selectattr('may_forget') | list -%}
{%- if forgetting -%}
    {%- set growth = 'least(has, case when ' ~ twice._among_sql(forgetting)
        ~ ' then least_since else has end) - had' -%}
{%- endif -%}
{%- set starts_at -%}
case
    when after_grains is null then {{ earliest }}
    else greatest({{ first }} - {{ one }} * after_grains, {{ earliest }})
end
{%- endset -%}
{%- set ends_at -%}
case
    when before_grains is null then {{ latest }}
    when role = 'behind' and after_grains is null and first_remaining > {{ last }} + {{ one }}
        then {{ truncate.format('first_remaining', grain) }}
    else least({{ last }} + {{ one }} * (before_grains + 1), {{ latest }})
end
{%- endset -%}
{{ twice._span_sql({'role': 'role', 'starts_at': starts_at, 'ends_at': ends_at, 'since': 'since',
    'until': 'coalesce(until, 1000000000000)', 'slice': 'slice', 'token': 'token', 'cell': 'cell',
    'is_last_logged': 'until is null', 'is_cut': "role not in ('own', 'stored') "
        ~ 'and not (keeps and until is null and has_aged and after_grains is not null)',
    'ages': "ageing = 'always' or (ageing = 'with its sources' and sources_have_lost)", 'origin': 'origin',
    'has_aged': 'coalesce(has_aged, false)', 'is_hole': 'is_emptied and not coalesce(has_aged, false)',
    'keeps': 'keeps', 'lacks_rows': 'lacks_rows', 'growth': growth, 'has_rows': 'has > 0'}) }}
from (
    select *, coalesce(bool_or(role = 'behind' and ageing = 'always' and (has_aged or is_emptied)) over (), false)
        as sources_have_lost
    {%- if forgetting %},
        min(had) over (partition by slice, cell order by since desc) as least_since
    {%- endif %}
    from {{ cells }}
    inner join (values
    {%- for slice in slices %}
        ({{ slice.place }}, {{ twice._literal(slice.keeps) }},
            {{ twice._literals([slice.series.name, slice.token, slice.role, slice.ageing, slice.origin]) }},
            cast({{ twice._literal(slice.before) }} as integer), cast({{ twice._literal(slice.after) }} as integer),
            {{ slice.spare_days * 24 }}, {{ slice.spare_days * 24 + 23 * (slice.series.unit == 'day') }})
            {%- if not loop.last %},{% endif %}
    {%- endfor %}
    ) as slices (
        slice, keeps, sliced, token, role, ageing, origin, before_grains, after_grains, hours_before, hours_after
    ) on sliced = series
    where cell > {{ twice._no_time_sql() }} or (before_grains is null and after_grains is null)
) as sliced_cells
where case role
    when 'stored' then until is null and has > 0
    when 'own' then until is null and differs
    when 'behind' then has_aged or (differs and after_grains is not null)
    when 'eroding' then has_aged and (had - has > {{ twice._few_rows() }} or (after_grains is null and 2 * has < had))
    {%- if job.hooks_write_table %}
    when 'previous' then differs and has > 0
    {%- endif %}
    else differs
end
{%- endmacro %}
