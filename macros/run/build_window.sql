{# Adds to the `outcomes` what is written, and to `held` what an audit holds back. #}
{% macro _build_window(job, run, window, compiled, now, outcomes, held) %}
    {% if not now.job %}
        {% set now.job = twice._described(job, compiled.sql) %}
        {% if not now.table.is_missing and now.table.columns != now.job.table_columns %}
            {% do now.job.update(has_new_columns=twice._lacking(now.job.table_columns, now.table.columns)
                and job.settings.on_schema_change != 'ignore') %}
        {% endif %}
        {% if job.is_ordered %}
            {% do twice._check_previous(now.job, compiled) %}
        {% endif %}
        {% if job.settings.audit and run.recorded %}
            {% set now.job = dict(now.job, tests=twice._audit_tests(now.job, now.table,
                twice._holds_of_old_code(run))) %}
        {% endif %}
    {% endif %}
    {% if run.recorded and compiled.calls and window not in run.takes %}
        {% for read in twice._reads_by_another_time(now.job) %}
            {% do twice._refuse_stray_rows(now.job, run, read, compiled.scope) %}
        {% endfor %}
    {% endif %}
    {% if now.job.tests %}
        {% set parts = twice._build_what_passes(now.job, dict(run, has_held=held != []), window, compiled, now.table) %}
        {% do held.extend(parts | selectattr('result', 'eq', 'held')) %}
        {% set now.written = twice._published_parts(now.job, now.table, parts, window == run.batches[0]) %}
    {% else %}
        {% set now.written = [twice._build_until_settled(now.job, run, window, compiled, now.table)] %}
    {% endif %}
    {% do outcomes.extend(now.written) %}
    {% if now.written and not now.is_tried %}
        {% set now.is_tried = twice._try_new_code(now.job, run, now.table, outcomes) %}
    {% endif %}
{% endmacro %}


{% macro _compile_planned(job, run, window, is_first) %}
    {% if window in run.takes %}
        {% do return(twice._compile_batch(job, [window], dict(run, touchable=[]))) %}
    {% elif is_first %}
        {% do return(twice._compile_batch(job, [window], run, run.old_days)) %}
    {% endif %}
    {% do return(twice._compile_batch(job, [window], run)) %}
{% endmacro %}


{# Where there are no locks, a batch that met another writer is built again, from a fresh read of the source. #}
{% macro _build_until_settled(job, run, window, compiled, table) %}
    {% set attempts, outcomes = 6, [] %}
    {% for attempt in range(1, attempts + 1) %}
        {% if not loop.first %}
            {% set compiled, table = twice._compile_planned(job, run, window, true), twice._inspect(job) %}
        {% endif %}
        {% set outcome = twice._build_batch(job, run, window, compiled, table) %}
        {% if outcome.result == 'held' %}
            {% do return(outcome) %}
        {% elif outcome.result != 'conflicted' %}
            {% do outcomes.append(outcome) %}
        {% endif %}
        {% if outcome.result == 'committed' or (outcome.result == 'overtaken' and run.replaces) %}
            {% do return(dict(outcomes[0], **twice._counts_of(outcomes))) %}
        {% endif %}
        {% do twice._say(job.node.name, 'met another writer on attempt ' ~ attempt ~ ' of ' ~ attempts) %}
    {% endfor %}
    {% do twice._fail(job.node.name, 'another run kept writing ' ~ job.name ~ ' through ' ~ attempts ~ ' attempts.',
        'Run this again when that one has finished.') %}
{% endmacro %}
