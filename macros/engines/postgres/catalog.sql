{% macro _postgres_oid_sql(relation) %}
    {% if relation is not string %}
        {% set relation = relation.include(database=false).render() %}
    {% endif %}
    {% do return('to_regclass(' ~ twice._literal(relation) ~ ')') %}
{% endmacro %}


{% macro postgres__twice_describe(beside, label, select) %}
    {% set shape = twice._scratch(beside, label) %}
    {% do return(twice._columns(twice._run([
        'create temporary table ' ~ shape ~ ' as select * from (\n' ~ select ~ '\n) as model with no data',
        twice._postgres_columns_sql(shape),
    ], fetch=true))) %}
{% endmacro %}


{% macro postgres__twice_inspect(relations) %}
    {% set listing %}
        select place, fact, name, detail
        from (values
            {%- for relation in relations %}
            ({{ loop.index0 }}, {{ twice._postgres_oid_sql(relation) }}){% if not loop.last %},{% endif %}
            {%- endfor %}
        ) as tables (place, id), lateral (
            select case when attgenerated <> '' or attidentity = 'a' then 'generated'
                    when atthasdef or attidentity <> '' then 'defaulted' else 'column' end,
                attname::text, format_type(atttypid, atttypmod), attnum::integer
            from pg_attribute where attrelid = id and attnum > 0 and not attisdropped
            union all
            select 'kind', case relkind when 'v' then 'view' when 'm' then 'materialized view' else 'table' end, '', 0
            from pg_class where oid = id
            union all
            select 'mark', left(conname, 5), '', 0
            from pg_constraint where conrelid = id and conname in ('built_by_twice', 'trial_by_twice')
            union all
            select 'referred_key', (
                select json_agg(attname)::text from pg_attribute where attrelid = id and attnum = any(confkey)
            ), '', (select count(*) from pg_index where indexrelid = conindid and indisprimary)::integer
            from pg_constraint where confrelid = id and not (condeferred and confdeltype = 'a')
            union all
            select 'cascade', case when conrelid <> id then conrelid::regclass::text end, (
                select json_object_agg(ours.attname, theirs.attname)::text
                from unnest(confkey, conkey) as pairs (referred, referring)
                inner join pg_attribute as ours on ours.attrelid = confrelid and ours.attnum = referred
                inner join pg_attribute as theirs on theirs.attrelid = conrelid and theirs.attnum = referring
            ), 0
            from pg_constraint where confrelid = id and confdeltype not in ('a', 'r')
            union all
            select case when indisunique then 'unique' else 'index' end, class.relname::text, (
                select json_agg(attname order by position)::text
                from unnest(indkey) with ordinality as indexed (number, position)
                left join pg_attribute on attrelid = indrelid and attnum = number
                where position <= indnkeyatts
            ), 0
            from pg_index
            inner join pg_class as class on class.oid = indexrelid
            where indrelid = id and indisvalid and indpred is null
                and class.relam = (select oid from pg_am where amname = 'btree')
        ) as facts (fact, name, detail, number)
        order by number
    {% endset %}
    {% set tables = twice._tables_from_facts(relations, twice._query(listing)) %}
    {% do twice._kept('inspected').update(dict(zip(relations | map('string'), tables))) %}
    {% do return(tables) %}
{% endmacro %}


{# Unlike an oid, a constraint survives pg_dump, and unlike a comment it is not the user's to overwrite. #}
{% macro postgres__twice_mark_sql(step) %}
    {% do return(['alter table ' ~ step.table ~ ' add constraint ' ~ step.mark ~ '_by_twice check (true) not valid']) %}
{% endmacro %}


{# The definition leaves out a schema that is on the search path, so the table is named from the catalog. #}
{% macro postgres__twice_view_definition(relation) %}
    {% set listing %}
        select distinct pg_get_viewdef(ev_class), refobjid::regclass::text, format('%I.%I', nspname, relname)
        from pg_rewrite
        inner join pg_depend on objid = pg_rewrite.oid and classid = 'pg_rewrite'::regclass
        inner join pg_class on pg_class.oid = refobjid and refclassid = 'pg_class'::regclass
        inner join pg_namespace on pg_namespace.oid = relnamespace
        where ev_class = {{ twice._postgres_oid_sql(relation) }} and refobjid <> ev_class
    {% endset %}
    {% for definition, shown, qualified in twice._query(listing) %}
        {% do return(definition.replace(' FROM ' ~ shown ~ ';', ' FROM ' ~ qualified)) %}
    {% endfor %}
    {% do return(none) %}
{% endmacro %}


{% macro postgres__twice_columns(relation) %}
    {% do return(twice._columns(twice._query(twice._postgres_columns_sql(relation)))) %}
{% endmacro %}


{# A role may be granted only some columns of an input, and a model then reads no others. #}
{% macro _postgres_columns_sql(relation) -%}
select attname::text, format_type(atttypid, atttypmod)
from pg_attribute
where attrelid = {{ twice._postgres_oid_sql(relation) }} and attnum > 0 and not attisdropped
    and has_column_privilege(attrelid, attnum, 'select')
order by attnum
{%- endmacro %}
