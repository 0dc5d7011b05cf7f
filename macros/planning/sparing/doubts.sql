{#
    An input may lose rows for a reason that digests cannot tell from a correction: a whole day from its middle, or its
    first days where nothing shows which windows read them. twice then works those windows out without writing them.
    Those that would lose stored rows are `spared`, with `questions`.
#}
{% macro _settle_doubts(job, table, run, wanted, by_date) %}
    {# A strategy that goes by keys would ask again, about those, unless the command gives it leave. #}
    {% set result, leave = {'spared': [], 'questions': []}, job.settings.strategy.in_kept_window %}
    {% do twice._refuse_to_move_kept_rows(job, table, run, wanted) %}
    {% set refreshed = twice._is_full_refresh(job.node) and wanted %}
    {% for doubt in twice._doubts(job, table, twice._with_ignored_purges(run, refreshed)) %}
        {% set spans = twice._without_spans(doubt.spans, twice._join_spans(result.spared)) %}
        {% if not doubt.needs_leave %}
            {% set spans = twice._without_spans(spans, by_date) %}
        {% endif %}
        {% set due = twice._overlaps(spans, wanted) %}
        {% do result.spared.extend(twice._without_spans(spans, due)) %}
        {% set lost = due and job.may_run and twice._rows_in_doubt(job, table, run, due) %}
        {% if lost %}
            {% set windows = twice._join_spans(lost | list) %}
            {% do result.spared.extend(windows) %}
            {% do result.questions.append({'spans': windows,
                'cause': doubt.why ~ ', so rebuilding would lose ' ~ twice._describe_lost(lost)
                    ~ ', or give such rows other values.',
                'cure': doubt.cure ~ 'If the rows should go: '
                    ~ twice._command_for('dbt build', job, windows, leave or doubt.needs_leave)
                    ~ '\nIf they should stay: ' ~ twice._command_for('twice accept', job, windows)}) %}
        {% endif %}
    {% endfor %}
    {% do return(result) %}
{% endmacro %}


{#
    An ignored input's other changes look like what its purge did, and must not raise a question every night. So it puts
    only edited windows in doubt, and those `spans` that are rebuilt although they are built.
#}
{% macro _with_ignored_purges(run, spans) %}
    {% set pieces = [] %}
    {% for piece in run.pieces %}
        {% if not (piece.shrunk_by and piece.shrunk_by.read.is_only_counted) or piece.cause == 'code' %}
            {% do pieces.append(piece) %}
        {% elif spans %}
            {% do pieces.extend(twice._relabelled([piece], ['built', 'open'], spans, {'state': 'stale'})) %}
        {% else %}
            {% do pieces.append(dict(piece, shrunk_by=none)) %}
        {% endif %}
    {% endfor %}
    {% do return(dict(run, pieces=pieces)) %}
{% endmacro %}


{# Each doubt has its `spans`, `why` in words, and the start of a `cure`. Dates settle it, unless it `needs_leave`. #}
{% macro _doubts(job, table, run) %}
    {% set settings, doubts = job.settings, [] %}
    {% set pieces = run.pieces | selectattr('state', 'in', ['stale', 'missing']) | selectattr('has_rows') | list %}
    {% set holes = pieces | selectattr('hole_in') | list %}
    {% set uncounted = pieces | selectattr('is_uncounted') | list %}
    {% set altered = pieces | selectattr('is_altered') | rejectattr('has_lost_rows') | rejectattr('is_uncounted')
        | list %}
    {% set others = ((uncounted or altered) and twice._doubts_of_unvouched_rows(job, table, run, uncounted, altered))
        + twice._doubts_of_purges(job, run, pieces) + twice._doubts_of_first_days(job, table, run, pieces) %}
    {% set of_new_inputs = twice._doubts_of_new_inputs(job, table, run, pieces) %}
    {# A merge of plain rows removes none that it is not told to, and asks by key. #}
    {% if not (holes or others) or (settings.strategy.in_kept_window and settings.vanished != 'delete'
        and not twice._is_full_refresh(job.node) and (settings.dumps or twice._is_row_wise(job))) %}
        {% do return(of_new_inputs) %}
    {% endif %}

    {% for name, some in holes | groupby('hole_in.series.name') %}
        {% set series, days = some[0].hole_in.series, [] %}
        {% for piece in some if series.column %}
            {% do days.append((piece.first_hole, twice._shift(piece.last_hole, series.unit, 1))) %}
        {% endfor %}
        {% set days, why, cure = twice._join_spans(days), 'all its rows', '' %}
        {% set look = run.survey.inputs[name] %}
        {% if days and twice._look_within(look, [(days[0][0], twice._shift(days[0][0], series.unit, 1))]).cells %}
            {% set why = 'many rows' %}
            {% set cure = "If another table's time decides its purges, set meta.twice.frozen_before to a number.\n" %}
        {% endif %}
        {% if days %}
            {% set why = why ~ ' of ' ~ twice._describe_spans(days) %}
        {% endif %}
        {% do doubts.append({'spans': twice._whole_windows(some, settings.grain), 'cure': cure,
            'why': twice._input_name(some[0].hole_in.read.node) ~ ' has lost ' ~ why}) %}
    {% endfor %}
    {% do return(doubts + others + of_new_inputs) %}
{% endmacro %}


{#
    A key's later row replaces its earlier one. But a model that sums up all history, such as when each customer was
    first seen, also returns a later row when the source has merely purged the earlier.
#}
{% macro _refuse_to_move_kept_rows(job, table, run, wanted) %}
    {% set kept, settings = twice._spans_of(run.pieces | selectattr('state', 'eq', 'kept')), job.settings %}
    {% if not (kept and wanted and job.is_writer and settings.key) or settings.keep == 'first'
        or twice._inputs_of(job).reads | rejectattr('via') | selectattr('column') | list
        or twice._is_row_wise(job) or not twice._stored_event_time(job, table) %}
        {% do return(none) %}
    {% endif %}
    {% set rows = twice._rows_sql(job, [twice._all_time()]) %}
    {% set settings = rows and twice._described_apart(job, 'select * from ' ~ rows ~ ' as model').settings %}
    {% set lost = rows and twice._rows_by_window(settings, twice._by_later_rows_sql(job, settings, '(select * from '
        ~ table.relation ~ ' where ' ~ twice._in_spans_sql(twice._quote(settings.event_time), kept, job.request.zone)
        ~ ')', 'exists')) %}
    {% if lost %}
        {% do twice._fail(settings.name,
            'rebuilding would lose ' ~ twice._describe_lost(lost) ~ ': its input no longer has those days, '
                ~ 'so the model gives their keys a later time. Nothing was written.',
            'If the first row of a key should stay, set meta.twice.keep to first.\n'
                ~ "If later rows should replace it, read only the window's days, with twice.read.\n"
                ~ 'To let them this once, run again with the var twice_allow_loss: true') %}
    {% endif %}
{% endmacro %}
