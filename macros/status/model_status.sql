{# One model's part of the answer. Times are text, on the wall clock of its `timezone`. #}
{% macro _model_status(node, outlook, count_rows) %}
    {% set job, table = twice._inspect_as_built(twice._reading_job(node)) %}
    {% set recorded, grain = twice._recorded_extent(job), job.settings.grain %}
    {% set zone = job.request.zone if job.request.has_zone else recorded.timezone %}
    {% set history = (twice._begin_of(job), twice._all_time()[1]) %}
    {# A project's default dates say what a bare run builds, not which windows should exist. #}
    {% set dates = twice._span_of_dates({} if job.request.has_default_dates else job.request.dates, zone or 'UTC') %}
    {% set dates, built = twice._part_within(dates, history), twice._part_within(recorded.span, history) %}
    {% set expected = twice._expected_span(job, recorded) %}
    {% set has_calendar = job.settings.event_time and (dates or expected or built) %}
    {% set pieces = twice._shown_pieces(job, table, outlook) | selectattr('end', 'gt', history[0]) | list %}
    {% set stale = pieces | selectattr('state', 'eq', 'stale') | list %}
    {% set stale_spans = zip(stale | map(attribute='start'), stale | map(attribute='end')) | list %}
    {% do twice._note_pending(job, table, outlook, stale_spans, ' is stale') %}
    {% set reads = twice._reads(node, job.settings) %}

    {% set answer = {
        'unique_id': node.unique_id,
        'relation': job.name,
        'upstream': twice._ids_read(reads | selectattr('kind', 'eq', 'model')),
        'unwatched': twice._unwatched_names(node, job.settings),
        'waits_for': stale | sum(attribute='waits_for', start=[]) | unique(true) | list,
        'grain': grain if job.settings.event_time else none,
        'timezone': zone,
        'table': 'tracked' if table.last_batch else twice._why_unbuilt(job, recorded),
        'dates': dates | map('string') | list if dates else none,
        'expected': expected | map('string') | list if expected else none,
        'recorded': built | map('string') | list if built else none,
        'timeline': twice._state_changes(pieces) if has_calendar else none,
        'state': none if has_calendar else 'missing' if not table.last_batch else 'stale' if stale else 'built',
        'cause': stale[0].cause if stale else none,
        'reason': stale[0].reason if stale else none,
        'rows': twice._count_rows(job, table, dates or twice._all_time()) if count_rows and table.last_batch else none,
    } %}
    {% do twice._engine('rollback')() %}
    {% do return(answer) %}
{% endmacro %}


{% macro _part_within(span, limits) %}
    {% do return(twice._overlaps([span] if span else [], [limits]) | first | default(none)) %}
{% endmacro %}


{% macro _ids_read(reads) %}
    {% do return(reads | map(attribute='node.unique_id') | unique(true) | list) %}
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


{# The windows that should exist, where `begin` or twice_until says more than the ledger. #}
{% macro _expected_span(job, recorded) %}
    {% set has_begin, request = job.settings.begin is not none, job.request %}
    {% set start = twice._begin_of(job) if has_begin else recorded.span and recorded.span[0] %}
    {% set ends = [recorded.span and recorded.span[1], request.catches_up and request.span[1]] | select | list %}
    {% do return((start, ends | max) if (has_begin or request.catches_up) and start and ends and start < ends | max
        else none) %}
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
    {% set rows = twice._query(extent) if twice._stored_format(job.node.database) %}
    {% set start, end, zone = rows[0] if rows else (none, none, none) %}
    {% do return({'span': (start, end) if start and end else none, 'timezone': zone}) %}
{% endmacro %}


{% macro _why_unbuilt(job, recorded) %}
    {% if recorded.timezone %}
        {% do return('dropped') %}
    {% endif %}
    {% set existing = adapter.get_relation(job.node.database, job.node.schema, job.node.alias) %}
    {% do return('untracked' if existing and existing.is_table and twice._has_rows(job.relation) else 'never_built') %}
{% endmacro %}


{# Each time at which the state or its reason changes, with the state, cause and reason from then on. #}
{% macro _state_changes(pieces) %}
    {% set earliest = twice._all_time()[0] %}
    {% set changes = [(earliest | string, 'missing', none, none)] if pieces[0].start > earliest else [] %}
    {% for piece in pieces %}
        {% set now = (piece.state, piece.get('cause'), piece.get('reason')) %}
        {% do changes.append((piece.start | string,) + now) if loop.changed(now) %}
    {% endfor %}
    {% do return(changes) %}
{% endmacro %}
