{#
    A hook runs once, before the first batch or after the last, and its window is all that the run builds. But one
    that writes the model's own table by the window runs with each batch, for that batch's window: otherwise a failed
    run would leave days that it had deleted and not rebuilt, or built and not updated.
#}
{% macro _read_hooks(node) %}
    {% set before, after = twice._judge_hooks(node, 'pre'), twice._judge_hooks(node, 'post') %}
    {% do return({'early': before | rejectattr('needs_plan') | list, 'late': before | selectattr('needs_plan') | list,
        'after': after, 'all': before + after}) %}
{% endmacro %}


{# A macro that cannot be read may write the table. After the batches, it can be given the run's window too. #}
{% macro _judge_hooks(node, side) %}
    {% set read = [] %}
    {% for hook in twice._hooks_of(node, side) %}
        {% if ' /* twice has no window yet */' in hook.sql %}
            {% do twice._fail(node.name, 'a hook calls a window macro while dbt parses, when there is no window.',
                'Leave the call inside the quotes: pre_hook="... where {{ twice.in_window(\'day\') }}"') %}
        {% endif %}
        {% set code, is_opaque = twice._code_reached(hook.sql, node.package_name), twice._is_opaque(hook.sql) %}
        {% set writes_table = is_opaque or twice._writes_table(hook.sql, code, node.alias) %}
        {% set shows_window = modules.re.search('\\b(?:in_window|window_start|window_end|touched|twice\\.read)\\s*\\(',
            code) is not none %}
        {% set follows_one = read | selectattr('needs_plan') | selectattr('transaction', 'eq', hook.transaction)
            | list %}
        {% do read.append(dict(hook, code=code, writes_table=writes_table, is_per_batch=shows_window and writes_table,
            uses_window=shows_window or (is_opaque and side == 'post'), needs_plan=shows_window or follows_one)) %}
    {% endfor %}
    {% do return(read) %}
{% endmacro %}


{# Whether a statement in `code` writes {{ this }}, its name, or a macro's argument where the hook passes `this`. #}
{% macro _writes_table(hook, code, name) %}
    {% set table = 'this' %}
    {% if modules.re.search('[(,=]\\s*this\\s*[,)]', hook) %}
        {% set table = '\\w+' %}
    {% endif %}
    {% do return(modules.re.search('(?i)\\b(?:delete\\s+from|update|(?:insert|merge)\\s+into|truncate)\\s+'
        ~ '(?:table\\s+|only\\s+)?(?:(?:\\{\\{-?|[\'"]\\s*~)\\s*' ~ table
        ~ '\\b|(?:(?:\\{\\{[^}]*\\}\\}|[\\w"])+\\.)*"?'
        ~ modules.re.escape(name) ~ '\\b)', code) is not none) %}
{% endmacro %}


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
