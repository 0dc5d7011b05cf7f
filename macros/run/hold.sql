{# What a run does with a batch that fails its audit. #}

{% macro _refuse_audit_with_hooks(job) %}
    {% if job.hooks_write_table %}
        {% do twice._fail(job.node.name, 'a hook writes its table, and meta.twice.audit cannot hold that back.',
            "Move the hook's work into the model, or set meta.twice.audit to false.") %}
    {% endif %}
{% endmacro %}


{% macro _holds_of_old_code(run) %}
    {% set holds = [] %}
    {% for hold in run.holds
        if twice._pieces_within(run.pieces, [hold.span]) | selectattr('cause', 'eq', 'code') | list %}
        {% do holds.append(hold) %}
    {% endfor %}
    {% do return(holds) %}
{% endmacro %}


{# Builds a window, or as much of it as passes. Returns the outcomes of its parts, of which some may be `held`. #}
{% macro _build_what_passes(job, run, window, compiled, table) %}
    {% set outcome = twice._build_until_settled(job, run, window, compiled, table) %}
    {% if outcome.result != 'held' %}
        {% do return([outcome]) %}
    {% endif %}
    {% set parts, outcomes = twice._parts_to_try(job, run, window, outcome.audit), [] %}
    {% if run.old_days and not job.is_touched %}
        {% set parts = ([window] + run.old_days) | sort %}
        {% do run.old_days.clear() %}
    {% endif %}
    {% if parts | length == 1 %}
        {% do return([twice._held(job, run, outcome, compiled)]) %}
    {% elif window in run.takes %}
        {% do run.takes.extend(parts) %}
    {% endif %}
    {% for part in parts %}
        {% if not (job.is_ordered and outcomes and outcomes[-1].result == 'held') %}
            {% do twice._kept('batch').update(script=[]) %}
            {% set now = twice._inspect(job) %}
            {% set run = dict(run, own_rows=twice._own_rows(job, now)) %}
            {% do outcomes.extend(twice._build_what_passes(job, run, part,
                twice._compile_planned(job, run, part, false), now)) %}
        {% endif %}
    {% endfor %}
    {% do return(outcomes) %}
{% endmacro %}


{# A window is cut around what is suspect. Where that lies outside it, as with twice.touched, it is halved. #}
{% macro _parts_to_try(job, run, window, audit) %}
    {% if twice._is_all_or_nothing(job, run) or not job.has_windows %}
        {% do return([window]) %}
    {% endif %}
    {% set grain, edges = job.settings.grain, [] %}
    {% for span in audit.suspect %}
        {% do edges.extend(span) %}
    {% endfor %}
    {% set cuts = edges | select('gt', window[0]) | select('lt', window[1]) | unique | list %}
    {% if not cuts and window[0] != twice._all_time()[0] and window[1] != twice._all_time()[1] %}
        {% set half = (twice._grain_number(window[1], grain) - twice._grain_number(window[0], grain)) // 2 %}
        {% if half %}
            {% set cuts = [twice._shift(window[0], grain, half)] %}
        {% endif %}
    {% endif %}
    {% do return(zip([window[0]] + cuts, cuts + [window[1]]) | list) %}
{% endmacro %}


{# The outcome with its `holds`, and the `queries` that show what failed. #}
{% macro _held(job, run, outcome, compiled) %}
    {% set audit, spans, holds = outcome.audit, [outcome.window], [] %}
    {% if not job.has_windows %}
        {% set spans = [twice._all_time()] %}
    {% elif audit.suspect and twice._is_all_or_nothing(job, run) %}
        {% set spans = twice._join_spans(audit.suspect) %}
    {% endif %}
    {% for span in spans %}
        {% do holds.append({'span': span, 'tests': audit.tests | map(attribute='name') | join(', ')}) %}
    {% endfor %}
    {% do return(dict(outcome, holds=holds, queries=twice._queries_of_failures(job, audit, outcome, compiled.sql))) %}
{% endmacro %}


{# A table is reshaped before its audit. If no row passed, all is undone, so that readers keep their columns. #}
{% macro _published_parts(job, table, parts, is_first) %}
    {% set passed = parts | rejectattr('result', 'eq', 'held') | list %}
    {% if passed | length == parts | length or passed | selectattr('batch.size') | list or table.is_missing
        or table.columns == job.table_columns or job.hooks.late or not twice._traits().has_transactions %}
        {% do return(passed) %}
    {% endif %}
    {% do twice._engine('rollback')() %}
    {% do twice._begin(job, is_first) %}
    {% do return([]) %}
{% endmacro %}


{# Where the last write wins, an earlier window alone would roll back the keys of one that is built again with it. #}
{% macro _is_all_or_nothing(job, run) %}
    {% do return(run.replaces or twice._is_full_refresh(job.node)
        or (job.last_write_wins and twice._pieces_within(run.pieces, run.batches) | selectattr('is_run') | list)) %}
{% endmacro %}


{# Jinja does not get the database's error. So the test is run again, on no rows, where most faults show too. #}
{% macro _stop_at_broken_test(job, run, table, outcome, compiled) %}
    {% set test, held = outcome.audit.tests[0], twice._held(job, run, outcome, compiled) %}
    {% set cause = 'the test ' ~ test.name ~ ' ended in an error, so ' ~ twice._describe_span(outcome.window)
        ~ ' is held.' %}
    {% do twice._engine('rollback')() %}
    {% do twice._note_holds(job, table, run.holds, held.holds, []) %}
    {% do twice._say(job.node.name, cause) %}
    {% set file = twice._save_queries(held.queries) %}
    {% do twice._query(twice._failing_rows_sql(test, twice._new_rows_sql(outcome.audit.columns,
        {'rows': '(select 1 as one)', 'columns': []}, '1 = 0'))) %}
    {% do twice._fail(job.node.name, cause, 'To see the error, run the query in ' ~ file
        ~ '\nMend the rows or the test, and run this again.') %}
{% endmacro %}
