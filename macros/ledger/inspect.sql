{#
    The model's table as the database has it now: dbt's cache is from before this writer had the lock.
    `last_batch` is none unless the ledger's rows are about this very table, and not an earlier one of its name.
    A view, or a table of rows from --sample, counts as missing: the first real batch replaces it.
#}
{% macro _inspect(job) %}
    {% set names = twice._strategies() | sum(attribute='side_tables', start=[]) | unique | list %}
    {% set relations = [job.relation] %}
    {% for name in names %}
        {% do relations.append(twice._sibling(job.relation, '__twice_' ~ name)) %}
    {% endfor %}
    {% set tables = twice._engine('inspect')(relations) %}
    {% set table = dict(tables[0], beside=job.relation, sides=dict(zip(names, tables[1:])), last_batch=none,
        is_missing=tables[0].kind != 'table' or tables[0].mark == 'trial', next_batch=1, altered_before=0) %}
    {% if not job.ledger_format %}
        {% do return(table) %}
    {% endif %}

    {% set heads = twice._query(twice._ledger_heads_sql(job))[0] %}
    {% if (heads.format_version or 0) > twice._format_version() %}
        {% do twice._fail(job.settings.name,
            'its rows in ' ~ job.ledger.batches ~ ' have format version ' ~ heads.format_version
            ~ ', and this release of twice reads up to ' ~ twice._format_version() ~ '.', 'Upgrade twice.') %}
    {% endif %}
    {% set seen = dict(job.get('seen', {})) %}
    {% for node in job.upstream %}
        {% do seen.update({twice._ledger_name(node): heads['upstream_' ~ loop.index] or 0}) %}
    {% endfor %}
    {% do table.update(next_batch=(heads.batch_number or 0) + 1, seen=seen) %}
    {% if heads.batch_number is none or table.kind != 'table' or table.mark != 'built' %}
        {% do return(table) %}
    {% endif %}

    {# A batch that died between its rows and its record has left the count of rows unknown. #}
    {% do table.update(last_batch=dict(heads.dict(), unique_key=fromjson(heads.unique_key)),
        rows=none if heads.get('unfinished') else heads.table_rows, altered_before=heads.altered_before or 0) %}
    {% do return(table if heads.other_writes in (none, twice._other_writes(job.node))
        else twice._altered(table, 'another target has written its table', rows=none)) %}
{% endmacro %}


{# Where nobody else can write, and a batch of this run has shaped the table, later ones change only rows. #}
{% macro _inspect_again(job, earlier, outcome, access) %}
    {% if not (access.is_only_writer and earlier.last_batch and earlier.last_batch.invocation_id == invocation_id
        and earlier.rows is number and not twice._is_fingerprinted(earlier)) %}
        {% do return(twice._inspect(job)) %}
    {% endif %}
    {% do return(dict(earlier, next_batch=earlier.next_batch + 1,
        rows=earlier.rows + outcome.inserted - outcome.deleted)) %}
{% endmacro %}


{# Read before the model's SQL runs, so that a batch never claims to have seen more of an upstream model than it did. #}
{% macro _ledger_heads_sql(job) -%}
{%- set name = twice._literal(job.name) -%}
select
    {%- for node in job.upstream %}
    {{ twice._head_sql(node) }} as upstream_{{ loop.index }},
    {%- endfor %}
    {%- if job.settings.strategy.asks_if_rebuilt %}
    (select max(window_end) from {{ job.ledger.batches }} where relation = {{ name }}) as built_until,
    {%- endif %}
    {%- if twice._has_checkpoints(job) %}
    (
        select verdict from {{ job.ledger.batches }} where relation = {{ name }} and verdict is not null
        order by batch_number desc
        limit 1
    ) as last_checkpoint,
    {%- endif %}
    {%- if not twice._traits().has_transactions %}
    (select max(batch_number) from {{ job.ledger.changes }} where relation = {{ name }})
        > last_batch.batch_number as unfinished,
    {%- endif %}
    last_batch.*
from (select 1 as one) as always
left join (
    select format_version, batch_number, table_id, taken_over, extent, window_start, window_end, timezone, strategy,
        unique_key, code_checksum, requested_start, requested_end, invocation_id
        {%- for column in ['sql_checksum', 'table_rows', 'altered_before', 'other_writes', 'witness'] %},
        {{ twice._ledger_column_sql(job, column) }} as {{ column }}
        {%- endfor %}
    from {{ job.ledger.batches }}
    where relation = {{ name }}
    order by batch_number desc
    limit 1
) as last_batch on true
{%- endmacro %}


{# The number of an idempotent model's last batch. #}
{% macro _head_sql(node) %}
    {% do return('(select max(batch_number) from ' ~ twice._ledger_tables(node.database).batches ~ ' where relation = '
        ~ twice._literal(twice._ledger_name(node)) ~ ')' if twice._ledger_format(node.database) else '0') %}
{% endmacro %}


{# For a test or a report: the table, and the job in the zone that the model last ran in. #}
{% macro _inspect_as_built(job) %}
    {% set table = twice._inspect(job) %}
    {% set zone = table.last_batch.timezone if table.last_batch and not job.request.has_zone else job.request.zone %}
    {% do twice._engine('set_zone')(zone) if zone != job.request.zone %}
    {% do return((dict(job, request=dict(job.request, zone=zone)), table)) %}
{% endmacro %}
