{# Postgres binds a view to a table, not to its name. Nothing here cascades: what cannot be kept is an error. #}

{% macro _postgres_swap_sql(step, new) %}
    {% set relation, old = step.table, twice._sibling(step.table, '__twice_old') %}
    {% set altered = step.old.columns | reject('in', step.batch.columns) | map(attribute='name') | list %}
    {% set before, after = [], [] %}

    {% do twice._postgres_release_views(relation, altered, is_swap=true) %}
    {% for view in twice._query(twice._postgres_views_sql(relation)) if view.kind == 'view' %}
        {% set redefine -%}
create or replace view {{ view.name }}{% if view.options %} with ({{ view.options }}){% endif %} as
            {{- view.definition.rstrip(';') }}
        {%- endset %}
        {# A reader locks the view and then the table. Taking the locks in that order avoids a deadlock. #}
        {% do before.append(redefine) %}
        {% set block %}
            begin
                execute {{ twice._literal(redefine) }};
            exception when syntax_error_or_access_rule_violation then
                raise exception using message = {{ twice._literal(
                    'twice: model ' ~ model.name ~ ': the view ' ~ view.name ~ ' does not fit the new table: ') }}
                    || sqlerrm || E'.\nSelect the view in this run if dbt builds it, '
                    || 'or drop it and make it again afterwards.';
            end
        {% endset %}
        {% do after.append(twice._postgres_block_sql(block)) %}
    {% endfor %}

    {% set keys = twice._postgres_foreign_keys(relation) %}
    {% do twice._postgres_name_losses(relation) %}
    {% do return(before + keys.drop + [
        'alter table ' ~ relation ~ ' rename to ' ~ old.include(database=false, schema=false),
        'alter table ' ~ new ~ ' rename to ' ~ relation.include(database=false, schema=false),
    ] + after + keys.add + ['drop ' ~ step.old.kind ~ ' ' ~ old]) %}
{% endmacro %}


{# The statements that `drop` the foreign keys by which other tables refer to this one, and that `add` them again. #}
{% macro _postgres_foreign_keys(relation) %}
    {% set listing %}
        select conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid),
            (select pg_has_role(relowner, 'usage') from pg_class where oid = conrelid)
        from pg_constraint
        where confrelid = {{ twice._postgres_oid_sql(relation) }} and conrelid <> confrelid and conparentid = 0
    {% endset %}
    {% set keys = {'drop': [], 'add': []} %}
    {% for child, name, definition, is_ours in twice._query(listing) %}
        {% if not is_ours %}
            {% do twice._fail(model.name, "another role's table " ~ child ~ ' has a foreign key to ' ~ relation ~ '.',
                'Rebuild the model by dates, or have that role drop the constraint ' ~ name ~ ' first.') %}
        {% endif %}
        {% do keys.drop.append('alter table ' ~ child ~ ' drop constraint ' ~ name) %}
        {% do keys.add.append('alter table ' ~ child ~ ' add constraint ' ~ name ~ ' ' ~ definition) %}
    {% endfor %}
    {% do return(keys) %}
{% endmacro %}


{# These go with the old table, as in dbt's own full refresh, and hooks that make them again count on that. #}
{% macro _postgres_name_losses(relation) %}
    {% set oid = twice._postgres_oid_sql(relation) %}
    {% set listing %}
        select 'trigger ' || tgname from pg_trigger where tgrelid = {{ oid }} and not tgisinternal
        union all
        select 'policy ' || polname from pg_policy where polrelid = {{ oid }}
        union all
        select 'its place in the publication ' || pubname
        from pg_publication_rel inner join pg_publication on pg_publication.oid = prpubid
        where prrelid = {{ oid }}
    {% endset %}
    {% set losses = twice._query(listing) | map('first') | join(', ') %}
    {% if losses %}
        {% do twice._say(model.name, 'the new table lacks what the old one had, unless a hook makes it again: '
            ~ losses) %}
    {% endif %}
{% endmacro %}


{# Drops a view that stands in the way of a change, if this run will build it and all its readers again. #}
{% macro _postgres_release_views(relation, altered, is_swap) %}
    {% set rebuilt = {} %}
    {% for node in graph.nodes.values()
        if node.config.materialized in ('view', 'materialized_view') and node.unique_id in selected_resources %}
        {% do rebuilt.update({node.schema ~ '.' ~ node.alias: node}) %}
    {% endfor %}

    {# Reading a view's definition locks its tables, so two models that share a view take turns before they do. #}
    {% set turns %}
        with recursive readers (id) as (
            select {{ twice._postgres_oid_sql(relation) }}::oid
            union
            select ev_class
            from readers
            inner join pg_depend on refobjid = id and refclassid = 'pg_class'::regclass
            inner join pg_rewrite on pg_rewrite.oid = objid and classid = 'pg_rewrite'::regclass
        )
        select count(pg_advisory_xact_lock(1954, id::integer)::text) from (select id from readers order by id) as views
    {% endset %}
    {% do twice._query(turns) %}
    {% for view in twice._query(twice._postgres_views_sql(relation)) %}
        {% set family = fromjson(view.family) %}
        {% set blocks = (is_swap and view.kind != 'view') or fromjson(view.columns) | select('in', altered) | list %}
        {% if blocks and not family | reject('in', rebuilt) | list %}
            {% do twice._say(model.name, 'dropping ' ~ family | join(', ') ~ ', which this run builds again') %}
            {% do twice._run(['drop ' ~ view.kind ~ ' if exists ' ~ view.name ~ ' cascade']) %}
            {% for name in family %}
                {% do adapter.cache_dropped(api.Relation.create(relation.database, rebuilt[name].schema,
                    rebuilt[name].alias)) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# The views that read a table directly, with the `columns` that each reads and its `family`: it and its readers. #}
{% macro _postgres_views_sql(relation) %}
    with recursive reads as (
        select ev_class as reader, refobjid as source, refobjsubid as column_number
        from pg_depend
        inner join pg_rewrite on pg_rewrite.oid = objid
        where classid = 'pg_rewrite'::regclass and refclassid = 'pg_class'::regclass and ev_class <> refobjid
    ),
    families as (
        select reader as view, reader as member from reads where source = {{ twice._postgres_oid_sql(relation) }}
        union
        select view, reader from families inner join reads on source = member
    )
    select
        oid::regclass::text as name,
        case relkind when 'm' then 'materialized view' else 'view' end as kind,
        pg_get_viewdef(oid) as definition,
        array_to_string(reloptions, ', ') as options,
        (
            select coalesce(json_agg(attname), '[]')::text
            from reads inner join pg_attribute on attrelid = source and attnum = column_number
            where reader = views.oid and source = {{ twice._postgres_oid_sql(relation) }}
        ) as columns,
        (
            select json_agg(nspname || '.' || members.relname)::text
            from families
            inner join pg_class as members on members.oid = member
            inner join pg_namespace on pg_namespace.oid = members.relnamespace
            where view = views.oid
        ) as family
    from pg_class as views
    where oid in (select view from families)
    order by oid
{% endmacro %}
