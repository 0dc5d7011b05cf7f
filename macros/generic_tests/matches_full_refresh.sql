{% test matches_full_refresh(model, tolerance=1e-9) %}
    {{ twice._test_sql('matches_full_refresh', {'tolerance': tolerance}) }}
{% endtest %}


{% macro _check_matches_full_refresh(job, table, options) %}
    {% set batches = twice._latest_batches(job, table, twice._all_time()) %}
    {% set windows, replaced = [], [] %}
    {% for batch in batches %}
        {% do windows.extend(batch.windows) %}
        {% do replaced.extend(batch.replaced) %}
    {% endfor %}
    {% set scope = twice._join_spans(replaced + (twice._scope(job, twice._join_spans(windows)) if windows else [])) %}

    {# The rows that came with a table that was taken over are no window's work, so they are taken on trust. #}
    {% set inherited = twice._outside_sql(job, scope) if table.last_batch.taken_over and job.settings.event_time
        else 'false' %}
    {% set fresh = twice._scratch_copy(job, table, 'fresh', inherited) %}
    {% do twice._replay(job, fresh, scope) %}
    {% do return(twice._compare(job, table.columns, {'stored': table.relation, 'fresh build': fresh.relation},
        options.tolerance)) %}
{% endmacro %}
