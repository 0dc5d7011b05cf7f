{# What a resumed run, or one that catches up, has to build. #}

{# History starts at `begin`, or else at the first window that was built or has rows. A table of dbt's has all of it. #}
{% macro _catch_up_start(job, pieces) %}
    {% if job.settings.begin is not none or not job.settings.event_time or not pieces | selectattr('is_run') | list %}
        {% do return(twice._begin_of(job)) %}
    {% endif %}
    {% for piece in pieces if piece.is_run or (piece.has_rows and not piece.is_written) %}
        {% do return(twice._shift(piece.start, job.settings.grain, 0)) %}
    {% endfor %}
{% endmacro %}


{% macro _choose_windows(job, table, pieces, window) %}
    {% set settings, request, spans, old_days = job.settings, job.request, [], [] %}
    {% set is_blind = twice._inputs_of(job).is_blind %}
    {% for piece in pieces %}
        {% set start, end = [piece.start, window[0]] | max, [piece.end, window[1]] | min %}
        {% set is_stale = piece.state == 'stale' and piece.cause != 'waiting' %}
        {% if is_stale and not settings.event_time %}
            {# With no event_time, every window may have written any row. #}
            {% do spans.append((piece.start, piece.end)) %}
        {% elif start < end and (is_stale or piece.state == 'missing') %}
            {% do spans.append(twice._widen((start, end), settings.grain)) %}
        {% elif start < end and is_blind and (piece.state == 'open'
            or (piece.state == 'built' and piece.is_unfinished)) %}
            {# A month that was built for its 5th is not finished for its 6th, and no digest would tell. #}
            {% do spans.append(twice._widen((start, end), settings.grain)) %}
        {% endif %}
        {% if request.catches_up and settings.event_time and not piece.has_ended and piece.has_loose_rows
            and (is_stale or not piece.is_run) %}
            {% do spans.append(twice._widen((piece.start, piece.end), settings.grain)) %}
        {% elif twice._is_stale_old_day(piece) %}
            {% do old_days.append((piece.start, piece.end)) %}
        {% endif %}
    {% endfor %}
    {% set spans = twice._join_spans(spans) %}
    {% set old_days = twice._without_spans(twice._join_spans(old_days), spans) %}
    {% if old_days and not spans and window[0] < window[1] %}
        {% set spans = [(twice._shift(window[1], settings.grain, -1), window[1])] %}
    {% endif %}
    {% if settings.event_time and not request.catches_up %}
        {% do return({'batches': twice._overlaps(twice._in_batches(job, table, window), spans),
            'old_days': old_days}) %}
    {% endif %}
    {% set batches = [] %}
    {% for span in spans %}
        {% do batches.extend(twice._in_batches(job, table, span)) %}
    {% endfor %}
    {% do return({'batches': batches, 'old_days': old_days}) %}
{% endmacro %}


{# twice.touched wrote it, and no run had it as its window. So it goes along with the batch of another. #}
{% macro _is_stale_old_day(piece) %}
    {% do return(piece.state == 'missing' and not piece.is_run and piece.is_written and piece.cause) %}
{% endmacro %}


{# Where history starts, so that it can be split into batches. Only a table that has no rows has to ask the model. #}
{% macro _first_time(job, table, window) %}
    {% set time, rows = not table.is_missing and twice._stored_event_time(job, table), job.relation %}
    {% if not (time and twice._has_rows(rows)) %}
        {% if not job.is_writer %}
            {% do return(none) %}
        {% endif %}
        {% set sql = twice._compile(job.node, twice._window([window], job.settings.grain, job.request.zone)).sql %}
        {% set time, rows = twice._described_apart(job, sql).settings.event_time, '(\n' ~ sql ~ '\n)' %}
    {% endif %}
    {% do return(twice._times('select ' ~ twice._clamped_sql(twice._grain_sql('min(' ~ twice._quote(time) ~ ')',
        job.settings.grain)) ~ ' from ' ~ rows ~ ' as model') | first | default(none)) %}
{% endmacro %}


{# A model with no window is skipped if it is not stale, and either has the same dates or reads nothing unwatched. #}
{% macro _plan_whole_table(job, table, pieces, window) %}
    {% set request, last = job.request, table.last_batch %}
    {% set faults = pieces | selectattr('state', 'in', ['stale', 'missing']) | rejectattr('cause', 'eq', 'waiting')
        | list %}
    {% if not request.resume or faults or not last %}
        {% do return({'batches': [window], 'summary': 'all rows returned'}) %}
    {% endif %}
    {% set start, end = request.span or (none, none) %}
    {% if request.catches_up and (not twice._inputs_of(job).is_blind
        or (last.requested_start, last.requested_end) == (none, end)) %}
        {% do return({'batches': [], 'summary': 'nothing to do'}) %}
    {% elif (last.requested_start, last.requested_end) == (start, end) %}
        {% do return({'batches': [], 'summary': 'already built'}) %}
    {% endif %}
    {% do return({'batches': [window], 'summary': 'all rows returned'}) %}
{% endmacro %}


{# Another run may have built some of a batch since this one chose it. #}
{% macro _still_to_build(job, table, window) %}
    {% set pieces = twice._judged(job, table, twice._span_to_judge(job, window)).pieces %}
    {% do return(twice._overlaps(twice._choose_windows(job, table, pieces, window).batches, [window])) %}
{% endmacro %}


{# A window that reaches back without end is split from its first time with rows, if that is known. #}
{% macro _in_batches(job, table, window) %}
    {% set start, end = window %}
    {% if start >= end %}
        {% do return([]) %}
    {% elif not (job.request.batch_days and job.settings.event_time) %}
        {% do return([window]) %}
    {% endif %}
    {% set first = start %}
    {% if start == twice._all_time()[0] %}
        {% set first = twice._first_time(job, table, window) or end %}
    {% endif %}
    {% set batches = twice._batches(job.settings.name, (first, end), job.settings.grain, job.request.batch_days)
        or [window] %}
    {% do return([(start, batches[0][1])] + batches[1:]) %}
{% endmacro %}


{# Each batch reaches back by the lookback, but not into a batch that this run has just built. #}
{% macro _with_lookback(settings, batches) %}
    {% set longer = [] %}
    {% for start, end in batches %}
        {% set earlier = [twice._shift(start, settings.grain, 0 - settings.lookback)]
            + longer[-1:] | map('last') | list %}
        {% do longer.append((earlier | max, end)) %}
    {% endfor %}
    {% do return(longer) %}
{% endmacro %}
