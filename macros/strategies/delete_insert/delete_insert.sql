{% macro _delete_insert_strategy() %}
    {% do return({'name': 'delete+insert', 'settings': {}, 'side_tables': [], 'indexes': ['event_time', 'key'],
        'keeps_to_scope': true, 'plan': twice._plan_delete_insert}) %}
{% endmacro %}


{# Replaces the scope, and the rows elsewhere whose key is in the batch, unless they already equal the batch. #}
{% macro _plan_delete_insert(settings, batch, table, options) %}
    {% set force = options.force %}
    {% set stored = table.relation ~ ' as stored where ' ~ batch.in_scope %}
    {% set inside = batch.inside if batch.inside is number
        else twice._run(['select count(*) from ' ~ stored], fetch=true)[0][0] %}
    {% set displaced = twice._displaced(settings, batch, table) if settings.key and batch.size else {'size': 0} %}

    {% if displaced.size and settings.event_time and options.rows_sql %}
        {% do twice._refuse_key_on_several_days(settings, batch, displaced.rows, options) %}
    {% endif %}
    {% set is_compared = (inside or displaced.size) and not force %}
    {% set changed = twice._changed_rows(settings, table.beside, twice._with_lost_columns(batch, table.columns),
        '(select * from ' ~ stored ~ (' union all select * from ' ~ displaced.rows if displaced.size else '') ~ ')')
        if is_compared else batch.rows if batch.size or force else none %}
    {% if not changed %}
        {% do return(twice._plan()) %}
    {% endif %}

    {% set step = {'kind': 'replace', 'table': table.relation, 'batch': batch, 'where': batch.in_scope,
        'time': settings.event_time, 'key': settings.key, 'inside': inside, 'outside': displaced.size} %}
    {% set step = twice._only_changed_days(step, changed) if is_compared and step.time and not step.outside else step %}
    {% set plan = twice._plan([step], step.batch.size, 0, step.inside + step.outside, changed) %}
    {% if displaced.size or not settings.event_time %}
        {% do plan.update(reach=twice._rows_of_keys_sql(settings.key, batch.null_keys, table.relation, batch.rows)) %}
    {% endif %}
    {% do return(plan) %}
{% endmacro %}


{# The stored `rows` outside the scope whose key is in the batch, and their `size`. #}
{% macro _displaced(settings, batch, table) %}
    {% set groups, selects = twice._key_groups(settings.key, batch.null_keys), [] %}
    {% for group in groups %}
        {% do selects.append(twice._displaced_sql(settings, batch, table, group)) %}
    {% endfor %}
    {% set rows = twice._scratch(table.beside, 'displaced') %}
    {% do return({'rows': rows, 'size': twice._run(twice._fill_by_key_sql(rows, groups, selects)
        + ['select count(*) from ' ~ rows], fetch=true)[0][0]}) %}
{% endmacro %}


{# A year in which one day differs has that day rewritten. #}
{% macro _only_changed_days(step, changed) %}
    {% set batch, time, days = step.batch, twice._quote(step.time), [] %}
    {% set is_one_day = batch.scope[-1][1] - batch.scope[0][0] <= modules.datetime.timedelta(days=1) %}
    {% for row in (twice._query('select distinct ' ~ twice._clamped_sql(twice._grain_sql(time, 'day')) ~ ' from '
        ~ changed ~ ' limit 101') if not is_one_day else []) %}
        {% do days.append((row[0], row[0] + modules.datetime.timedelta(days=1))) %}
    {% endfor %}
    {% if not 0 < days | length <= 100 or (days | min)[0].year == 1000 or (days | max)[1].year == 9999 %}
        {% do return(step) %}
    {% endif %}
    {% set where = twice._in_spans_sql('stored.' ~ time, twice._overlaps(twice._join_spans(days), batch.scope),
        batch.zone) %}
    {% set rows = '(select * from ' ~ batch.rows ~ ' as stored where ' ~ where ~ ')' %}
    {% set size, inside = twice._query('select count(*), (select count(*) from ' ~ step.table ~ ' as stored where '
        ~ where ~ ') from ' ~ rows ~ ' as batch')[0] %}
    {% do return(dict(step, batch=dict(batch, rows=rows, size=size), where=where, key=[], inside=inside)) %}
{% endmacro %}


{% macro _displaced_sql(settings, batch, table, group) -%}
select stored.*
from {{ table.relation }} as stored
inner join {{ twice._distinct_keys_sql(settings.key, batch.rows, group) }} as batch
    on {{ group.on.format('stored') }}
where not coalesce({{ batch.in_scope }}, false)
{%- endmacro %}


{# A key leaves its old window only if the model no longer returns it there. Otherwise each run would lose a day. #}
{% macro _refuse_key_on_several_days(settings, batch, displaced, options) %}
    {% set time, group = twice._quote(settings.event_time), twice._key_groups(settings.key, batch.null_keys, true)[0] %}
    {% set windows = twice._rows_by_window(settings, displaced) | sort %}
    {% set rows = windows and options.rows_sql(options.subject, [(windows[0][0], windows[-1][1])]) %}
    {% if not rows %}
        {% do return(none) %}
    {% endif %}
    {% set keys = twice._describe_keys(settings.key, 'select distinct ' ~ twice._quote_all(settings.key, 'stored.')
        ~ ' from ' ~ displaced ~ ' as stored\ninner join ' ~ rows ~ ' as batch on ' ~ group.on.format('stored')
        ~ ' and '
        ~ twice._grain_sql('stored.' ~ time, settings.grain) ~ ' = '
        ~ twice._grain_sql('batch.' ~ time, settings.grain)) %}
    {% if keys %}
        {% do twice._fail(settings.name,
            'it returns the key ' ~ keys ~ ' in several windows, and each would remove the rows of the others.',
            "To keep the latest row of each key, set incremental_strategy='merge'. To keep all, remove unique_key.") %}
    {% endif %}
{% endmacro %}
