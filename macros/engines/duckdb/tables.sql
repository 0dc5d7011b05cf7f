{% macro duckdb__twice_describe(beside, label, select) %}
    {% do return(twice._columns(twice._run(
        ['select column_name, column_type from (describe select * from (\n' ~ select ~ '\n))'], fetch=true))) %}
{% endmacro %}


{% macro duckdb__twice_inspect(relations) %}
    {% set session, found, tables = twice._kept('session'), {}, [] %}
    {% for row in twice._query(session.pop('unsent', []) + [
        "select lower(table_name), case when comment = 'Trial by twice' then 'trial' when comment is not null "
        ~ "then 'built' end, index_count > 0, sql from duckdb_tables() " ~ twice._duckdb_where_sql(relations)
    ]) %}
        {% do found.update({row[0]: row[1:]}) %}
    {% endfor %}
    {% for relation in relations %}
        {% set mark, has_index, sql = found.get(relation.identifier | lower, (none, false, none)) %}
        {% set rows = twice._query('select column_name, column_type from (describe ' ~ relation ~ ')')
            if relation.identifier | lower in found else [] %}
        {% set table = {'relation': relation, 'mark': mark, 'columns': twice._columns(rows),
            'kind': 'table' if rows else 'view' if loop.first and (load_cached_relation(relation) or {}).is_view
            else none} %}
        {% do session.setdefault('indexed', {}).update({relation | string: true}) if has_index %}
        {% do tables.append(twice._duckdb_with_own_values(table, sql)
            if sql and (' GENERATED ' in sql or ' DEFAULT(' in sql) else table) %}
    {% endfor %}
    {% do return(tables) %}
{% endmacro %}


{# Only a table's definition tells which columns are generated. #}
{% macro _duckdb_with_own_values(table, sql) %}
    {% set names = {' GENERATED ALWAYS': [], ' DEFAULT(': []} %}
    {% for column in table.columns %}
        {% for words, some in names.items() if modules.re.search('(?:\\(|, )' ~ twice._duckdb_name_pattern(column.name)
            ~ modules.re.escape(' ' ~ column.type ~ words), sql) %}
            {% do some.append(column.name) %}
        {% endfor %}
    {% endfor %}
    {% set generated, defaulted = names.values() %}
    {% do return(dict(table, generated=generated, defaulted=defaulted,
        columns=table.columns | rejectattr('name', 'in', generated) | list)) %}
{% endmacro %}


{% macro _duckdb_where_sql(relations) -%}
where lower(database_name) = {{ twice._literal(relations[0].database | lower) }}
    and lower(schema_name) = {{ twice._literal(relations[0].schema | lower) }}
    and lower(table_name) in ({{ twice._literals(relations | map(attribute='identifier') | map('lower')) }})
{%- endmacro %}


{% macro duckdb__twice_create_sql(step) %}
    {% do twice._run(twice.default__twice_create_sql(step)) %}
    {% do create_indexes(step.table) if step.config.get('indexes') %}
    {% do return([]) %}
{% endmacro %}


{#
    Whole rows are deleted and inserted. An UPDATE would leave them in the row groups of their old time, and it skips
    a value that is equal but not the same, such as -0.0 for 0.0.
#}
{% macro duckdb__twice_upsert_sql(step) %}
    {% do return(twice.default__twice_upsert_sql(step if step.keeps_columns else dict(step, change=none,
        delete=[step.delete, step.change] | select | join(' or '),
        insert=[step.insert, step.change] | select | join(' or ')))) %}
{% endmacro %}


{% macro duckdb__twice_columns(relation) %}
    {% do return(twice._columns(twice._query(
        'select column_name, column_type from (describe select * from ' ~ relation ~ ')'))) %}
{% endmacro %}


{% macro duckdb__twice_view_definition(relation) %}
    {% set rows = twice._query('select sql from (select *, view_name as table_name from duckdb_views()) '
        ~ twice._duckdb_where_sql([relation])) %}
    {% do return(modules.re.sub('(?s)^CREATE VIEW (?:"[^"]*"|[^"])*? AS ', '', rows[0][0]) if rows else none) %}
{% endmacro %}
