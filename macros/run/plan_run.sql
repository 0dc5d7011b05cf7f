{#
    Decides what a run does: the windows of its `batches`, whether the first `replaces` the table, whether they are
    `recorded` in the ledger, and a `summary` in words. If twice chooses the windows, `pieces` are the states that it
    chose by. `twice plan` asks here too.
#}
{% macro _plan_run(job, table, outlook) %}
    {% set request, settings = job.request, job.settings %}
    {% set earliest, latest = twice._all_time() %}
    {% set history = (twice._begin_of(job), latest) %}
    {% set run = {'batches': [history], 'replaces': true, 'recorded': true, 'summary': twice._describe_span(history),
        'pieces': [], 'old_days': [], 'carried': [], 'asked': [], 'touchable': history} %}
    {% set window = twice._widen(request.span or history, settings.grain) %}

    {% if request.sampled_by %}
        {% do return(twice._plan_trial(run, table, window, request.sampled_by)) %}
    {% endif %}

    {% set frozen_before = twice._frozen_before(job, table) %}
    {% set run = dict(run, touchable=([history[0], frozen_before] | max, latest)) %}
    {% if twice._is_full_refresh(job.node) %}
        {% do return(twice._plan_refresh(run, is_frozen=frozen_before != earliest)) %}
    {% endif %}

    {% do twice._refuse_microbatch_dates(settings.name) %}
    {% if not job.has_windows %}
        {% do return(dict(run, replaces=false, **twice._plan_whole_table(job, table, window, outlook))) %}
    {% elif settings.event_time and not request.span %}
        {% if not table.is_missing and twice._has_rows(table.relation) %}
            {% do twice._fail_on_dates('its table has rows, and no dates say which to rebuild. Give twice_until, '
                ~ 'run_date, or start_date and end_date; --full-refresh rebuilds all history.', settings.name) %}
        {% endif %}
        {% do return(run) %}
    {% endif %}

    {% set window = (twice._catch_up_start(job, table) if request.catches_up else window[0], window[1]) %}
    {% set chosen = twice._choose_in_order(job, table, window, outlook) if job.is_ordered and window[0] < window[1]
        else twice._choose_windows(job, table, window, outlook) if request.resume
        else {'batches': twice._in_batches(job, window)} %}
    {% set wanted = twice._with_lookback(settings, chosen.batches) if settings.lookback and not job.is_ordered
        else chosen.batches %}
    {% set batches = wanted if run.touchable == twice._all_time()
        else twice._overlaps(wanted, twice._writable_spans(job, table, frozen_before)) %}
    {% do return(dict(run, **dict(chosen, batches=batches, replaces=false,
        summary=twice._summary(job, window, wanted, batches)))) %}
{% endmacro %}


{# Sample rows may fill only a table that holds nothing and claims no window. #}
{% macro _plan_trial(run, table, window, flag) %}
    {% if not table.is_missing and (table.last_batch or twice._has_rows(table.relation)) %}
        {% do return(dict(run, batches=[], summary='left as it is by ' ~ flag)) %}
    {% endif %}
    {% do return(dict(run, batches=[window], recorded=false, summary='a trial with ' ~ flag ~ ', not recorded')) %}
{% endmacro %}


{% macro _plan_refresh(run, is_frozen) %}
    {% do return(dict(run, batches=[run.touchable], replaces=false, is_refresh=true,
        summary=twice._describe_span(run.touchable) ~ ', because the rest is frozen') if is_frozen
        else dict(run, summary=run.summary ~ ', because a full refresh ignores the dates')) %}
{% endmacro %}


{% macro _is_full_refresh(node) %}
    {% do return(flags.FULL_REFRESH if node.config.full_refresh is none else node.config.full_refresh) %}
{% endmacro %}


{% macro _summary(job, window, wanted, batches) %}
    {% set request, settings = job.request, job.settings %}
    {% set left_out = twice._without_spans(twice._join_spans(wanted), twice._join_spans(batches))
        if batches != wanted else [] %}
    {% if request.catches_up %}
        {% do return(twice._describe_spans(twice._join_spans(batches)) if batches else 'nothing to do') %}
    {% elif not (settings.event_time or request.resume) %}
        {% do return('all rows returned') %}
    {% endif %}
    {% do return(twice._describe_span(twice._widen(window, settings.grain, 0 if request.resume else settings.lookback))
        ~ ('' if not request.resume else ', only what was missing or stale' if batches else ', already built')
        ~ (', but not ' ~ twice._describe_spans(left_out) ~ ', which is frozen or before begin' if left_out else '')) %}
{% endmacro %}


{# A window that reaches back without end is split from its `first` time with rows, if that is known. #}
{% macro _in_batches(job, window, first=none) %}
    {% set start, end = window %}
    {% set is_endless = start == twice._all_time()[0] %}
    {% if not (job.request.batch_days and job.settings.event_time) or (is_endless and not (first and first < end)) %}
        {% do return([window] if start < end else []) %}
    {% endif %}
    {% set batches = twice._batches(job.settings.name, (first if is_endless else start, end), job.settings.grain,
        job.request.batch_days) %}
    {% do return([(start, batches[0][1])] + batches[1:] if batches else []) %}
{% endmacro %}


{# Each batch reaches back by the lookback, but not into a batch that this run has just built. #}
{% macro _with_lookback(settings, batches) %}
    {% set longer = [] %}
    {% for start, end in batches %}
        {% set earlier = twice._shift(start, settings.grain, -settings.lookback) %}
        {% do longer.append((earlier if loop.first else [earlier, loop.previtem[1]] | max, end)) %}
    {% endfor %}
    {% do return(longer) %}
{% endmacro %}


{% macro _refuse_microbatch_dates(subject) %}
    {% set arguments = invocation_args_dict %}
    {% if arguments.get('event_time_start') and not ['run_date', 'start_date']
        | select('in', arguments.get('vars') or {}) | list %}
        {% do twice._fail_on_dates('--event-time-start and --event-time-end apply only to microbatch models. '
            ~ 'Give the dates as vars too.', subject) %}
    {% endif %}
{% endmacro %}
