{# Through a table, because Iceberg has fewer types than Trino and what counts is the type that is stored. #}
{% macro trino__twice_describe(beside, label, select) %}
    {% set shape = twice._scratch(beside, label) %}
    {% do twice._run([twice._create_scratch_sql(shape, 'select * from (\n' ~ select ~ '\n) as model with no data')]) %}
    {% do return(twice.trino__twice_columns(shape)) %}
{% endmacro %}


{# Trino plans three small queries faster than their union. #}
{% macro trino__twice_inspect(relations) %}
    {% set catalog, schema = relations[0].database | lower, twice._literal(relations[0].schema | lower) %}
    {% set names = twice._literals(relations | map(attribute='identifier') | map('lower')) %}
    {% set select = 'select array_position(array[' ~ names ~ '], table_name) - 1, ' %}
    {% set information, where = twice._quote(catalog) ~ '.information_schema', ' and table_name in (' ~ names ~ ')' %}
    {% set facts = twice._query(select ~ "'column', column_name, data_type from " ~ information
        ~ '.columns where table_schema = ' ~ schema ~ where ~ ' order by ordinal_position') %}
    {% set tables = twice._tables_from_facts(relations, facts and facts
        + twice._query(select ~ "'kind', if(table_type = 'VIEW', 'view', 'table'), '' from " ~ information
            ~ '.tables where table_schema = ' ~ schema ~ where)) %}
    {# Asked for the comments of a list of names, Trino would open every table of the schema. #}
    {% for table in tables if table.kind == 'table' %}
        {% set listing -%}
select {{ twice._trino_snapshots_sql(table.relation) }}, max(comment)
from system.metadata.table_comments
where catalog_name = {{ twice._literal(catalog) }} and schema_name = {{ schema }}
    and table_name = {{ twice._literal(table.relation.identifier | lower) }}
        {%- endset %}
        {% set snapshots, comment = twice._query(listing)[0] %}
        {% do table.update(version=snapshots, mark={none: none, 'Trial by twice': 'trial'}.get(comment, 'built')) %}
    {% endfor %}
    {% do return(tables) %}
{% endmacro %}


{% macro trino__twice_create_ledger(tables, added) %}
    {% set catalog = (tables | first).database | lower %}
    {% do twice._trino_require_catalog(catalog) %}
    {% set schema, information = (tables | first).schema | lower, twice._quote(catalog) ~ '.information_schema' %}
    {% do twice._trino_create('create schema if not exists ' ~ (tables | first).without_identifier(),
        information ~ '.schemata where schema_name = ' ~ twice._literal(schema)) %}
    {% for relation, columns in added.items() %}
        {% for name, type in columns.items() %}
            {# Two runs that add columns at once make each other's commits fail. #}
            {% do twice._trino_create(twice._add_columns_sql({relation: {name: type}})[0],
                information ~ '.columns where table_schema = ' ~ twice._literal(schema) ~ ' and table_name = '
                    ~ twice._literal(relation.identifier) ~ ' and column_name = ' ~ twice._literal(name), attempts=6) %}
        {% endfor %}
    {% endfor %}
    {% for relation, columns in tables.items() %}
        {% do twice._trino_create(
            twice._create_table_sql(relation, columns, " with (partitioning = array['relation'])"),
            information ~ '.tables where table_schema = ' ~ twice._literal(schema)
                ~ ' and table_name = ' ~ twice._literal(relation.identifier)) %}
    {% endfor %}
{% endmacro %}


{# A run that loses a race to create something finds it in the `listing`. #}
{% macro _trino_create(statement, listing, attempts=1) %}
    {% for _ in range(attempts) %}
        {% set failure = twice._trino_attempt(none, statement) %}
        {% if not failure or twice._query('select 1 from ' ~ listing) %}
            {% do return(none) %}
        {% elif loop.last %}
            {% do twice._trino_stop(none, statement, 'failed with ' ~ failure.error_code, failure) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# A first build uses a plain CREATE, which only one of two racing runs can win. A refresh is one snapshot. #}
{% macro trino__twice_create_sql(step) %}
    {% set options, statements = twice._trino_table_options(step), [] %}
    {% if step.old.kind == 'view' %}
        {% do statements.append('drop view if exists ' ~ step.table) %}
    {% endif %}
    {% if 'not null' not in step.definition | lower %}
        {% set create -%}
create {% if step.old.kind == 'table' %}or replace {% endif %}table {{ step.table }}{{ options }} as
{{ twice._select_batch_sql(step.batch) }}
        {%- endset %}
        {% do return(statements + [create]) %}
    {% endif %}
    {# CREATE TABLE AS cannot declare NOT NULL, so this table is filled under another name. #}
    {% set new, old = twice._scratch(step.table, 'new'), twice._scratch(step.table, 'old') %}
    {% set swap = ['alter table ' ~ new ~ ' rename to ' ~ step.table] %}
    {% if step.old.kind == 'table' %}
        {% set swap = ['alter table ' ~ step.table ~ ' rename to ' ~ old] + swap + ['drop table ' ~ old] %}
    {% endif %}
    {% set defined = dict(step, definition=step.definition ~ options) %}
    {% do return(statements + twice._create_with_rows_sql(defined, 'create table', new) + swap) %}
{% endmacro %}


{#
    The model's `properties`, with partitions at its grain unless it names others. Iceberg has no weeks, and five days
    of hours are more partitions than a writer may open.
#}
{% macro _trino_table_options(step) %}
    {%- set given = step.config and modules.re.sub('(?is)^with\\s*\\((.*)\\)$', '\\1',
        dbt.properties() | trim) | trim %}
    {%- set options = [given] | select | list %}
    {%- if step.time and 'partitioning' not in (step.config.get('properties') or {}) %}
        {%- set unit = {'hour': 'day', 'week': 'day'}.get(step.grain, step.grain) %}
        {%- set transform = unit ~ '(' ~ twice._quote(step.time) ~ ')' %}
        {%- do options.append('partitioning = array[' ~ twice._literal(transform) ~ ']') %}
    {%- endif %}
    {%- if options %} with ({{ options | join(', ') }}){% endif %}
{%- endmacro %}


{% macro trino__twice_alter_sql(step) %}
    {% do return(twice.default__twice_alter_sql(step, with_casts=false)) %}
{% endmacro %}


{% macro trino__twice_columns(relation) %}
    {% set rows = twice._query('describe ' ~ relation) %}
    {% do return(twice._columns(zip(rows | map(attribute=0), rows | map(attribute=1)))) %}
{% endmacro %}
