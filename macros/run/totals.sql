{# Two results of a model's SQL are compared by the totals of the rows that its strategy would keep. #}

{# A float is summed, since its last digits depend on the order of the rows. Other columns are hashed with the time. #}
{% macro _totals_sql(settings, columns, select, side) -%}
{%- set text, time = twice._traits().text, columns | selectattr('name', 'eq', settings.event_time) | list -%}
select {{ side }} as side, count(*) as row_count
{%- for column in columns %},
    {%- set name = twice._quote(column.name) %}
    {%- if column.kind == 'float' %}
    cast(sum(cast({{ name }} as double precision)) as {{ text }}) || ' '
        || cast(sum(abs(cast({{ name }} as double precision))) as {{ text }}) as total_{{ loop.index }}
    {%- else %}
    cast(sum({{ twice._hash_of_columns_sql(time + [column]) }}) as {{ text }}) as total_{{ loop.index }}
    {%- endif %}
{%- endfor %}
from (
{{ twice._chosen_rows_sql(settings, select) }}
) as computed
{%- endmacro %}


{# Sums of floats may differ after five digits, and those of doubles after twelve if it `is_strict`. #}
{% macro _differing_totals(one, other, columns, is_strict=false) %}
    {% set names = [] %}
    {% for column, ours, theirs in zip([{'name': 'the number of rows'}] + columns, one[1:], other[1:])
        if ours != theirs %}
        {% if column.kind != 'float' or not (ours and theirs) %}
            {% do names.append(column.name) %}
        {% else %}
            {% set total, size = ours.split() | map('float') %}
            {% set slack = 0.00001 %}
            {% if is_strict and 'double' in column.type | lower %}
                {% set slack = 0.000000000001 %}
            {% endif %}
            {% if (total - theirs.split()[0] | float) | abs > slack * size + 0.000000001 %}
                {% do names.append(column.name) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% do return(names) %}
{% endmacro %}
