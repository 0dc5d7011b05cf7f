{#
    What a run must learn before its first transaction: the fingerprints of the days that it may read, which all readers
    of an input share, and so must be committed. Returns the job with the numbers that it has `seen`.
#}
{% macro _look_before(job) %}
    {% set request, seen = job.request, {} %}
    {% for node in job.upstream + [job.node] if twice._other_writes(node) %}
        {% do seen.update({twice._ledger_name(node) ~ ' elsewhere': twice._other_writes(node)}) %}
    {% endfor %}
    {% set kinds = twice._input_kinds(job.node) %}
    {% do seen.update(twice._look_at_inputs(job))
        if ('watched' in kinds or ('model' in kinds and request.resume)) and not request.sampled_by %}

    {# Hooks that write the table make its count of rows differ, so it is checked before they run. #}
    {% set checked = none %}
    {% if job.hooks_write_table %}
        {% do twice._engine('begin')({'model': job.node.name, 'zone': request.zone}) %}
        {% set checked = twice._checked_table(job, twice._inspect(job)) %}
    {% endif %}
    {% do twice._end_reading() %}
    {% do return(dict(job, seen=seen, checked=checked)) %}
{% endmacro %}


{# Fingerprints what the run may read of each watched input. Returns the number of each series. #}
{% macro _look_at_inputs(job) %}
    {% set request, settings, seen = job.request, job.settings, {} %}
    {% set is_bounded = request.span and settings.event_time and not (job.is_touched or job.is_ordered
        or twice._is_full_refresh(job.node)) %}
    {% set span = twice._widen(request.span, settings.grain, settings.lookback) if is_bounded else twice._all_time() %}
    {% for read in twice._reads(job.node, settings)
        if read.kind == 'watched' and not read.via and twice._input_columns(read.node) %}
        {% set series = twice._series(read.node, read.column, request.zone, job.node.database) %}
        {% do seen.update({series.name: twice._record_fingerprints(series,
            twice._widen(span, settings.grain, read.before, read.after) if read.column and not read.is_cast
            else twice._span_read(job, read, span), request)}) %}
    {% endfor %}
    {% do return(seen) %}
{% endmacro %}


{# The table as the first batch finds it. A run by dates does not have to know that it is unaltered. #}
{% macro _first_look(job) %}
    {% set table, checked = twice._inspect(job), job.checked %}
    {% if checked %}
        {% do return(twice._altered(table, checked.alteration, rows=none)
            if checked.alteration and checked.next_batch == table.next_batch else table) %}
    {% endif %}
    {% set must_know = job.request.resume or twice._is_full_refresh(job.node) %}
    {% do return(twice._checked_table(job, table) if must_know else table) %}
{% endmacro %}


{# After such hooks, the ledger is told how many rows they have left. #}
{% macro _count_after_hooks(job) %}
    {% do twice._begin(job) %}
    {% set table = twice._inspect(job) %}
    {% set last = table.last_batch %}
    {% if last and (last.invocation_id == invocation_id or not job.checked.alteration)
        and twice._query('select count(*) from ' ~ table.relation)[0][0] != table.rows %}
        {% set entry = {'extent': 'counted', 'started_at': twice._now(), 'unique_key': tojson(last.unique_key)} %}
        {% for name in ['window_start', 'window_end', 'timezone', 'strategy', 'code_checksum', 'sql_checksum',
            'requested_start', 'requested_end'] %}
            {% do entry.update({name: last[name]}) %}
        {% endfor %}
        {% do twice._engine('write')([twice._record_batch(job, dict(table, rows=none), entry, twice._plan())], none) %}
    {% endif %}
    {% do twice._engine('commit')() %}
{% endmacro %}
