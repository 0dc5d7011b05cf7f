{#
    Judging years of nightly batches one by one would cost more each night. So now and then a batch records the verdict
    on all before it: the `spans` that were built, and what they had `seen`. Later verdicts start from there, as if one
    batch had built those spans. Returns that checkpoint as JSON, or none if it is not yet time for one.
#}
{% macro _new_checkpoint(job, table) %}
    {% set last = twice._last_checkpoint(job, table) or {'batch_number': 0} %}
    {% do return(twice._checkpoint_json(job, table) if table.last_batch and twice._has_checkpoints(job)
        and table.next_batch - last.batch_number > twice._batches_per_checkpoint() else none) %}
{% endmacro %}


{% macro _checkpoint_json(job, table) %}
    {# A freeze may be lifted, so frozen windows are judged like any other. #}
    {% set unfrozen, spans = dict(job, request=dict(job.request, allows_loss=true)), [] %}
    {% for piece in twice._window_states(unfrozen, table, twice._all_time(), {'pending': {}, 'selected': []})
        if (piece.state == 'built' or piece.cause == 'waiting') and not piece.is_open
        and piece.requested_end >= piece.end and not piece.missed | rejectattr('kind', 'eq', 'waiting') | list %}
        {% do spans.append((piece.start, piece.end)) %}
    {% endfor %}

    {# The verdict says nothing of an upstream model whose changes it did not look at. #}
    {% set seen, reads = dict(table.seen), twice._reads(job.node, job.settings) | rejectattr('via') | list %}
    {% for node in job.upstream if node.unique_id not in reads | map(attribute='node.unique_id') %}
        {% do seen.pop(twice._ledger_name(node)) %}
        {% do seen.pop(twice._ledger_name(node) ~ ' elsewhere', none) %}
    {% endfor %}
    {% set checkpoint = {'table_id': table.last_batch.table_id, 'batch_number': table.next_batch - 1, 'seen': seen,
        'timezone': job.request.zone, 'sql_checksum': job.sql_checksum, 'spans': twice._join_spans(spans)[:100]} %}
    {% do return(tojson(dict(checkpoint, spans=fromjson(twice._spans_json(checkpoint.spans)),
        first_left=twice._first_batch_left(job, table, checkpoint) if spans else 1))) %}
{% endmacro %}


{# The first batch that the checkpoint does not stand for. An index can skip those before it. #}
{% macro _first_batch_left(job, table, checkpoint) %}
    {% do return((twice._query('select min(batch_number) ' ~ twice._table_batches_sql(job, table)
        ~ " and extent <> 'counted' and not " ~ twice._in_checkpoint_sql(checkpoint))[0][0]
        or table.next_batch) | int) %}
{% endmacro %}


{% macro _batches_per_checkpoint() %}
    {% do return(50) %}
{% endmacro %}


{# With twice.touched or no event_time, a batch answers for other rows than its window's, so none can be left out. #}
{% macro _has_checkpoints(job) %}
    {% do return(job.ledger_format > 1 and job.settings.event_time and not job.is_touched) %}
{% endmacro %}


{% macro _last_checkpoint(job, table) %}
    {% set text = table.last_batch and table.last_batch.get('last_checkpoint') %}
    {% set stored = text and fromjson(text) %}
    {% do return(dict(stored, spans=twice._json_spans(tojson(stored.spans)))
        if stored and stored.table_id == table.last_batch.table_id else none) %}
{% endmacro %}


{# The checkpoint in the form of _latest_batches. #}
{% macro _checkpoint_batch(job, table, checkpoint) %}
    {% set latest = twice._all_time()[1] %}
    {% do return({'number': checkpoint.batch_number, 'windows': checkpoint.spans, 'replaced': checkpoint.spans,
        'requested_end': latest, 'ended': latest, 'seen': dict(checkpoint.seen, **{job.name: checkpoint.batch_number}),
        'sql_checksum': checkpoint.sql_checksum, 'is_accepted': false,
        'fault': twice._batch_fault(job, table, checkpoint, {})}) %}
{% endmacro %}


{# True for the rows of twice_ledger that the checkpoint stands for. #}
{% macro _in_checkpoint_sql(checkpoint) %}
    {% set earliest, inside = twice._all_time()[0], [] %}
    {% for start, end in checkpoint.spans %}
        {% do inside.append('window_end <= ' ~ twice._literal(end) ~ ' and ' ~ (
            "(replaced is null or extent = 'all history')" if start == earliest
            else 'replaced is null and window_start >= ' ~ twice._literal(start))) %}
    {% endfor %}
    {% do return('coalesce(batch_number <= ' ~ checkpoint.batch_number ~ ' and (' ~ inside | join(' or ')
        ~ '), false)') %}
{% endmacro %}
