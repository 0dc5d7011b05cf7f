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
    first_value(case when is_over and role = 'kept' then inputs end) over last_kept_first as blamed_inputs,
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
    last_kept_first as (partition by place order by case when is_over and role = 'kept' then since else -1 end desc),
    last_written_first as (partition by place order by case when is_over and {{ written }} then since else -1 end desc)
{%- endmacro %}
