{# Each batch is a transaction. A run with no batch has one too, for its hooks and grants. #}
{% macro _build_batches(job, run, access, table) %}
    {% set hooks, outcomes, now = job.hooks, [], namespace(job=none, table=table, is_alone=true) %}
    {% for planned in run.batches or [none] %}
        {% if not loop.first %}
            {% do twice._begin(job) %}
            {% set expected = now.table.next_batch + (1 if now.has_written else 0) %}
            {% set now.table = twice._inspect_again(job, now.table, outcomes[-1], access) if now.has_written
                else twice._inspect(job) %}
            {% set now.is_alone = now.is_alone and now.table.next_batch == expected %}
        {% endif %}
        {% set is_skipped = (planned in run.carried and not outcomes | selectattr('changed') | list)
            or not (now.is_alone or job.is_ordered or not run.pieces or twice._still_to_build(job, now.table,
            planned)) %}
        {% set window = none if is_skipped else planned %}
        {% set run = dict(run, own_rows=twice._own_rows(job, now.table, run.replaces)) if job.is_ordered else run %}
        {% set run = dict(run, checkpoint=twice._new_checkpoint(job, table))
            if window and loop.first and run.recorded and not run.replaces else run %}
        {% set compiled = twice._compile_batch(job, [window], run, run.old_days if loop.first else []) if window
            else {'scope': none} %}
        {% do twice._require_own_dates(job, run, compiled) if window and loop.first %}
        {% if hooks.late %}
            {% do compiled.update(stored_days=twice._stored_days(job, now.table, compiled.scope))
                if window and run.pieces and job.hooks_write_table %}
            {% do twice._run_late_hooks(job, run, hooks.late, compiled.scope, loop.first) %}
            {% set now.table = twice._first_look(job) if loop.first else twice._inspect(job) %}
        {% endif %}
        {% if window %}
            {% set now.job = now.job or twice._described(job, compiled.sql) %}
            {% do twice._check_previous(now.job, compiled) if job.is_ordered and not outcomes %}
            {% do outcomes.append(twice._build_until_settled(now.job, run, window, compiled, now.table)) %}
        {% endif %}
        {% set now.has_written = window is not none %}
        {% do twice._publish(job, window and outcomes[0].is_new_table) if loop.first %}
        {% do twice._run_hooks(job, run, hooks.after, compiled.scope, loop.last, transaction=true) if hooks.after %}
        {% do twice._engine('commit')() %}
        {% do twice._log_batch(job, outcomes[-1], loop.index, loop.length)
            if window and (loop.length > 1 or job.request.batch_days) %}
        {% do twice._run_hooks(job, run, hooks.after, compiled.scope, loop.last, transaction=false) if hooks.after %}
    {% endfor %}
    {% do return(outcomes) %}
{% endmacro %}


{# Where there are no locks, a batch that met another writer is built again, from a fresh read of the source. #}
{% macro _build_until_settled(job, run, window, compiled, table) %}
    {% set attempts, outcomes = 6, [] %}
    {% for attempt in range(1, attempts + 1) %}
        {% set outcome = twice._build_batch(job, run, window, compiled, table) if loop.first
            else twice._build_batch(job, run, window, twice._compile_batch(job, [window], run, run.old_days),
                dict(twice._inspect(job), rows=none, altered_before=table.altered_before)) %}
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


{% macro _publish(job, is_new_table) %}
    {% do apply_grants(job.relation, config.get('grants'), should_revoke=not is_new_table) if config.get('grants') %}
    {# A table of sample rows may be marked as such by its comment, which the docs would overwrite. #}
    {% do persist_docs(job.relation, model) if config.get('persist_docs') and not job.request.sampled_by %}
{% endmacro %}
