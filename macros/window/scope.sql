{# The spans that a batch replaces: its windows or, where the model uses twice.touched, the grains that they touched. #}
{% macro _scope(job, windows, with_windows=false) %}
    {% set tags = job.code.template | select('mapping') | list %}
    {% do return(twice._touched_scope(job, tags, windows, with_windows)
        if 'touched' in tags | map(attribute='macro') else windows) %}
{% endmacro %}


{% macro _touched_scope(job, tags, windows, with_windows) %}
    {% if tags | selectattr('macro', 'in', ['window_start', 'window_end']) | list %}
        {% do twice._fail(job.settings.name,
            'beside twice.touched, twice.window_start() and twice.window_end() could mean '
            ~ 'the arrivals or the days that they touched.',
            'Filter with twice.touched or twice.in_window, which select the touched days.') %}
    {% elif windows == [twice._all_time()] %}
        {% do return(windows) %}
    {% endif %}

    {% set grain, zone = job.settings.grain, job.request.zone %}
    {% set spans = windows | list if with_windows or tags | selectattr('macro', 'eq', 'in_window') | list else [] %}
    {% for tag in tags if tag.macro == 'touched' %}
        {% set grains = twice._touched_sql(tag, windows, grain, zone) %}
        {% for row in twice._query(twice._with_ephemerals(job, grains, windows)) if row.grain_start is not none %}
            {% do spans.append((row.grain_start, twice._shift(row.grain_start, grain, 1 + tag.before))) %}
        {% endfor %}
    {% endfor %}
    {% do return(twice._join_spans(spans)) %}
{% endmacro %}


{# A query of ours may read an ephemeral model, which exists only as a CTE of the model's SQL. #}
{% macro _with_ephemerals(job, sql, windows) %}
    {% if '__dbt__cte__' not in sql %}
        {% do return(sql) %}
    {% endif %}
    {% do return('with ' ~ twice._fill_template(job.code.ephemerals, windows, job.settings.grain, job.request.zone)
        ~ '\n' ~ sql) %}
{% endmacro %}


{% macro _model_sql(job, scope) %}
    {% do return(twice._fill_template(job.code.template, scope, job.settings.grain, job.request.zone)) %}
{% endmacro %}
