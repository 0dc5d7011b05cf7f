{#
    Trino has no locks and no transactions, so each statement commits alone. After a conflict the rest is skipped, the
    ledger's row above all. `versions` counts the snapshots that each table had before the source was read. If there
    are more now than we made, another run wrote meanwhile: its rows may be newer than ours, and its deletes may outrank
    them.
#}
{% macro trino__twice_write(steps, versions=none) %}
    {% set state = namespace(has_conflicted=false, has_written=false) %}
    {% for step in steps if not state.has_conflicted or step.is_scratch %}
        {% set table = step.table | string %}
        {% for statement in twice._saved(twice._step_sql(step)) %}
            {% if step.kind == 'append' %}
                {% do twice.trino__twice_append(step.table, statement) %}
            {% elif step.kind not in ('replace', 'upsert', 'create') or versions is none %}
                {% do twice._query(statement) %}
            {% elif not state.has_conflicted %}
                {% set state.has_conflicted = not twice._trino_commits(statement, step.table)
                    or (step.kind != 'create' and twice._trino_undo_if_hollow(step.table)) %}
            {% endif %}
        {% endfor %}
        {% if versions is not none and not state.has_conflicted and step.kind in ('replace', 'upsert', 'create') %}
            {% set state.has_written = true %}
            {% if step.kind == 'create' %}
                {% do versions.update({table: twice._trino_snapshots([table])[0]}) %}
            {% else %}
                {% do versions.update({table: versions[table] + 1}) %}
            {% endif %}
        {% endif %}
        {% for dropped in step.tables if versions %}
            {% do versions.pop(dropped | string, none) %}
        {% endfor %}
    {% endfor %}
    {% if state.has_conflicted %}
        {% do return('conflicted') %}
    {% elif state.has_written and versions and twice._trino_snapshots(versions) != versions.values() | list %}
        {% do return('overtaken') %}
    {% endif %}
    {% do return('committed') %}
{% endmacro %}


{# All models append to one ledger. An insert that is known to have added nothing is safe to send again. #}
{% macro trino__twice_append(table, statement) %}
    {% for _ in range(6) %}
        {% if twice._trino_commits(statement, table) and not twice._trino_hollow_snapshot(table) %}
            {% do return(none) %}
        {% endif %}
    {% endfor %}
    {% do twice._fail(model.name, 'other writers kept ' ~ table ~ ' busy through 6 attempts.',
        'Run this again, with fewer threads.') %}
{% endmacro %}


{% macro _trino_snapshots(tables) %}
    {% set counts = [] %}
    {% for table in tables %}
        {% do counts.append(twice._trino_snapshots_sql(table)) %}
    {% endfor %}
    {% do return(twice._query('select ' ~ counts | join(', '))[0] | list) %}
{% endmacro %}


{% macro _trino_snapshots_sql(table) %}
    {% do return('(select count(*) from ' ~ twice._trino_metadata(table, 'snapshots') ~ ')') %}
{% endmacro %}


{% macro _trino_metadata(table, kind) %}
    {% set quoted = modules.re.sub('\\w+$', '"\\g<0>"', table | string) %}
    {% do return(quoted[:-1] ~ '$' ~ kind ~ '"') %}
{% endmacro %}


{# False if the statement lost to another writer. Any other failure stops the run. #}
{% macro _trino_commits(statement, relation) %}
    {% set failure = twice._trino_attempt(model.name, statement) %}
    {% if not failure %}
        {% do return(true) %}
    {% elif failure.error_code in ('TRANSACTION_CONFLICT', 'ALREADY_EXISTS', 'TABLE_ALREADY_EXISTS') %}
        {% do return(false) %}
    {% elif failure.error_code == 'ICEBERG_TOO_MANY_OPEN_PARTITIONS' %}
        {% do twice._fail(model.name, 'one batch reaches more partitions of ' ~ relation ~ ' than Trino lets it open.',
            'Build in smaller batches, with the var twice_batch_days. A full refresh is one batch, so for that raise '
            ~ "the catalog's iceberg.max-partitions-per-writer, or partition by month with the config `properties`.") %}
    {% elif failure.error_code in ('ICEBERG_COMMIT_ERROR', 'HIVE_CONCURRENT_MODIFICATION_DETECTED') %}
        {# Trino gives the first also when the catalog took the commit and its answer was lost. #}
        {% if not twice._query('select 1 from ' ~ twice._trino_metadata(relation, 'snapshots')
            ~ " where element_at(summary, 'trino_query_id') = " ~ twice._literal(failure.query_id)) %}
            {% do return(false) %}
        {% endif %}
    {% endif %}
    {% set outcome -%}
        failed with {{ failure.error_code }}
        {%- if failure.error_code in ('CONSTRAINT_VIOLATION', 'INVALID_ARGUMENTS') %}
            {%- set required = twice._query(twice._trino_required_columns_sql(this)) | map('first') | join(', ') %}
            {%- if required %} (perhaps for a NULL in {{ required }}){% endif %}
        {%- endif %}
    {%- endset %}
    {% do twice._trino_stop(model.name, statement, outcome, failure) %}
{% endmacro %}


{% macro _trino_required_columns_sql(relation) -%}
select column_name from {{ twice._quote(relation.database) }}.information_schema.columns
where is_nullable = 'NO' and table_schema = {{ twice._literal(relation.schema | lower) }}
    and table_name = {{ twice._literal(relation.identifier | lower) }}
{%- endmacro %}
