{# A first build or a full refresh: the strategy's staged rows become the table, in place of whatever had its name. #}
{% macro _write_new_table(job, run, staged, table) %}
    {% set settings = job.settings %}
    {% set batch = twice._conform(job, staged, job.table_columns) %}
    {% set kept = batch %}
    {% set outcome = {'statements': [], 'inserted': batch.size, 'updated': 0, 'deleted': 0, 'changed': true} %}
    {% if settings.deleted %}
        {% set kept = dict(batch, rows='(select * from ' ~ batch.rows ~ ' as batch where not coalesce('
            ~ twice._quote(settings.deleted) ~ ', false))') %}
        {% do outcome.update(inserted=twice._query('select count(*) from ' ~ kept.rows ~ ' as kept')[0][0]) %}
    {% endif %}

    {% if table.kind == 'table' %}
        {% do outcome.update(deleted=twice._query('select count(*) from ' ~ table.relation)[0][0]) %}
        {# A refresh that gives the same rows must make nothing stale. #}
        {% if run.recorded and table.last_batch and table.columns == job.table_columns %}
            {% do outcome.update(changed=twice._changed_rows(job, kept, table.relation)) %}
        {% endif %}
    {% endif %}

    {% do twice._run(job, twice._record_changes_sql(job, table, outcome.changed, batch)) if run.recorded %}
    {% do twice._engine('replace_table')(job, kept, table,
        twice._deletes_sql(settings, batch) if settings.deleted else none) %}
    {% do return(outcome) %}
{% endmacro %}
