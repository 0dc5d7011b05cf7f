{# The ledger's tables are only ever appended to, so that writers of different models never meet. #}

{% macro _insert_row_sql(relation, row) %}
    {% set values = [] %}
    {% for value in row.values() %}
        {% do values.append(value if value is integer else twice._literal(value)) %}
    {% endfor %}
    {% do return('insert into ' ~ relation ~ ' (' ~ row | join(', ') ~ ')\nvalues (' ~ values | join(', ') ~ ')') %}
{% endmacro %}


{# `entry` has the columns that say what was built. #}
{% macro _record_batch_sql(job, table, entry, outcome) %}
    {% set is_same_table = table.last_batch and not outcome.is_new_table %}
    {% set requested = job.request.span or (none, none) %}
    {% set row = {
        'format_version': twice._format_version(),
        'relation': job.name,
        'batch_number': table.next_batch,
        'model': job.node.unique_id,
        'table_id': table.last_batch.table_id if is_same_table else local_md5(job.name ~ ' ' ~ table.next_batch),
        'taken_over': table.last_batch.taken_over if is_same_table else not outcome.is_new_table,
        'timezone': job.request.zone,
        'strategy': job.settings.strategy,
        'unique_key': tojson(job.settings.key),
        'rows_inserted': outcome.inserted,
        'rows_updated': outcome.updated,
        'rows_deleted': outcome.deleted,
        'changed': outcome.changed is not none,
        'code_checksum': job.checksum,
        'invocation_id': invocation_id,
        'finished_at': twice._now(),
        'requested_start': requested[0],
        'requested_end': requested[1],
        'upstream_batches': tojson(table.upstream_batches),
    } %}
    {% do row.update(entry) %}
    {% do return(twice._insert_row_sql(job.books.ledger, row)) %}
{% endmacro %}


{% macro _now() %}
    {% do return(modules.datetime.datetime.now(modules.pytz.utc)) %}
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
