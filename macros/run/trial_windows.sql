{# Which windows the trial of new code works out. #}

{#
    The last two windows that have rows, the last two that were `read`, which a month's total may sum up, and what
    lies between. Where no row can replace one of another window, a far one shows a reach of many days too.
#}
{% macro _parts_of_trial(settings, starts, read) %}
    {% set grain, cuts = settings.grain, [] %}
    {% for start in starts[:2] + read[:2] %}
        {% do cuts.extend([start, twice._shift(start, grain, 1)]) %}
    {% endfor %}
    {% set cuts = cuts | unique | sort %}
    {% set parts = zip(cuts, cuts[1:]) | list %}
    {% if parts[2:] and not settings.event_time %}
        {% do return([(cuts[0], cuts[-2]), parts[-1]]) %}
    {% endif %}
    {% for far in starts[-1:] if far < cuts[0] and (settings.event_time in settings.key or not settings.key) %}
        {% do parts.insert(0, (far, twice._shift(far, grain, 1))) %}
    {% endfor %}
    {% do return(parts) %}
{% endmacro %}


{# The starts of the last windows in which the inputs have rows, latest first. #}
{% macro _last_read_windows(job, survey, spans) %}
    {% set starts = [] %}
    {% for slice in survey.slices if slice.role == 'read' and not slice.is_whole %}
        {% set cells = twice._look_within(survey.inputs[slice.series.name], spans).cells %}
        {% for cell in (twice._timed_cells(cells) | reverse | list)[:400] %}
            {% do starts.append(twice._shift(cell[:19], job.settings.grain, 0)) %}
        {% endfor %}
    {% endfor %}
    {% do return(starts | unique | sort(reverse=true) | list) %}
{% endmacro %}


{% macro _reach_of_code(job) %}
    {% set reaches = [0] %}
    {% for call in job.calls %}
        {% do reaches.append((twice._grains_or_all(call.get('before', 0)) or 0) + call.get('after', 0)) %}
    {% endfor %}
    {% do return(reaches | max) %}
{% endmacro %}


{# The windows whose inputs are whole. Code that has failed is tried on the same days again. #}
{% macro _spans_to_try(job, run, table, outcomes) %}
    {% set spared = twice._spans_of(run.pieces | selectattr('state', 'in', ['kept', 'frozen'])) %}
    {% set start = (spared[-1:] | map('last') | list + [twice._begin_of(job)]) | max %}
    {% set end = ([outcomes[-1].window[1]] + run.old_days | map('last') | list) | max %}
    {% if table.heads.failed_before and start < table.heads.failed_before %}
        {% set end = table.heads.failed_before %}
    {% endif %}
    {% if not job.is_ordered %}
        {% do return([(start, end)]) %}
    {% endif %}
    {# twice.previous reads stored rows, which must be this code's. #}
    {% do return(twice._overlaps([(start, end)], twice._join_spans(outcomes | map(attribute='window') | list
        + twice._spans_of(run.pieces | selectattr('state', 'in', ['built', 'open']))))[-1:]) %}
{% endmacro %}
