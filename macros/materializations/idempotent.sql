{% materialization idempotent, default %}
    {% set job = twice._job(graph.nodes[model.unique_id]) %}
    {% do job.update(code=twice._compiled_code(model, sql)) %}
    {% do twice._create_bookkeeping(this.database) if not twice._has_bookkeeping(this.database) %}

    {% do twice._engine('run_outer_hooks')(pre_hooks) %}
    {% do twice._engine('take_turn')(job) %}
    {% do run_hooks(pre_hooks, inside_transaction=true) %}
    {% do twice._prepare_session(job, zone_may_differ=pre_hooks | length > 0) %}

    {% set table = twice._inspect(job) %}
    {% do twice._describe_model(job, table) %}
    {% set run = twice._plan_run(job, table) %}

    {# Each batch is a transaction. The pre-hooks are part of the first, and the post-hooks of the last. #}
    {% set outcomes, current = [], namespace(table=table) %}
    {% for window in run.batches %}
        {% if not loop.first %}
            {% do twice._engine('commit')() %}
            {% do twice._log_batch(job, run, outcomes) %}
            {% do twice._start_next_batch(job) %}
            {% set current.table = twice._engine('inspect_again')(job, current.table) %}
        {% endif %}
        {% do outcomes.append(twice._engine('build_until_settled')(job, run, window, current.table)) %}
        {% do twice._publish(job, outcomes[0].is_new_table) if loop.first %}
    {% else %}
        {% do twice._run(job, twice._drop_scratch_sql(job)) %}
        {% do twice._publish(job, is_new_table=false) %}
    {% endfor %}

    {% do run_hooks(post_hooks, inside_transaction=true) %}
    {% do twice._engine('commit')() %}
    {% do twice._log_batch(job, run, outcomes) %}
    {% do twice._engine('run_outer_hooks')(post_hooks) %}

    {% do twice._report(run, outcomes) %}
    {% do return({'relations': [job.relation]}) %}
{% endmaterialization %}
