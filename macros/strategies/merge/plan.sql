{# Decides for each key of the batch what happens to its stored row and to its remembered delete. #}
{% macro _plan_merge(settings, batch, table, options) %}
    {% if settings.dumps %}
        {% do return(twice._plan_merge_of_dumps(settings, batch, table, options)) %}
    {% endif %}
    {% set vanished = twice._vanished(settings, batch, table, options) if options.is_rebuild else {} %}
    {% set plan = twice._plan_upsert(settings, vanished.batch or batch, table, options.force, 'actions') %}
    {% do return(dict(plan, vanished=vanished.question)) %}
{% endmacro %}


{# The plan also has the scratch table of `actions`, and the `decided` batch that they came from. #}
{% macro _plan_upsert(settings, batch, table, force, label) %}
    {% if not batch.size %}
        {% do return(twice._plan()) %}
    {% endif %}
    {% set groups, selects = twice._key_groups(settings.key, batch.null_keys), [] %}
    {% set updated = twice._updated_columns(settings, batch.columns) %}
    {% for group in groups %}
        {% do selects.append(twice._merge_actions_sql(settings, batch, table, updated, group, force)) %}
    {% endfor %}

    {% set actions, counts = twice._scratch(table.beside, label), {} %}
    {% for action, memory, rows in twice._run(twice._fill_by_key_sql(actions, groups, selects) + [
        'select _twice_action, _twice_memory, count(*) from ' ~ actions ~ ' group by 1, 2'
    ], fetch=true) %}
        {% do counts.update({action: counts.get(action, 0) + rows, memory: counts.get(memory, 0) + rows}) %}
    {% endfor %}
    {% set inserted, changed, deleted = counts.get('insert', 0), counts.get('change', 0),
        counts.get('delete', 0) + counts.get('purge', 0) %}
    {% set plan = twice._plan(twice._merge_steps(settings, dict(batch, rows=actions), table, updated, counts),
        inserted, changed, deleted, true if inserted or changed or deleted else none) %}
    {% if changed or deleted or (inserted and (batch.has_redo or not settings.event_time)) %}
        {% do plan.update(reach=twice._rows_of_keys_sql(settings.key, batch.null_keys, table.relation, actions)) %}
    {% endif %}
    {% do return(dict(plan, actions=actions, decided=batch)) %}
{% endmacro %}


{#
    Deletes are remembered before rows go, and forgotten after rows return, so that without transactions a crash in
    between loses neither. Without locks, each step checks the ranks again.
#}
{% macro _merge_steps(settings, actions, table, updated, counts) %}
    {% set chosen = {} %}
    {% for name in counts if name %}
        {% do chosen.update({name: 'batch._twice_' ~ ('memory' if name in ('remember', 'renew', 'forget') else 'action')
            ~ " = '" ~ name ~ "'"}) %}
    {% endfor %}
    {% set deletes, names = settings.deleted and table.sides.deleted.relation, updated | map(attribute='name') | list %}
    {% set rows = {'kind': 'upsert', 'table': table.relation, 'batch': actions, 'key': settings.key, 'changed': names,
        'recheck': '(' ~ ('batch._twice_redo is not null or ' if actions.has_redo else '')
            ~ twice._at_least_sql(settings, 'batch', 'stored') ~ ')',
        'keeps_columns': (names + settings.key) | unique | list | length < table.columns | length} %}
    {% set remembered = twice._remembered_columns(settings, actions.columns) if settings.deleted else [] %}
    {% set memory = dict(rows, table=deletes, batch=dict(actions, columns=remembered, sorted_by=none),
        changed=remembered | map(attribute='name') | list, keeps_columns=false) %}
    {% do return([
        dict(memory, insert=chosen.remember, change=chosen.renew) if chosen.remember or chosen.renew,
        dict(rows, batch=dict(actions, rows=deletes), delete='true',
            where='not ' ~ twice._at_least_sql(settings, 'stored', 'batch')) if chosen.purge,
        dict(rows, insert=chosen.insert, change=chosen.change, delete=chosen.delete)
            if chosen.insert or chosen.change or chosen.delete,
        dict(memory, delete=chosen.forget) if chosen.forget,
    ] | select | list) %}
{% endmacro %}
