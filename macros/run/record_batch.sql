{#
    The `steps` that record a batch: its entry of digests, and its row in the ledger. A window with a vanished row that
    twice must ask about is left out of the entry, and so stays stale. Also returns what the `outcome` gains.
#}
{% macro _record_of_batch(job, run, table, plan, staged, started_at) %}
    {% set asked = twice._join_spans((plan.vanished or {'windows': []}).windows | list) %}
    {% set extent = dict(twice._extent_of_batch(job, run, table, plan.window, staged), started_at=started_at) %}
    {% set requested_end, pieces = extent.get('requested_end', (job.request.span or (none, none))[1]), run.pieces %}
    {% if plan.is_new_table %}
        {% set table, pieces = twice._as_new_table(job, table), [] %}
    {% endif %}
    {% set rows = [] %}
    {% for kind, spans in twice._spans_by_kind(job, run, plan, staged, asked).items() if spans %}
        {% do rows.extend(twice._covering_rows(job, table, run.survey.slices, kind, spans, started_at,
            requested_end)) %}
    {% endfor %}
    {% set digests = twice._digests_of_batch(job, run, table, plan, staged.scope, asked) %}
    {% if run.batches == [plan.window] and table.heads.records == run.records and digests.is_steady
        and not (asked or plan.pending) %}
        {% do rows.extend(twice._seal_rows(job, table, run.survey, pieces, rows)) %}
    {% endif %}
    {% do return({
        'steps': [twice._entry(table.log, rows, digests.looks, digests.moves, job.request.zone),
            twice._record_batch(job, table, extent, plan)],
        'outcome': {'own_spans': digests.own_spans, 'vanished': plan.window not in run.takes and plan.vanished},
    }) %}
{% endmacro %}


{% macro _extent_of_batch(job, run, table, window, staged) %}
    {% set extent = dict(twice._built_extent(job, window, staged.scope, staged), rows_returned=staged.size) %}
    {% if window in run.takes %}
        {% do extent.update(extent='kept') %}
    {% endif %}
    {% if job.request.span and not run.replaces and window[1] > twice._widen(job.request.span, job.settings.grain)[1] %}
        {# Windows after the run's dates are built whole. #}
        {% do extent.update(requested_end=none) %}
    {% endif %}
    {% set is_refill = twice._pieces_within(run.pieces, staged.scope) | selectattr('has_lost_rows') | list %}
    {% if (table.next_batch > 1 and not table.last_batch)
        or (is_refill and twice._may_be_lost_for_good(job, table, run)) %}
        {% do extent.update(altered_before=table.next_batch - 1) %}
    {% endif %}
    {% do return(extent) %}
{% endmacro %}


{# Whether rows that the table has lost may not come back, because what they were built from may have aged out. #}
{% macro _may_be_lost_for_good(job, table, run) %}
    {% set timeless = run.survey.slices | selectattr('role', 'eq', 'read') | rejectattr('series.column')
        | rejectattr('ageing', 'eq', 'never') | list %}
    {% do return(timeless or table.is_taken_over or table.heads.has_kept or twice._inputs_of(job).is_blind
        or run.pieces | selectattr('may_lack_rows') | list) %}
{% endmacro %}


{# A kept window that takes rows stays kept, unless the strategy `can_clear` it and misses none of its rows. #}
{% macro _spans_by_kind(job, run, plan, staged, asked) %}
    {% set covered, pending = twice._covered_spans(job, plan.window, staged), twice._join_spans(plan.pending or []) %}
    {% if plan.window not in run.takes %}
        {% do return({'built': twice._without_spans(covered, asked), 'pending': pending,
            'touched': twice._without_spans(twice._without_spans(staged.scope, [plan.window]), asked)}) %}
    {% elif plan.can_clear %}
        {% do return({'built': twice._without_spans(covered, asked), 'pending': pending, 'taken': asked,
            'kept': asked}) %}
    {% endif %}
    {% do return({'pending': pending, 'taken': covered, 'kept': covered}) %}
{% endmacro %}


{# History ends with its last row, so that later windows count as missing; or at twice_until, where digests tell. #}
{% macro _covered_spans(job, window, staged) %}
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
