{#
    The first step of the judge. A version is what a cell `had` from the entry `since` up to the entry `until`. Each
    stands beside what the cell has now. Before its first entry a cell had nothing.
#}
{% macro _versions_of_cells_sql(log, looks) -%}
select series, starts_at as cell, entry as since, lead(entry) over in_order as until,
    row_count * is_logged as had, row_hash * is_logged as had_hash, timeless_hash * is_logged as had_timeless,
    case when is_logged = 1 then first_times end as had_firsts, max(row_count * is_logged) over of_cell as most_had,
    sum(row_count * (1 - is_logged)) over of_cell as has,
    sum(row_hash * (1 - is_logged)) over of_cell as has_hash,
    sum(timeless_hash * (1 - is_logged)) over of_cell as has_timeless,
    max(case when is_logged = 0 then first_times end) over of_cell as has_firsts
from (
    select series, starts_at, row_count, row_hash, timeless_hash, first_times, entry, recorded_at, 1 as is_logged
    {{ twice._logged_sql(log) }} and kind = 'digest' and ({{ twice._looked_at_sql(looks) }})
    union all
    select *, 0, null, 0 from ({{ twice._cells_sql(looks, log.beside) }}) as seen
) as logged_and_seen
window of_cell as (partition by series, starts_at),
    in_order as (partition by series, starts_at order by is_logged, entry, recorded_at)
{%- endmacro %}
