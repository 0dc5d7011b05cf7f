{# Each batch is a transaction. A run with no batch has one too, for its hooks and grants. #}
{% macro _build_batches(job, run, access, table) %}
    {% set hooks, outcomes, held, is_audited = job.hooks, [], [], job.settings.audit and run.recorded %}
    {% set now = namespace(job=none, table=table, is_alone=true, is_published=false, written=[],
        is_tried=table.heads.has_passed or not run.recorded) %}
    {% if is_audited %}
        {% do twice._refuse_audit_with_hooks(job) %}
        {% set run = dict(run, holds=twice._read_holds(job, table)) %}
    {% endif %}
    {% for planned in run.batches or [none] %}
        {% if not loop.first %}
            {% do twice._begin_next_batch(job, access, now) %}
        {% endif %}
        {% set window, scope = none, none %}
        {% set run = dict(run, own_rows=twice._own_rows(job, now.table, run.replaces)) %}
        {% set is_stopped = held and (job.is_ordered or twice._is_all_or_nothing(job, run)) %}
        {% if planned and not is_stopped and twice._is_still_needed(job, run, planned, outcomes, now) %}
            {% set window, compiled = planned, twice._compile_planned(job, run, planned, loop.first) %}
            {% if loop.first %}
                {% do twice._require_own_dates(job, run, compiled) %}
            {% endif %}
            {# A hook that rewrites its window would take the rows of a kept one. #}
            {% if window not in run.takes %}
                {% set scope = compiled.scope %}
            {% endif %}
        {% endif %}

        {% if hooks.late %}
            {% do twice._run_late_hooks(job, run, hooks.late, scope, loop.first) %}
            {% set now.table = twice._inspect(job) %}
        {% endif %}
        {% set now.written = [] %}
        {% if window %}
            {% do twice._build_window(job, run, window, compiled, now, outcomes, held) %}
        {% endif %}
        {# A first build that is held leaves no table to grant or to hook on. #}
        {% set has_table = outcomes or not (held and table.is_missing) %}
        {% if has_table and not now.is_published %}
            {% do twice._publish(job) %}
            {% set now.is_published = true %}
        {% endif %}
        {% if hooks.after and has_table %}
            {% do twice._run_hooks(job, run, hooks.after, scope, loop.last, transaction=true) %}
            {% if scope and run.recorded and not loop.last and hooks.after | selectattr('is_per_batch') | list %}
                {% do twice._record_own_rows(job, outcomes[-1].own_spans) %}
            {% endif %}
        {% endif %}
        {% do twice._engine('commit')() %}

        {% if now.written and (loop.length > 1 or job.request.batch_days) %}
            {% do twice._log_batch(job, now.written, loop.index, loop.length) %}
        {% endif %}
        {% if hooks.after and has_table %}
            {% do twice._run_hooks(job, run, hooks.after, scope, loop.last, transaction=false) %}
        {% endif %}
    {% endfor %}
    {% if is_audited and (held or run.holds) %}
        {% do twice._settle_holds(job, run, table, outcomes, held) %}
    {% endif %}
    {% do return(outcomes) %}
{% endmacro %}


{% macro _begin_next_batch(job, access, now) %}
    {% do twice._begin(job) %}
    {% set expected = now.table.next_batch + now.written | length %}
    {% if now.written | length == 1 %}
        {% set now.table = twice._inspect_again(job, now.table, access) %}
    {% else %}
        {% set now.table = twice._inspect(job) %}
    {% endif %}
    {% set now.is_alone = now.is_alone and now.table.next_batch == expected %}
{% endmacro %}


{% macro _is_still_needed(job, run, window, outcomes, now) %}
    {% if window in run.carried %}
        {% do return(outcomes | selectattr('changed') | list) %}
    {% elif now.is_alone or job.is_ordered or not job.request.resume or run.is_refresh or window in run.takes %}
        {% do return(true) %}
    {% endif %}
    {% do return(twice._still_to_build(dict(job, own_before_hooks=none), now.table, window)) %}
{% endmacro %}


{# A new table may be the old one refilled, so its grants are compared like any other's. #}
{% macro _publish(job) %}
    {% if config.get('grants') %}
        {% do apply_grants(job.relation, config.get('grants'), should_revoke=true) %}
    {% endif %}
    {# A table of sample rows may be marked as such by its comment, which the docs would overwrite. #}
    {% if config.get('persist_docs') and not job.request.sampled_by %}
        {% do persist_docs(job.relation, model) %}
    {% endif %}
{% endmacro %}
