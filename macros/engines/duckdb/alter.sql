{#
    DuckDB drops no column of a table that has an index, and retypes none that an index or a constraint uses, even after
    the index is dropped in the same transaction. So such a table is made anew from its own definition.
#}
{% macro duckdb__twice_alter_sql(step) %}
    {% set table, where = step.table, twice._duckdb_where_sql([step.table]) %}
    {% set stored = (step.drop or step.retype) and twice._query(
        'select sql, comment from duckdb_tables() ' ~ where ~ ' and index_count + check_constraint_count > 0') %}
    {% if not stored %}
        {% do return(twice.default__twice_alter_sql(step)) %}
    {% endif %}
    {% do twice._duckdb_refuse_to_reshape(table, twice._duckdb_children(table)) %}

    {% set definition = namespace(sql=twice._duckdb_after_name(stored[0].sql)) %}
    {% for old, wanted in step.retype %}
        {% set found = modules.re.search(twice._duckdb_column_pattern(old), definition.sql) %}
        {% if not found %}
            {% do twice._fail(model.name, 'DuckDB cannot change the type of ' ~ old.name ~ ' in place.',
                'Run it with --full-refresh.') %}
        {% endif %}
        {% set retyped = found.group().removesuffix(old.type) ~ wanted.type %}
        {% set definition.sql = definition.sql.replace(found.group(), retyped, 1) %}
    {% endfor %}
    {% set rows = twice._scratch(table, 'altered') %}
    {% set kept = twice._lacking(twice._duckdb_defined_columns(table, stored[0].sql).columns, step.drop) %}
    {% set statements = [
        'drop table if exists ' ~ rows,
        twice._create_scratch_sql(rows, 'select * from ' ~ table),
        'drop table ' ~ table,
        'create table ' ~ table ~ ' ' ~ definition.sql,
    ] %}
    {% do statements.extend(twice.default__twice_alter_sql(dict(step, retype=[]))) %}
    {% do statements.append(twice._insert_sql(table, {'rows': rows, 'columns': kept})) %}
    {% do statements.append('comment on table ' ~ table ~ ' is ' ~ twice._literal(stored[0].comment)) %}
    {% for name, comment in twice._query('select column_name, comment from duckdb_columns() ' ~ where)
        if comment and name in kept | map(attribute='name') %}
        {% do statements.append('comment on column ' ~ table ~ '.' ~ twice._quote(name) ~ ' is '
            ~ twice._literal(comment)) %}
    {% endfor %}
    {% do return(statements + twice._duckdb_indexes_again_sql(step, where)) %}
{% endmacro %}


{# As on other engines, an index goes with a column that is dropped. #}
{% macro _duckdb_indexes_again_sql(step, where) %}
    {% set statements = [] %}
    {% for name, is_unique, sql in twice._query('select index_name, is_unique, sql from duckdb_indexes() ' ~ where) %}
        {% set indexed = twice._duckdb_after_name(sql) %}
        {% for column in step.drop
            if modules.re.search('(?<!\\w)' ~ twice._duckdb_name_pattern(column.name) ~ '(?!\\w)', indexed) %}
        {% else %}
            {% set create -%}
create {% if is_unique %}unique {% endif %}index {{ twice._quote(name) }} on {{ step.table }} {{ indexed }}
            {%- endset %}
            {% do statements.append(create) %}
        {% endfor %}
    {% endfor %}
    {% do return(statements) %}
{% endmacro %}


{# The statement that created a table or an index, from its first bracket on. #}
{% macro _duckdb_after_name(sql) %}
    {% do return(modules.re.sub('^(?:"[^"]*"|[^("])*', '', sql).rstrip(';\n')) %}
{% endmacro %}


{% macro _duckdb_name_pattern(name) %}
    {% do return('(?:' ~ modules.re.escape(twice._quote(name)) ~ '|' ~ modules.re.escape(name) ~ ')') %}
{% endmacro %}


{# Finds a column's name and type in a table's definition. #}
{% macro _duckdb_column_pattern(column) %}
    {% do return('(?:^\\(|, )' ~ twice._duckdb_name_pattern(column.name) ~ ' ' ~ modules.re.escape(column.type)) %}
{% endmacro %}
