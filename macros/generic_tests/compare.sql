{#
    Findings on how two tables differ, with duplicates counted. `sides` maps a label for each to its relation. Only the
    first few are logged, so a row of each side comes before the totals.
#}
{% macro _compare(job, columns, sides, tolerance) %}
    {% set settings, labels, relations = job.settings, sides | list, sides.values() | list %}
    {% set columns = twice._compared_columns(settings, columns) %}
    {% if not twice._query(twice._difference_sql(relations[0], relations[1], columns) ~ '\nlimit 1') %}
        {% do return([]) %}
    {% endif %}
    {% set pairing = settings.columns | selectattr('name', 'in', settings.key or [settings.event_time]) | list %}
    {% set others = twice._lacking(columns, pairing) %}
    {% set anchors = columns | reject('in', others) | list %}
    {% set unpaired, rows = twice._query(twice._unpaired_rows_sql(relations, anchors + others, tolerance)), [] %}
    {% if not unpaired %}
        {% do return([]) %}
    {% endif %}
    {% for pair in unpaired %}
        {% for label, row in zip(labels, [pair.first_row, pair.second_row]) if row is not none %}
            {% do rows.append(('row only in ' ~ label, none, row)) %}
        {% endfor %}
    {% endfor %}
    {% set names, only = twice._differing_columns(anchors, others, relations, tolerance), none %}
    {% if names | length == 1 %}
        {% set only = names[0] %}
    {% endif %}
    {% do return([
        ('columns differ', only, names | join(', ')),
        ('rows differ', none, twice._thousands(unpaired[0].total) ~ ' in all'),
    ] + rows[:2] + twice._total_findings(columns, labels, relations, tolerance) + rows[2:]) %}
{% endmacro %}


{#
    Rows are paired by the `anchors`, their key or time, and each other column is compared beside those. If the anchors
    differ, they are the answer. If no column differs on its own, values have changed places between rows.
#}
{% macro _differing_columns(anchors, others, relations, tolerance) %}
    {% if twice._query(twice._unpaired_rows_sql(relations, anchors, tolerance)) %}
        {% do return(anchors | map(attribute='name') | list) %}
    {% endif %}
    {% set names = [] %}
    {% for column in others if twice._query(twice._unpaired_rows_sql(relations, anchors + [column], tolerance)) %}
        {% do names.append(column.name) %}
    {% endfor %}
    {% do return(names or others | map(attribute='name') | list) %}
{% endmacro %}


{% macro _total_findings(columns, labels, relations, tolerance) %}
    {% set numeric = columns | selectattr('kind', 'in', ['integer', 'decimal', 'float']) | list %}
    {% set text = twice._traits().text %}
    {% set totals -%}
select cast(count(*) as {{ text }}) as row_count
        {%- for column in numeric %},
    cast(sum({{ twice._quote(column.name) }}) as {{ text }}) as total_{{ loop.index }}
        {%- endfor %}
from {% endset %}
    {% set findings = [] %}
    {% for column, first, second in zip([none] + numeric, twice._query(totals ~ relations[0])[0],
        twice._query(totals ~ relations[1])[0]) if first != second %}
        {% set detail = labels[0] ~ ': ' ~ first ~ '; ' ~ labels[1] ~ ': ' ~ second %}
        {% if not column %}
            {% do findings.append(('row count differs', none, detail)) %}
        {% elif not (column.kind == 'float' and first and second
            and (first | float - second | float) | abs < tolerance * first | float | abs) %}
            {% do findings.append(('total differs', column.name, detail)) %}
        {% endif %}
    {% endfor %}
    {% do return(findings) %}
{% endmacro %}


{#
    Pairs rows that are equal but for their floats, in the floats' order, and selects up to ten that do not agree.
    The two sides take turns, so that a stored row stands beside what it should be.
#}
{% macro _unpaired_rows_sql(relations, columns, tolerance) -%}
{%- set exact = columns | rejectattr('kind', 'eq', 'float') | list -%}
{%- set exact_names = exact | map(attribute='name') | list -%}
{%- set floats = columns | selectattr('kind', 'eq', 'float') | map(attribute='name') | list -%}
with both_sides as (
    {%- for relation in relations %}
    select {{ [twice._comparable_list(exact), twice._quote_all(floats)] | select | join(', ') }},
        {{ loop.index }} as _twice_side,
        {%- for column in columns %}
        {{ twice._literal(column.name ~ ' = ') }}
            || coalesce(substr({{ twice._engine('as_text')(twice._quote(column.name), column) }}, 1, 200), 'NULL')
            {%- if not loop.last %} || ', ' ||{% endif %}
        {%- endfor %} as _twice_shown
    from {{ relation }}
    {% if loop.first %}union all{% endif %}
    {%- endfor %}
),
placed as (
    select *, row_number() over (
        partition by {{ twice._quote_all(exact_names + ['_twice_side']) }}
        order by {{ twice._quote_all(floats + ['_twice_shown']) }}
    ) as _twice_place
    from both_sides
),
unpaired as (
    select
        max(case when _twice_side = 1 then _twice_shown end) as first_row,
        max(case when _twice_side = 2 then _twice_shown end) as second_row
    from placed
    group by {{ twice._quote_all(exact_names + ['_twice_place']) }}
    having count(*) = 1
        {%- for name in floats %}
        {%- set first = 'max(case when _twice_side = 1 then ' ~ twice._quote(name) ~ ' end)' %}
        {%- set second = 'max(case when _twice_side = 2 then ' ~ twice._quote(name) ~ ' end)' %}
        or ({{ first }} is distinct from {{ second }}
            and not coalesce(abs({{ first }} - {{ second }})
                < {{ tolerance }} * least(abs({{ first }}), abs({{ second }})), false))
        {%- endfor %}
)
select *, count(*) over () as total,
    row_number() over (partition by first_row is null order by first_row, second_row) as turn
from unpaired
order by turn, first_row nulls last
limit 10
{%- endmacro %}
