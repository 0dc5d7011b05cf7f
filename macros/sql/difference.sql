{# The columns in a form whose equality is exact, under their own names. #}
{% macro _comparable_list(columns) %}
    {% set comparable, items = twice._engine('comparable'), [] %}
    {% for column in columns %}
        {% set name = twice._quote(column.name) %}
        {% do items.append((comparable(name, column) ~ ' as ' ~ name).removeprefix(name ~ ' as ')) %}
    {% endfor %}
    {% do return(items | join(', ')) %}
{% endmacro %}


{# The rows that one side holds more often than the other. `_twice_surplus` is positive where `left` has more. #}
{% macro _difference_sql(left, right, columns) -%}
{%- set names = twice._quote_all(columns | map(attribute='name')) -%}
{%- set comparables = twice._comparable_list(columns) -%}
select {{ names }}, sum(_twice_side) as _twice_surplus
from (
    select {{ comparables }}, 1 as _twice_side from {{ left }} as one_side
    union all
    select {{ comparables }}, -1 from {{ right }} as other_side
) as both_sides
group by {{ names }}
having sum(_twice_side) <> 0
{%- endmacro %}
