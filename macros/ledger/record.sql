{# The ledger's tables are only ever appended to, so that writers of different models never meet. #}

{# `computed` has the columns that are SQL, and `source` what they select from. Not every VALUES takes a subquery. #}
{% macro _append_row(relation, row, computed={}, source=none) %}
    {% set values = ([twice._literals(row.values())] + computed.values() | list) | join(', ') %}
    {% do return({'kind': 'append', 'table': relation, 'sql': 'insert into ' ~ relation ~ ' ('
        ~ (row | list + computed | list) | join(', ') ~ ')\n'
        ~ ('select ' ~ values ~ '\nfrom (select 1 as one) as always' if computed else 'values (' ~ values ~ ')')
        ~ ('\nleft join ' ~ source ~ ' as written on true' if source else '')}) %}
{% endmacro %}


{# The step that adds a row to twice_ledger. `entry` has the columns that say what was built. #}
{% macro _record_batch(job, table, entry, plan, is_new_table=false) %}
    {% set is_same_table = table.last_batch and not is_new_table %}
    {% set earliest, requested = twice._all_time()[0], job.request.span or (none, none) %}
    {% set row = {
        'format_version': twice._format_version(),
        'relation': job.name,
        'batch_number': table.next_batch,
        'model': job.node.unique_id,
        'table_id': table.last_batch.table_id if is_same_table else local_md5(job.name ~ ' ' ~ table.next_batch),
        'taken_over': table.last_batch.taken_over if is_same_table else not is_new_table,
        'timezone': job.request.zone,
        'strategy': job.settings.strategy.name,
        'unique_key': tojson(job.settings.identity or job.settings.key),
        'rows_inserted': plan.inserted,
        'rows_updated': plan.updated,
        'rows_deleted': plan.deleted,
        'changed': plan.changed is not none,
        'code_checksum': job.code_checksum,
        'sql_checksum': job.stored_checksum,
        'invocation_id': invocation_id,
        'finished_at': twice._now(),
        'requested_start': requested[0] if requested[0] != earliest else none,
        'requested_end': requested[1],
        'upstream_batches': tojson(table.seen),
        'altered_before': table.altered_before,
        'other_writes': twice._other_writes(job.node),
    } %}
    {% do row.update(entry) %}
    {% do row.update(witness=plan.witness) if plan.witness %}
    {% set is_counted = is_new_table or table.rows is number %}
    {% do row.update(table_rows=plan.inserted + (0 if is_new_table else table.rows - plan.deleted)) if is_counted %}
    {% set computed = {} if is_counted else {'table_rows': '(select count(*) from ' ~ job.relation ~ ')'} %}

    {% set written = twice._written_row_sql(job, plan) if plan.written and not job.hooks_write_table %}
    {% do computed.update(witness='written.witness',
        witness_hour='case when row_hour = ' ~ twice._clamped_sql('row_hour') ~ ' then row_hour end') if written %}
    {% do return(twice._append_row(job.ledger.batches, row, computed, written)) %}
{% endmacro %}


{# One row that the batch adds, as the witness of table_check.sql. The table's other columns are not known here. #}
{% macro _written_row_sql(job, plan) %}
    {% set witness = twice._witness(job, plan.batch.columns, plan.written.is_comparable) %}
    {% set hour = twice._grain_sql(twice._quote(job.settings.event_time), 'hour') if job.settings.event_time
        else 'cast(null as ' ~ twice._traits().wall_clock ~ ')' %}
    {% do return(witness and '(select ' ~ witness.sql ~ ' as witness, ' ~ hour ~ ' as row_hour from (select * from '
        ~ plan.written.rows ~ ' as rows_written limit 1) as one_row)') %}
{% endmacro %}


{% macro _spans_json(spans) %}
    {% set unbounded = twice._all_time() %}
    {% set pairs = [] %}
    {% for start, end in spans %}
        {% do pairs.append([start.isoformat() if start not in unbounded else none,
            end.isoformat() if end not in unbounded else none]) %}
    {% endfor %}
    {% do return(tojson(pairs)) %}
{% endmacro %}


{% macro _json_spans(text) %}
    {% set earliest, latest = twice._all_time() %}
    {% set spans = [] %}
    {% for start, end in fromjson(text) %}
        {% do spans.append((earliest.fromisoformat(start) if start else earliest,
            latest.fromisoformat(end) if end else latest)) %}
    {% endfor %}
    {% do return(spans) %}
{% endmacro %}
