{#
    With no counts, an input that merely begins later than the table looks purged. If the model still returns the
    table's first window, only those `guessed` pieces stay kept that it returns otherwise. The others are `is_released`.
#}
{% macro _release_intact(job, table, run, guessed) %}
    {% set spans = twice._whole_windows(guessed, job.settings.grain) %}
    {% set stored = twice._overlaps(twice._windows_of_cells(run.survey.own.cells, job.settings.grain), spans) %}
    {% if not (stored and (job.is_writer or job.counts_rows)) or twice._is_blind(job) %}
        {% do return(run.pieces) %}
    {% endif %}
    {% set first = (stored[0][0], twice._shift(stored[0][0], job.settings.grain, 1)) %}
    {% if twice._rows_that_would_go(job, table, [first], or_come=true) != {} %}
        {% do return(run.pieces) %}
    {% endif %}

    {% set differing = twice._join_spans(twice._rows_that_would_go(job, table, spans, or_come=true) | list) %}
    {% set pieces = run.pieces | reject('in', guessed) | list %}
    {% for piece in guessed %}
        {% set span, state = [(piece.start, piece.end)], {true: 'stale', false: 'missing'}[piece.is_run] %}
        {% for start, end in twice._overlaps(span, differing) %}
            {% do pieces.append(dict(piece, start=start, end=end)) %}
        {% endfor %}
        {% for start, end in twice._without_spans(span, differing) %}
            {% do pieces.append(dict(piece, start=start, end=end, state=state, is_kept=false, is_released=true,
                cause='input', reason='nothing recorded what it read')) %}
        {% endfor %}
    {% endfor %}
    {% do return(pieces | sort(attribute='start')) %}
{% endmacro %}
