{#
    The `steps` that record a batch: its entry of digests, and its row in the ledger. A window with a vanished row that
    twice must ask about is left out of the entry, and so stays stale. Also returns what the `outcome` gains.
#}
{% macro _record_of_batch(job, run, table, plan, staged, started_at) %}
    {% set window, scope, is_take = plan.window, staged.scope, plan.window in run.takes %}
    {% set extent = dict(twice._built_extent(job, window, scope, staged), rows_returned=staged.size,
        started_at=started_at) %}
    {% set asked = twice._join_spans((plan.vanished or {'windows': []}).windows | list) %}
    {% if job.request.span and not run.replaces and window[1] > twice._widen(job.request.span, job.settings.grain)[1] %}
        {# Windows after the run's dates are built whole. #}
        {% do extent.update(requested_end=none) %}
    {% endif %}
    {% set is_refill = twice._pieces_within(run.pieces, scope) | selectattr('has_lost_rows') | list %}
    {% if (table.next_batch > 1 and not table.last_batch)
        or (is_refill and twice._may_be_lost_for_good(job, table, run)) %}
        {% do extent.update(altered_before=table.next_batch - 1) %}
    {% endif %}
    {% if plan.is_new_table %}
        {% set table = twice._as_new_table(job, table) %}
    {% endif %}

    {% set covered = twice._covered_spans(job, window, scope, staged) %}
    {% set kinds = {'built': twice._without_spans(covered, asked),
        'touched': twice._without_spans(twice._without_spans(scope, [window]), asked)} %}
    {% if is_take %}
        {% set taken = covered %}
        {% if plan.can_clear %}
            {% set taken = asked %}
        {% endif %}
        {% set kinds = {'built': twice._without_spans(covered, taken), 'taken': taken, 'kept': taken} %}
        {% do extent.update(extent='kept') %}
    {% endif %}
    {% do kinds.update(pending=twice._join_spans(plan.pending or [])) %}
    {% set rows, requested_end = [], extent.get('requested_end', (job.request.span or (none, none))[1]) %}
    {% for kind, spans in kinds.items() if spans %}
        {% do rows.extend(twice._covering_rows(job, table, run.survey.slices, kind, spans, started_at,
            requested_end)) %}
    {% endfor %}

    {% set rebuilt, read_for, reach = scope, scope, [] %}
    {% if not is_take %}
        {% set rebuilt = twice._without_spans(scope, asked) %}
    {% endif %}
    {% set own = {'series': twice._own_series(job, dict(table, columns=plan.table_columns)),
        'spans': twice._own_spans(job, run, plan, rebuilt)} %}
    {% if plan.reach and own.spans != [twice._all_time()] %}
        {% set reach = [dict(own, rows=plan.reach, spans=[twice._all_time()])] %}
    {% endif %}
    {% if not job.has_windows %}
        {% set read_for = covered %}
    {% endif %}
    {% set wanted = twice._looks_for(job, run.survey.slices, read_for) | selectattr('series.watch.by') | list %}
    {% set looks = twice._look(wanted + reach, job.request.zone) %}
    {% set moves = zip(looks[wanted | length:] + reach, [-1, 1]) | list %}
    {% if moves and plan.reopens_reach %}
        {# The counts are put right and the hashes are not, so those windows stay stale until they are built. #}
        {% do moves[0][0].update(cells=twice._steady_cells(moves[0][0].cells, [])) %}
    {% endif %}
    {% set read, left = twice._as_read(job, run, table, looks[:wanted | length], scope), [own] %}
    {% if job.hooks.after | selectattr('writes_table') | list and not twice._traits().has_transactions %}
        {# The hook may yet fail without undoing the batch, so only what it leaves is recorded. #}
        {% set left, moves = [], [] %}
    {% endif %}
    {% if run.batches == [window] and table.heads.records == run.records and read == looks[:wanted | length]
        and not (asked or plan.pending) %}
        {% set pieces = run.pieces %}
        {% if plan.is_new_table %}
            {% set pieces = [] %}
        {% endif %}
        {% do rows.extend(twice._seal_rows(job, table, run.survey, pieces, rows)) %}
    {% endif %}
    {% do return({
        'steps': [twice._entry(table.log, rows, read + left, moves, job.request.zone),
            twice._record_batch(job, table, extent, plan)],
        'outcome': {'own_spans': own.spans, 'vanished': not is_take and plan.vanished},
    }) %}
{% endmacro %}


{# Whether rows that the table has lost may not come back, because what they were built from may have aged out. #}
{% macro _may_be_lost_for_good(job, table, run) %}
    {% set timeless = run.survey.slices | rejectattr('series.column') | rejectattr('ageing', 'eq', 'never') | list %}
    {% do return(timeless or table.is_taken_over or table.heads.has_kept or twice._inputs_of(job).is_blind
        or run.pieces | selectattr('may_lack_rows') | list) %}
{% endmacro %}


{# History ends with its last row, so that later windows count as missing; or at twice_until, where digests tell. #}
{% macro _covered_spans(job, window, scope, staged) %}
    {% if not job.has_windows %}
        {% do return([twice._all_time()]) %}
    {% elif window[1] < twice._all_time()[1] or not job.settings.event_time %}
        {% do return([window]) %}
    {% elif not staged.size %}
        {% do return([]) %}
    {% endif %}
    {% set ends = [twice._shift(staged.last, job.settings.grain, 1)] %}
    {% if job.request.catches_up and not twice._inputs_of(job).is_blind %}
        {% do ends.append(twice._shift(job.request.until, job.settings.grain, 0)) %}
    {% endif %}
    {% do return([(window[0], ends | max)]) %}
{% endmacro %}


{# The spans in which the stored rows are now all twice's. With no event_time, that takes all that was stale. #}
{% macro _own_spans(job, run, plan, rebuilt) %}
    {% if plan.is_new_table %}
        {% do return([twice._all_time()]) %}
    {% elif job.is_ordered %}
        {# twice.previous has read the earlier rows as they are, also those that no batch will record. #}
        {% set is_edited = job.has_new_columns or run.pieces | selectattr('cause', 'eq', 'code') | list %}
        {% set unrecorded = [] %}
        {% for piece in run.pieces if piece.state in ('kept', 'frozen', 'missing') and piece.has_rows %}
            {% set is_reshaped = (is_edited and piece.is_run) or (piece.is_altered and piece.is_kept) %}
            {% if piece.is_uncounted or (is_reshaped and not piece.has_lost_rows) %}
                {% do unrecorded.extend(twice._overlaps([(piece.start, piece.end)],
                    [(twice._all_time()[0], plan.window[0])])) %}
            {% endif %}
        {% endfor %}
        {% do return(twice._join_spans(rebuilt + unrecorded)) %}
    {% elif job.settings.event_time %}
        {% do return(rebuilt) %}
    {% elif not job.has_windows or rebuilt == [twice._all_time()]
        or (job.request.resume and plan.window == run.batches[-1] and not run.has_held) %}
        {% do return([twice._all_time()]) %}
    {% endif %}
    {% do return([]) %}
{% endmacro %}
