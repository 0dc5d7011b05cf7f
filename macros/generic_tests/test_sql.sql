{#
    The frame of each generic test. The check does its work while dbt compiles the test, and returns findings as
    (problem, column, detail). The test's SQL then selects them, one row each.
#}
{% macro _test_sql(name, options) %}
    {# dbt counts a test with no rows as passed, so one that is not run returns a row that only warns. #}
    {% do config(fail_calc="coalesce(sum(case when problem = 'not run' then -1 else 1 end), 0)", error_if='> 0') %}
    {% if execute %}
        {% set nothing = 'cast(null as ' ~ twice._traits().text ~ ')' %}
select {{ nothing }} as problem, {{ nothing }} as column_name, {{ nothing }} as detail where 1 = 0
    {% endif %}
    {% if execute and flags.WHICH in ('test', 'build', 'retry') %}
        {%- for finding in twice._findings(name, options) %}
union all
select {{ twice._literals(finding) }}
        {%- endfor %}
    {% endif %}
{% endmacro %}


{% macro _findings(name, options) %}
    {% set node = graph.nodes.get(model.get('attached_node')) %}
    {% if not node or node.config.materialized != 'idempotent' %}
        {% do twice._fail(node and node.name,
            'twice.' ~ name ~ " needs a model with materialized='idempotent'.",
            'To check any other model, run: twice verify') %}
    {% elif config.get('where') %}
        {% do twice._fail(node.name, 'twice.' ~ name ~ ' cannot use the config `where`.',
            'Remove it. The dates choose what is tested.') %}
    {% endif %}
    {% if 'tolerance' in options %}
        {# YAML reads 1e-6 as text. #}
        {% set is_number = modules.re.search('(?i)^\\d*\\.?\\d+(e-?\\d+)?$', options.tolerance | string) %}
        {% if not is_number or options.tolerance | float >= 1 %}
            {% do twice._fail(node.name, 'twice.' ~ name ~ " got tolerance='" ~ options.tolerance ~ "'.",
                'Pass a relative difference from 0 to 1, such as 0.000001.') %}
        {% endif %}
        {% do options.update(tolerance=options.tolerance | float) %}
    {% endif %}

    {% set obstacle = twice._obstacle(name, node, options) %}
    {% if obstacle %}
        {% set findings = [('not run', none, obstacle)] %}
    {% else %}
        {% set job = twice._job(node) %}
        {% do twice._begin(job, is_first=true) %}
        {% set findings = twice._check(name, job, options) %}
        {% do twice._engine('rollback')() %}
    {% endif %}
    {% for problem, column, detail in findings[:8] %}
        {% set line %}twice.{{ name }}: {{ problem }}{% if column %} ({{ column }}){% endif %}: {{ detail }}{% endset %}
        {% do twice._say(node.name, line) %}
    {% endfor %}
    {% do return(findings[:100]) %}
{% endmacro %}


{% macro _check(name, job, options) %}
    {% set job, table = twice._inspect_as_built(job) %}
    {% if table.kind == 'view' %}
        {% do return([('not run', none, 'It is a view here, as `dbt clone` leaves it. ' ~ twice._run_it(job))]) %}
    {% elif not table.last_batch %}
        {% do return([('could not run', none, 'twice has built no window of this table. ' ~ twice._run_it(job))]) %}
    {% elif name == 'no_gaps' %}
        {% do return(twice._check_no_gaps(job, table, options)) %}
    {% endif %}
    {% set last_code = twice._last_code(table) %}
    {% if last_code != job.sql_checksum and table.last_batch.code_checksum != twice._code_checksum(job.node,
        job.settings) %}
        {% do return([('could not run', none, "The model's code has changed since it last ran. "
            ~ twice._run_it(job))]) %}
    {% endif %}

    {% set job = dict(job, dates={}, window=twice._test_window(job, table), own_rows=twice._own_rows(job, table),
        request=dict(job.request, resume=false)) %}
    {% if not job.request.dates %}
        {% do job.update(dates=twice._last_dates(table)) %}
    {% endif %}
    {% if name == 'matches_full_refresh' and last_code not in (none, job.sql_checksum) %}
        {% do return([('not run', none, 'The model compiles to other SQL than it last ran with. '
            ~ 'Give the test the same vars as that run.')]) %}
    {% endif %}
    {% set compiled = twice._compile_for_test(job, [job.window]) %}
    {% do return(twice['_check_' ~ name](twice._described(job, compiled.sql), table, compiled, options)) %}
{% endmacro %}


{% macro _run_it(job) %}
    {% do return('Run: dbt build ' ~ twice._select_option(job.node)) %}
{% endmacro %}


{% macro _require_window(job, name) %}
    {% if not job.settings.event_time %}
        {% do twice._fail(job.settings.name, 'twice.' ~ name
            ~ ' is about windows, and a model with no event_time has none.', 'Remove the test.') %}
    {% endif %}
{% endmacro %}
