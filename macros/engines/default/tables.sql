{% macro default__twice_create_ledger(tables, added) %}
    {% set statements = ['create schema if not exists ' ~ (tables | first).without_identifier()]
        + twice._add_columns_sql(added) %}
    {% for relation, columns in tables.items() %}
        {% do statements.append(twice._create_table_sql(relation, columns)) %}
    {% endfor %}
    {% do twice._query(statements) %}
    {% do twice._engine('commit')() %}
{% endmacro %}


{# The catalog is transactional, so nobody sees the moment between the drop and the create. #}
{% macro default__twice_create_sql(step) %}
    {% do return((['drop ' ~ step.old.kind ~ ' if exists ' ~ step.table] if step.old.kind else [])
        + twice._create_with_rows_sql(step, 'create table', step.table)) %}
{% endmacro %}


{# `create` is the statement up to the table's name. #}
{% macro _create_with_rows_sql(step, create, relation) %}
    {% do return([create ~ ' ' ~ relation ~ ' ' ~ step.definition, twice._insert_sql(relation, step.batch)]
        if step.definition else [create ~ ' ' ~ relation ~ ' as\n' ~ twice._select_batch_sql(step.batch)]) %}
{% endmacro %}


{% macro default__twice_alter_sql(step, with_casts=true) %}
    {% set alter, statements = 'alter table ' ~ step.table, [] %}
    {% for old, new in step.rename %}
        {% do statements.append(alter ~ ' rename column ' ~ twice._quote(old) ~ ' to ' ~ twice._quote(new)) %}
    {% endfor %}
    {% for column in step.add %}
        {% do statements.append(alter ~ ' add column ' ~ twice._quote(column.name) ~ ' ' ~ column.type) %}
    {% endfor %}
    {% for column in step.drop %}
        {% do statements.append(alter ~ ' drop column ' ~ twice._quote(column.name)) %}
    {% endfor %}
    {% for stored, wanted in step.retype %}
        {% set name = twice._quote(stored.name) %}
        {% do statements.append(alter ~ ' alter column ' ~ name ~ ' set data type ' ~ wanted.type
            ~ (' using cast(' ~ name ~ ' as ' ~ wanted.type ~ ')' if with_casts else '')) %}
    {% endfor %}
    {% do return(statements) %}
{% endmacro %}


{% macro default__twice_index_sql(step) %}
    {% do return([]) %}
{% endmacro %}


{# A table that something else made anew has no comment, so any comment serves as the mark of the ledger's table. #}
{% macro default__twice_mark_sql(step) %}
    {% do return(['comment on table ' ~ step.table ~ " is '" ~ step.mark | capitalize ~ " by twice'"]) %}
{% endmacro %}


{# The result of `inspect`, from the rows (the table's place in `relations`, fact, name, detail) of a catalog. #}
{% macro _tables_from_facts(relations, rows) %}
    {% set tables = [] %}
    {% for relation in relations %}
        {% do tables.append({'relation': relation, 'kind': none, 'mark': none, 'column': [], 'index': [],
            'generated': [], 'defaulted': []}) %}
    {% endfor %}
    {% for place, fact, name, detail in rows %}
        {% if fact in ('kind', 'mark') %}
            {% do tables[place].update({fact: name}) %}
        {% elif fact == 'index' %}
            {% do tables[place].index.append((name, fromjson(detail))) %}
        {% else %}
            {% do tables[place].column.append((name, detail)) %}
            {% do tables[place][fact].append(name) if fact != 'column' %}
        {% endif %}
    {% endfor %}
    {% for table in tables %}
        {% set columns = twice._columns(table.pop('column')) if table.kind else [] %}
        {% do table.update(all_columns=columns, indexes=table.pop('index'),
            columns=columns | rejectattr('name', 'in', table.generated) | list if table.generated else columns) %}
    {% endfor %}
    {% do return(tables) %}
{% endmacro %}


{% macro default__twice_columns(relation) %}
    {% set table = twice._engine('inspect')([relation])[0] %}
    {% do return(table.all_columns or table.columns) %}
{% endmacro %}


{% macro default__twice_view_definition(relation) %}
    {% set rows = twice._query('select view_definition from ' ~ twice._quote(relation.database)
        ~ '.information_schema.views where table_schema = ' ~ twice._literal(relation.schema | lower)
        ~ ' and table_name = ' ~ twice._literal(relation.identifier | lower)) %}
    {% do return(rows[0][0] if rows else none) %}
{% endmacro %}


{% macro default__twice_lacking_right(relations, needs_scratch) %}
    {% do return(none) %}
{% endmacro %}
