{#
    The table says what each built dump held, so no dump is kept. New dumps are compared with their neighbours, read
    back from it, and the differences replace its versions' bounds from the first new dump to the next old one. A dump
    takes effect at the earliest event_time in its grain.

    A dump is listed before the table changes and struck off afterwards. So a crash in between leaves at worst a dump
    that seems to equal the one before it, in a window that is not built.
#}
{% macro _plan_history_of_dumps(settings, batch, table, options) %}
    {% set list, time = table.sides.dumps.relation, twice._quote(settings.event_time) %}
    {% set gone = '(select * from ' ~ list ~ ' as stored where ' ~ batch.in_scope ~ ' and _twice_grain not in (select '
        ~ twice._grain_sql(time, settings.grain) ~ ' from ' ~ batch.rows ~ ' as batch))' %}
    {% set policy = twice._vanished_policy(settings, options) %}
    {% set windows = twice._rows_by_window(settings, gone) if policy != 'keep' and options.is_rebuild else {} %}
    {% set deletes = windows and policy == 'delete' %}
    {% set question = {'windows': windows, 'what': 'a dump'} if windows and policy == 'ask' else none %}
    {% if not (batch.size or deletes) %}
        {% do return(dict(twice._plan(), vanished=question)) %}
    {% endif %}

    {% set batch = dict(batch, null_keys=twice._null_keys(settings.key, twice._query(twice._batch_facts_sql(
        dict(settings, event_time=none), table.relation, false))[0], batch.null_keys)) %}
    {% set span = (batch.scope[0][0], batch.scope[-1][1]) if deletes
        else (twice._shift(batch.first, settings.grain, 0), twice._shift(batch.last, settings.grain, 1)) %}
    {% set points = twice._dump_points(settings, batch, {'table': table.relation, 'span': span, 'list': list, 'dumps':
        '(select * from ' ~ list ~ ' as stored' ~ (' where not ' ~ batch.in_scope if deletes else '') ~ ')'},
        table.beside) %}

    {% set replaced = '{0} >= ' ~ twice._literal(span[0]) ~ ' and {0} <= coalesce((select min(_twice_grain) from '
        ~ list
        ~ ' where _twice_grain >= ' ~ twice._literal(span[1]) ~ '), {0})' %}
    {% set bounds, keys = twice._stored_points_sql(settings, batch, table.relation), twice._scratch(table.beside,
        'keys') %}
    {% set is_replaced = replaced.replace('{0}', twice._grain_sql(time, settings.grain)) %}
    {% set key = twice._quote_all(settings.key) %}
    {% do twice._run([twice._create_scratch_sql(keys, 'select ' ~ key ~ ' from ' ~ points.rows ~ '\nunion\nselect '
        ~ key
        ~ ' from ' ~ bounds ~ ' as bounds where ' ~ is_replaced)]) %}
    {% set all -%}
(
    select * from (
        select *, row_number() over (partition by {{ key }}, {{ time }} order by _twice_gone) as _twice_copy
        from {{ twice._rows_of_keys_sql(settings.key, batch.null_keys, bounds, keys) }} as bounds
        where not ({{ is_replaced }})
    ) as kept where _twice_copy = 1
    union all
    select *, 1 from {{ points.rows }}
)
    {%- endset %}
    {% set plan = twice._plan_versions(settings, batch, table, keys, all, options) %}

    {% set dumps = {'rows': points.dumps, 'columns': twice._dump_list_columns(settings, batch), 'null_keys': []} %}
    {% set listing = {'kind': 'upsert', 'table': list, 'key': ['_twice_grain'], 'changed': [settings.event_time],
        'keeps_columns': true} %}
    {% set is_listed = not twice._query(twice._difference_sql(points.dumps, '(select * from ' ~ list
        ~ ' where _twice_grain in (select _twice_grain from ' ~ points.dumps ~ ' as dumps))', dumps.columns)) %}
    {% do return(dict(plan, vanished=question, steps=[
        dict(listing, batch=dumps, change='batch._twice_is_listed', insert='not batch._twice_is_listed')
        if not is_listed,
    ] | select | list + plan.steps + ([dict(listing, batch=dict(dumps, rows=gone), delete='true')] if deletes
        else []))) %}
{% endmacro %}


{% macro _dump_list_columns(settings, batch) %}
    {% do return(twice._columns([('_twice_grain', twice._traits().wall_clock)])
        + batch.columns | selectattr('name', 'eq', settings.event_time) | list) %}
{% endmacro %}


{# Each stored version as two points: where it begins and, if it has ended, where it does. #}
{% macro _stored_points_sql(settings, batch, relation) -%}
(
    select {{ twice._dump_values_sql(settings, batch, 'stored', 'valid_from') }}, false as _twice_gone
    from {{ relation }} as stored
    union all
    select {{ twice._dump_values_sql(settings, batch, 'stored', 'valid_to') }}, true
    from {{ relation }} as stored where valid_to is not null
)
{%- endmacro %}


{# The columns of the rows called `alias`, with `time` as their event_time. #}
{% macro _dump_values_sql(settings, batch, alias, time) %}
    {% set items = [] %}
    {% for name in batch.columns | map(attribute='name') %}
        {% do items.append((time ~ ' as ' if name == settings.event_time else alias ~ '.') ~ twice._quote(name)) %}
    {% endfor %}
    {% do return(items | join(', ')) %}
{% endmacro %}
