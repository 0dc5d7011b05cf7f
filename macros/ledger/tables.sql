{# The stored format. docs/ledger.md describes each column; a change here needs a new version and a migration. #}

{% macro _format_version() %}
    {% do return(2) %}
{% endmacro %}


{# In the order of their creation. Even without transactions, where the last exists the format is complete. #}
{% macro _ledger_columns() %}
    {% set traits = twice._traits() %}
    {% set text, wall_clock = traits.text, traits.wall_clock %}
    {% set common = {'format_version': 'integer', 'relation': text, 'batch_number': 'bigint'} %}
    {% do return({
        'twice_changes': dict(common, column_name=text, first_hour=wall_clock, last_hour=wall_clock),
        'twice_ledger': dict(common,
            model=text, table_id=text, taken_over='boolean',
            extent=text, window_start=wall_clock, window_end=wall_clock, timezone=text,
            strategy=text, unique_key=text,
            rows_returned='bigint', rows_inserted='bigint', rows_updated='bigint', rows_deleted='bigint',
            changed='boolean', code_checksum=text,
            invocation_id=text, started_at=traits.instant, finished_at=traits.instant,
            requested_start=wall_clock, requested_end=wall_clock, replaced=text, upstream_batches=text,
            **twice._format_2_columns()),
        'twice_builds': dict(common, sql_checksum=text, upstream_batches=text, invocation_id=text),
        'twice_fingerprints': dict(common, day_start=wall_clock, fingerprint=text),
    }) %}
{% endmacro %}


{# Format 2 only adds columns and tables. Old rows stay as they are, with NULL for what was never recorded. #}
{% macro _format_2_columns() %}
    {% set traits = twice._traits() %}
    {% do return({'sql_checksum': traits.text, 'table_rows': 'bigint', 'witness_hour': traits.wall_clock,
        'witness': traits.text, 'altered_before': 'bigint', 'other_writes': 'bigint', 'verdict': traits.text}) %}
{% endmacro %}


{# In the target schema of the model's own database, because one transaction cannot write to two databases. #}
{% macro _ledger_tables(database, schema=target.schema) %}
    {% set batches = api.Relation.create(database, schema, 'twice_ledger').render() %}
    {% set beside = batches.rpartition('.')[0] %}
    {% do return({'batches': batches, 'changes': beside ~ '.twice_changes', 'builds': beside ~ '.twice_builds',
        'fingerprints': beside ~ '.twice_fingerprints'}) %}
{% endmacro %}


{# 0 where there is no ledger yet. The last format is remembered, since dbt's look-up walks the whole schema. #}
{% macro _ledger_format(database) %}
    {% set known = twice._shared('ledger formats') %}
    {% do known.update({database: 2 if adapter.get_relation(database, target.schema, 'twice_fingerprints')
        else 1 if adapter.get_relation(database, target.schema, 'twice_ledger') else 0}) if known.get(database) != 2 %}
    {% do return(known[database]) %}
{% endmacro %}


{# A column of twice_ledger, for a select that may meet a ledger which no run has migrated yet. #}
{% macro _ledger_column_sql(job, name) %}
    {% do return(name if job.ledger_format > 1 else 'cast(null as ' ~ twice._format_2_columns()[name] ~ ')') %}
{% endmacro %}


{# Creates the ledger, or migrates it. Every statement is safe to repeat, so a run that died halfway does no harm. #}
{% macro _prepare_ledger(database) %}
    {% set format, tables, added = twice._ledger_format(database), {}, {} %}
    {% for name, columns in (twice._ledger_columns().items() if format < 2 else []) %}
        {% set relation = api.Relation.create(database, target.schema, name, type='table') %}
        {% do tables.update({relation: columns}) %}
        {% do added.update({relation: twice._format_2_columns()}) if name == 'twice_ledger' and format == 1 %}
    {% endfor %}
    {% do twice._create_ledger_tables(tables, added) if tables %}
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
