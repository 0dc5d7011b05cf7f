{# What the purge of a joined input does to a piece. facts.sql makes columns of these. #}

{# A joined incremental model with no time that tells can show its full refresh only by having many fewer rows. #}
{% macro _vouching_inputs_sql(slices) -%}
coalesce(
        {%- for slice in slices if slice.may_forget %}
        case when bool_or(is_changed_read and slice = {{ slice.place }} and growth < -{{ twice._few_rows() }})
            and {{ twice._has_lost_sql(slice, slices) }}
            then replace(max(written_inputs), {{ twice._literal(slice.token) }}, '')
        end,
        {%- endfor %}
        max(written_inputs),
        null
    )
{%- endmacro %}


{#
    An input that is read whole always has fewer rows after a purge, so there only a correction of the piece's own days
    can clear it. Behind a table, the purge shows only in the table's days, and is looked for in the week after it.
    If the table joins others too, their updates look the same, so only lost rows count.
#}
{% macro _is_eroded_sql(slice, slices) -%}
{%- set is_after_purge = "part = 'eroding' and slice = " ~ slice.place -%}
{%- set is_dated = twice._among_sql(slices | rejectattr('is_whole') | list) -%}
bool_or({{ is_after_purge }} and is_uncounted and {{ twice._lacks_counts_sql() }})
            or bool_or({{ is_after_purge }} and is_ageing and is_as_written)
            {%- if slice.may_be_a_dimension %}
            {% if slice.needs_loss %}and {{ twice._has_lost_sql(slice, slices) }}{% endif %}
            {%- elif slice.read.is_behind_dates %}
            and bool_or({{ is_after_purge }} and is_as_written and piece_start < cell + interval '8' day)
            and bool_or(is_changed_read and {{ is_dated }}{% if slice.read.is_one_of_many %} and growth < 0{% endif %})
            and not bool_or(part = 'behind' and is_as_written and not has_aged)
            {%- elif slice.is_whole and not slice.read.is_looked_up %}
            and not bool_or(is_changed_read and not has_aged and {{ is_dated }})
            {%- else %}
            and bool_or(is_changed_read and growth < 0) and {{ twice._has_lost_sql(slice, slices) }}
            {%- endif %}
{%- endmacro %}


{#
    Whether a piece reads fewer rows than it did. A lookup has if it differs, and has grown less than its facts. So may
    an input that the piece has no counts of, such as a new view.
#}
{% macro _has_lost_sql(slice, slices) -%}
(
{%- if slice.read.is_looked_up -%}
{%- set is_lookup = twice._among_sql(slices | selectattr('series.is_hashed') | list) -%}
min(case when is_changed_read and {{ is_lookup }} then growth end)
            < coalesce(max(case when is_changed_read and not {{ is_lookup }} then growth end), 0)
{%- else -%}
bool_or(is_changed_read and growth < 0)
{%- endif -%}
{%- for each in slices if each.role == 'read' and each.series.watch.by %}
            or strpos(max(written_inputs), {{ twice._literal(each.token) }}) = 0
{%- endfor -%}
)
{%- endmacro %}
