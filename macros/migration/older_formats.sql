{#
    All that twice knows of formats 1 and 2. Their tables and rows stay as they are. Format 3 adds twice_digests, which
    begins with the windows that the old ledger calls built. Those have no digests, so the next build compares them
    with their inputs.
#}

{#
    A database's ledger: its tables, its `format` (0 if there is none yet), and the `source` from which to read digests.
    A report does not migrate, so it reads what the migration would write.
#}
{% macro _ledger(database) %}
    {% set known = twice._shared('ledgers') %}
    {% if database in known %}
        {% do return(known[database]) %}
    {% endif %}
    {% set ledger = dict(twice._ledger_tables(database), format=0, is_current=false) %}
    {% for name in ['twice_ledger', 'twice_fingerprints', 'twice_digests'] %}
        {% if adapter.get_relation(database, target.schema, name) %}
            {% do ledger.update(format=loop.index) %}
        {% endif %}
    {% endfor %}
    {% if ledger.format == twice._format_version() %}
        {% do return(known.setdefault(database, dict(ledger, is_current=true, source=ledger.digests))) %}
    {% elif ledger.format %}
        {% do return(dict(ledger, source='(' ~ twice._older_digests_sql(ledger) ~ ')')) %}
    {% endif %}
    {% do return(dict(ledger, source='(' ~ twice._as_digests_sql({}) ~ ' where 1 = 0)')) %}
{% endmacro %}


{# Creates the ledger, or migrates it. Every statement is safe to repeat, and the last one completes the format. #}
{% macro _prepare_ledger(database) %}
    {% set ledger = twice._ledger(database) %}
    {% if ledger.is_current %}
        {% do return(none) %}
    {% endif %}
    {% set batches = api.Relation.create(database, target.schema, 'twice_ledger', type='table') %}
    {% set digests, columns = batches.incorporate(path={'identifier': 'twice_digests'}), twice._ledger_columns() %}
    {% set added = {} %}
    {% if ledger.format == 1 %}
        {% set added = {batches: {'sql_checksum': columns.sql_checksum, 'altered_before': columns.altered_before}} %}
    {% endif %}
    {% do twice._create_ledger_tables({batches: columns, digests: twice._older_digests_sql(ledger)}, added) %}
{% endmacro %}


{% macro _older_digests_sql(ledger) -%}
{%- set earliest, latest = twice._all_time() -%}
{{ twice._as_digests_sql({
    'format_version': 'format_version', 'relation': 'relation', 'table_id': 'table_id', 'entry': 'batch_number',
    'recorded_at': 'finished_at', 'kind': "'built'", 'timezone': 'timezone', 'is_early': 'false',
    'starts_at': "coalesce(case when extent <> 'all history' then coalesce(window_start, requested_start) end, "
        ~ twice._time_sql(earliest) ~ ')',
    'ends_at': 'coalesce(window_end, requested_end, ' ~ twice._time_sql(latest) ~ ')',
    'reached': 'coalesce(requested_end, window_end)',
    'code': {2: 'sql_checksum'}.get(ledger.format, 'null'),
}) }}
from {{ ledger.batches }}
where extent <> 'counted' and (window_end is not null or extent in ('no window', 'accepted'))
{%- if ledger.format == 2 %}
union all
{{ twice._as_digests_sql({
    'format_version': 'format_version', 'relation': 'relation', 'table_id': "''", 'entry': 'batch_number',
    'kind': "'made'", 'code': 'sql_checksum',
}) }}
from {{ ledger.batches.rpartition('.')[0] }}.twice_builds
{%- endif %}
{%- endmacro %}
