{#
    All that twice knows of formats 1 and 2. Their tables and rows stay as they are. Format 3 adds twice_digests, which
    begins with the windows that the old ledger calls built. Those have no digests, so the next build compares them
    with their inputs.
#}

{# 0 where there is no ledger yet. The last format is remembered, since dbt's look-up walks the whole schema. #}
{% macro _stored_format(database) %}
    {% set known = twice._shared('ledger formats') %}
    {% if known.get(database) != twice._format_version() %}
        {% do known.update({database: 0}) %}
        {% for name in ['twice_ledger', 'twice_fingerprints', 'twice_digests'] %}
            {% if adapter.get_relation(database, target.schema, name) %}
                {% do known.update({database: loop.index}) %}
            {% endif %}
        {% endfor %}
    {% endif %}
    {% do return(known[database]) %}
{% endmacro %}


{# Creates the ledger, or migrates it. Every statement is safe to repeat, and the last one completes the format. #}
{% macro _prepare_ledger(database) %}
    {% set format = twice._stored_format(database) %}
    {% if format == twice._format_version() %}
        {% do return(none) %}
    {% endif %}
    {% set ledger = api.Relation.create(database, target.schema, 'twice_ledger', type='table') %}
    {% set digests = ledger.incorporate(path={'identifier': 'twice_digests'}) %}
    {% set added = {} %}
    {% if format == 1 %}
        {% set columns = twice._ledger_columns() %}
        {% set added = {ledger: {'sql_checksum': columns.sql_checksum, 'altered_before': columns.altered_before}} %}
    {% endif %}
    {% do twice._create_ledger_tables(
        {ledger: twice._ledger_columns(), digests: twice._older_digests_sql(database, format)}, added) %}
{% endmacro %}


{# Where to read a database's digests. A report does not migrate, so it reads what the migration would write. #}
{% macro _digests_source(database) %}
    {% set format = twice._stored_format(database) %}
    {% if format == twice._format_version() %}
        {% do return(twice._ledger_tables(database).digests) %}
    {% elif format %}
        {% do return('(' ~ twice._older_digests_sql(database, format) ~ ')') %}
    {% endif %}
    {% do return('(' ~ twice._as_digests_sql({}) ~ ' where 1 = 0)') %}
{% endmacro %}


{% macro _older_digests_sql(database, format) -%}
{%- set ledger = twice._ledger_tables(database).batches -%}
{%- set earliest, latest = twice._all_time() -%}
{{ twice._as_digests_sql({
    'format_version': 'format_version', 'relation': 'relation', 'table_id': 'table_id', 'entry': 'batch_number',
    'recorded_at': 'finished_at', 'kind': "'built'", 'timezone': 'timezone', 'is_early': 'false',
    'starts_at': "coalesce(case when extent <> 'all history' then coalesce(window_start, requested_start) end, "
        ~ twice._time_sql(earliest) ~ ')',
    'ends_at': 'coalesce(window_end, requested_end, ' ~ twice._time_sql(latest) ~ ')',
    'reached': 'coalesce(requested_end, window_end)',
    'code': {2: 'sql_checksum'}.get(format, 'null'),
}) }}
from {{ ledger }}
where extent <> 'counted' and (window_end is not null or extent in ('no window', 'accepted'))
{%- if format == 2 %}
union all
{{ twice._as_digests_sql({
    'format_version': 'format_version', 'relation': 'relation', 'table_id': "''", 'entry': 'batch_number',
    'kind': "'made'", 'code': 'sql_checksum',
}) }}
from {{ ledger.rpartition('.')[0] }}.twice_builds
{%- endif %}
{%- endmacro %}
