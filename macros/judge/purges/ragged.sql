{# The signs, for lost_rows.sql, of a purge that does not end cleanly between two times. #}

{#
    A purge may leave some rows behind, such as open orders. So nothing up to a cell counts as left if more than a few
    rows are gone by then, and no cell so far has half as many as this one had, or as the next week's have on average.
#}
{% macro _is_thinned_sql() -%}
is_latest and 2 * max(has) over in_order < had
                and 2 * max(has) over in_order < avg(has) over (
                    partition by series, is_latest order by cell rows between 1 following and 7 following)
                and sum(case when 2 * has < had then had - has end) over in_order > {{ twice._few_rows() }}
{%- endmacro %}


{#
    A purge by another of the input's times takes some rows of many days. Each of those cells had an earlier value in
    that column than any that is left. If all cells had, or one that has lost nothing, the column was merely
    overwritten. That time is `later` than the cell's, as a closing is, or `earlier`, as an order is before its
    shipment. A sign-up is earlier too, so that counts only if it is now cut off near the first day that is left,
    and was no stand-in such as 1970.
#}
{% macro _has_lost_earliest_sql(count, side) -%}
{%- set day_before = "substr(cast(case when {0} then cell end - interval '{1}' day as " ~ twice._traits().text
    ~ '), 1, 10)' -%}
{%- set is_timed = 'cell > ' ~ twice._no_time_sql() -%}
coalesce(false
{%- for place in range(1, 19 * count, 19) %}
    {%- set time = "nullif(substr({0}_firsts, " ~ place ~ ", 19), '" ~ twice._all_time()[0] ~ "')" %}
    {%- set had = time.format('had') %}
    {%- set cut_off = 'min(case when is_left then ' ~ time.format('has') ~ ' end) over of_series' %}
            or {{ had }} < {{ cut_off }}
    {%- if side == 'later' %}
                and {{ day_before.format(is_timed, 1) }} <= {{ had }}
    {%- else %}
                and {{ day_before.format(is_timed, 1) }} > {{ had }}
                and min({{ day_before.format(is_timed, 3650) }}) over of_series <= {{ had }}
                and min({{ day_before.format('is_left', 90) }}) over of_series <= {{ cut_off }}
    {%- endif %}
                and {{ cut_off }} <= max({{ had }}) over of_series
                and {{ cut_off }} <= min(
                    case when is_left and has = had and gain = 0 then coalesce({{ had }}, '9') else '9' end
                ) over of_series
{%- endfor %}, false)
{%- endmacro %}


{#
    A purge by another table's time, as when payments go with their orders, takes much of the days after it too. So may
    the erasure of a large customer, which is why such a cell only counts as a hole. Updates do the same to the days
    of a time that they overwrite.
#}
{% macro _is_frayed_sql(looks) -%}
{%- set lasting = [''] -%}
{%- for series in looks | map(attribute='series') if series.column and twice._tells_age(series.column) -%}
    {%- do lasting.append(series.name) -%}
{%- endfor -%}
{%- set is_after_purge = 'first_lost < first_left and first_left < cell and cell < first_intact' -%}
coalesce(has < had and series in ({{ twice._literals(lasting) }}) and {{ is_after_purge }} and bool_or(
        is_latest and {{ is_after_purge }} and 10 * has < 9 * had and had - has > {{ twice._few_rows() }}
            and not (has_lost_later_time or has_lost_earlier_time)
    ) over (partition by series), false)
{%- endmacro %}
