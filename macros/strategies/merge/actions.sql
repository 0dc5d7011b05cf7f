{# The rank is always among them: if it stood still, an old window could roll the row back. #}
{% macro _updated_columns(settings, columns) %}
    {% set updated = [] %}
    {% for column in columns
        if column.name in settings.rank
        or (column.name in settings.update_only if settings.update_only
        else column.name not in settings.update_except) %}
        {# Equal keys can differ only where equality is loose, as in text that ignores case. #}
        {% do updated.append(column) if column.name not in settings.key
            or column.kind not in ('integer', 'date', 'timestamp', 'boolean') %}
    {% endfor %}
    {% do return(updated) %}
{% endmacro %}


{% macro _merge_actions_sql(settings, batch, table, updated, group, force) -%}
{%- set comparable = twice._engine('comparable') -%}
{%- set differences = ['true'] if force and updated else [] -%}
{%- for column in twice._compared_columns(settings, updated) if not force -%}
    {%- set name = twice._quote(column.name) -%}
    {%- do differences.append(comparable('batch.' ~ name, column) ~ ' is distinct from '
        ~ comparable('stored.' ~ name, column)) -%}
{%- endfor -%}
{%- set loses_to_row = 'stored._twice_found and not ' ~ twice._at_least_sql(settings, 'batch', 'stored') -%}
{%- if settings.holds_draws -%}
    {%- set loses_to_row = 'stored._twice_found and ' ~ twice._at_least_sql(settings, 'stored', 'batch') -%}
{%- endif -%}
{%- set loses_to_delete = 'remembered._twice_found and not ' ~ twice._at_least_sql(settings, 'batch', 'remembered') -%}
{%- if batch.has_redo -%}
    {#- What is stored for these keys has left the source, so it outranks nothing. See vanished.sql. -#}
    {%- set loses_to_row = loses_to_row ~ ' and batch._twice_redo is null' -%}
    {%- set loses_to_delete = loses_to_delete ~ ' and batch._twice_redo is null' -%}
{%- endif -%}
{%- set is_delete = 'batch.' ~ twice._quote(settings.deleted) if settings.deleted -%}
select *
from (
    select
        batch.*,
        case
            {%- if batch.has_redo %}
            when batch._twice_redo = 'gone' then case when stored._twice_found then 'delete' end
            {%- endif %}
            {%- if is_delete %}
            when {{ loses_to_delete }} then
                {#- Without transactions, a crash can leave a row beside the delete that ended it. #}
                case when stored._twice_found and not {{ twice._at_least_sql(settings, 'stored',
                    'remembered') }} then 'purge' end
            {%- endif %}
            when {{ loses_to_row }} then null
            {%- if is_delete %}
            when {{ is_delete }} then case when stored._twice_found then 'delete' end
            {%- endif %}
            when stored._twice_found is null then 'insert'
            when {{ differences | join('\n                or ') or 'false' }} then 'change'
        end as _twice_action,
        {%- if is_delete %}
        case
            {%- if batch.has_redo %}
            when batch._twice_redo = 'gone' then case when remembered._twice_found then 'forget' end
            {%- endif %}
            when {{ loses_to_delete }} then null
            when {{ loses_to_row }} then null
            when not coalesce({{ is_delete }}, false) then case when remembered._twice_found then 'forget' end
            when remembered._twice_found is null then 'remember'
            when not {{ twice._at_least_sql(settings, 'remembered', 'batch') }}
                {{- ' or batch._twice_redo is not null' if batch.has_redo }} then 'renew'
        end as _twice_memory
        {%- else %}
        cast(null as {{ twice._traits().text }}) as _twice_memory
        {%- endif %}
    from {{ batch.rows }} as batch
    left join (select *, true as _twice_found from {{ table.relation }}) as stored
        on {{ group.on.format('stored') }}
    {%- if is_delete %}
    left join (select *, true as _twice_found from {{ table.sides.deleted.relation }}) as remembered
        on {{ group.on.format('remembered') }}
    {%- endif %}
    {%- if group.rows %}
    where {{ group.rows }}
    {%- endif %}
    {{- twice._traits().subquery_fence }}
) as decided
where _twice_action is not null or _twice_memory is not null
{%- endmacro %}
