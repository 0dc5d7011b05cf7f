{# What a run does with a batch that fails its audit. #}

{% macro _refuse_audit_with_hooks(job) %}
    {% if job.hooks_write_table %}
        {% do twice._fail(job.node.name, 'a hook writes its table, and meta.twice.audit cannot hold that back.',
            "Move the hook's work into the model, or set meta.twice.audit to false.") %}
    {% endif %}
{% endmacro %}


{# Builds a window, or as much of it as passes. Returns the outcomes of its parts, of which some may be `held`. #}
{% macro _build_what_passes(job, run, window, compiled, table) %}
    {% set outcome = twice._build_until_settled(job, run, window, compiled, table) %}
    {% if outcome.result != 'held' %}
        {% do return([outcome]) %}
    {% endif %}
    {% set parts, outcomes = twice._parts_to_try(job, run, window, outcome.audit), [] %}
    {% if parts | length == 1 %}
        {% do return([twice._held(job, run, outcome, compiled, table)]) %}
    {% elif window in run.takes %}
        {% do run.takes.extend(parts) %}
    {% endif %}
    {% for part in parts %}
        {% if not (job.is_ordered and outcomes and outcomes[-1].result == 'held') %}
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
    {% if run.replaces or twice._is_full_refresh(job.node) or not job.has_windows %}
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


{# The outcome with its `holds`, and for each test one of the `queries` that show its rows without a scratch table. #}
{% macro _held(job, run, outcome, compiled, table) %}
    {% set audit, spans = outcome.audit, [outcome.window] %}
    {% if not job.has_windows %}
        {% set spans = [twice._all_time()] %}
    {% elif twice._is_full_refresh(job.node) or run.replaces %}
        {% set spans = twice._join_spans(audit.suspect) or spans %}
    {% endif %}
    {% set holds, queries = [], {} %}
    {% for span in spans %}
        {% do holds.append({'span': span, 'tests': audit.tests | map(attribute='name') | join(', ')}) %}
    {% endfor %}
    {% set step = {'kind': 'create' if outcome.is_new_table else 'replace', 'where': outcome.batch.in_scope,
        'key': job.settings.key, 'outside': job.settings.key,
        'batch': dict(outcome.batch, rows=twice._unstaged_sql(job, compiled, outcome.batch))} %}
    {% for test in audit.tests %}
        {% do queries.update({test.name: twice._failing_rows_sql(test,
            twice._would_be_sql(audit.stored, audit.columns, [step]))}) %}
    {% endfor %}
    {% do return(dict(outcome, holds=holds, queries=queries)) %}
{% endmacro %}


{% macro _unstaged_sql(job, compiled, batch) %}
    {% set choose = job.settings.strategy.choose_rows_sql %}
    {% set select = 'select * from (\n' ~ compiled.sql ~ '\n) as stored' %}
    {% if job.settings.event_time %}
        {% set select = select ~ ' where ' ~ batch.in_scope %}
    {% endif %}
    {% if choose %}
        {% do return('(select * from (' ~ choose(job.settings, select) ~ ') as chosen where _twice_copy = 1)') %}
    {% endif %}
    {% do return('(' ~ select ~ ')') %}
{% endmacro %}


{# Jinja does not get the database's error. So the test is run again, on no rows, where most faults show too. #}
{% macro _stop_at_broken_test(job, run, window, table, audit) %}
    {% set test, script = audit.broken, twice._kept('batch').script %}
    {% do twice._engine('rollback')() %}
    {% do twice._note_holds(job, table, run.holds, [{'span': window, 'tests': test.name}], []) %}
    {% set cause = 'the test ' ~ test.name ~ ' ended in an error, so ' ~ twice._describe_span(window) ~ ' is held.' %}
    {% do twice._say(job.node.name, cause) %}
    {% do write(script | join(';\n\n') ~ ';\n') %}
    {% do twice._query(twice._failing_rows_sql(test, twice._new_rows_sql(audit.columns,
        {'rows': '(select 1 as one)', 'columns': []}, '1 = 0'))) %}
    {% do twice._fail(job.node.name, cause,
        'It fails only on these rows. Mend them or the test, and run this again. Its SQL is in ' ~ twice._run_file()) %}
{% endmacro %}


{# Ends an audited run: notes what is held now, and adds that to the run's questions. #}
{% macro _settle_holds(job, run, table, outcomes, held) %}
    {% set holds, queries = [], {} %}
    {% for outcome in held | reverse %}
        {% do holds.extend(outcome.holds) %}
        {% do queries.update(outcome.queries) %}
    {% endfor %}
    {% set holds = twice._joined_holds(holds) %}
    {% set settled = outcomes | map(attribute='window') | list
        + twice._spans_of(run.pieces | selectattr('state', 'in', ['built', 'open', 'frozen'])) %}
    {% do twice._note_holds(job, table, run.holds, holds, settled) %}
    {% if held %}
        {% set file %}
{%- for name, query in queries.items() %}
-- {{ name }}
{{ query }};
{% endfor %}
        {%- endset %}
        {% do write(file) %}
        {% do run.questions.append({'is_hold': true, 'cause': twice._describe_holds(job, run, holds),
            'cure': 'To see the failing rows, run the query in ' ~ twice._run_file()
                ~ '\nMend them in the source or the model, and run this again.'}) %}
    {% endif %}
{% endmacro %}


{% macro _note_holds(job, table, earlier, new, settled) %}
    {% set step = twice._note_of_holds(table, earlier, new, settled) %}
    {% if step %}
        {% do twice._begin(dict(job, header='')) %}
        {% do twice._engine('write')([step], none) %}
        {% do twice._engine('commit')() %}
    {% endif %}
{% endmacro %}


{% macro _describe_holds(job, run, holds) %}
    {% set lines = [] %}
    {% for tests, some in holds | groupby('tests') %}
        {% do lines.append(twice._describe_spans(some | map(attribute='span') | list) ~ ' is held, because it fails '
            ~ tests ~ '.') %}
    {% endfor %}
    {% if run.replaces or twice._is_full_refresh(job.node) %}
        {% do lines.append('A build of all history is not published in part.') %}
    {% elif job.is_ordered %}
        {% do lines.append('The windows after it wait, since each starts from the one before.') %}
    {% else %}
        {% do lines.append('What is stored there stays as it was, and the windows that passed are published.') %}
    {% endif %}
    {% do return(lines | join('\n')) %}
{% endmacro %}


{% macro _run_file() %}
    {% do return(model.compiled_path | replace('compiled', 'run', 1)) %}
{% endmacro %}
