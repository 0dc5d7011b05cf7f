{% macro postgres__twice_create_ledger(tables, added) %}
    {% set schema = (tables | first).without_identifier().include(database=false) %}
    {% set block %}
        declare reader text;
        begin
            {# Even with `if not exists`, creating a schema needs a right that its user may lack. #}
            if to_regnamespace({{ twice._literal(schema.render()) }}) is null then
                create schema {{ schema }};
            end if;
            {% for relation, columns in tables.items() %}
            if {{ twice._postgres_oid_sql(relation) }} is null then
                {{ twice._create_table_sql(relation, columns) }};
                {% if columns is string %}
                create index on {{ relation }} (relation, entry);
                create index on {{ relation }} (kind, relation);
                {% elif 'batch_number' in columns %}
                create index on {{ relation }} (relation, batch_number);
                {% endif %}
            end if;
            {% endfor %}
            {% for statement in twice._add_columns_sql(added) %}
            {{ statement }};
            {% endfor %}
            {# Format 1 kept each model's SQL, with any secret that was in it. #}
            {% set code = schema ~ '.twice_code' %}
            for reader in
                select distinct case when grantee = 0 then 'public' else grantee::regrole::text end
                from pg_class
                inner join pg_attribute on attrelid = pg_class.oid
                cross join aclexplode(relacl || attacl)
                where pg_class.oid = {{ twice._postgres_oid_sql(code) }} and grantee <> relowner
            loop
                execute {{ twice._literal('revoke all on ' ~ code ~ ' from ') }} || reader || ' cascade';
            end loop;
        end
    {% endset %}
    {% do twice.postgres__twice_begin({'lock': 'schemas', 'model': 'twice_ledger', 'zone': 'UTC', 'timeout': 3600}) %}
    {% do twice._query(twice._postgres_block_sql(block)) %}
    {% do twice.postgres__twice_commit() %}
{% endmacro %}
