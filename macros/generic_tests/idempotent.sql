{% test idempotent(model, tolerance=1e-9) %}
    {{ twice._test_sql('idempotent', {'tolerance': tolerance}) }}
{% endtest %}


{% macro _check_idempotent(job, table, options) %}
    {% set reads_itself = twice._reads_own_table(job) %}
    {% if not reads_itself and job.code.is_for_first_build %}
        {% do return([('could not run', none,
            'The model asks whether its own table exists, and has run only without it. '
            ~ 'Run it once more, so that the test can see the SQL of a later run.')]) %}
    {% endif %}
    {% set clocks = twice._clock_findings(job) %}
    {% if clocks %}
        {% do return(clocks) %}
    {% endif %}

    {# A model that reads itself may read any of its rows. Any other needs none, whatever the size of its history. #}
    {% set copy = twice._scratch_copy(job, table, 'copy', 'true' if reads_itself else 'false') %}
    {% set scope = twice._scope(job, [twice._test_window(job, table)]) %}
    {# Any clock that is left claims to feed only volatile columns. Years between the two runs put that to the test. #}
    {% set rows = twice._replay(twice._with_clock_moved(job, '+'), copy, scope) %}
    {% do twice._say(job.settings.name, 'the model returns no rows in this window, so the test shows little')
        if not rows %}
    {% set first = twice._engine('scratch_name')(job, 'first_run') %}
    {% do twice._run(job, [twice._engine('create_scratch_sql')(first, 'select * from ' ~ copy.relation)]) %}
    {% do twice._replay(twice._with_clock_moved(job, '-'), copy, scope) %}
    {% do return(twice._compare(job, table.columns, {'first run': first, 'second run': copy.relation},
        options.tolerance)) %}
{% endmacro %}
