{#
    Takes out of the `wanted` batches what must not be rebuilt: kept and frozen windows, those that can be neither kept
    nor built, and those that would lose rows for a doubtful reason. Returns the parts of the plan that this changes.
#}
{% macro _spare_history(job, table, run, wanted, window) %}
    {% for piece in run.pieces if piece.state in ('kept', 'frozen') or piece.is_kept or piece.starved_by
        or (piece.state in ('stale', 'missing') and piece.has_rows)
        or (piece.shrunk_by and piece.has_rows and twice._is_full_refresh(job.node)) %}
        {% do return(twice._spare_rows_at_risk(job, table, run, wanted, window)) %}
    {% endfor %}
    {% do return({'batches': twice._overlaps(wanted, run.touchable), 'takes': [],
        'old_days': twice._overlaps(run.old_days, run.touchable)}) %}
{% endmacro %}


{% macro _spare_rows_at_risk(job, table, run, wanted, window) %}
    {% set grain, pieces = job.settings.grain, run.pieces %}
    {% set kept = twice._whole_windows(pieces | selectattr('state', 'eq', 'kept'), grain) %}
    {% set spared = kept + twice._spans_of(pieces | selectattr('state', 'eq', 'frozen')) %}
    {% set questions, takes, by_date = [], [], [] %}
    {% if not (job.request.resume or twice._is_full_refresh(job.node)) %}
        {% set by_date = [window] %}
    {% endif %}
    {% if job.settings.event_time and not (table.is_missing or job.request.allows_loss) %}
        {% set taken = kept and twice._windows_that_take(job, pieces, window) %}
        {% if taken %}
            {% set takes = taken.spans %}
        {% endif %}
        {% do questions.extend(twice._stuck_windows(job, pieces, window, taken and taken.is_row_wise)) %}
        {% for piece in pieces if piece.starved_by %}
            {% do spared.append((piece.start, piece.end)) %}
            {# A model that builds in order cannot go on past a gap. #}
            {% if job.is_ordered %}
                {% do spared.append((piece.end, twice._all_time()[1])) %}
            {% endif %}
        {% endfor %}
        {% set doubts = twice._settle_doubts(job, table, run, twice._join_spans(wanted + run.old_days), by_date) %}
        {% do spared.extend(doubts.spared) %}
        {% do questions.extend(doubts.questions + (kept and twice._questions_of_new_dimension(job, run))) %}
    {% elif job.settings.event_time %}
        {# Leave to lose rows is for the run's dates, and not for what a lookback or a late row reaches. #}
        {% set aged = twice._whole_windows(pieces | selectattr('is_kept'), grain) %}
        {% do spared.extend(twice._without_spans(aged, [window])) %}
    {% else %}
        {% do questions.extend(twice._questions_of_joined_values(job, table, run, twice._join_spans(wanted))) %}
        {% do spared.extend(questions | map(attribute='spans') | sum(start=[])) %}
    {% endif %}
    {% set touchable = twice._without_spans(run.touchable, twice._join_spans(spared)) %}
    {% set batches = twice._overlaps(wanted, touchable) %}
    {% if twice._overlaps(by_date, kept) and not takes and not twice._overlaps([window], touchable) %}
        {% do questions.append(twice._refuse_kept_dates(job, pieces, window)) %}
    {% endif %}
    {% do return({'batches': batches + takes, 'takes': takes, 'touchable': touchable, 'questions': questions,
        'old_days': twice._overlaps(run.old_days, touchable),
        'passed_over': twice._overlaps(twice._join_spans(wanted), kept)}) %}
{% endmacro %}


{# The pieces that have rows which no run rebuilds. #}
{% macro _with_lasting_rows(pieces) %}
    {% do return(pieces | selectattr('state', 'in', ['kept', 'frozen']) | selectattr('has_rows') | list) %}
{% endmacro %}


{# Whether some stored rows are not to be rebuilt. A rename drops a column from all days, whatever the run's dates. #}
{% macro _has_lasting_rows(job, table, run) %}
    {% set pieces = run.pieces %}
    {% if job.has_new_columns and job.settings.on_schema_change == 'sync_all_columns' and pieces
        and run.survey.span != twice._all_time() %}
        {% set pieces = twice._judged(job, table, twice._all_time()).pieces %}
    {% endif %}
    {% do return(twice._with_lasting_rows(pieces) or run.questions) %}
{% endmacro %}


{# With twice_allow_loss a kept window is stale like any other. #}
{% macro _with_loss_allowed(job, pieces) %}
    {% for piece in pieces if job.request.allows_loss and piece.state == 'kept' %}
        {% do piece.update(state='stale', cause='input') %}
    {% endfor %}
    {% do return(pieces) %}
{% endmacro %}


{# With no event_time no row says which window it is from. So once an input has aged, no key is given up. #}
{% macro _keeps_keys(job, table, run) %}
    {% do return(not (job.settings.event_time or table.is_missing or job.request.allows_loss)
        and (table.heads.has_kept or run.pieces | selectattr('is_kept') | list)) %}
{% endmacro %}


{#
    The kept windows in which a strategy takes the rows that are there, and whether the model `is_row_wise`. None if
    it takes none: a row that is worked out from other days as well may have lost them.
#}
{% macro _windows_that_take(job, pieces, window) %}
    {% set settings = job.settings %}
    {% set is_row_wise = settings.strategy.in_kept_window and twice._is_row_wise(job) %}
    {% set reads = twice._inputs_of(job).direct %}
    {% if not (settings.strategy.in_kept_window and settings.strategy.in_kept_window(settings, is_row_wise))
        or job.is_ordered or (not is_row_wise and (reads | selectattr('before') | list
            or not reads | selectattr('column') | list)) %}
        {% do return(none) %}
    {% endif %}
    {% set taking = [] %}
    {% for piece in pieces if piece.state == 'kept' and (is_row_wise or not piece.is_filling) %}
        {% if piece.has_news or (job.request.resume and is_row_wise and not piece.is_noted) %}
            {% do taking.append(piece) %}
        {% endif %}
    {% endfor %}
    {% do return({'is_row_wise': is_row_wise,
        'spans': twice._overlaps(twice._whole_windows(taking, settings.grain), [window])}) %}
{% endmacro %}
