{#
    SQL that filters by run_date, start_date or end_date itself returns the run's dates, whatever the batch. Any other
    batch would be replaced by too few rows, so it is refused before anything is written.
#}
{% macro _require_own_dates(job, run, compiled) %}
    {% set request = job.request %}
    {% set is_everything = run.batches[-1][1] == twice._all_time()[1] %}
    {% do twice._refuse_other_date_vars(job, compiled.vars) if compiled.vars and request.span %}
    {# Over all history, the dates in dbt_project.yml are only constants of the project. #}
    {% if request.dates and (run.batches, compiled.scope) != ([request.span], [request.span])
        and (not request.has_default_dates if is_everything else job.settings.event_time) %}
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
    {% set request, readers = job.request, [(job.node, compiled)] %}
    {% set built = twice._join_spans(run.batches + compiled.scope) %}
    {% if built[0][0] < request.span[0] or built[-1][1] > request.span[1] %}
        {% for node in twice._ancestors(job.node) if node.config.get('materialized') in ('view', 'table') %}
            {% do readers.append((node, twice._reference_sql(node))) %}
        {% endfor %}
    {% endif %}
    {% for node, reader in readers %}
        {% for name in request.dates if name in reader.vars %}
            {% do twice._fail(job.settings.name,
                ('it' if node == job.node else 'its input ' ~ node.name) ~ " reads var('" ~ name
                    ~ "'), which stands for " ~ twice._describe_span(request.span) ~ ', but it is about to build '
                    ~ twice._describe_span(compiled.scope[0] if compiled.scope else run.batches[0]) ~ '.',
                "Filter with {{ twice.in_window('" ~ job.settings.event_time ~ "') }} in " ~ job.settings.name
                    ~ ', in place of the var. It follows the grain, the lookback and each batch.') %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro _warn_of_is_incremental(node) %}
    {% if modules.re.search('\\bis_incremental\\s*\\(', twice._node_code(node)) %}
        {% do twice._warn(node.name, 'it calls is_incremental(), which is always false in an idempotent model. '
            ~ 'Remove that block, and filter with twice.in_window.') %}
    {% endif %}
{% endmacro %}
