{% macro _plan_merge(settings, batch, table, options) %}
    {% if settings.dumps %}
        {% do return(twice._plan_merge_of_dumps(settings, batch, table, options)) %}
    {% endif %}
    {% set vanished = {} %}
    {% if options.is_rebuild %}
        {% set vanished = twice._vanished(settings, batch, table, options) %}
    {% endif %}
    {% set batch = vanished.batch or batch %}
    {# A column that is not updated may be new, and is filled where it has no value. #}
    {% if options.is_edited and (settings.update_only or settings.update_except) %}
        {% set batch = twice._with_stored_values(settings, batch, table) %}
        {% set settings = dict(settings, update_only=[], update_except=[]) %}
    {% endif %}
    {% set plan = twice._plan_upsert(settings, batch, table, options.force, 'actions') %}
    {% do return(dict(plan, vanished=vanished.get('question'), pending=vanished.get('pending'))) %}
{% endmacro %}


{#
    Decides for each key of the batch what happens to its stored row and to its remembered delete. The plan also has
    the scratch table of `actions`, and the `decided` batch that they came from.
#}
{% macro _plan_upsert(settings, batch, table, force, label) %}
    {% if not batch.size %}
        {% do return(twice._plan()) %}
    {% endif %}
    {% set updated, differs = twice._updated_columns(settings, batch.columns), 'true' %}
    {% if not (force and updated) %}
        {% set differs = twice._differs_sql(twice._compared_columns(settings, updated), 'stored') %}
    {% endif %}
    {% set groups, selects = twice._key_groups(settings.key, batch.null_keys), [] %}
    {% for group in groups %}
        {% do selects.append(twice._merge_actions_sql(settings, batch, table, differs, group)) %}
    {% endfor %}

    {% set actions = twice._scratch(table.beside, label) %}
    {% set tally = 'select _twice_action, _twice_memory, count(*) from ' ~ actions ~ ' group by 1, 2' %}
    {% set counts, chosen = {'insert': 0, 'change': 0, 'delete': 0, 'purge': 0}, {} %}
    {% for action, memory, rows in twice._run(twice._fill_by_key_sql(actions, groups, selects) + [tally], fetch=true) %}
        {% if action %}
            {% do counts.update({action: counts[action] + rows}) %}
            {% do chosen.update({action: "batch._twice_action = '" ~ action ~ "'"}) %}
        {% endif %}
        {% if memory %}
            {% do chosen.update({memory: "batch._twice_memory = '" ~ memory ~ "'"}) %}
        {% endif %}
    {% endfor %}
    {% set plan = twice._plan(twice._merge_steps(settings, dict(batch, rows=actions), table, updated, chosen),
        counts.insert, counts.change, counts.delete + counts.purge, counts.values() | sum > 0 or none) %}
    {% if plan.updated or plan.deleted or (plan.inserted and (batch.has_redo or not settings.event_time)) %}
        {% do plan.update(reach=twice._rows_of_keys_sql(settings.key, batch.null_keys, table.relation, actions)) %}
    {% endif %}
    {% if table.cascades and batch.has_redo and plan.deleted %}
        {% do plan.update(leaving=twice._is_given_up_sql(settings, batch, actions)) %}
    {% endif %}
    {% do return(dict(plan, actions=actions, decided=batch)) %}
{% endmacro %}


{# True of a stored row that goes for want of a row in the batch, and not by a delete in it. #}
{% macro _is_given_up_sql(settings, batch, actions) -%}
exists (
    select 1 from {{ actions }} as batch
    where _twice_action = 'delete' and _twice_redo is not null
        and {{ twice._key_match(settings.key, batch.null_keys).on.format('stored') }}
)
{%- endmacro %}


{#
    `chosen` has a predicate for each action that occurs. Deletes are remembered before rows go, and forgotten after
    rows return, so that without transactions a crash in between loses neither. Without locks, each step checks the
    ranks again.
#}
{% macro _merge_steps(settings, actions, table, updated, chosen) %}
    {% set names, steps = updated | map(attribute='name') | list, [] %}
    {% set recheck -%}
({% if actions.has_redo %}batch._twice_redo is not null or {% endif %}
        {{- twice._at_least_sql(settings, 'batch', 'stored') }})
    {%- endset %}
    {% set rows = {'kind': 'upsert', 'table': table.relation, 'batch': actions, 'key': settings.key, 'changed': names,
        'recheck': recheck,
        'keeps_columns': (names + settings.key) | unique | list | length < table.columns | length} %}
    {% if settings.deleted %}
        {% set columns = twice._remembered_columns(settings, actions.columns) %}
        {% set memory = dict(rows, table=table.sides.deleted.relation, keeps_columns=false,
            batch=dict(actions, columns=columns, sorted_by=none), changed=columns | map(attribute='name') | list) %}
    {% endif %}
    {% if chosen.remember or chosen.renew %}
        {% do steps.append(dict(memory, insert=chosen.remember, change=chosen.renew)) %}
    {% endif %}
    {% if chosen.purge %}
        {% do steps.append(dict(rows, batch=dict(actions, rows=memory.table), delete='true',
            where='not ' ~ twice._at_least_sql(settings, 'stored', 'batch'))) %}
    {% endif %}
    {% if chosen.insert or chosen.change or chosen.delete %}
        {% do steps.append(dict(rows, insert=chosen.insert, change=chosen.change, delete=chosen.delete)) %}
    {% endif %}
    {% if chosen.forget %}
        {% do steps.append(dict(memory, delete=chosen.forget)) %}
    {% endif %}
    {% do return(steps) %}
{% endmacro %}


{# Plans to put exactly the batch in place of the `stored` rows, which are some or all of the table's. #}
{% macro _plan_exactly(settings, batch, table, stored, options) %}
    {% set group = twice._key_match(settings.key, batch.null_keys and settings.key) %}
    {% set names = batch.columns | map(attribute='name') | list %}
    {% set select -%}
select {{ twice._quote_all(names) }}, cast('again' as {{ twice._traits().text }}) as _twice_redo
from {{ batch.rows }} as batch
union all
select {{ twice._quote_all(names, 'stored.') }}, 'gone'
from {{ stored }} as stored
left join (select *, true as _twice_found from {{ batch.rows }} as staged) as batch on {{ group.on.format('stored') }}
where batch._twice_found is null
    {%- endset %}
    {% set exactly = twice._fill(table.beside, 'exactly', select, settings.key, group) %}
    {% do return(twice._plan_upsert(dict(settings, rank=[], deleted=none), dict(batch, has_redo=true, **exactly), table,
        options.force, 'exact')) %}
{% endmacro %}
