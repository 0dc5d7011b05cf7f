{# Decides for each key of the batch what happens to its stored row and to its remembered delete. #}
{% macro _plan_merge(job, batch, table, scope, force) %}
    {% if not batch.size %}
        {% do return({'statements': [], 'inserted': 0, 'updated': 0, 'deleted': 0, 'changed': none}) %}
    {% endif %}
    {% set settings = job.settings %}
    {% set passes = twice._engine('key_passes')(batch.null_keys) %}
    {% set updated = twice._updated_columns(settings, batch.columns) %}
    {% set selects = [] %}
    {% for pass in passes %}
        {% do selects.append(twice._merge_actions_sql(settings, batch, table, updated, pass, force)) %}
    {% endfor %}

    {% set actions = twice._scratch(job, 'actions') %}
    {% set counts = {'insert': 0, 'update': 0, 'delete': 0, 'purge': 0, 'remember': 0, 'forget': 0} %}
    {% for action, memory, rows in twice._run(job, twice._fill_by_key_sql(actions, passes, selects) + [
        'select _twice_action, _twice_memory, count(*) from ' ~ actions ~ ' group by 1, 2'
    ], fetch=true) %}
        {% for name in (action, memory) if name in counts %}
            {% do counts.update({name: counts[name] + rows}) %}
        {% endfor %}
    {% endfor %}

    {% do return({
        'statements': twice._engine('merge_rows_sql')(job, batch, table, {
            'actions': actions, 'counts': counts, 'passes': passes, 'updated': updated | map(attribute='name') | list,
        }),
        'inserted': counts['insert'],
        'updated': counts['update'],
        'deleted': counts['delete'] + counts['purge'],
        'changed': twice._merged_times_sql(twice._time_columns(settings, batch.columns), actions)
            if counts['insert'] or counts['update'] or counts['delete'] or counts['purge'] else none,
    }) %}
{% endmacro %}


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


{% macro _merge_actions_sql(settings, batch, table, updated, pass, force) -%}
{%- set comparable = twice._engine('comparable') -%}
{%- set differences = ['true'] if force and updated else [] -%}
{%- for column in twice._steady(settings, updated) if not force -%}
    {%- set name = twice._quote(column.name) -%}
    {%- do differences.append(comparable('batch.' ~ name, column) ~ ' is distinct from '
        ~ comparable('stored.' ~ name, column)) -%}
{%- endfor -%}
{%- set loses_to_row = 'stored._twice_found and not ' ~ twice._at_least_sql(settings, 'batch', 'stored') -%}
{%- set loses_to_delete = 'remembered._twice_found and not ' ~ twice._at_least_sql(settings, 'batch', 'remembered') -%}
{%- set is_delete = 'batch.' ~ twice._quote(settings.deleted) if settings.deleted -%}
select *
from (
    select
        batch.*,
        {%- for name in twice._time_columns(settings, batch.columns) %}
        stored.{{ twice._quote(name) }} as _twice_old_{{ loop.index }},
        {%- endfor %}
        case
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
            when {{ differences | join('\n                or ') or 'false' }} then 'update'
        end as _twice_action,
        {%- if is_delete %}
        case
            when {{ loses_to_delete }} then null
            when {{ loses_to_row }} then null
            when not coalesce({{ is_delete }}, false) then case when remembered._twice_found then 'forget' end
            when remembered._twice_found is null or not {{ twice._at_least_sql(settings, 'remembered',
                'batch') }} then 'remember'
        end as _twice_memory
        {%- else %}
        cast(null as varchar) as _twice_memory
        {%- endif %}
    from {{ batch.rows }} as batch
    left join (select *, true as _twice_found from {{ table.relation }}) as stored
        on {{ twice._same_key_sql(settings.key, pass) }}
    {%- if is_delete %}
    left join (select *, true as _twice_found from {{ table.deletes }}) as remembered
        on {{ twice._same_key_sql(settings.key, pass, 'remembered') }}
    {%- endif %}
    {%- if pass.rows %}
    where {{ pass.rows }}
    {%- endif %}
    {{- twice._engine('traits')().subquery_fence }}
) as decided
where _twice_action is not null or _twice_memory is not null
{%- endmacro %}


{# The times of the changed rows, as they were and as they become. #}
{% macro _merged_times_sql(times, actions) -%}
(
    select {{ twice._quote_all(times + ['_twice_action']) }}
    from {{ actions }} where _twice_action in ('insert', 'update')
    union all
    select {% for name in times %}_twice_old_{{ loop.index }}, {% endfor %}_twice_action
    from {{ actions }} where _twice_action <> 'insert'
)
{%- endmacro %}
