{% macro _create_scratch_sql(relation, select) %}
    {% do return(twice._traits().create_scratch ~ ' ' ~ relation ~ ' as\n' ~ select) %}
{% endmacro %}


{# A batch has `rows` to select from, their `columns` and `size`, and the column to store them `sorted_by`, if any. #}
{% macro _select_batch_sql(batch) -%}
select {{ twice._quote_all(batch.columns | map(attribute='name')) }}
from {{ batch.rows }} as batch
{%- if batch.sorted_by %}
order by {{ twice._quote(batch.sorted_by) }}
{%- endif %}
{%- endmacro %}


{% macro _insert_sql(relation, batch) %}
    {% do return('insert into ' ~ relation ~ ' (' ~ twice._quote_all(batch.columns | map(attribute='name')) ~ ')\n'
        ~ twice._select_batch_sql(batch)) %}
{% endmacro %}


{% macro _assignments_sql(names) %}
    {% set assignments = [] %}
    {% for name in names %}
        {% do assignments.append(twice._quote(name) ~ ' = batch.' ~ twice._quote(name)) %}
    {% endfor %}
    {% do return(assignments | join(', ')) %}
{% endmacro %}


{# `columns` maps names to types, or is a select that also fills the table. #}
{% macro _create_table_sql(relation, columns, options='') -%}
create table if not exists {{ relation }}
{%- if columns is string %}{{ options }} as
{{ columns }}
{%- else %} (
{%- for name, type in columns.items() %}
    {{ name }} {{ type }}{% if not loop.last %},{% endif %}
{%- endfor %}
){{ options }}
{%- endif %}
{%- endmacro %}


{% macro _add_columns_sql(tables) %}
    {% set statements = [] %}
    {% for relation, columns in tables.items() %}
        {% for name, type in columns.items() %}
            {% do statements.append('alter table ' ~ relation ~ ' add column if not exists ' ~ name ~ ' ' ~ type) %}
        {% endfor %}
    {% endfor %}
    {% do return(statements) %}
{% endmacro %}


{# The start of the grain that holds a date, a timestamp or an instant, on the clock of the session's zone. #}
{% macro _grain_sql(expression, grain) %}
    {% set traits = twice._traits() %}
    {% do return(traits.truncate.format(traits.to_wall_clock.format(expression), grain)) %}
{% endmacro %}


{# A table beside another. Names have at most 63 bytes on every engine, so that one rule gives them everywhere. #}
{% macro _sibling(relation, suffix) %}
    {% set name = relation.identifier %}
    {% if modules.re.sub('%..', '_', name | urlencode) | length + suffix | length > 63 %}
        {% set name = twice._cut_to_bytes(name, 54 - suffix | length) ~ '_' ~ local_md5(name)[:8] %}
    {% endif %}
    {% do return(relation.incorporate(path={'identifier': name ~ suffix}, type='table')) %}
{% endmacro %}


{% macro _cut_to_bytes(text, count) %}
    {% for end in range(count + 1) | reverse if modules.re.sub('%..', '_', text[:end] | urlencode) | length <= count %}
        {% do return(text[:end]) %}
    {% endfor %}
{% endmacro %}


{# Python cannot hold every time that a database can, so times beyond the years 1000 to 9998 count as those ends. #}
{% macro _clamped_sql(time) %}
    {% do return(("case when {0} < timestamp '1000-01-01 00:00:00' then timestamp '1000-01-01 00:00:00' "
        ~ "when {0} > timestamp '9998-12-31 23:00:00' then timestamp '9998-12-31 23:00:00' "
        ~ 'else {0} end').format(time)) %}
{% endmacro %}


{# A select list of these columns, by name and type, with the `values`, which are SQL, and NULL in the others. #}
{% macro _typed_select_sql(columns, values) -%}
select
{%- for name, type in columns %}
    {%- if not loop.first %},{% endif %} cast({{ values.get(name, 'null') }} as {{ type }}) as {{ name }}
{%- endfor %}
{%- endmacro %}


{% macro _one_grain_sql(grain) %}
    {% do return({'week': "interval '7' day"}.get(grain, "interval '1' " ~ grain)) %}
{% endmacro %}


{# A select of these `rows`, in the `columns`, by name and type. A value that a row lacks is NULL. #}
{% macro _values_sql(columns, rows) -%}
{%- set names = rows | map('list') | sum(start=[]) | unique | list -%}
{{ twice._typed_select_sql(columns, dict(zip(names, names))) }}
from (values
{%- for row in rows %}
    ({{ twice._literals(dict(zip(names, [none] * names | length), **row).values()) }}){% if not loop.last %},{% endif %}
{%- endfor %}
) as given ({{ names | join(', ') }})
{%- endmacro %}
