{# One model's part of the answer. Times are text, on the wall clock of its `timezone`. #}
{% macro _model_status(node, outlook, count_rows) %}
    {% set job, table = twice._inspect_as_built(twice._reading_job(node)) %}
    {% set recorded, grain = twice._recorded_extent(job), job.settings.grain %}
    {% set zone, holds = recorded.timezone, twice._read_holds(job, table) %}
    {% if job.request.has_zone %}
        {% set zone = job.request.zone %}
    {% endif %}
    {% set recorded = dict(recorded, span=twice._span_with_holds(recorded.span, holds)) %}
    {% set history = (twice._begin_of(job), twice._all_time()[1]) %}
    {# A project's default dates say what a bare run builds, not which windows should exist. #}
    {% set dates = none %}
    {% if not job.request.has_default_dates %}
        {% set dates = twice._span_of_dates(job.request.dates, zone or 'UTC') %}
    {% endif %}
    {% set dates, built = twice._part_within(dates, history), twice._part_within(recorded.span, history) %}
    {% set expected = twice._expected_span(job, recorded) %}
    {% set pieces = twice._shown_pieces(job, table, outlook) | selectattr('end', 'gt', history[0]) | list %}
    {% set stale, waits_for = pieces | selectattr('state', 'eq', 'stale') | list, [] %}
    {% do twice._note_pending(job, table, outlook, twice._spans_of(stale), ' is stale') %}
    {% for piece in stale %}
        {% do waits_for.extend(piece.waits_for or []) %}
    {% endfor %}
    {% set pieces = twice._with_holds(pieces, holds) %}
    {% set fault = (pieces | selectattr('state', 'eq', 'held') | list + stale + [{}])[0] %}

    {% set answer = {
        'unique_id': node.unique_id,
        'relation': job.name,
        'upstream': twice._ids_read(twice._inputs_of(job).reads | selectattr('kind', 'eq', 'model')),
        'unwatched': twice._inputs_of(job).unwatched,
        'waits_for': waits_for | unique(case_sensitive=true) | list,
        'grain': job.settings.event_time and grain,
        'timezone': zone,
        'table': twice._table_state(job, table, recorded),
        'dates': dates,
        'expected': expected,
        'recorded': built,
        'timeline': none,
        'state': none,
        'cause': fault.get('cause'),
        'reason': fault.get('reason'),
        'rows': none,
    } %}
    {% if job.settings.event_time and (dates or expected or built) %}
        {% do answer.update(timeline=twice._state_changes(pieces)) %}
    {% elif table.last_batch or fault.get('state') == 'held' %}
        {% do answer.update(state=fault.get('state', 'built')) %}
    {% else %}
        {% do answer.update(state='missing') %}
    {% endif %}
    {% if count_rows and table.last_batch %}
        {% do answer.update(rows=twice._count_rows(job, table, dates or twice._all_time())) %}
    {% endif %}
    {% do twice._engine('rollback')() %}
    {% do return(answer) %}
{% endmacro %}


{# A day that is held belongs in the calendar, although no batch has recorded it. #}
{% macro _span_with_holds(span, holds) %}
    {% set times = (span or []) | list %}
    {% for hold in holds %}
        {% do times.extend(hold.span | reject('in', twice._all_time())) %}
    {% endfor %}
    {% if times | length < 2 %}
        {% do return(span) %}
    {% endif %}
    {% do return((times | min, times | max)) %}
{% endmacro %}


{# The pieces, with `held` in place of stale or missing where an audit is the reason. #}
{% macro _with_holds(pieces, holds) %}
    {% set shown = namespace(pieces=pieces) %}
    {% for hold in holds %}
        {% set shown.pieces = twice._relabelled(shown.pieces, ['stale', 'missing'], [hold.span],
            {'state': 'held', 'cause': 'audit', 'reason': 'it fails ' ~ hold.tests}) %}
    {% endfor %}
    {% do return(shown.pieces) %}
{% endmacro %}


{% macro _part_within(span, limits) %}
    {% do return(twice._overlaps([span] | select | list, [limits]) | first | default(none)) %}
{% endmacro %}


{% macro _ids_read(reads) %}
    {% do return(reads | map(attribute='node.unique_id') | unique(case_sensitive=true) | list) %}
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
    {% set start = recorded.span and recorded.span[0] %}
    {% if has_begin %}
        {% set start = twice._begin_of(job) %}
    {% endif %}
    {% set ends = [recorded.span and recorded.span[1], request.catches_up and request.span[1]] | select | list %}
    {% if (has_begin or request.catches_up) and start and ends and start < ends | max %}
        {% do return((start, ends | max)) %}
    {% endif %}
    {% do return(none) %}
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


{% macro _table_state(job, table, recorded) %}
    {% if table.last_batch %}
        {% do return('tracked') %}
    {% elif recorded.timezone %}
        {% do return('dropped') %}
    {% endif %}
    {% set existing = adapter.get_relation(job.node.database, job.node.schema, job.node.alias) %}
    {% if existing and existing.is_table and twice._has_rows(job.relation) %}
        {% do return('untracked') %}
    {% endif %}
    {% do return('never_built') %}
{% endmacro %}


{# Each time at which the state or its reason changes, with the state, cause and reason from then on. #}
{% macro _state_changes(pieces) %}
    {% set earliest, changes = twice._all_time()[0], [] %}
    {% if pieces[0].start > earliest %}
        {% do changes.append([earliest, 'missing', none, none]) %}
    {% endif %}
    {% for piece in pieces %}
        {% set change = [piece.start, piece.state, piece.get('cause'), piece.get('reason')] %}
        {% if loop.first or change[1:] != changes[-1][1:] %}
            {% do changes.append(change) %}
        {% endif %}
    {% endfor %}
    {% do return(changes) %}
{% endmacro %}
