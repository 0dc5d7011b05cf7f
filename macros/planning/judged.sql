{# A run by dates looks only at its days, unless its batches may reach others. #}
{% macro _span_to_judge(job, window) %}
    {% if job.request.catches_up or job.is_touched or job.is_ordered or job.hooks_write_table
        or not job.settings.event_time %}
        {% do return(twice._all_time()) %}
    {% endif %}
    {% do return(twice._widen(window, job.settings.grain, job.settings.lookback)) %}
{% endmacro %}


{# The `survey` and the `pieces` of a span. Where rows may be gone, only a look at all days can tell why. #}
{% macro _judged(job, table, span) %}
    {% set survey = twice._survey(job, table, span, twice._slices(job)) %}
    {% set pieces = twice._judge(job, table, survey) %}
    {% set may_have_aged = pieces | selectattr('has_fewer') | list or pieces | selectattr('is_noted') | list
        or pieces | selectattr('has_lost_rows') | list
        or pieces | selectattr('is_uncounted') | selectattr('has_rows') | list %}
    {% if may_have_aged and span != twice._all_time() %}
        {% do return(twice._judged(job, table, twice._all_time())) %}
    {% endif %}
    {% do return({'survey': survey, 'pieces': twice._with_loss_allowed(job, pieces), 'records': table.heads.records}) %}
{% endmacro %}


{% macro _judged_for_run(job, table, span) %}
    {% set run = twice._judged(job, table, span) %}
    {% set fresh = run.pieces | selectattr('state', 'eq', 'kept') | rejectattr('is_noted') | list %}
    {% set guessed = fresh | selectattr('is_uncounted') | list %}
    {% if guessed %}
        {% do run.update(pieces=twice._release_intact(job, table, run, guessed)) %}
    {% elif fresh and job.may_run and job.settings.key and job.settings.event_time not in job.settings.key %}
        {% do run.update(pieces=twice._release_updated(job, table, run, fresh)) %}
    {% endif %}
    {% for slice in run.survey.slices if slice.role == 'read' and not slice.is_whole and slice.before != 0 %}
        {% do run.update(pieces=twice._with_starved_windows(job, run, slice)) %}
    {% endfor %}
    {% do return(run) %}
{% endmacro %}


{# A new window that reaches back to purged days is starved, also where only kept windows show that purge. #}
{% macro _with_starved_windows(job, run, slice) %}
    {% set kept = run.pieces | selectattr('state', 'eq', 'kept') | selectattr('kept_by')
        | selectattr('kept_by.series.name', 'eq', slice.series.name) | list %}
    {% set end = twice._all_time()[1] %}
    {% if slice.before is not none %}
        {% set first_left = twice._first_time_of(run.survey.inputs[slice.series.name]) %}
        {% set end = twice._shift(first_left, job.settings.grain, slice.before) %}
    {% endif %}
    {% if not kept or end <= kept[-1].end %}
        {% do return(run.pieces) %}
    {% endif %}
    {% do return(twice._relabelled(run.pieces, ['missing'], [(kept[-1].end, end)], {'starved_by': slice})) %}
{% endmacro %}
