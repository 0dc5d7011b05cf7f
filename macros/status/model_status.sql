{# One model's part of the answer. Times are text, on the wall clock of its `timezone`. #}
{% macro _model_status(node, outlook, count_rows) %}
    {% set job, table = twice._inspect_as_built(twice._reading_job(node)) %}
    {% set request, inputs, recorded = job.request, twice._inputs_of(job), twice._recorded_extent(job) %}
    {% set zone, dates, holds = recorded.timezone, none, twice._read_holds(job, table) %}
    {% if request.has_zone %}
        {% set zone = request.zone %}
    {% endif %}
    {# A project's default dates say what a bare run builds, not which windows should exist. #}
    {% if not request.has_default_dates %}
        {% set dates = twice._span_of_dates(request.dates, zone or 'UTC') %}
    {% endif %}
    {% set pieces = twice._shown_pieces(job, table, outlook) | selectattr('end', 'gt', twice._begin_of(job)) | list %}
    {% set stale, shown = pieces | selectattr('state', 'eq', 'stale') | list, namespace(pieces=pieces) %}
    {% do twice._note_pending(job, table, outlook, twice._spans_of(stale), ' is stale') %}
    {% for hold in holds %}
        {% set shown.pieces = twice._relabelled(shown.pieces, ['stale', 'missing'], [hold.span],
            {'state': 'held', 'cause': 'audit', 'reason': 'it fails ' ~ hold.tests}) %}
    {% endfor %}
    {% set answer = {
        'unique_id': node.unique_id,
        'relation': job.name,
        'upstream': inputs.reads | selectattr('kind', 'eq', 'model') | rejectattr('is_only_counted')
            | map(attribute='node.unique_id') | list,
        'unwatched': inputs.unwatched,
        'waits_for': stale | selectattr('waits_for') | map(attribute='waits_for') | list,
        'grain': job.settings.event_time and job.settings.grain,
        'timezone': zone,
        'table': 'never_built',
        'begin': twice._unless_unbounded(twice._begin_of(job)),
        'until': request.until,
        'dates': dates,
        'recorded': recorded.span,
        'holds': holds | map(attribute='span') | list,
        'timeline': [],
        'rows': count_rows and table.last_batch and twice._count_rows(job, table, dates or twice._all_time()),
    } %}
    {% for piece in shown.pieces %}
        {% do answer.timeline.append([piece.start, piece.state, piece.get('cause'), piece.get('reason')]) %}
    {% endfor %}
    {% if table.last_batch %}
        {% do answer.update(table='tracked') %}
    {% elif recorded.timezone %}
        {% do answer.update(table='dropped') %}
    {% elif table.kind == 'table' and twice._has_rows(job.relation) %}
        {% do answer.update(table='untracked') %}
    {% endif %}
    {% do twice._engine('rollback')() %}
    {% do return(answer) %}
{% endmacro %}


{# A frozen window is shown as built. A stale old day is in no calendar, so the last built windows answer for it. #}
{% macro _shown_pieces(job, table, outlook) %}
    {% set pieces = twice._with_waiting(job, twice._judged(job, table, twice._all_time()).pieces, outlook) %}
    {% for piece in pieces %}
        {% if twice._is_stale_old_day(piece) %}
            {% for last in (pieces | selectattr('is_run') | selectattr('has_ended') | list)[-1:]
                if last.state == 'built' %}
                {% do last.update(state='stale', cause=piece.cause, reason=piece.reason) %}
            {% endfor %}
        {% endif %}
        {% if piece.state == 'frozen' %}
            {% do piece.update(state='built') %}
        {% elif piece.state == 'missing' %}
            {% do piece.update(cause=none, reason=none) %}
        {% endif %}
    {% endfor %}
    {% do return(pieces) %}
{% endmacro %}


{# The `span` and `timezone` of the last table that the ledger knows by this name, even if it has been dropped. #}
{% macro _recorded_extent(job) %}
    {% set extent %}
        select min(case when batch.window_start >= timestamp '1000-01-01 00:00:00' then batch.window_start end),
            max(batch.window_end), last_batch.timezone
        from {{ job.ledger.batches }} as batch
        inner join (
            select table_id, timezone from {{ job.ledger.batches }}
            where relation = {{ twice._literal(job.name) }}
            order by batch_number desc
            limit 1
        ) as last_batch on batch.table_id = last_batch.table_id
        where batch.relation = {{ twice._literal(job.name) }}
        group by last_batch.timezone
    {% endset %}
    {% if job.ledger.format %}
        {% for start, end, zone in twice._query(extent) %}
            {% do return({'span': start and end and (start | string, end | string), 'timezone': zone}) %}
        {% endfor %}
    {% endif %}
    {% do return({'span': none, 'timezone': none}) %}
{% endmacro %}
