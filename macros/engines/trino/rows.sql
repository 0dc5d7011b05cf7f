{#
    One MERGE, so one snapshot. Its source is the new rows, which match nothing, and a marker for each distinct time
    and key that has to go. The statement finds those itself, so it is right whatever was committed before it.
#}
{% macro trino__twice_replace_sql(step) %}
    {% set batch, matches, conditions = step.batch, [], [] %}
    {% for name in [step.time] | select | list + step.key %}
        {% set match = 'stored.' ~ twice._quote(name) %}
        {% if name in batch.columns | selectattr('type', 'eq', 'varbinary') | map(attribute='name') | list %}
            {% set match = 'to_hex(' ~ match ~ ')' %}
        {% endif %}
        {% if step.key %}
            {% set match = twice._trino_never_null_sql(match) %}
        {% endif %}
        {% do matches.append(match ~ ' as _twice_match_' ~ loop.index) %}
        {% do conditions.append(match ~ ' = batch._twice_match_' ~ loop.index) %}
    {% endfor %}
    {% set names = batch.columns | map(attribute='name') | list %}

    {% set statement -%}
merge into {{ step.table }} as stored
using (
    select *, {{ (['null'] * names | length) | join(', ') }}, false
    from (
        select distinct {{ matches | join(', ') }} from {{ step.table }} as stored where {{ step.where }}
        {%- if step.key and batch.size %}
        {%- set group = twice._key_match(step.key, batch.null_keys) %}
        union
        select {{ matches | join(', ') }}
        from {{ step.table }} as stored
        inner join {{ twice._distinct_keys_sql(step.key, batch.rows, group) }} as batch
            on {{ group.on.format('stored') }}
        {%- endif %}
    )
    union all
    select {{ (['null'] * matches | length) | join(', ') }}, {{ twice._quote_all(names) }}, true from {{ batch.rows }}
) as batch (
    {% for _ in matches %}_twice_match_{{ loop.index }}, {% endfor %}{{ twice._quote_all(names) }}, _twice_is_new
)
on {{ conditions | join(' and ') }}{% if not step.key %} and {{ step.where }}{% endif %}
when matched then delete
when not matched and batch._twice_is_new then {{ twice._trino_insert_sql(names) }}
    {%- endset %}
    {% do return([statement]) %}
{% endmacro %}


{# Another run may have committed since the rows were chosen, so a row may or may not find its key. #}
{% macro trino__twice_upsert_sql(step) %}
    {% set batch, put = step.batch, [step.insert, step.change] | select | join(' or ') %}
    {% set holds = step.where or step.recheck or 'true' %}
    {% set statement -%}
merge into {{ step.table }} as stored
using (select * from {{ batch.rows }} as batch where {{ [put, step.delete] | select | join(' or ') }}) as batch
on {{ twice._key_match(step.key, batch.null_keys).on.format('stored') }}
        {%- if step.delete %}
when matched and ({{ step.delete }}) and {{ holds }} then delete
        {%- endif %}
        {%- if put and step.changed %}
when matched and ({{ put }}) and {{ holds }} then update set {{ twice._assignments_sql(step.changed) }}
        {%- endif %}
        {%- if put %}
when not matched and ({{ put }}) then {{ twice._trino_insert_sql(batch.columns | map(attribute='name') | list) }}
        {%- endif %}
    {%- endset %}
    {% do return([statement]) %}
{% endmacro %}


{% macro _trino_insert_sql(names) %}
    {% do return('insert (' ~ twice._quote_all(names) ~ ') values (' ~ twice._quote_all(names, 'batch.') ~ ')') %}
{% endmacro %}
