{#
    The first step of the judge. A version is what a cell `had` from the entry `since` up to the entry `until`. Each
    stands beside what the cell has now. Before its first entry a cell had nothing.
#}
{% macro _versions_of_cells_sql(log, looks) -%}
select series, starts_at as cell, entry as since, lead(entry) over in_order as until,
    row_count * is_logged as had, row_hash * is_logged as had_hash, timeless_hash * is_logged as had_timeless,
    first_time as had_first,
    sum(row_count * (1 - is_logged)) over of_cell as has,
    sum(row_hash * (1 - is_logged)) over of_cell as has_hash,
    sum(timeless_hash * (1 - is_logged)) over of_cell as has_timeless,
    max(case when is_logged = 0 then first_time end) over of_cell as has_first
from (
    select series, starts_at, row_count, row_hash, timeless_hash, first_time, entry, recorded_at, 1 as is_logged
    {{ twice._logged_sql(log) }} and kind = 'digest' and ({{ twice._looked_at_sql(looks) }})
    union all
    select *, 0, null, 0 from ({{ twice._cells_sql(looks, log.beside) }}) as seen
) as logged_and_seen
window of_cell as (partition by series, starts_at),
    in_order as (partition by series, starts_at order by is_logged, entry, recorded_at)
{%- endmacro %}


{#
    Why rows are gone. An input has aged up to `first_left`, its first cell that still has at least half of its rows.
    Where more than a few rows are gone, a small cell before all that were read has only stray rows, and does not count.
    `first_left` has aged too if it has fewer rows, and either earlier cells are gone or its earliest row is. New rows
    may hide that it has fewer. Rows that turn up unchanged in another cell have only moved, if that was read after its
    day had ended. A cell that is empty for any other reason is a hole.
#}
{% macro _ageing_sql(log, versions, looks) -%}
select *,
    had <> has or had_hash <> has_hash as differs,
    had > 0 and (had <> has or had_hash <> has_hash)
        and (has <= {{ twice._few_rows() }} or 2 * has < had or (has < had and cell <= first_left)) as lacks_rows,
    had > 0 and cell > {{ twice._no_time_sql() }} and not has_moved and (
        cell < first_left and 2 * has < had
        or cell = first_left and has < had and (first_lost < cell or has_first > had_first)
        or cell = first_left and has_timeless <> had_timeless
            and cell <= had_first and had_first < has_first and has_first < cell + interval '1' day
            and series in ({{ twice._literals(twice._series_with_lasting_times(looks)) }})
    ) as has_aged,
    has = 0 and had > {{ twice._few_rows() }} and not has_moved as is_emptied
from (
    select *,
        coalesce(min(case when is_left and (had > 0 or (cell < first_covered and not is_stray)) then cell end)
            over of_series, {{ twice._time_sql(twice._all_time()[1]) }}) as first_left,
        min(case when is_left then cell end) over of_series as first_remaining,
        min(case when until is null and 2 * has < had and cell > {{ twice._no_time_sql() }} then cell end)
            over of_series as first_lost,
        gain <> 0 and (sum(gain) over of_series = 0 or sum(gain) over (partition by series, abs(gain)) = 0)
            as has_moved
    from (
        select *,
            until is null and has > 0 and 2 * has >= had and cell > {{ twice._no_time_sql() }} as is_left,
            2 * has < first_value(had) over (partition by series order by (until is null and had > 0) desc, cell)
                and sum(case when until is null and 2 * has < had then had - has else 0 end) over (partition by series)
                    > {{ twice._few_rows() }} as is_stray,
            case
                when until is null and had > 0 and cell + interval '1' day <= last_reached
                then has_timeless - had_timeless else 0
            end as gain
        from {{ versions }}
        cross join (
            select min(starts_at) as first_covered, max(reached) as last_reached
            {{ twice._logged_sql(log) }} and kind in ('built', 'taken')
        ) as covered
    ) as compared
    window of_series as (partition by series)
) as placed
{%- endmacro %}


{# The names of the series whose earliest time no update raises. The list is never empty, for the sake of SQL. #}
{% macro _series_with_lasting_times(looks) %}
    {% set names = [''] %}
    {% for series in looks | map(attribute='series') if series.column %}
        {% set clock = twice._clock_of(series) %}
        {% if clock and (clock == series.column or twice._tells_age(clock)) %}
            {% do names.append(series.name) %}
        {% endif %}
    {% endfor %}
    {% do return(names) %}
{% endmacro %}


{# A day that had no more rows than this may well be emptied by a correction. #}
{% macro _few_rows() %}
    {% do return(10) %}
{% endmacro %}
