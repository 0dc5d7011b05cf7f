{% test idempotent(model, tolerance=1e-9) %}
    {{ twice._test_sql('idempotent', {'tolerance': tolerance}) }}
{% endtest %}


{% macro _check_idempotent(job, table, compiled, options) %}
    {% set clocks = twice._clock_findings(job, compiled) %}
    {% if clocks %}
        {% do return(clocks) %}
    {% endif %}

    {# A model that reads itself may read any of its rows. Any other needs none, whatever the size of its history. #}
    {% set copy = twice._scratch_copy(job, table, 'copy', twice._literal(twice._reads_own_table(job, compiled))) %}
    {% set windows = [job.window] %}
    {# Any clock that is left claims to feed only volatile columns. Years between the two runs put that to the test. #}
    {% if not twice._replay(job, copy, windows, twice._moved_clock('+')) %}
        {% do twice._say(job.settings.name, 'the model returns no rows in this window, so the test shows little') %}
    {% endif %}
    {% set first = twice._engine('scratch_name')(job.relation, 'first_run') %}
    {% do twice._run([twice._create_scratch_sql(first, 'select * from ' ~ copy.relation)]) %}
    {% do twice._replay(job, copy, windows, twice._moved_clock('-')) %}
    {% do return(twice._compare(job, table.columns, {'first run': first, 'second run': copy.relation},
        options.tolerance)) %}
{% endmacro %}
