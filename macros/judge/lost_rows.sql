{#
    Why rows are gone. An input has aged up to `first_left`, its first cell that still has at least half of its rows.
    What is left of a kept day may have been logged since, so there the most that it ever had counts.
    `first_left` has aged too if it has fewer rows, and either earlier cells are gone or its earliest row is. New rows
    may hide that it has fewer. Rows that turn up unchanged in another cell have only moved, if that was read after its
    day had ended. A cell that is empty for any other reason is a hole.
#}
{% macro _ageing_sql(log, versions, looks) -%}
{%- set few, no_time = twice._few_rows(), twice._no_time_sql() -%}
{%- set with_clock, with_lasting_clock, counts = [''], [''], [0] -%}
{%- for series in looks | map(attribute='series') if series.column -%}
    {%- set clocks = twice._clocks_of(series) -%}
    {%- do counts.append(clocks | length) -%}
    {%- for clock in clocks[:1] if clock.kind == 'timestamp' -%}
        {%- do with_clock.append(series.name) -%}
        {%- if clock == series.column or twice._tells_age(clock) -%}
            {%- do with_lasting_clock.append(series.name) -%}
        {%- endif -%}
    {%- endfor -%}
{%- endfor -%}
select *,
    had <> has or had_hash <> has_hash as differs,
    had > 0 and (had <> has or had_hash <> has_hash)
        and (has <= {{ few }} or 2 * has < had or (has < had and cell <= first_left)) as lacks_rows,
    had > 0 and cell > {{ no_time }} and not has_moved and (
        cell < first_left and 2 * has < had
        or cell < last_thinned and has < had
        or cell = first_left and has < had and (first_lost < cell or has_first > had_first)
        or cell = first_left and has_timeless <> had_timeless
            and cell <= had_first and had_first < has_first and has_first < cell + interval '1' day
            and series in ({{ twice._literals(with_lasting_clock) }})
        or has < had and has_lost_earliest and (first_lost < cell or had - has > {{ few }})
    ) as has_aged,
    has = 0 and had > {{ few }} and not has_moved as is_emptied
from (
    select *,
        coalesce(min(case when is_left and cell > last_thinned and (had > 0 or cell < first_covered) then cell end)
            over of_series, {{ twice._time_sql(twice._all_time()[1]) }}) as first_left,
        min(case when is_left then cell end) over of_series as first_remaining,
        min(case when until is null and 2 * has < had and cell > {{ no_time }} then cell end)
            over of_series as first_lost,
        gain <> 0 and (sum(gain) over of_series = 0 or sum(gain) over (partition by series, abs(gain)) = 0)
            as has_moved,
        {{ twice._has_lost_earliest_sql(counts | max) }} as has_lost_earliest
    from (
        select *,
            until is null and has > 0 and cell > {{ no_time }}
                and 2 * has >= case when cell < last_kept then most_had else had end as is_left,
            coalesce(max(case when is_thinned then cell end) over (partition by series), {{ no_time }}) as last_thinned,
            {%- for side in ['had', 'has'] %}
            case when series in ({{ twice._literals(with_clock) }})
                then cast(nullif(substr({{ side }}_firsts, 1, 19), '') as {{ twice._traits().wall_clock }})
            end as {{ side }}_first,
            {%- endfor %}
            case
                when until is null and had > 0 and cell + interval '1' day <= last_reached
                then has_timeless - had_timeless else 0
            end as gain
        from ({{ twice._thinned_sql(versions) }}) as sized
        cross join (
            select min(case when kind <> 'kept' then starts_at end) as first_covered, max(reached) as last_reached,
                max(case when kind = 'kept' then ends_at end) as last_kept
            {{ twice._logged_sql(log) }} and kind in ('built', 'taken', 'kept')
        ) as covered
    ) as compared
    window of_series as (partition by series)
) as placed
{%- endmacro %}

{#
    A purge may leave some rows behind, such as open orders. So a cell `is_thinned`, and nothing before it counts as
    left, if more than a few rows are gone by then, and only later cells have half as many as it had.
#}
{% macro _thinned_sql(versions) -%}
{%- set is_timed = 'until is null and cell > ' ~ twice._no_time_sql() -%}
select *,
    {{ is_timed }} and 2 * max(case when {{ is_timed }} then has end) over up_to_cell < had
        and 2 * max(case when {{ is_timed }} then has end) over (partition by series) >= had
        and sum(case when {{ is_timed }} and 2 * has < had then had - has end) over up_to_cell > {{ twice._few_rows() }}
        as is_thinned
from {{ versions }}
window up_to_cell as (partition by series order by cell)
{%- endmacro %}

{#
    A purge by a later time, such as that of the last update, takes some rows of many days. Each of those cells had an
    earlier value in that column than the whole input has now. If all cells had, the column was merely overwritten.
#}
{% macro _has_lost_earliest_sql(count) -%}
coalesce(false
{%- for place in range(1, 19 * count, 19) %}
    {%- set time = "nullif(substr({0}_firsts, " ~ place ~ ", 19), '" ~ twice._all_time()[0] ~ "')" %}
    {%- set had, cut_off = time.format('had'), 'min(' ~ time.format('has') ~ ') over of_series' %}
            or substr(cast(cell as {{ twice._traits().text }}), 1, 19) <= {{ had }}
                and {{ had }} < {{ cut_off }}
                and {{ cut_off }} <= max({{ had }}) over of_series
{%- endfor %}, false)
{%- endmacro %}

{# A day that had no more rows than this may well be emptied by a correction. #}
{% macro _few_rows() %}
    {% do return(10) %}
{% endmacro %}
