{#
    Runs the model's SQL, once, into a scratch table, cut to `scope`. Returns the batch: `rows` to select from, their
    `size`, the `first` and `last` event_time, the key columns that hold a NULL, and a predicate for the stored rows
    that are `in_scope`. With `counts_stored`, it also has how many of those there are, as `inside`. A strategy that
    keeps only some of the rows numbers them by `_twice_copy`, and keeps number 1.
#}
{% macro _stage(settings, beside, compiled, scope, zone, label='batch', counts_stored=false) %}
    {% set traits, choose, time, in_scope = twice._traits(), settings.strategy.choose_rows_sql, none, '(1 = 0)' %}
    {% if settings.event_time %}
        {% set time = twice._quote(settings.event_time) %}
        {% set in_scope = twice._in_spans_sql('stored.' ~ time, scope, zone) %}
    {% endif %}
    {% set select = twice._model_in_scope_sql(compiled, time, scope, zone, traits.subquery_fence) %}
    {% if choose %}
        {% set select = choose(settings, select) %}
    {% endif %}
    {% set facts %}
    {%- if counts_stored %},
    (select count(*) from {{ beside }} as stored where {{ in_scope }}) as inside
    {%- endif %}
    {%- if choose %},
    count(case when _twice_copy > 1 then 1 end) as copies
    {%- endif %}
    {%- if time %},
    count(*) - count({{ time }}) as untimed,
    {{ twice._clamped_sql(traits.to_wall_clock.format('min(' ~ time ~ ')')) }} as first_time,
    {{ twice._clamped_sql(traits.to_wall_clock.format('max(' ~ time ~ ')')) }} as last_time
    {%- endif %}
    {%- endset %}
    {% set staged = twice._fill(beside, label, select, settings.key, facts=facts) %}

    {% set facts = staged.facts %}
    {% set batch = {'rows': staged.rows, 'size': staged.size, 'null_keys': staged.null_keys, 'sorted_by': none,
        'first': none, 'last': none, 'inside': facts.get('inside'), 'scope': scope, 'zone': zone,
        'in_scope': in_scope} %}
    {% if time and facts.first_time is not none %}
        {% do batch.update(first=facts.first_time | string, last=facts.last_time | string) %}
    {% endif %}
    {% if facts.get('untimed') %}
        {% do twice._fail(settings.name,
            'its event_time column ' ~ settings.event_time ~ ' is NULL in ' ~ facts.untimed
            ~ ' of the rows that it returned, and such a row belongs to no window.',
            'Give those rows a time, or filter them out in the model.') %}
    {% elif facts.get('copies') %}
        {% do settings.strategy.check_copies(settings, staged.rows) %}
        {% do batch.update(rows='(select * from ' ~ staged.rows ~ ' where _twice_copy = 1)',
            size=staged.size - facts.copies) %}
    {% endif %}
    {% if time and traits.sorts_above and batch.size > traits.sorts_above
        and twice._shift(batch.first, settings.grain, 1) <= batch.last %}
        {% do batch.update(sorted_by=settings.event_time) %}
    {% endif %}
    {% do return(batch) %}
{% endmacro %}


{# A model that filters itself is fenced off from our filter, or the planner would count the window twice. #}
{% macro _model_in_scope_sql(compiled, time, scope, zone, fence) -%}
select *
{%- if fence and compiled.is_filtered and time and scope %}
from (select * from (
{{ compiled.sql }}
) as model{{ fence }}
) as fenced
{%- else %}
from (
{{ compiled.sql }}
) as model
{%- endif %}
{%- if not scope %}
where 1 = 0
{%- elif time and scope != [twice._all_time()] %}
where {{ twice._in_spans_sql(time, scope, zone) }} or {{ time }} is null
{%- endif %}
{%- endmacro %}


{# Those rows of a select that the strategy would stage. #}
{% macro _chosen_rows_sql(settings, select) %}
    {% if not settings.strategy.choose_rows_sql %}
        {% do return(select) %}
    {% endif %}
    {% do return('select * from (' ~ settings.strategy.choose_rows_sql(settings, select)
        ~ ') as chosen where _twice_copy = 1') %}
{% endmacro %}
