{#
    The model's table as the database has it now: dbt's cache is from before this writer had the lock.
    `last_batch` is none unless the ledger's rows are about this very table, and not an earlier one of its name.
    A view, or a table of rows from --sample, counts as missing: the first real batch replaces it.
#}
{% macro _inspect(job) %}
    {% set names = twice._side_names() %}
    {% set tables = twice._inspect_with_sides(job.relation) %}
    {% set table = dict(tables[0], beside=job.relation, sides=dict(zip(names, tables[1:])), last_batch=none,
        is_missing=tables[0].kind != 'table' or tables[0].mark == 'trial', next_batch=1, origins={}, heads={}) %}
    {% if job.ledger.format %}
        {% set heads = twice._records(twice._ledger_heads_sql(job), ['last_start', 'last_end', 'failed_before',
            'built_until', 'sealed_from', 'sealed_until', 'window_start', 'window_end', 'requested_start',
            'requested_end'])[0] %}
        {% if (heads.format_version or 0) > twice._format_version() %}
            {% do twice._fail(job.settings.name,
                'its rows in ' ~ job.ledger.batches ~ ' have format version ' ~ heads.format_version
                ~ ', and this release of twice reads up to ' ~ twice._format_version() ~ '.', 'Upgrade twice.') %}
        {% endif %}
        {% do table.update(heads=heads, next_batch=(heads.batch_number or 0) | int + 1) %}
        {% for node in job.upstream %}
            {% do table.origins.update({node.unique_id: node.unique_id ~ ' ' ~ (heads['origin_' ~ loop.index] or 0)}) %}
        {% endfor %}
    {% endif %}
    {% if table.next_batch == 1 or table.kind != 'table' or table.mark != 'built' %}
        {% do return(dict(twice._as_new_table(job, table), is_taken_over=not table.is_missing)) %}
    {% endif %}
    {% do return(dict(table, last_batch=dict(table.heads, unique_key=fromjson(table.heads.unique_key)),
        log=twice._log_of(job.node, table.heads.table_id), is_taken_over=table.heads.taken_over)) %}
{% endmacro %}


{# A table that is made anew has no entries yet. #}
{% macro _as_new_table(job, table) %}
    {% do return(dict(table, is_taken_over=false,
        log=twice._log_of(job.node, local_md5(job.name ~ ' ' ~ table.next_batch)))) %}
{% endmacro %}


{% macro _side_names() %}
    {% do return(twice._strategies() | map(attribute='side_tables') | sum(start=[]) | unique | list) %}
{% endmacro %}


{% macro _inspect_with_sides(relation) %}
    {% set relations = [relation] %}
    {% for name in twice._side_names() %}
        {% do relations.append(twice._sibling(relation, '__twice_' ~ name)) %}
    {% endfor %}
    {% do return(twice._engine('inspect')(relations)) %}
{% endmacro %}


{# Where nobody else can write, and a batch of this run has shaped the table, later ones change only rows. #}
{% macro _inspect_again(job, earlier, access) %}
    {% if access.is_only_writer and earlier.last_batch and earlier.last_batch.invocation_id == invocation_id %}
        {% do return(dict(earlier, next_batch=earlier.next_batch + 1)) %}
    {% endif %}
    {% do return(twice._inspect(job)) %}
{% endmacro %}


{#
    The origin of an upstream model changes when it is refilled and may not have got all its rows back, and when it
    begins afresh under another name.
#}
{% macro _ledger_heads_sql(job) -%}
{%- set name, digests = twice._literal(job.name), job.ledger.source -%}
select
{%- for node in job.upstream %}
    {%- if twice._ledger(node.database).is_current %}
    (
        select cast(coalesce(max(altered_before), 0) as {{ twice._traits().text }})
            || ' ' || max(case when batch_number = 1 then invocation_id end)
        from {{ twice._ledger(node.database).batches }}
        where relation = {{ twice._literal(twice._ledger_name(node)) }}
    ) as origin_{{ loop.index }},
    {%- endif %}
{%- endfor %}
notes.*, seals.*, last_batch.*
from (
    select
        bool_or(kind = 'passed' and code = '{{ job.stored_checksum }}') as has_passed,
        max(case when kind = 'failed' and code = '{{ job.stored_checksum }}' then ends_at end) as failed_before,
        bool_or(kind = 'kept') as has_kept,
        max(starts_at) as last_start,
        max(case when kind in ('built', 'touched', 'taken') then ends_at end) as built_until,
        max(ends_at) as last_end,
        count(case when kind not in ('digest', 'seal', 'passed') then 1 end) as records
    from {{ digests }} as digests
    where relation = {{ name }}
) as notes
left join (
    select row_count as sealed_records, code as seal, starts_at as sealed_from, ends_at as sealed_until
    from {{ digests }} as digests
    where relation = {{ name }} and kind = 'seal'
    order by entry desc
    limit 1
) as seals on sealed_records = records
left join (
    select format_version, batch_number, table_id, taken_over, extent, window_start, window_end, timezone, strategy,
        unique_key, code_checksum, requested_start, requested_end, invocation_id
    from {{ job.ledger.batches }}
    where relation = {{ name }}
    order by batch_number desc
    limit 1
) as last_batch on true
{%- endmacro %}


{# For a test or a report: the table, and the job in the zone that the model last ran in. #}
{% macro _inspect_as_built(job) %}
    {% set table = twice._inspect(job) %}
    {% if table.last_batch and not job.request.has_zone and table.last_batch.timezone != job.request.zone %}
        {% do twice._engine('set_zone')(table.last_batch.timezone) %}
        {% do return((dict(job, request=dict(job.request, zone=table.last_batch.timezone)), table)) %}
    {% endif %}
    {% do return((job, table)) %}
{% endmacro %}


{# The checksum of the code that last built a window of the table, if that is known. #}
{% macro _last_code(table) %}
    {% set rows = twice._query('select code ' ~ twice._logged_sql(table.log)
        ~ " and kind in ('built', 'taken') order by entry desc limit 1") %}
    {% do return(rows | map('first') | first | default(none)) %}
{% endmacro %}


{# The table's own spelling of the event_time column, or none if it was built before the model had this one. #}
{% macro _stored_event_time(job, table) %}
    {% set column = twice._column_named(job.settings.event_time or '', twice._times_among(table.columns)) %}
    {% do return(column and column.name) %}
{% endmacro %}
