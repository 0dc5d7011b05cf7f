{#
    A swap would drop a table's partitions, generated columns and keys that no contract declares, take a partition out
    of its parent, and leave another role's view with no table or no right to read it. So such a table is refilled in
    place.
#}
{% macro _postgres_must_stay(step) %}
    {% set relation = step.table %}
    {% set family %}
        select relkind = 'p' as is_partitioned,
            exists (select from pg_inherits where inhrelid = pg_class.oid) as has_parent,
            (select string_agg(inhrelid::regclass::text, ', ') from pg_inherits where inhparent = pg_class.oid),
            (
                select string_agg(distinct ev_class::regclass::text, ', ')
                from pg_depend
                inner join pg_rewrite on pg_rewrite.oid = objid and classid = 'pg_rewrite'::regclass
                inner join pg_class as reader on reader.oid = ev_class
                where refclassid = 'pg_class'::regclass and refobjid = pg_class.oid and ev_class <> refobjid
                    and (pg_get_userbyid(reader.relowner) <> current_user
                        or not has_schema_privilege(reader.relnamespace, 'create'))
            )
        from pg_class
        where oid = {{ twice._postgres_oid_sql(relation) }}
    {% endset %}
    {% set is_partitioned, has_parent, children, views = twice._query(family)[0] %}
    {% if children and not is_partitioned %}
        {% do twice._fail(model.name,
            'other tables inherit from ' ~ relation ~ ' (' ~ children ~ '), and replacing it would lose their rows.',
            'Rebuild it by dates, or first detach each with: alter table ... no inherit ' ~ relation) %}
    {% elif views %}
        {% set reason = "another role's view " ~ views %}
    {% elif step.old.generated and not step.batch.columns | selectattr('name', 'in', step.old.generated) | list %}
        {% set reason = 'its generated column ' ~ step.old.generated | join(', ') %}
    {% elif not step.definition and twice._postgres_foreign_keys(relation).add %}
        {% set reason = 'a foreign key that points to it' %}
    {% else %}
        {% do return(is_partitioned or has_parent) %}
    {% endif %}
    {% do twice._say(model.name, 'refilling the table and keeping its constraints, because of ' ~ reason) %}
    {% do return(true) %}
{% endmacro %}


{# The table is empty while its columns change, and the batch marks it again. #}
{% macro _postgres_refill_sql(step) %}
    {% set relation, keys = step.table, twice._postgres_foreign_keys(step.table) %}
    {% set changes = {'table': relation, 'rename': [], 'add': [], 'drop': step.old.columns | list, 'retype': []} %}
    {% for wanted, same in twice._counterparts(step.batch.columns, step.old.columns) %}
        {% set stored = same or twice._column_named(wanted.name, twice._lacking(changes.drop, step.batch.columns)) %}
        {% if stored %}
            {% do changes.drop.remove(stored) %}
            {% if not same %}
                {% do changes.rename.append((stored.name, wanted.name)) %}
            {% endif %}
            {% if stored.type != wanted.type %}
                {% do changes.retype.append((dict(stored, name=wanted.name), wanted)) %}
            {% endif %}
        {% else %}
            {% do changes.add.append(wanted) %}
        {% endif %}
    {% endfor %}
    {% do twice._run(keys.drop + ['truncate ' ~ relation, 'alter table ' ~ relation
        ~ ' drop constraint if exists built_by_twice, drop constraint if exists trial_by_twice']) %}
    {% do twice._run(twice.postgres__twice_alter_sql(changes) + [twice._insert_sql(relation, step.batch)] + keys.add) %}

    {% set definitions = twice._query('select pg_get_indexdef(indexrelid) from pg_index where indrelid = '
        ~ twice._postgres_oid_sql(relation)) | map('first') | join | replace('"', '') | lower %}
    {% for index in step.config.get('indexes') or []
        if ('(' ~ index.columns | join(', ') ~ ')') | replace('"', '') | lower not in definitions %}
        {% do twice._run([get_create_index_sql(relation, index)]) %}
    {% endfor %}
    {% do return(twice.postgres__twice_index_sql(dict(step, old=twice.postgres__twice_inspect([relation])[0]))) %}
{% endmacro %}
