{# The stored format. The manual describes each column; a change here needs a new version and a migration. #}

{% macro _format_version() %}
    {% do return(3) %}
{% endmacro %}


{# twice_ledger has a row for each batch. #}
{% macro _ledger_columns() %}
    {% set traits = twice._traits() %}
    {% set text, wall_clock = traits.text, traits.wall_clock %}
    {% do return(dict(
        format_version='integer', relation=text, batch_number='bigint', model=text, table_id=text,
        taken_over='boolean', extent=text, window_start=wall_clock, window_end=wall_clock, timezone=text,
        strategy=text, unique_key=text,
        rows_returned='bigint', rows_inserted='bigint', rows_updated='bigint', rows_deleted='bigint',
        changed='boolean', code_checksum=text,
        invocation_id=text, started_at=traits.instant, finished_at=traits.instant,
        requested_start=wall_clock, requested_end=wall_clock, replaced=text, upstream_batches=text,
        sql_checksum=text, altered_before='bigint',
    )) %}
{% endmacro %}


{# twice_digests has what the judge goes by. One insert adds a whole entry, so it needs no transaction. #}
{% macro _digest_columns() %}
    {% set traits = twice._traits() %}
    {% set text, wall_clock = traits.text, traits.wall_clock %}
    {% do return(dict(
        format_version='integer', relation=text, table_id=text, entry='bigint', recorded_at=traits.instant,
        kind=text, starts_at=wall_clock, ends_at=wall_clock,
        series=text, row_count='bigint', row_hash='decimal(38, 0)', timeless_hash='decimal(38, 0)',
        first_times=text,
        code=text, timezone=text, inputs=text, origins=text, is_early='boolean', reached=wall_clock,
    )) %}
{% endmacro %}


{# A select list with the `values`, which are SQL, and NULL in the other `columns`. #}
{% macro _as_digests_sql(values, columns=none) %}
    {% set types = twice._digest_columns() %}
    {% do return(twice._typed_select_sql(types.items() | selectattr(0, 'in', columns or types | list), values)) %}
{% endmacro %}


{# In the target schema of the model's own database, because one transaction cannot write to two databases. #}
{% macro _ledger_tables(database, schema=target.schema) %}
    {% set batches = api.Relation.create(database, schema, 'twice_ledger').render() %}
    {% do return({'batches': batches, 'digests': batches.rpartition('.')[0] ~ '.twice_digests'}) %}
{% endmacro %}


{% macro _create_ledger_tables(tables, added) %}
    {% do twice._engine('create_ledger')(tables, added) %}
    {% for relation in tables %}
        {% do adapter.cache_added(relation) %}
    {% endfor %}
{% endmacro %}


{# How the ledger names a model's table. #}
{% macro _ledger_name(node) %}
    {% do return(node.schema ~ '.' ~ (node.identifier or node.alias)) %}
{% endmacro %}


{# The rest of a select of one table's entries. #}
{% macro _logged_sql(log) -%}
from {{ log.source }} as digests
where relation = {{ twice._literal(log.relation) }} and table_id = {{ twice._literal(log.table_id) }}
{%- endmacro %}
