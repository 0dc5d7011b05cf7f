{# The conditions by which pieces.sql tells what a purge has done to a piece. #}

{#
    Whether a slice's loss of its first days is a purge, for this piece. A table or a view may have had a history of its
    own, as an incremental model say, if the piece has no counts of anything that is behind it now.
#}
{% macro _is_ageing_sql(slices) -%}
{%- set behind = slices | selectattr('role', 'eq', 'behind') | selectattr('series.watch.by') | list -%}
ages or (origin <> '' and strpos(written_origins, origin) = 0)
{%- for slice in slices if behind and slice.role == 'read' and slice.keeps and not slice.read.is_looked_up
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
        when bool_or(part = 'earlier' and is_as_written and not has_aged
            and (cell >= piece_start or until > 999999999999)) then null
        when bool_or(part = 'read' and is_as_written and {{ twice._among_sql(undercut) }})
            then min(case when part = 'earlier' and is_ageing and is_as_written and has_aged and {{ condition }}
                then slice end)
    end
{%- endmacro %}


{#
    An input that is read whole always has fewer rows after a purge, so there only a correction of the piece's own days
    can clear it. Behind a table, the purge shows only in the table's days, and is looked for in the week after it.
    If the table joins others too, their updates look the same, so only lost rows count.
#}
{% macro _is_eroded_sql(slice, slices) -%}
{%- set is_after_purge, is_read = "part = 'eroding' and slice = " ~ slice.place, "part = 'read' and is_as_written" -%}
{%- set is_dated = twice._among_sql(slices | rejectattr('is_whole') | list) -%}
bool_or({{ is_after_purge }} and is_uncounted and coalesce(strpos(written_inputs, token), 0) = 0)
            or bool_or({{ is_after_purge }} and is_ageing and is_as_written)
            {%- if slice.may_be_a_dimension %}
            {% if slice.needs_loss %}and {{ twice._has_lost_sql(slice, slices) }}{% endif %}
            {%- elif slice.read.is_behind_dates %}
            and bool_or({{ is_after_purge }} and is_as_written and piece_start < cell + interval '8' day)
            and bool_or({{ is_read }} and {{ is_dated }}{% if slice.read.is_one_of_many %} and growth < 0{% endif %})
            and not bool_or(part = 'behind' and is_as_written and not has_aged)
            {%- elif slice.is_whole and not slice.read.is_looked_up %}
            and not bool_or({{ is_read }} and not has_aged and {{ is_dated }})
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
