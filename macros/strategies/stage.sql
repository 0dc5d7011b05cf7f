{#
    Runs the model's SQL, once, into a scratch table, cut to `scope`. Returns the batch: `rows` to select from, their
    `size`, the `first` and `last` event_time, the key columns that hold a NULL, and a predicate for the stored rows
    that are `in_scope`. With `counts_stored`, it also has how many of those there are, as `inside`. A strategy that
    keeps only some of the rows numbers them by `_twice_copy`, and keeps number 1.
#}
{% macro _stage(settings, beside, compiled, scope, zone, label='batch', counts_stored=false) %}
    {% set relation, choose = twice._scratch(beside, label), settings.strategy.choose_rows_sql %}
    {% set time = twice._quote(settings.event_time) if settings.event_time %}

    {# A model that filters itself is kept apart from our filter, or the planner would count the window twice. #}
    {% set select = 'select *\nfrom (\n' ~ compiled.sql ~ '\n) as model' %}
    {% set fence = twice._traits().subquery_fence if compiled.is_filtered and time and scope %}
    {% set select = 'select *\nfrom (' ~ select ~ fence ~ '\n) as fenced' if fence else select %}
    {% if not scope %}
        {% set select = select ~ '\nwhere 1 = 0' %}
    {% elif time and scope != [twice._all_time()] %}
        {% set select = select ~ '\nwhere ' ~ twice._in_spans_sql(time, scope, zone) ~ ' or ' ~ time ~ ' is null' %}
    {% endif %}
    {% set in_scope = twice._in_spans_sql('stored.' ~ time, scope, zone) if time else '(1 = 0)' %}
    {% set facts = twice._run([
        twice._create_scratch_sql(relation, choose(settings, select) if choose else select),
        twice._batch_facts_sql(settings, relation, choose, counts_stored and beside ~ ' as stored where ' ~ in_scope),
    ], fetch=true)[0] %}

    {% if time and facts.timed < facts.returned %}
        {% do twice._fail(settings.name,
            'its event_time column ' ~ settings.event_time ~ ' is NULL in ' ~ (facts.returned - facts.timed)
            ~ ' of the rows that it returned, and such a row belongs to no window.',
            'Give those rows a time, or filter them out in the model.') %}
    {% endif %}
    {% do settings.strategy.check_copies(settings, relation) if facts.size < facts.returned %}

    {% set is_sorted = time and facts.size > (twice._traits().sorts_above or facts.size)
        and twice._shift(facts.first_time, settings.grain, 1) <= facts.last_time %}
    {% do return({
        'rows': '(select * from ' ~ relation ~ ' where _twice_copy = 1)' if facts.size < facts.returned else relation,
        'size': facts.size,
        'first': facts.get('first_time'),
        'last': facts.get('last_time'),
        'null_keys': twice._null_keys(settings.key, facts),
        'sorted_by': settings.event_time if is_sorted else none,
        'scope': scope,
        'zone': zone,
        'in_scope': in_scope,
        'inside': facts.get('inside'),
    }) %}
{% endmacro %}


{% macro _batch_facts_sql(settings, relation, has_copies, stored=none) -%}
select
    count(*) as returned,
    {%- if stored %}
    (select count(*) from {{ stored }}) as inside,
    {%- endif %}
    {%- for name in settings.key %}
    count({{ twice._quote(name) }}) as key_{{ loop.index }},
    {%- endfor %}
    {%- if settings.event_time %}
    {%- set time, wall_clock = twice._quote(settings.event_time), twice._traits().to_wall_clock %}
    count({{ time }}) as timed,
    {{ twice._clamped_sql(wall_clock.format('min(' ~ time ~ ')')) }} as first_time,
    {{ twice._clamped_sql(wall_clock.format('max(' ~ time ~ ')')) }} as last_time,
    {%- endif %}
    count({{ 'case when _twice_copy = 1 then 1 end' if has_copies else '*' }}) as size
from {{ relation }}
{%- endmacro %}


{# The key columns that hold a NULL according to those facts, or that are `also` known to. #}
{% macro _null_keys(key, facts, also=[]) %}
    {% set names = [] %}
    {% for name in key %}
        {% do names.append(name) if name in also or facts['key_' ~ loop.index] < facts.returned %}
    {% endfor %}
    {% do return(names) %}
{% endmacro %}
