{# The run with the `scope` of all its batches, if a hook needs it. #}
{% macro _scope_hooks(job, run) %}
    {% set compiled = {'scope': [], 'is_touched': false} %}
    {% set windows = job.hooks.all and twice._join_spans(run.batches | reject('in', run.takes) | list) %}
    {% if windows and job.hooks.all | selectattr('uses_window') | list %}
        {% set compiled = twice._compile_batch(job, windows, run, run.old_days) %}
    {% endif %}
    {% do twice._require_hooks_to_follow(job, run, job.hooks.all, compiled.is_touched) %}
    {% do return(dict(run, scope=compiled.scope)) %}
{% endmacro %}


{# Runs hooks whose window macros stand for `spans`. None means that they have none, going by their text. #}
{% macro _run_in_window(job, hooks, spans=none) %}
    {% set kept, has_transactions = twice._kept('window'), twice._traits().has_transactions %}
    {% for hook in hooks %}
        {% if hook.uses_window %}
            {% do kept.update(current=twice._window(spans, job.settings.grain, job.request.zone)) %}
        {% elif twice._is_dbt_2() %}
            {% do kept.update(current={'is_unforeseen': true}) %}
        {% endif %}
        {% if has_transactions %}
            {% do run_hooks([hook], inside_transaction=hook.transaction) %}
        {% else %}
            {% do twice._run([render(hook.sql) | trim] | select | list) %}
        {% endif %}
        {% do kept.clear() %}
    {% endfor %}
{% endmacro %}


{% macro _run_late_hooks(job, run, hooks, scope, is_first) %}
    {% if hooks | rejectattr('transaction') | list %}
        {% do twice._engine('commit')() %}
        {% do twice._run_hooks(job, run, hooks, scope, is_first, transaction=false) %}
        {% do twice._begin(job) %}
    {% endif %}
    {% do twice._run_hooks(job, run, hooks, scope, is_first, transaction=true) %}
    {% do twice._engine('set_zone')(job.request.zone) %}
{% endmacro %}


{# `scope` is the batch's, or none if the run has no batch. `is_edge` is true for the batch that all hooks go with. #}
{% macro _run_hooks(job, run, hooks, scope, is_edge, transaction) %}
    {% for hook in hooks if hook.transaction == transaction %}
        {% if hook.is_per_batch and scope is not none %}
            {% do twice._run_in_window(job, [hook], scope) %}
        {% elif is_edge and not hook.is_per_batch %}
            {% do twice._run_in_window(job, [hook], run.scope) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# The same fault as in date_vars.sql: such a hook would delete days that this run does not build. #}
{% macro _require_hooks_to_follow(job, run, hooks, is_touched) %}
    {% for hook in hooks if hook.writes_table and run.batches != [job.request.span] %}
        {% for name in job.request.dates if modules.re.search('\\bvar\\s*\\(\\s*[\'"]' ~ name ~ '\\b', hook.code) %}
            {% do twice._fail(job.settings.name,
                "a hook writes its table by var('" ~ name ~ "'), but this run does not build just those dates.",
                'Use twice.in_window in the hook, in place of the var.') %}
        {% endfor %}
    {% endfor %}
    {% for hook in hooks if hook.is_per_batch and is_touched %}
        {% do twice._refuse_bounds_beside_touched(job.settings.name,
            modules.re.findall('window_start|window_end', hook.code)) %}
    {% endfor %}
{% endmacro %}
