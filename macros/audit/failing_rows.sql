{# By test, a query for its failing rows. The scratch tables will be gone, so it works the batch out from `sql`. #}
{% macro _queries_of_failures(job, audit, plan, sql) %}
    {% set settings, queries = job.settings, {} %}
    {% set rows = 'select * from (\n' ~ sql ~ '\n) as stored' %}
    {% if settings.event_time %}
        {% set rows = rows ~ ' where ' ~ plan.batch.in_scope %}
    {% endif %}
    {% set rows = twice._chosen_rows_sql(settings, rows) %}
    {% set step = {'kind': 'replace', 'batch': dict(plan.batch, rows='(' ~ rows ~ ')'), 'where': plan.batch.in_scope,
        'key': settings.key, 'outside': settings.key | length} %}
    {% if plan.is_new_table %}
        {% do step.update(kind='create') %}
    {% endif %}
    {% set table = twice._would_be_sql(audit.stored, audit.columns, [step]) %}
    {% for test in audit.tests %}
        {% do queries.update({test.name: twice._failing_rows_sql(test, table)}) %}
    {% endfor %}
    {% do return(queries) %}
{% endmacro %}


{# Makes them the model's file under target/run, and returns its path. #}
{% macro _save_queries(queries) %}
    {% set text %}
{%- for name, query in queries.items() %}
-- {{ name }}
{{ query }};
{% endfor %}
    {%- endset %}
    {% do write(text) %}
    {% do return([invocation_args_dict.get('target_path') or 'target', 'run', model.package_name,
        model.original_file_path] | join('/')) %}
{% endmacro %}
