{#
    Runs the `tests` on the table as a plan would leave it. Returns none if the plan adds no failure. Otherwise it gives
    the `tests` that fail and the spans that are `suspect`, or one test that `is_broken`.
#}
{% macro _audit(job, tests, table, plan) %}
    {% set steps = plan.steps | selectattr('kind', 'in', ['create', 'replace', 'upsert'])
        | selectattr('table', 'eq', table.relation) | list %}
    {% if not (steps or tests | selectattr('reads_new_column') | list) %}
        {% do return(none) %}
    {% endif %}
    {% set columns, stored = plan.table_columns, 'select * from ' ~ table.relation %}
    {% set is_new = 'create' in steps | map(attribute='kind') | list %}
    {% if is_new and (table.is_missing or table.columns != columns) %}
        {% set stored = twice._new_rows_sql(columns, steps[0].batch, '1 = 0') %}
    {% endif %}

    {% set audit = {'stored': stored, 'columns': columns, 'steps': steps, 'tests': [], 'before': {}, 'shapes': {}} %}
    {% set rows = twice._would_be_sql(stored, columns, steps) %}
    {% for test in tests %}
        {% set answers = twice._attempt(twice._adds_failure, job, audit, test, rows, plan.batch.in_scope,
            twice._rows_near_writes_sql(audit, test, rows)) %}
        {% if not answers %}
            {% do return(dict(audit, tests=[test], is_broken=true)) %}
        {% elif answers[0] %}
            {% do audit.tests.append(test) %}
        {% endif %}
    {% endfor %}
    {% if not audit.tests %}
        {% do return(none) %}
    {% endif %}
    {% set windows = twice._audited_windows(job, audit, plan.batch) %}
    {% do return(dict(audit, suspect=twice._suspect_spans(job, audit, windows))) %}
{% endmacro %}


{#
    A test that failed already fails anew if it has a failing row that it did not have. `near` has all such rows. A new
    column is NULL in the stored rows, so those `in_scope` are no excuse for a test that reads it.
#}
{% macro _adds_failure(job, audit, test, rows, in_scope, near=none) %}
    {% if near and not twice._test_result(test, near).should_error %}
        {% do return(false) %}
    {% elif not twice._test_result(test, rows).should_error %}
        {% do return(false) %}
    {% endif %}
    {% set stored = audit.stored %}
    {% if test.reads_new_column %}
        {% set stored = 'select * from (' ~ stored ~ ') as stored where not coalesce(' ~ in_scope ~ ', false)' %}
    {% endif %}
    {% if test.reads_new_column or test.name not in audit.before %}
        {% do audit.before.update({test.name: twice._test_result(test, stored)}) %}
    {% endif %}
    {% if not audit.before[test.name].should_error %}
        {% do return(true) %}
    {% elif test.name not in audit.shapes %}
        {% do audit.shapes.update({test.name: twice._engine('describe')(job.relation,
            'failures_' ~ audit.shapes | length, twice._failing_rows_sql(test, rows))}) %}
    {% endif %}
    {% set earlier = [stored] %}
    {% if not twice._only_adds_rows(audit.steps) %}
        {# Failing rows may all look alike, so one that was mended could stand for a new one. #}
        {% do earlier.append(twice._staying_sql(job.settings, audit, stored, rows)) %}
    {% endif %}
    {% for before in earlier %}
        {% if twice._query(twice._new_failure_sql(job.settings, test, audit.shapes[test.name], before, rows)) %}
            {% do return(true) %}
        {% endif %}
    {% endfor %}
    {% do return(false) %}
{% endmacro %}


{% macro _test_result(test, rows) %}
    {% set config = test.config %}
    {% do return(twice._query(get_test_sql(twice._failing_rows_sql(test, rows), config.fail_calc, config.warn_if,
        config.error_if, config.limit))[0]) %}
{% endmacro %}


{% macro _failing_rows_sql(test, rows) -%}
with {{ twice._audited_name() }} as (
{{ rows }}
)
select * from (
{{ test.sql }}
) as failing
{%- endmacro %}


{# dbt's unique and accepted_values count a value's rows in n_records, and fewer of them are no new failure. #}
{% macro _new_failure_sql(settings, test, columns, before, after) -%}
{%- set compared = twice._steady_columns(settings, columns) | rejectattr('name', 'eq', 'n_records') | list -%}
{%- set weight = columns | map(attribute='name') | select('eq', 'n_records') | first | default('1') -%}
select 1 from (
{%- for rows, sign in [(after, ''), (before, '-')] %}
    select {{ sign }}{{ weight }} as _twice_weight{% if compared %}, {{ twice._comparable_list(compared) }}{% endif %}
    from ({{ twice._failing_rows_sql(test, rows) }}) as one_side
    {% if loop.first %}union all{% endif %}
{%- endfor %}
) as both_sides
{% if compared %}group by {{ twice._quote_all(compared | map(attribute='name')) }}{% endif %}
having sum(_twice_weight) > 0
limit 1
{%- endmacro %}
