{% macro _delete_insert_strategy() %}
    {% do return({'name': 'delete+insert', 'settings': {}, 'side_tables': [], 'indexes': ['event_time', 'key'],
        'keeps_to_scope': true, 'plan': twice._plan_delete_insert}) %}
{% endmacro %}


{# Replaces the scope, and the rows elsewhere whose key is in the batch, unless they already equal the batch. #}
{% macro _plan_delete_insert(settings, batch, table, options) %}
    {% set step = {'kind': 'replace', 'table': table.relation, 'batch': batch, 'where': batch.in_scope,
        'time': settings.event_time, 'key': settings.key, 'inside': batch.inside, 'outside': 0} %}
    {% if batch.columns != table.columns %}
        {% do step.update(lost=twice._lacking(table.columns, batch.columns) | map(attribute='name') | list) %}
    {% endif %}
    {% set stored = 'select * from ' ~ table.relation ~ ' as stored where ' ~ batch.in_scope %}
    {% if step.inside is not number %}
        {% do step.update(inside=twice._measure('(' ~ stored ~ ')').size) %}
    {% endif %}
    {% if options.rows_sql and not (settings.event_time or options.is_whole) %}
        {% do twice._refuse_to_double_keys(settings, batch, table) %}
    {% endif %}
    {% if settings.key and batch.size %}
        {% set displaced = twice._displaced(settings, batch, table) %}
        {% do step.update(outside=displaced.size) %}
    {% endif %}
    {% if step.outside %}
        {% do twice._refuse_key_on_several_days(settings, batch, table, displaced.rows, options) %}
        {% set stored = stored ~ ' union all select * from ' ~ displaced.rows %}
    {% endif %}

    {% if (step.inside or step.outside) and not options.force %}
        {% set step = twice._only_what_differs(settings, step, table, '(' ~ stored ~ ')') %}
    {% endif %}
    {% if not (step and (batch.size or step.inside or options.force)) %}
        {% do return(twice._plan()) %}
    {% endif %}
    {% set plan = twice._plan([step], step.batch.size, 0, step.inside + step.outside, changed=true) %}
    {% if step.outside or not step.time %}
        {% do plan.update(reach=twice._rows_of_keys_sql(settings.key, batch.null_keys, table.relation, batch.rows),
            reopens_reach=step.time) %}
    {% endif %}
    {% do return(plan) %}
{% endmacro %}


{# The stored rows outside the scope whose key is in the batch. #}
{% macro _displaced(settings, batch, table) %}
    {% set groups, selects = twice._key_groups(settings.key, batch.null_keys), [] %}
    {% for group in groups %}
        {% set select -%}
select stored.*
from {{ table.relation }} as stored
inner join {{ twice._distinct_keys_sql(settings.key, batch.rows, group) }} as batch
    on {{ group.on.format('stored') }}
where not coalesce({{ batch.in_scope }}, false)
        {%- endset %}
        {% do selects.append(select) %}
    {% endfor %}
    {% set rows = twice._scratch(table.beside, 'displaced') %}
    {% do return(twice._measure(rows, first=twice._fill_by_key_sql(rows, groups, selects))) %}
{% endmacro %}


{# The step, or none if the batch equals the `stored` rows. A year in which one day differs has that day rewritten. #}
{% macro _only_what_differs(settings, step, table, stored) %}
    {% set batch, day = twice._with_lost_columns(step.batch, table.columns), '1' %}
    {% set is_by_day = step.time and not step.outside
        and batch.scope[-1][1] > twice._shift(batch.scope[0][0], 'day', 1) %}
    {% if is_by_day %}
        {% set day = twice._clamped_sql(twice._grain_sql(twice._quote(step.time), 'day')) %}
    {% elif batch.size != step.inside + step.outside %}
        {% do return(step) %}
    {% endif %}
    {% set difference = twice._difference_sql(batch.rows, stored, twice._compared_columns(settings, batch.columns)) %}
    {% set starts = twice._run(['select distinct ' ~ day ~ ' from (\n' ~ difference ~ '\n) as difference limit 1001'],
        fetch=true) | map('first') | map('string') | list %}
    {% if not starts %}
        {% do return(none) %}
    {% elif not is_by_day or starts | length > 1000 or starts | min < '1001' or starts | max >= '9998' %}
        {# A time that had to be clamped has no day of its own. #}
        {% do return(step) %}
    {% endif %}
    {% set days = twice._overlaps(twice._grains_of(starts, 'day'), batch.scope) %}
    {% set where = twice._in_spans_sql('stored.' ~ twice._quote(step.time), days, batch.zone) %}
    {% set some = twice._measure('(select * from ' ~ step.batch.rows ~ ' as stored where ' ~ where ~ ')',
        facts=', (select count(*) from ' ~ step.table ~ ' as stored where ' ~ where ~ ') as inside') %}
    {% do return(dict(step, batch=dict(step.batch, rows=some.rows, size=some.size), where=where, key=[],
        inside=some.facts.inside)) %}
{% endmacro %}


{# A key leaves its old window only if the model no longer returns it there. Otherwise each run would lose a day. #}
{% macro _refuse_key_on_several_days(settings, batch, table, displaced, options) %}
    {% set windows = settings.event_time and options.rows_sql and twice._rows_by_window(settings, displaced) | list %}
    {% set returned = windows and options.rows_sql(options.subject, [(windows[0][0], windows[-1][1])]) %}
    {% if not returned %}
        {% do return(none) %}
    {% endif %}
    {% set time = twice._quote(settings.event_time) %}
    {% set staying -%}
(
    select stored.*
    from {{ displaced }} as stored
    inner join {{ twice._in_stored_types(settings, table, returned) }} as batch
        on {{ twice._key_match(settings.key, batch.null_keys).on.format('stored') }}
        and {{ twice._grain_sql('stored.' ~ time, settings.grain) }}
            = {{ twice._grain_sql('batch.' ~ time, settings.grain) }}
)
    {%- endset %}
    {% set keys = twice._describe_keys(settings.key, staying) %}
    {% if keys %}
        {% do twice._fail(settings.name,
            'it returns the key ' ~ keys ~ ' in several windows, and each would remove the rows of the others.',
            "To keep the latest row of each key, set incremental_strategy='merge'. To keep all, remove unique_key.") %}
    {% endif %}
{% endmacro %}


{# With no event_time, a key's rows of several windows would stand side by side, where each had replaced the last. #}
{% macro _refuse_to_double_keys(settings, batch, table) %}
    {% set has_several = batch.scope and batch.scope[-1][1] > twice._shift(batch.scope[0][0], settings.grain, 1) %}
    {% set keys = has_several and twice._describe_keys(settings.key, batch.rows, copies=2) %}
    {% if keys and twice._has_rows(table.relation)
        and not twice._describe_keys(settings.key, table.relation, copies=2) %}
        {% do twice._fail(settings.name, 'for several windows at once it returns the key ' ~ keys
            ~ ' more than once, and its table has each key once. Nothing was written.',
            "To keep the latest row of each key, set incremental_strategy='merge' and event_time.\n"
                ~ 'If keys may repeat, set event_time, or build one window at a time.') %}
    {% endif %}
{% endmacro %}
