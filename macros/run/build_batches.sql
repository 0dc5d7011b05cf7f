{# Each batch is a transaction. A run with no batch has one too, for its hooks and grants. #}
{% macro _build_batches(job, run, access, table) %}
    {% set hooks, outcomes = job.hooks, [] %}
    {% set now = namespace(job=none, table=table, is_alone=true, is_tried=table.heads.has_passed or not run.recorded) %}
    {% for planned in run.batches or [none] %}
        {% if not loop.first %}
            {% do twice._begin(job) %}
            {% set expected = now.table.next_batch + now.has_written %}
            {% set now.table = twice._inspect_again(job, now.table, access) if now.has_written
                else twice._inspect(job) %}
            {% set now.is_alone = now.is_alone and now.table.next_batch == expected %}
        {% endif %}
        {% set window = planned if twice._is_still_needed(job, run, planned, outcomes, now) else none %}
        {% set run = dict(run, own_rows=twice._own_rows(job, now.table, run.replaces)) if job.is_ordered else run %}
        {% set compiled = twice._compile_planned(job, run, window, loop.first) if window else {'scope': none} %}
        {% do twice._require_own_dates(job, run, compiled) if window and loop.first %}
        {# A hook that rewrites its window would take the rows of a kept one. #}
        {% set scope = none if window in run.takes else compiled.scope %}

        {% if hooks.late %}
            {% do twice._run_late_hooks(job, run, hooks.late, scope, loop.first) %}
            {% set now.table = twice._inspect(job) %}
        {% endif %}
        {% if window %}
            {% set now.job = now.job or twice._described(job, compiled.sql) %}
            {% do twice._check_previous(now.job, compiled) if job.is_ordered and not outcomes %}
            {% do outcomes.append(twice._build_until_settled(now.job, run, window, compiled, now.table)) %}
            {% if not now.is_tried %}
                {% set now.is_tried = twice._try_new_code(now.job, run, now.table, outcomes) %}
            {% endif %}
        {% endif %}
        {% set now.has_written = window is not none %}
        {% do twice._publish(job) if loop.first %}
        {% if hooks.after %}
            {% do twice._run_hooks(job, run, hooks.after, scope, loop.last, transaction=true) %}
            {% if scope and run.recorded and not loop.last and hooks.after | selectattr('is_per_batch') | list %}
                {% do twice._record_own_rows(job, outcomes[-1].own_spans) %}
            {% endif %}
        {% endif %}
        {% do twice._engine('commit')() %}

        {% if window and (loop.length > 1 or job.request.batch_days) %}
            {% do twice._log_batch(job, outcomes[-1], loop.index, loop.length) %}
        {% endif %}
        {% do twice._run_hooks(job, run, hooks.after, scope, loop.last, transaction=false) if hooks.after %}
    {% endfor %}
    {% do return(outcomes) %}
{% endmacro %}


{% macro _is_still_needed(job, run, window, outcomes, now) %}
    {% if window in run.carried %}
        {% do return(outcomes | selectattr('changed') | list) %}
    {% elif now.is_alone or job.is_ordered or not job.request.resume or run.is_refresh or window in run.takes %}
        {% do return(true) %}
    {% endif %}
    {% do return(twice._still_to_build(dict(job, own_before_hooks=none), now.table, window)) %}
{% endmacro %}


{% macro _compile_planned(job, run, window, is_first) %}
    {% if window in run.takes %}
        {% do return(twice._compile_batch(job, [window], dict(run, touchable=[]))) %}
    {% endif %}
    {% do return(twice._compile_batch(job, [window], run, run.old_days * is_first)) %}
{% endmacro %}


{# Where there are no locks, a batch that met another writer is built again, from a fresh read of the source. #}
{% macro _build_until_settled(job, run, window, compiled, table) %}
    {% set attempts, outcomes = 6, [] %}
    {% for attempt in range(1, attempts + 1) %}
        {% set outcome = twice._build_batch(job, run, window, compiled, table) if loop.first
            else twice._build_batch(job, run, window, twice._compile_planned(job, run, window, true),
            twice._inspect(job)) %}
        {% do outcomes.append(outcome) if outcome.result != 'conflicted' %}
        {% if outcome.result == 'committed' or (outcome.result == 'overtaken' and run.replaces) %}
            {% do return(dict(outcomes[0], inserted=outcomes | sum(attribute='inserted'),
                updated=outcomes | sum(attribute='updated'), deleted=outcomes | sum(attribute='deleted'))) %}
        {% endif %}
        {% do twice._say(job.node.name, 'met another writer on attempt ' ~ attempt ~ ' of ' ~ attempts) %}
    {% endfor %}
    {% do twice._fail(job.node.name, 'another run kept writing ' ~ job.name ~ ' through ' ~ attempts ~ ' attempts.',
        'Run this again when that one has finished.') %}
{% endmacro %}


{# A new table may be the old one refilled, so its grants are compared like any other's. #}
{% macro _publish(job) %}
    {% do apply_grants(job.relation, config.get('grants'), should_revoke=true) if config.get('grants') %}
    {# A table of sample rows may be marked as such by its comment, which the docs would overwrite. #}
    {% do persist_docs(job.relation, model) if config.get('persist_docs') and not job.request.sampled_by %}
{% endmacro %}
