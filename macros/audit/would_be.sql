{# A select of the table's rows as some steps would leave them. Nothing is written, so it needs no transaction. #}
{% macro _would_be_sql(stored, columns, steps) %}
    {% set table = namespace(rows=stored) %}
    {% for step in steps %}
        {% if step.kind == 'create' %}
            {% set table.rows = twice._new_rows_sql(columns, step.batch, 'true') %}
        {% elif step.kind == 'replace' %}
            {% set table.rows = twice._replaced_sql(table.rows, columns, step) %}
        {% else %}
            {% set table.rows = twice._upserted_sql(table.rows, columns, step) %}
        {% endif %}
    {% endfor %}
    {% do return(table.rows) %}
{% endmacro %}


{% macro _new_rows_sql(columns, batch, condition) -%}
{%- set lost = twice._lacking(columns, batch.columns) -%}
select
{%- for column in columns %}
    {%- if column in lost %} cast(null as {{ column.type }}) as{% endif %} {{ twice._quote(column.name) }}
    {%- if not loop.last %},{% endif %}
{%- endfor %}
from {{ batch.rows }} as batch
where {{ condition }}
{%- endmacro %}


{% macro _replaced_sql(stored, columns, step) -%}
select {{ twice._quote_all(columns | map(attribute='name'), 'stored.') }}
from ({{ stored }}) as stored
{%- if step.outside %}
{%- set group = twice._key_match(step.key, step.batch.null_keys) %}
left join (
    select *, true as _twice_found from {{ twice._distinct_keys_sql(step.key, step.batch.rows, group) }} as new_keys
) as batch on {{ group.on.format('stored') }}
{%- endif %}
where not coalesce({{ step.where }}, false){% if step.outside %} and batch._twice_found is null{% endif %}
union all
{{ twice._new_rows_sql(columns, step.batch, 'true') }}
{%- endmacro %}


{% macro _upserted_sql(stored, columns, step) -%}
{%- set group = twice._key_match(step.key, step.batch.null_keys) -%}
{%- set kept = twice._lacking(columns, step.batch.columns | selectattr('name', 'in', step.changed) | list) -%}
select
{%- for column in columns %}
    {%- set name = twice._quote(column.name) %}
    {%- if step.change and column not in kept %}
    case when batch._twice_goes is null then stored.{{ name }} else batch.{{ name }} end as {{ name }}
    {%- else %}
    stored.{{ name }}
    {%- endif %}
    {%- if not loop.last %},{% endif %}
{%- endfor %}
from ({{ stored }}) as stored
{%- if step.change or step.delete %}
left join (
    select *, coalesce({{ step.delete or 'false' }}, false) as _twice_goes
    from {{ step.batch.rows }} as batch
    where {{ [step.change, step.delete] | select | join(' or ') }}
) as batch on {{ group.on.format('stored') }}{% if step.where %} and {{ step.where }}{% endif %}
where not coalesce(batch._twice_goes, false)
{%- endif %}
{%- if step.insert %}
union all
{{ twice._new_rows_sql(columns, step.batch, step.insert) }}
{%- endif %}
{%- endmacro %}


{# The same steps for the rows of one span alone. #}
{% macro _steps_within(steps, in_span) %}
    {% set within = [] %}
    {% for step in steps %}
        {% set rows = '(select * from ' ~ step.batch.rows ~ ' as stored where ' ~ in_span ~ ')' %}
        {% do within.append(dict(step, batch=dict(step.batch, rows=rows))) %}
        {% if step.kind == 'replace' %}
            {% do within[-1].update(where=step.where ~ ' and ' ~ in_span) %}
        {% endif %}
    {% endfor %}
    {% do return(within) %}
{% endmacro %}


{# Those of the `stored` rows that are also among the would-be `rows`. #}
{% macro _staying_sql(settings, audit, stored, rows) -%}
{%- set hash = twice._hash_of_columns_sql(twice._steady_columns(settings, audit.columns)) -%}
select {{ twice._quote_all(audit.columns | map(attribute='name')) }}
from (
    select *, {{ hash }} as _twice_hash, row_number() over (partition by {{ hash }}) as _twice_copy
    from ({{ stored }}) as stored
) as numbered
inner join (
    select {{ hash }} as _twice_left, count(*) as _twice_copies from ({{ rows }}) as would_be group by 1
) as counted on _twice_hash = _twice_left and _twice_copy <= _twice_copies
{%- endmacro %}


{% macro _only_adds_rows(steps) %}
    {% for step in steps if step.kind == 'create' or step.inside or step.outside or step.change or step.delete %}
        {% do return(false) %}
    {% endfor %}
    {% do return(true) %}
{% endmacro %}


{# All but those that are volatile, or that twice adds. #}
{% macro _steady_columns(settings, columns) %}
    {% do return(columns | rejectattr('name', 'in', settings.volatile + settings.get('added_columns', {}) | list)
        | list) %}
{% endmacro %}
