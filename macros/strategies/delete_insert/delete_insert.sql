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
    {% if options.may_hide_keys and step.inside %}
        {% do twice._refuse_to_lose_hidden_keys(settings, batch, table, options) %}
    {% elif options.rows_sql and not (settings.event_time or options.is_whole) %}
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
    {% do plan.update(leaving=plan.deleted and table.cascades and twice._is_replaced_sql(step)) %}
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
