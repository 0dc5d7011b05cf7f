{#
    SQL that filters by run_date, start_date or end_date itself returns the run's dates, whatever the batch. Any other
    batch would be replaced by too few rows, so it is refused before anything is written.
#}
{% macro _require_own_dates(job, run, compiled) %}
    {% set request = job.request %}
    {% if compiled.vars and request.span %}
        {% do twice._refuse_other_date_vars(job, compiled.vars) %}
    {% endif %}
    {% set could_lose = job.settings.event_time %}
    {% if run.batches[-1][1] == twice._all_time()[1] %}
        {# Over all history, the dates in dbt_project.yml are only constants of the project. #}
        {% set could_lose = not request.has_default_dates %}
    {% endif %}
    {% if could_lose and request.dates and (run.batches, compiled.scope) != ([request.span], [request.span]) %}
        {% do twice._refuse_the_runs_date_vars(job, run, compiled) %}
    {% endif %}
{% endmacro %}


{% macro _refuse_other_date_vars(job, names) %}
    {% set request = job.request %}
    {% for name in names if name in ['run_date'] + twice._date_var_names('twice_')
        and not request.dates | select('in', names) | list
        and (request.catches_up or request.dates | select('in', twice._var_names()) | list) %}
        {% do twice._fail(job.settings.name, "it reads var('" ~ name ~ "'), which does not give this run's dates.",
            'Filter with twice.read or twice.in_window, in place of the var.') %}
    {% endfor %}
{% endmacro %}


{% macro _refuse_the_runs_date_vars(job, run, compiled) %}
    {% set request, readers = job.request, [('it', compiled.vars)] %}
    {% set built = twice._join_spans(run.batches + compiled.scope) %}
    {% if built[0][0] < request.span[0] or built[-1][1] > request.span[1] %}
        {% for node in twice._ancestors(job.node) if twice._materialized(node) in ('view', 'table') %}
            {% do readers.append(('its input ' ~ node.name, twice._reference_sql(node).vars)) %}
        {% endfor %}
        {% do twice._refuse_unseen_date_vars(job) %}
    {% endif %}
    {% for reader, names in readers %}
        {% for name in request.dates if name in names %}
            {% do twice._fail(job.settings.name,
                reader ~ " reads var('" ~ name ~ "'), which stands for " ~ twice._describe_span(request.span)
                    ~ ', but it is about to build ' ~ twice._describe_span((compiled.scope or run.batches)[0]) ~ '.',
                "Filter with {{ twice.in_window('" ~ job.settings.event_time ~ "') }} in " ~ job.settings.name
                    ~ ', in place of the var. It follows the grain, the lookback and each batch.') %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro _refuse_unseen_date_vars(job) %}
    {% for name in job.request.dates if not name.startswith('twice_') %}
        {% for node in [job.node] + twice._ancestors(job.node) | selectattr('resource_type', 'eq', 'model') | list
            if twice._is_opaque(node.raw_code) %}
            {% do twice._fail(job.settings.name,
                'it is about to build more than the dates of ' ~ name ~ ', and dbt 2 does not show whether a macro of '
                    ~ node.name ~ ' filters by that var.',
                'If none does, give the dates as twice_run_date, or as twice_start_date and twice_end_date.') %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro _warn_of_is_incremental(node) %}
    {% if modules.re.search('\\bis_incremental\\s*\\(', twice._node_code(node)) %}
        {% do twice._warn(node.name, 'it calls is_incremental(), which is always false in an idempotent model. '
            ~ 'Remove that block, and filter with twice.in_window.') %}
    {% endif %}
{% endmacro %}
