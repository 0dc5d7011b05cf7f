{#
    Decides what a run does. `twice plan` asks here too. The result has:
    - batches: the windows to build, in order. `takes` are kept windows among them, and `carried` ones follow a change
    - old_days: stale spans that go along with the first batch
    - replaces, is_refresh: whether the first makes the table anew, or a full refresh is done in place
    - survey, pieces: what the judge was shown, and what it said
    - touchable: the spans that may be written
    - questions: what to ask once all else is built
    - recorded, summary: whether the ledger hears of it, and the plan in words
#}
{% macro _plan_run(job, table, outlook) %}
    {% set request, settings = job.request, job.settings %}
    {% set history = (twice._begin_of(job), twice._all_time()[1]) %}
    {% set run = {'batches': [history], 'replaces': true, 'recorded': true, 'summary': twice._describe_span(history),
        'pieces': [], 'old_days': [], 'carried': [], 'takes': [], 'questions': [], 'touchable': [history]} %}
    {% set window = twice._widen(request.span or history, settings.grain) %}

    {% if request.sampled_by %}
        {% do return(twice._plan_sample(run, table, window, request.sampled_by)) %}
    {% elif twice._is_full_refresh(job.node) %}
        {% do return(twice._plan_refresh(job, table, dict(run, **twice._judged_for_run(job, table,
            twice._all_time())))) %}
    {% endif %}

    {% do twice._refuse_microbatch_dates(settings.name) %}
    {% if settings.event_time and not request.span %}
        {% if not table.is_missing and twice._has_rows(table.relation) %}
            {% do twice._fail_on_dates('its table has rows, and no dates say which to rebuild. Give twice_until, '
                ~ 'run_date, or start_date and end_date; --full-refresh rebuilds all history.', settings.name) %}
        {% endif %}
        {% do return(dict(run, **twice._judged(job, table, twice._all_time()))) %}
    {% endif %}

    {% set run = dict(run, replaces=false, **twice._judged_for_run(job, table, twice._span_to_judge(job, window))) %}
    {% if request.resume %}
        {% do run.update(pieces=twice._with_waiting(job, run.pieces, outlook)) %}
    {% endif %}
    {% if not job.has_windows %}
        {% do return(dict(run, **twice._plan_whole_table(job, table, run.pieces, window))) %}
    {% endif %}
    {% do return(twice._plan_windows(job, table, run, window)) %}
{% endmacro %}


{% macro _plan_windows(job, table, run, window) %}
    {% set request, settings = job.request, job.settings %}
    {% if request.catches_up %}
        {% do twice._refuse_timeless_rows(job, table, run.survey) %}
        {# A day that was held is tried again, even if it comes before all that were built. #}
        {% set held = twice._read_holds(job, table) | map(attribute='span') | map('first') | list %}
        {% set start = [([twice._catch_up_start(job, run.pieces)] + held) | min, twice._begin_of(job)] | max %}
        {% set window = (start, twice._shift(window[1], settings.grain, settings.ahead)) %}
    {% endif %}
    {% if job.is_ordered and window[0] < window[1] %}
        {% set run = dict(run, **twice._choose_in_order(job, table, run.pieces, window)) %}
    {% elif request.resume %}
        {% set run = dict(run, **twice._choose_windows(job, table, run.pieces, window)) %}
    {% else %}
        {% set run = dict(run, batches=twice._in_batches(job, table, window)) %}
    {% endif %}
    {% set wanted = run.batches %}
    {% if settings.lookback and not job.is_ordered %}
        {% set wanted = twice._with_lookback(settings, wanted) %}
    {% elif job.is_plain_upsert %}
        {% set wanted = twice._with_windows_of_the_same_keys(job, table, run, wanted) %}
    {% endif %}
    {% set run = dict(run, **twice._spare_history(job, table, run, wanted, window)) %}
    {% do run.update(summary=twice._summary(job, run, window, wanted)) %}
    {% if run.batches[1:] and twice._are_better_joined(job, table, run.batches) %}
        {% do run.update(twice._join_scattered(job, run)) %}
    {% endif %}
    {% do return(run) %}
{% endmacro %}


{# Sample rows may fill only a table that holds nothing and claims no window. #}
{% macro _plan_sample(run, table, window, flag) %}
    {% if not table.is_missing and (table.last_batch or twice._has_rows(table.relation)) %}
        {% do return(dict(run, batches=[], recorded=false, summary='left as it is by ' ~ flag)) %}
    {% endif %}
    {% do return(dict(run, batches=[window], recorded=false, summary='a trial with ' ~ flag ~ ', not recorded')) %}
{% endmacro %}


{% macro _refuse_microbatch_dates(subject) %}
    {% set arguments = invocation_args_dict %}
    {% set is_given = arguments.get('event_time_start')
        or (twice._is_dbt_2() and ' --event-time-start' in arguments.invocation_command) %}
    {% if is_given and not ['run_date', 'start_date']
        | select('in', arguments.get('vars') or {}) | list %}
        {% do twice._fail_on_dates('--event-time-start and --event-time-end apply only to microbatch models. '
            ~ 'Give the dates as vars too.', subject) %}
    {% endif %}
{% endmacro %}


{# No batch would ever replace them, so they would stay beside the model's own rows. #}
{% macro _refuse_timeless_rows(job, table, survey) %}
    {% set time = not table.is_missing and twice._stored_event_time(job, table) %}
    {% if time and survey.own.cells | length > twice._timed_cells(survey.own.cells) | length %}
        {% do twice._fail(job.settings.name, 'its table has rows whose ' ~ time ~ ' is NULL, which are in no window.',
            'Give them a time, delete them, or run with --full-refresh.') %}
    {% endif %}
{% endmacro %}
