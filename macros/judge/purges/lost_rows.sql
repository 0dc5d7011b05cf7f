{#
    Why rows are gone from a cell. Unless they have only moved, it `has_aged` if it is:
    - purged whole: it has lost most of its rows, and so have all cells before it
    - purged but for some: it lies among the first cells, of which few rows are left: see ragged.sql
    - purged in part: it is the first that is left, and earlier cells are gone or its earliest row is
    - purged and refilled: the same, but new rows hide that it has fewer
    - purged by another time: see ragged.sql
    Otherwise it `is_emptied`, and so a hole, if all of many rows are gone, or if it is frayed or sifted. An input is
    sifted if over a week of days have lost most of their rows, and each has a fifth left, as when copies go.
#}
{% macro _ageing_sql(job, log, versions, looks) -%}
{%- set few, lasting = twice._few_rows(), [''] -%}
{%- for series in looks | map(attribute='series') if series.column -%}
    {%- for clock in twice._clocks_of(series)[:1]
        if clock.kind == 'timestamp' and (clock == series.column or twice._tells_age(clock)) -%}
        {%- do lasting.append(series.name) -%}
    {%- endfor -%}
{%- endfor -%}
select *,
    had > 0 and cell > {{ twice._no_time_sql() }} and not has_moved and not is_sifted and (
        is_purged_whole or is_purged_but_for_some or is_purged_in_part or is_purged_and_refilled
        or is_purged_by_another_time
    ) as has_aged,
    not has_moved and ((has = 0 and had > {{ few }}) or is_frayed or (is_sifted and has < had)) as is_emptied,
    had > 0 and differs and (has <= {{ few }} or 2 * has < had or (has < had and cell <= first_left) or is_frayed)
        as lacks_rows
from (
    select *,
        had <> has or had_hash <> has_hash as differs,
        cell < first_left and 2 * has < had as is_purged_whole,
        cell < last_thinned and has < had as is_purged_but_for_some,
        cell = first_left and has < had and (first_lost < cell or has_first > had_first) as is_purged_in_part,
        cell = first_left and has_timeless <> had_timeless and length(had_firsts) = length(has_firsts)
            and cell <= had_first and had_first < has_first and has_first < cell + interval '1' day
            and series in ({{ twice._literals(lasting) }}) as is_purged_and_refilled,
        has < had and (
            (has_lost_earlier_time and first_lost < first_left)
            or (has_lost_later_time and first_lost < cell and cell < first_whole)
            or (has_lost_later_time
                and max(case when has_lost_later_time then had - has end) over (partition by series) > {{ few }})
        ) as is_purged_by_another_time,
        {{ twice._is_frayed_sql(looks) }} as is_frayed
    from (
{{ twice._landmarks_sql(job, log, versions, looks) }}
    ) as placed
) as signs
{%- endmacro %}


{#
    Each version beside the landmarks of its series. A cell `is_left` if it still has half of its rows; what is left of
    a kept day may have been logged since, so there the most that it ever had counts. Where more than a few rows are
    gone, a small cell before all that were read has only stray rows, and is not the `first_left`.
#}
{% macro _landmarks_sql(job, log, versions, looks) -%}
{%- set few, no_time, no_end = twice._few_rows(), twice._no_time_sql(), twice._time_sql(twice._all_time()[1]) -%}
{%- set with_clock, counts = [''], [0] -%}
{%- for series in looks | map(attribute='series') if series.column -%}
    {%- set clocks = twice._clocks_of(series) -%}
    {%- do counts.append(clocks | length) -%}
    {%- if clocks and clocks[0].kind == 'timestamp' -%}
        {%- do with_clock.append(series.name) -%}
    {%- endif -%}
{%- endfor -%}
select *,
    coalesce(min(case when is_left and cell > last_thinned and (had > 0 or (cell < first_covered and not is_stray))
        then cell end) over of_series, {{ no_end }}) as first_left,
    min(case when is_left then cell end) over of_series as first_remaining,
    coalesce(
        min(case when is_left and cell > last_thinned and had > 0 and has >= had then cell end) over of_series,
        min(case when is_left and cell > last_thinned and had > 0 and 20 * has >= 19 * had then cell end) over of_series
    ) as first_intact,
    coalesce(min(case when is_left and cell > last_thinned and has >= had and had > {{ few }} then cell end)
        over of_series, {{ no_end }}) as first_whole,
    min(case when is_latest and 2 * has < case when cell < last_kept then most_had else had end then cell end)
                over of_series as first_lost,
    count(case when had > {{ few }} and 2 * has < had then 1 end) over of_entry > 7
        and not bool_or(had > {{ few }} and 5 * has < had) over of_entry as is_sifted,
    {{ twice._has_moved_sql(job) }} as has_moved,
    {{ twice._has_lost_earliest_sql(counts | max, 'later') }} as has_lost_later_time,
            {{ twice._has_lost_earliest_sql(counts | max, 'earlier') }} as has_lost_earlier_time
from (
    select *,
        is_latest and has > 0 and 2 * has >= case when cell < last_kept then most_had else had end as is_left,
        coalesce(max(case when is_thinned then cell end) over (partition by series), {{ no_time }}) as last_thinned,
        2 * has < first_value(had) over (partition by series order by (is_latest and had > 0) desc, cell)
            and sum(case when is_latest and 2 * has < had then had - has else 0 end) over (partition by series)
                > {{ few }} as is_stray,
        {%- for side in ['had', 'has'] %}
        case when series in ({{ twice._literals(with_clock) }})
            then cast(nullif(substr({{ side }}_firsts, 1, 19), '') as {{ twice._traits().wall_clock }})
        end as {{ side }}_first,
        {%- endfor %}
        case when until is null and series not like 'itself%' then has_timeless - had_timeless else 0 end as gain,
        had > 0 and cell + interval '1' day <= last_reached as was_read_whole
    from (
        select *, {{ twice._is_thinned_sql() }} as is_thinned
        from (select *, until is null and cell > {{ no_time }} as is_latest from {{ versions }}) as timed
        window in_order as (partition by series, is_latest order by cell)
    ) as sized
    cross join (
        select min(case when kind <> 'kept' then starts_at end) as first_covered, max(reached) as last_reached,
            max(case when kind = 'kept' then ends_at end) as last_kept
        {{ twice._logged_sql(log) }} and kind in ('built', 'taken', 'kept')
    ) as covered
) as compared
window of_series as (partition by series), of_entry as (partition by series, until)
{%- endmacro %}


{#
    Rows have only moved if they turn up unchanged in another cell that was read after its day had ended, or in the
    same cell of another input, such as an archive, that a union may put in the first one's place.
#}
{% macro _has_moved_sql(job) -%}
{%- set counted = 'sum(case when was_read_whole then gain else 0 end)' -%}
gain <> 0 and (
            coalesce(was_read_whole, false)
                and ({{ counted }} over of_series = 0 or {{ counted }} over (partition by series, abs(gain)) = 0)
            {%- if twice._has_union(job.node, job.settings.grain) %}
            or has < had and sum(gain) over (partition by cell, abs(gain)) = 0
            {%- endif %}
        )
{%- endmacro %}


{# A day that had no more rows than this may well be emptied by a correction. #}
{% macro _few_rows() %}
    {% do return(10) %}
{% endmacro %}
