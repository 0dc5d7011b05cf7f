{#
    The rank is always among them: if it stood still, an old window could roll the row back. A key is, where equal
    values can differ, as in text that ignores case.
#}
{% macro _updated_columns(settings, columns) %}
    {% set updated = [] %}
    {% for column in columns
        if column.name not in settings.key or column.kind not in ('integer', 'date', 'timestamp', 'boolean') %}
        {% if column.name in settings.rank + settings.update_only
            or not (settings.update_only or column.name in settings.update_except) %}
            {% do updated.append(column) %}
        {% endif %}
    {% endfor %}
    {% do return(updated) %}
{% endmacro %}


{# The batch with the stored values of the columns that are not updated, where there are any. #}
{% macro _with_stored_values(settings, batch, table) %}
    {% set updated = twice._updated_columns(settings, batch.columns) %}
    {% set rows -%}
(
    select
    {%- for column in batch.columns %}
        {%- set name = twice._quote(column.name) %}
        {%- if not loop.first %},{% endif %}
        {%- if column in updated or column.name == settings.deleted %} batch.{{ name }}
        {%- else %} coalesce(stored.{{ name }}, batch.{{ name }}) as {{ name }}
        {%- endif %}
    {%- endfor %}{% if batch.has_redo %}, _twice_redo{% endif %}
    from {{ batch.rows }} as batch
    left join {{ table.relation }} as stored
        on {{ twice._key_match(settings.key, batch.null_keys).on.format('stored') }}
)
    {%- endset %}
    {% do return(dict(batch, rows=rows)) %}
{% endmacro %}


{# The batch's rows that do something: `_twice_action` to their stored row, `_twice_memory` to a remembered delete. #}
{% macro _merge_actions_sql(settings, batch, table, differs, group) -%}
{%- set traits = twice._traits() -%}
{#- What is stored for a key that is decided again has left the source, so it outranks nothing. See vanished.sql. -#}
{%- set unless_redone %}{% if batch.has_redo %} and batch._twice_redo is null{% endif %}{% endset -%}
{%- set loses_to_row -%}
    stored._twice_found{{ unless_redone }} and
    {%- if settings.holds_draws %} {{ twice._at_least_sql(settings, 'stored', 'batch') }}
    {%- else %} not {{ twice._at_least_sql(settings, 'batch', 'stored') }}
    {%- endif %}
{%- endset -%}
select *
from (
    select
        batch.*,
        case
            {%- if batch.has_redo %}
            when batch._twice_redo = 'gone' then case when stored._twice_found then 'delete' end
            {%- endif %}
            {%- if settings.deleted %}
            {%- set is_delete = 'batch.' ~ twice._quote(settings.deleted) %}
            {%- set loses_to_delete = 'remembered._twice_found' ~ unless_redone ~ ' and not '
                ~ twice._at_least_sql(settings, 'batch', 'remembered') %}
            {#- Without transactions, a crash can leave a row beside the delete that ended it. #}
            when {{ loses_to_delete }} then case
                when stored._twice_found and not {{ twice._at_least_sql(settings, 'stored', 'remembered') }}
                then 'purge' end
            {%- endif %}
            when {{ loses_to_row }} then null
            {%- if settings.deleted %}
            when {{ is_delete }} then case when stored._twice_found then 'delete' end
            {%- endif %}
            when stored._twice_found is null then 'insert'
            when {{ differs }} then 'change'
        end as _twice_action,
        {%- if settings.deleted %}
        case
            {%- if batch.has_redo %}
            when batch._twice_redo = 'gone' then case when remembered._twice_found then 'forget' end
            {%- endif %}
            when {{ loses_to_delete }} then null
            when {{ loses_to_row }} then null
            when not coalesce({{ is_delete }}, false) then case when remembered._twice_found then 'forget' end
            when remembered._twice_found is null then 'remember'
            when not {{ twice._at_least_sql(settings, 'remembered', 'batch') }}
                {%- if batch.has_redo %} or batch._twice_redo is not null{% endif %} then 'renew'
        end as _twice_memory
        {%- else %}
        cast(null as {{ traits.text }}) as _twice_memory
        {%- endif %}
    from {{ batch.rows }} as batch
    left join (select *, true as _twice_found from {{ table.relation }}) as stored
        on {{ group.on.format('stored') }}
    {%- if settings.deleted %}
    left join (select *, true as _twice_found from {{ table.sides.deleted.relation }}) as remembered
        on {{ group.on.format('remembered') }}
    {%- endif %}
    {%- if group.rows %}
    where {{ group.rows }}
    {%- endif %}
    {{- traits.subquery_fence }}
) as decided
where _twice_action is not null or _twice_memory is not null
{%- endmacro %}
