{#
    An UPDATE checks a unique index row by row, so it fails when two keys swap their values. Whole rows are then
    deleted and inserted, unless that would reach other tables, fire a trigger, or reset a column that the batch lacks.
#}
{% macro postgres__twice_upsert_sql(step) %}
    {% for _, columns, is_unique in twice._kept('inspected').get(step.table | string, {}).get('indexes', [])
        if is_unique and step.change and not step.keeps_columns and step.key | reject('in', columns) | list %}
        {% set can_move %}
            select 1 from pg_class
            where oid = {{ twice._postgres_oid_sql(step.table) }} and not (relhassubclass or relhasrules)
                and not exists (select from pg_constraint where confrelid = pg_class.oid)
                and not exists (select from pg_trigger where tgrelid = pg_class.oid and not tgisinternal)
                and not exists (
                    select from pg_attribute
                    where attrelid = pg_class.oid and attnum > 0 and not attisdropped and attgenerated = ''
                        and attname not in ({{ twice._literals(step.batch.columns | map(attribute='name')) }})
                )
        {% endset %}
        {% if twice._query(can_move) %}
            {% do return(twice._upsert_whole_rows_sql(step)) %}
        {% endif %}
    {% endfor %}
    {% do return(twice.default__twice_upsert_sql(step)) %}
{% endmacro %}


{# To delete a row that a foreign key refers to would fail, or take the rows that refer to it along. #}
{% macro postgres__twice_replace_sql(step) %}
    {% set key = twice._kept('inspected').get(step.table | string, {}).get('referred_key') %}
    {% if key and (step.inside or step.outside)
        and not fromjson(key) | reject('in', step.batch.columns | map(attribute='name') | list) | list %}
        {% do return([twice._postgres_replace_in_place_sql(step, fromjson(key))]) %}
    {% endif %}
    {% do return(twice.default__twice_replace_sql(step)) %}
{% endmacro %}


{#
    One statement, so that foreign keys are checked at its end. Each part counts the rows of the one before, which puts
    them in order.
#}
{% macro _postgres_replace_in_place_sql(step, key) -%}
{%- set batch, same = step.batch, twice._key_match(key, []).on.format('stored') -%}
{%- set names = batch.columns | map(attribute='name') | list -%}
{%- set is_new = 'not exists (select 1 from staying as batch where ' ~ same ~ ')' -%}
with staying as (
{{ twice._staying_rows_sql(step, key) }}
),
deleted as (
    delete from {{ step.table }} as stored where {{ twice._is_replaced_sql(step) }} and {{ is_new }} returning 1
),
updated as (
    update {{ step.table }} as stored
    set {{ twice._assignments_sql(names) }}
    {%- for name in step.lost or [] %},
        {{ twice._quote(name) }} = null
    {%- endfor %}
    from staying as batch
    where {{ same }} and (select count(*) from deleted) >= 0
    returning 1
)
{{ twice._insert_sql(step.table, dict(batch, rows='(select * from ' ~ batch.rows ~ ' as stored where ' ~ is_new
    ~ ' and (select count(*) from updated) >= 0)')) }}
{%- endmacro %}
