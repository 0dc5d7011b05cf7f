{% materialization idempotent, default %}
    {% do twice._require_supported_engine(model.name) %}
    {% do twice._prepare_ledger(this.database) %}
    {% set node = graph.nodes[model.unique_id] %}
    {% if (load_cached_relation(this) or {}).is_view %}
        {% do twice._copy_if_clone(node) %}
    {% endif %}
    {% set job = twice._before_hooks(twice._job(node, is_writer=true)) %}
    {% do twice._warn_of_is_incremental(job.node) %}

    {% do twice._run_in_window(job, job.hooks.early | rejectattr('transaction')) %}
    {% set access = twice._begin(job, is_first=true) %}
    {% set table = twice._inspect(job) %}
    {% set run = twice._plan_run(job, table, {'pending': {}, 'selected': twice._possibly_selected()}) %}
    {% do twice._announce(job, run, table) %}
    {% set outcomes = twice._build_batches(job, twice._scope_hooks(job, run), access, table) %}
    {% if job.hooks_write_table and run.recorded %}
        {% do twice._record_after_hooks(job, run, outcomes) %}
    {% endif %}

    {% do twice._share_own_rows(job, run, outcomes) %}
    {% do twice._ask(job, run, outcomes) %}
    {% do twice._report(job, run, outcomes) %}
    {% do twice._kept('batch').clear() %}
    {% do return({'relations': [job.relation]}) %}
{% endmaterialization %}
