{% macro default__twice_create_ledger(tables, added) %}
    {% set statements = ['create schema if not exists ' ~ (tables | first).without_identifier()] %}
    {% do statements.extend(twice._add_columns_sql(added)) %}
    {% for relation, columns in tables.items() %}
        {% do statements.append(twice._create_table_sql(relation, columns)) %}
    {% endfor %}
    {% do twice._query(statements) %}
    {% do twice._engine('commit')() %}
{% endmacro %}


{# The catalog is transactional, so nobody sees the moment between the drop and the create. #}
{% macro default__twice_create_sql(step) %}
    {% set statements = twice._create_with_rows_sql(step, 'create table', step.table) %}
    {% if step.old.kind %}
        {% do return(['drop ' ~ step.old.kind ~ ' if exists ' ~ step.table] + statements) %}
    {% endif %}
    {% do return(statements) %}
{% endmacro %}


{# `create` is the statement up to the table's name. #}
{% macro _create_with_rows_sql(step, create, relation) %}
    {% if step.definition %}
        {% do return([create ~ ' ' ~ relation ~ ' ' ~ step.definition, twice._insert_sql(relation, step.batch)]) %}
    {% endif %}
    {% do return([create ~ ' ' ~ relation ~ ' as\n' ~ twice._select_batch_sql(step.batch)]) %}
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
        {% set retype -%}
            {{ alter }} alter column {{ name }} set data type {{ wanted.type }}
            {%- if with_casts %} using cast({{ name }} as {{ wanted.type }}){% endif %}
        {%- endset %}
        {% do statements.append(retype) %}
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
        {% do tables.append({'relation': relation, 'kind': none, 'mark': none, 'columns': [], 'indexes': [],
            'generated': [], 'defaulted': [], 'cascades': []}) %}
    {% endfor %}
    {% for place, fact, name, detail in rows %}
        {% set table = tables[place] %}
        {% if fact in ('kind', 'mark', 'referred_key') %}
            {% do table.update({fact: name}) %}
        {% elif fact in ('index', 'unique') %}
            {% do table.indexes.append((name, fromjson(detail), fact == 'unique')) %}
            {% do table.update(has_unique_index=table.has_unique_index or fact == 'unique') %}
        {% elif fact == 'cascade' %}
            {% do table.cascades.append((name, fromjson(detail))) %}
        {% elif fact in ('generated', 'defaulted') %}
            {% do table[fact].append(name) %}
        {% endif %}
        {% if fact in ('column', 'defaulted') %}
            {% do table.columns.append((name, detail)) %}
        {% endif %}
    {% endfor %}
    {% for table in tables if table.columns %}
        {% do table.update(columns=twice._columns(table.columns)) %}
    {% endfor %}
    {% do return(tables) %}
{% endmacro %}


{% macro default__twice_columns(relation) %}
    {% do return(twice._engine('inspect')([relation])[0].columns) %}
{% endmacro %}


{% macro default__twice_view_definition(relation) %}
    {% set listing -%}
select max(view_definition) from {{ twice._quote(relation.database) }}.information_schema.views
where table_schema = {{ twice._literal(relation.schema | lower) }}
    and table_name = {{ twice._literal(relation.identifier | lower) }}
    {%- endset %}
    {% do return(twice._query(listing)[0][0]) %}
{% endmacro %}


{% macro default__twice_lacking_right(relations, needs_scratch) %}
    {% do return(none) %}
{% endmacro %}
