{# A point is a change of one key at one time. `_twice_gone` says that it ends the key. #}
{% macro _points_sql(settings, changes) -%}
(select *, {% if settings.deleted %}coalesce({{ twice._quote(settings.deleted) }}, false){% else %}false{% endif %}
    as _twice_gone from {{ changes }} as changes)
{%- endmacro %}


{# The columns whose change opens a version. #}
{% macro _tracked_columns(settings, columns) %}
    {% do return(twice._compared_columns(settings, columns) | rejectattr('name', 'in', settings.deciding) | list) %}
{% endmacro %}


{# The versions that `points` make, as a batch for a table with `table_columns`. #}
{% macro _versions(settings, batch, beside, table_columns, points) %}
    {% set added = table_columns | selectattr('name', 'in', settings.added_columns) | list %}
    {% set versions = twice._fill(beside, 'versions', twice._versions_sql(settings, batch.columns, added, points),
        settings.key) %}
    {% do return(dict(batch, rows=versions.rows, columns=batch.columns + added, size=versions.size,
        null_keys=versions.null_keys or batch.null_keys)) %}
{% endmacro %}


{% macro _versions_sql(settings, columns, added, points) -%}
{%- set effective, comparable = twice._quote(settings.effective), twice._engine('comparable') -%}
{%- set in_order = 'over (partition by ' ~ twice._quote_all(settings.key) ~ ' order by ' ~ effective ~ ')' -%}
{%- set bounds = {'valid_from': effective, 'valid_to': '_twice_next'} -%}
select {{ twice._quote_all(columns | map(attribute='name')) }}
    {%- for column in added %},
    cast({{ bounds[column.name] }} as {{ column.type }}) as {{ column.name }}
    {%- endfor %}
from (
    select *, lead({{ effective }}) {{ in_order }} as _twice_next
    from (
        select *, (
            _twice_gone is distinct from lag(_twice_gone) {{ in_order }}
            {%- for column in twice._tracked_columns(settings, columns) %}
            {%- set value = comparable(twice._quote(column.name), column) %}
            or ({{ value }}) is distinct from lag({{ value }}) {{ in_order }}
            {%- endfor %}
        ) as _twice_opens
        from {{ points }} as points
    ) as compared
    where _twice_opens
) as changes
where not _twice_gone
{%- endmacro %}


{# Plans to give the `keys` exactly the versions that `points` make. #}
{% macro _plan_versions(settings, batch, table, keys, points, options) %}
    {% set versions = twice._versions(settings, batch, table.beside, table.columns, points) %}
    {% set plan = twice._plan_exactly(dict(settings, key=settings.key + ['valid_from']), versions, table,
        twice._rows_of_keys_sql(settings.key, batch.null_keys, table.relation, keys), options) %}
    {% do return(dict(plan, columns=versions.columns)) %}
{% endmacro %}
