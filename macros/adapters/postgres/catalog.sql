{% macro _postgres_oid_sql(relation) %}
    {% do return('to_regclass(' ~ twice._literal(relation if relation is string
        else relation.include(database=false).render()) ~ ')') %}
{% endmacro %}


{% macro _postgres_columns_sql(relation, label) -%}
select '{{ label }}' as fact, attname::text as name, format_type(atttypid, atttypmod) as detail,
    attnum::integer as place
from pg_attribute
where attrelid = {{ twice._postgres_oid_sql(relation) }} and attnum > 0 and not attisdropped
{%- endmacro %}


{% macro postgres__twice_describe(job, label, select) %}
    {% set shape = twice._scratch(job, label) %}
    {% do return(twice._columns(twice._run(job, [
        'create temporary table ' ~ shape ~ ' as select * from (\n' ~ select ~ '\n) as model with no data',
        'select name, detail from (' ~ twice._postgres_columns_sql(shape, 'column') ~ ') as columns order by place',
    ], fetch=true))) %}
{% endmacro %}


{% macro postgres__twice_inspect(relation, deletes) %}
    {% set oid = twice._postgres_oid_sql(relation) %}
    {% set listing %}
        {{ twice._postgres_columns_sql(relation, 'columns') }}
        union all
        {{ twice._postgres_columns_sql(deletes, 'deletes_columns') }}
        union all
        select 'kind', case relkind when 'v' then 'view' when 'm' then 'materialized view' else 'table' end, '', 0
        from pg_class where oid = {{ oid }}
        union all
        select 'mark', left(conname, 5), '', 0
        from pg_constraint where conrelid = {{ oid }} and conname in ('built_by_twice', 'trial_by_twice')
        union all
        select 'indexes', class.relname::text, (
            select json_agg(attname order by place)::text
            from unnest(indkey) with ordinality as indexed (number, place)
            left join pg_attribute on attrelid = indrelid and attnum = number
            where place <= indnkeyatts
        ), 0
        from pg_index
        inner join pg_class as class on class.oid = indexrelid
        where indrelid = {{ oid }} and indisvalid and indpred is null
            and class.relam = (select oid from pg_am where amname = 'btree')
        order by place
    {% endset %}
    {% do return(twice._table_from_facts(twice._query(listing))) %}
{% endmacro %}


{# Unlike an oid, a constraint survives pg_dump, and unlike a comment it is not the user's to overwrite. #}
{% macro postgres__twice_mark_sql(relation, is_trial=false) %}
    {% do return(['alter table ' ~ relation ~ ' add constraint ' ~ ('trial' if is_trial else 'built')
        ~ '_by_twice check (true) not valid']) %}
{% endmacro %}
