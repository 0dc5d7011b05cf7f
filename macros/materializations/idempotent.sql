{% materialization idempotent, default %}
    {% do twice._require_supported_engine(model.name) %}
    {% do twice._prepare_ledger(this.database) %}
    {% set node = graph.nodes[model.unique_id] %}
    {% do twice._copy_clone(node) if node.twice_is_clone_in == invocation_id %}
    {% set job = twice._look_before(twice._job(node, is_writer=true)) %}
    {% do twice._warn_of_is_incremental(job.node) %}

    {% do twice._run_outer_hooks(job.hooks.early) if job.hooks.early %}
    {% set access = twice._begin(job, is_first=true) %}
    {% set table = twice._first_look(job) %}
    {% set run = twice._plan_run(job, table, {'pending': {}, 'selected': selected_resources}) %}
    {% set outcomes = twice._build_batches(job, twice._scope_hooks(job, run), access, table) %}
    {% do twice._count_after_hooks(job) if job.hooks_write_table %}

    {% do twice._report(job, run, outcomes) %}
    {% do return({'relations': [job.relation]}) %}
{% endmaterialization %}
