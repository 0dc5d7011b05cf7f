{% macro duckdb__twice_describe(beside, label, select) %}
    {% do return(twice._columns(twice._run(
        ['select column_name, column_type from (describe select * from (\n' ~ select ~ '\n))'], fetch=true))) %}
{% endmacro %}


{% macro duckdb__twice_inspect(relations) %}
    {% set session, found, tables = twice._kept('session'), {}, [] %}
    {% set listing -%}
select lower(table_name) as name, index_count, sql,
    case when comment = 'Trial by twice' then 'trial' when comment is not null then 'built' end as mark
from duckdb_tables()
{{ twice._duckdb_where_sql(relations) }}
    {%- endset %}
    {% for row in twice._query(session.pop('unsent', []) + [listing]) %}
        {% do found.update({row.name: row}) %}
    {% endfor %}
    {% for relation in relations %}
        {% set table = {'relation': relation, 'kind': none, 'mark': none, 'columns': []} %}
        {% set row = found.get(relation.identifier | lower) %}
        {% if row %}
            {% do table.update(kind='table', mark=row.mark, has_unique_index=row.index_count > 0,
                **twice._duckdb_defined_columns(relation, row.sql)) %}
            {% do session.setdefault('indexes', {}).update({relation | string: row.index_count}) %}
        {% elif loop.first and (load_cached_relation(relation) or {}).is_view %}
            {% do table.update(kind='view') %}
        {% endif %}
        {% do tables.append(table) %}
    {% endfor %}
    {% do return(tables) %}
{% endmacro %}


{#
    Most definitions are a list of plain names and types, which spares a query. duckdb_columns() would read the whole
    catalog. Only the definition tells which columns are `generated`.
#}
{% macro _duckdb_defined_columns(relation, sql) %}
    {% set plain = '"?\\w+"? (?:U?(?:TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)|DECIMAL\\(\\d+,\\d+\\)|FLOAT|DOUBLE'
        ~ '|BOOLEAN|VARCHAR|UUID|DATE|TIMESTAMP|TIMESTAMP WITH TIME ZONE)' %}
    {% set definition, pairs = twice._duckdb_after_name(sql), [] %}
    {% if modules.re.search('^\\((?:' ~ plain ~ ', )*' ~ plain ~ '\\)$', definition) %}
        {% for column in definition[1:-1].replace('"', '').split(', ') %}
            {% do pairs.append(column.split(' ', 1)) %}
        {% endfor %}
        {% do return({'columns': twice._columns(pairs)}) %}
    {% endif %}
    {% set found = {'columns': [], 'generated': [], 'defaulted': []} %}
    {% for column in twice.duckdb__twice_columns(relation) %}
        {% set defined = twice._duckdb_column_pattern(column) %}
        {% if modules.re.search(defined ~ ' DEFAULT\\(', definition) %}
            {% do found.defaulted.append(column.name) %}
        {% endif %}
        {% if modules.re.search(defined ~ ' GENERATED ALWAYS', definition) %}
            {% do found.generated.append(column.name) %}
        {% else %}
            {% do found.columns.append(column) %}
        {% endif %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}


{% macro _duckdb_where_sql(relations, name='table_name') -%}
where lower(database_name) = {{ twice._literal(relations[0].database | lower) }}
    and lower(schema_name) = {{ twice._literal(relations[0].schema | lower) }}
    and lower({{ name }}) in ({{ twice._literals(relations | map(attribute='identifier') | map('lower')) }})
{%- endmacro %}


{# dbt-duckdb lays out a table by these configs only in a DuckLake, and ignores them elsewhere. #}
{% macro duckdb__twice_create_sql(step) %}
    {% for label in ['partitioned_by', 'partition_by', 'sorted_by', 'sort_by']
        if step.config.get(label) and twice._duckdb_is_lake(model.name, step.table.database) %}
        {% do twice._fail(model.name, 'the idempotent materialization does not support ' ~ label ~ ' in a DuckLake.',
            'Remove it, and set it with `alter table` in a post_hook.') %}
    {% endfor %}
    {% do twice._run(twice.default__twice_create_sql(step)) %}
    {% if step.config.get('indexes') %}
        {% do create_indexes(step.table) %}
    {% endif %}
    {% do return([]) %}
{% endmacro %}


{#
    Whole rows are deleted and inserted. An UPDATE would leave them in the row groups of their old time, and it skips
    a value that is equal but not the same, such as -0.0 for 0.0.
#}
{% macro duckdb__twice_upsert_sql(step) %}
    {% if step.keeps_columns %}
        {% do return(twice.default__twice_upsert_sql(step)) %}
    {% endif %}
    {% do return(twice._upsert_whole_rows_sql(step)) %}
{% endmacro %}


{% macro duckdb__twice_columns(relation) %}
    {% do return(twice._columns(twice._query(
        'select column_name, column_type from (describe select * from ' ~ relation ~ ')'))) %}
{% endmacro %}


{% macro duckdb__twice_view_definition(relation) %}
    {% set listing -%}
select max(regexp_replace(sql, '(?s)^CREATE VIEW (?:"[^"]*"|[^"])*? AS ', ''))
from duckdb_views()
{{ twice._duckdb_where_sql([relation], 'view_name') }}
    {%- endset %}
    {% do return(twice._query(listing)[0][0]) %}
{% endmacro %}
