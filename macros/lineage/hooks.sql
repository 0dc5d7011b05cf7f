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
        ~ '\\b|(?:(?:\\{\\{[^}]*\\}\\}|[\\w"])+\\.)*"?' ~ modules.re.escape(name) ~ '\\b)', code) is not none) %}
{% endmacro %}


{# Whether a hook deletes an input's rows by their age. A statement that gives a first time only clears a window. #}
{% macro _is_trimmed_by_hook(read) %}
    {% set re, times = modules.re, ['interval'] %}
    {% for column in twice._times_among(read.columns) %}
        {% do times.append(re.escape(column.name)) %}
    {% endfor %}
    {% set time = re.escape((read.node.config.get('event_time') or 'interval').strip().strip('"')) %}
    {% set by_age = '(?i)\\b(?:' ~ time ~ '|interval|current_date|now)\\b(?!"?\\s+is\\b)|\\b(?:' ~ times | join('|')
        ~ ')\\b[^<,]{0,12}<=?\\s*(?:[(\'{]|(?:date|timestamp|cast)\\b)' %}
    {% set from_a_time = '(?i)in_window|\\b' ~ time ~ '"?\\s*(?:>?=|between\\b)|(?:>=|between)[^<]*window_start' %}
    {% for hook in twice._read_hooks(read.node).all if hook.writes_table %}
        {% for delete in re.findall('(?i)\\bdelete\\s+from\\b[^;]*', hook.code)
            if re.search(by_age, delete) and not re.search(from_a_time, delete) %}
            {% do return(true) %}
        {% endfor %}
    {% endfor %}
    {% do return(false) %}
{% endmacro %}
