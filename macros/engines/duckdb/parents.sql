{#
    DuckDB refuses to delete a row that a foreign key refers to, even if it returns in the same transaction, and it
    cannot drop a foreign key. So the rows of such a parent are updated where they stand.
#}

{# The `names` of the tables that refer to this one, and the `key` that they refer to; or none. #}
{% macro _duckdb_children(relation) %}
    {% set rows = twice._query('select table_name, to_json(referenced_column_names)::varchar from duckdb_constraints()'
        ~ ' where lower(database_name) = ' ~ twice._literal(relation.database | lower)
        ~ ' and lower(schema_name) = ' ~ twice._literal(relation.schema | lower)
        ~ ' and lower(referenced_table) = ' ~ twice._literal(relation.identifier | lower) ~ ' order by 1') %}
    {% do return({'names': rows | map('first') | unique | join(', '), 'key': fromjson(rows[0][1])} if rows else none) %}
{% endmacro %}


{% macro _duckdb_refuse_to_reshape(relation, children) %}
    {% do twice._fail(model.name, 'DuckDB cannot change the columns of ' ~ relation ~ ' while foreign keys of '
        ~ children.names ~ ' refer to it.', twice._duckdb_cure_for_parent(children)) if children %}
{% endmacro %}


{% macro _duckdb_cure_for_parent(children) %}
    {% do return('Take the foreign_key constraint out of ' ~ children.names ~ ', rebuild that with --full-refresh, '
        ~ 'and run this again. A relationships test checks the same without this limit.') %}
{% endmacro %}


{# Carries out steps where any of the `indexed` tables may be a parent. #}
{% macro _duckdb_write_indexed(steps, indexed) %}
    {% for step in steps if step.table | string in indexed
        and (step.kind in ('upsert', 'create') or step.inside or step.outside) %}
        {% set children, place = twice._duckdb_children(step.table), steps.index(step) %}
        {% if children %}
            {% do twice.default__twice_write(steps[:place], none) %}
            {% do twice._duckdb_write_parent(step, children) %}
            {% do return(twice._duckdb_write_indexed(steps[place + 1:], indexed)) %}
        {% endif %}
    {% endfor %}
    {% do return(twice.default__twice_write(steps, none)) %}
{% endmacro %}


{# Carries out a step that writes a parent. #}
{% macro _duckdb_write_parent(step, children) %}
    {% if step.kind == 'create' %}
        {% do twice._duckdb_refuse_to_reshape(step.table, children)
            if step.old.columns | sort(attribute='name') != step.batch.columns | sort(attribute='name') %}
        {% do twice._say(model.name, 'refilling the table and keeping its constraints, because foreign keys of '
            ~ children.names ~ ' refer to it') %}
    {% endif %}
    {% set statements = twice._duckdb_replace_in_place_sql(step, children.key) if step.kind != 'upsert'
        else twice.default__twice_upsert_sql(dict(step, changed=step.changed | reject('in', step.key) | list)) %}
    {% if not twice._attempt(twice._run, statements) %}
        {% do twice._fail(model.name, 'DuckDB refused to write ' ~ step.table ~ ', to which foreign keys of '
            ~ children.names ~ ' refer. It cannot remove a row that they refer to, or change its indexed or list '
            ~ 'columns. Its own error, which may name another constraint, is in logs/dbt.log.',
            twice._duckdb_cure_for_parent(children)) %}
    {% endif %}
{% endmacro %}


{# A key that the batch has twice is not matched, so that its insert fails as it would anywhere. #}
{% macro _duckdb_replace_in_place_sql(step, key) %}
    {% set table, batch, staying = step.table, step.batch, 'temp._twice_staying' %}
    {% set same = twice._key_groups(key, [])[0].on %}
    {% set replaced = 'true' if step.kind == 'create' else '(' ~ step.where ~ (' or exists (select 1 from ' ~ batch.rows
        ~ ' as batch where ' ~ twice._key_groups(step.key, batch.null_keys)[0].on.format('stored') ~ ')'
        if step.outside else '') ~ ')' %}
    {% set is_new = 'not exists (select 1 from ' ~ staying ~ ' as batch where ' ~ same.format('stored') ~ ')' %}
    {% set statements = [
        twice._create_scratch_sql(staying, 'select * from ' ~ batch.rows ~ ' as batch where exists (select 1 from '
            ~ table ~ ' as stored where ' ~ replaced ~ ' and ' ~ same.format('stored') ~ ')\n'
            ~ 'qualify count(*) over (partition by ' ~ twice._quote_all(key) ~ ') = 1'),
        'delete from ' ~ table ~ ' as stored\nwhere ' ~ replaced ~ ' and ' ~ is_new,
    ] %}
    {# One column at a time, so that an indexed one is in the way only where it changes. #}
    {% for column in batch.columns %}
        {% set name = twice._quote(column.name) %}
        {% do statements.append('update ' ~ table ~ ' as stored set ' ~ twice._assignments_sql([column.name])
            ~ '\nfrom ' ~ staying ~ ' as batch\nwhere ' ~ same.format('stored') ~ ' and '
            ~ twice.duckdb__twice_comparable('stored.' ~ name, column) ~ ' is distinct from '
            ~ twice.duckdb__twice_comparable('batch.' ~ name, column)) %}
    {% endfor %}
    {% do return(statements + [twice._insert_sql(table, dict(batch,
        rows='(select * from ' ~ batch.rows ~ ' as stored where ' ~ is_new ~ ')')), 'drop table ' ~ staying]) %}
{% endmacro %}
