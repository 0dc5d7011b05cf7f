{#
    The table says what each built dump held, so no dump is kept. New dumps are compared with their neighbours, read
    back from it, and the differences replace its versions' bounds from the first new dump to the next old one. A dump
    takes effect at the earliest event_time in its grain.

    A dump is listed before the table changes and struck off afterwards. So a crash in between leaves at worst a dump
    that seems to equal the one before it, in a window that is not built.
#}
{% macro _plan_history_of_dumps(settings, batch, table, options) %}
    {% set list, policy = table.sides.dumps.relation, twice._vanished_policy(settings, options) %}
    {% set gone -%}
(
    select * from {{ list }} as stored
    where {{ batch.in_scope }} and _twice_grain not in (
        select {{ twice._grain_sql(twice._quote(settings.event_time), settings.grain) }} from {{ batch.rows }} as batch)
)
    {%- endset %}
    {% set windows = policy != 'keep' and options.is_rebuild and twice._rows_by_window(settings, gone) %}
    {% set old, question = {'table': table.relation, 'list': list}, none %}
    {% if windows and policy == 'ask' %}
        {% set question = {'windows': windows, 'what': 'a dump'} %}
    {% endif %}
    {% if windows and policy == 'delete' %}
        {% do old.update(span=(batch.scope[0][0], batch.scope[-1][1]),
            dumps='(select * from ' ~ list ~ ' as stored where not ' ~ batch.in_scope ~ ')') %}
    {% elif batch.size %}
        {% do old.update(dumps=list,
            span=(twice._shift(batch.first, settings.grain, 0), twice._shift(batch.last, settings.grain, 1))) %}
    {% else %}
        {% do return(twice._plan(vanished=question)) %}
    {% endif %}

    {% set batch = dict(batch, null_keys=batch.null_keys + twice._measure(table.relation, settings.key).null_keys) %}
    {% set points = twice._dump_points(settings, batch, old, table.beside) %}
    {% set plan = twice._plan_new_bounds(settings, batch, table, old, points.rows, options) %}

    {% set dumps = {'rows': points.dumps, 'columns': twice._dump_list_columns(settings, batch), 'null_keys': []} %}
    {% set listing = {'kind': 'upsert', 'table': list, 'key': ['_twice_grain'], 'changed': [settings.event_time],
        'keeps_columns': true} %}
    {% set listed -%}
(select * from {{ list }} where _twice_grain in (select _twice_grain from {{ points.dumps }} as dumps))
    {%- endset %}
    {% set steps = plan.steps %}
    {% if twice._query(twice._difference_sql(points.dumps, listed, dumps.columns)) %}
        {% set steps = [dict(listing, batch=dumps, change='batch._twice_is_listed',
            insert='not batch._twice_is_listed')] + steps %}
    {% endif %}
    {% if windows and policy == 'delete' %}
        {% set steps = steps + [dict(listing, batch=dict(dumps, rows=gone), delete='true')] %}
    {% endif %}
    {% do return(dict(plan, vanished=question, steps=steps)) %}
{% endmacro %}


{# Plans to put `points` in place of the stored versions' bounds, from the start of the span to the next old dump. #}
{% macro _plan_new_bounds(settings, batch, table, old, points, options) %}
    {% set key, time = twice._quote_all(settings.key), twice._quote(settings.event_time) %}
    {% set grain = twice._grain_sql(time, settings.grain) %}
    {% set bounds = twice._stored_points_sql(settings, batch, table.relation) %}
    {% set is_replaced -%}
{{ grain }} >= {{ twice._time_sql(old.span[0]) }} and {{ grain }} <= coalesce(
    (select min(_twice_grain) from {{ old.list }} where _twice_grain >= {{ twice._time_sql(old.span[1]) }}),
    {{ grain }})
    {%- endset %}
    {% set select -%}
select {{ key }} from {{ points }}
union
select {{ key }} from {{ bounds }} as bounds where {{ is_replaced }}
    {%- endset %}
    {% set keys = twice._fill(table.beside, 'keys', select).rows %}
    {% set all -%}
(
    select * from (
        select *, rank() over (partition by {{ key }}, {{ time }} order by _twice_gone) as _twice_copy
        from {{ twice._rows_of_keys_sql(settings.key, batch.null_keys, bounds, keys) }} as bounds
        where not ({{ is_replaced }})
    ) as kept where _twice_copy = 1
    union all
    select *, 1 from {{ points }}
)
    {%- endset %}
    {% do return(twice._plan_versions(settings, batch, table, keys, all, options)) %}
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
    {%- for name in batch.columns | map(attribute='name') %}
        {%- if name == settings.event_time %}{{ time }} as {% else %}{{ alias }}.{% endif %}{{ twice._quote(name) }}
        {%- if not loop.last %}, {% endif %}
    {%- endfor %}
{%- endmacro %}
