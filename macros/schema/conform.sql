{#
    The staged batch in the types of the table that it goes to. Adds `columns`, those that both have, and replaces
    `rows`. Engines round and truncate on insert without a word, so a value that would change is refused first.
#}
{% macro _conform(settings, staged, stored_columns) %}
    {% if stored_columns == settings.columns %}
        {% do return(dict(staged, columns=stored_columns)) %}
    {% endif %}
    {% set columns, items = [], [] %}
    {% for column, stored in twice._counterparts(settings.columns, stored_columns) if stored %}
        {% set name = twice._quote(column.name) %}
        {% do columns.append(dict(stored, name=column.name)) %}
        {% if column.type == stored.type %}
            {% do items.append(name) %}
        {% else %}
            {% do items.append('cast(' ~ name ~ ' as ' ~ stored.type ~ ') as ' ~ name) %}
            {% set altered = column.name not in settings.volatile and twice._altered(staged.rows, column, stored) %}
            {% if altered %}
                {% do twice._fail(settings.name,
                    'the column ' ~ column.name ~ ' is stored as ' ~ stored.type ~ ", which cannot hold the model's "
                    ~ column.type ~ ' value ' ~ altered[0][0] ~ ' exactly.',
                    "Cast it in the model, or change the column: "
                    ~ "set on_schema_change='sync_all_columns' or run with --full-refresh.") %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% do return(dict(staged, columns=columns,
        rows='(select ' ~ items | join(', ') ~ ' from ' ~ staged.rows ~ ' as staged)')) %}
{% endmacro %}


{# A select of the model's `rows`, if there is one, whose key can be joined with the table's. #}
{% macro _in_stored_types(settings, table, rows) %}
    {% set compared = dict(settings, columns=settings.columns | selectattr('name', 'in', settings.deciding) | list) %}
    {% do return(rows and twice._conform(compared, {'rows': rows}, table.columns).rows) %}
{% endmacro %}


{# At most one row: as text, a value of `column` that does not survive a trip to the type of `other` and back. #}
{% macro _altered(rows, column, other) %}
    {% if twice._type_holds(other, column) %}
        {% do return([]) %}
    {% endif %}
    {% set name, cast = twice._quote(column.name), twice._traits().lenient_cast %}
    {% set comparable = twice._engine('comparable') %}
    {% set returned %}{{ cast }}({{ cast }}({{ name }} as {{ other.type }}) as {{ column.type }}){% endset %}
    {% set search -%}
select {{ twice._engine('as_text')(name, column) }}
from {{ rows }} as candidates
{#- 1.50 and 1.5 are one number, although they are not one stored value. #}
{%- if column.kind == 'decimal' %}
where {{ name }} is distinct from {{ returned }}
{%- else %}
where {{ comparable(name, column) }} is distinct from {{ comparable(returned, column) }}
{%- endif %}
limit 1
    {%- endset %}
    {% do return(twice._query(twice._engine('find_sql')(search))) %}
{% endmacro %}
