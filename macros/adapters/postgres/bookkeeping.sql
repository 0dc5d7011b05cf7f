{% macro postgres__twice_create_bookkeeping(tables) %}
    {% set schema = (tables | first).without_identifier().include(database=false) %}
    {% set block %}
        declare writer text;
        begin
            {# Even with `if not exists`, creating a schema needs a right that its user may lack. #}
            if to_regnamespace({{ twice._literal(schema.render()) }}) is null then
                create schema {{ schema }};
            end if;
            {% for relation, columns in tables.items() %}
            if {{ twice._postgres_oid_sql(relation) }} is null then
                {{ twice._create_table_sql(relation, columns) }};
                create index on {{ relation }} (relation, batch_number);
                {% if relation.identifier == 'twice_code' %}
                for writer in {{ twice._postgres_other_writers_sql(relation) }} loop
                    execute {{ twice._literal('revoke insert, update, delete, truncate, trigger on ' ~ relation
                        ~ ' from ') }} || writer;
                end loop;
                {% endif %}
            end if;
            {% endfor %}
        end
    {% endset %}
    {% do twice._query(twice._postgres_begin_sql()) %}
    {% do twice.postgres__twice_lock_schemas() %}
    {% do twice._query(twice._postgres_block_sql(block)) %}
    {% do twice.postgres__twice_commit() %}
{% endmacro %}


{% macro _postgres_other_writers_sql(relation) -%}
select distinct case when grantee = 0 then 'public' else grantee::regrole::text end
from pg_class, aclexplode(relacl)
where oid = {{ twice._postgres_oid_sql(relation) }} and grantee <> relowner
    and privilege_type in ('INSERT', 'UPDATE', 'TRIGGER')
{%- endmacro %}


{# Tests run the SQL in twice_code with dbt's rights, so whoever can write it has those rights. #}
{% macro postgres__twice_require_private_code(job) %}
    {% set code = job.books.code.partition('.')[2] %}
    {% set writers = twice._query(twice._postgres_other_writers_sql(code)
        ~ ' union select relowner::regrole::text from pg_class where oid = ' ~ twice._postgres_oid_sql(code)
        ~ " and not pg_has_role(relowner, 'member')") | map('first') | join(', ') %}
    {% if writers %}
        {% do twice._fail(job.settings.name, 'the SQL that tests replay from ' ~ code ~ ' can also be written by '
            ~ writers ~ '.',
            "The table must belong to dbt's role alone. Run: revoke all on " ~ code ~ ' from ' ~ writers) %}
    {% endif %}
{% endmacro %}
