{% test matches_full_refresh(model, tolerance=1e-9) %}
    {{ twice._test_sql('matches_full_refresh', {'tolerance': tolerance}) }}
{% endtest %}


{# The reference is the SQL of a full refresh, over all history, and what it gives for the built windows. #}
{% macro _check_matches_full_refresh(job, table, compiled, options) %}
    {% set findings = twice._tied_to_dates(job, compiled) or twice._column_findings(job, table) %}
    {% if findings %}
        {% do return(findings) %}
    {% endif %}

    {% set windows, history = twice._built_spans(table), (twice._begin_of(job), twice._all_time()[1]) %}
    {% set built = twice._built_spans(table, ['built', 'touched']) %}
    {% if windows and compiled.is_touched %}
        {% set built = built + twice._compile_for_test(job, windows).scope %}
    {% endif %}
    {% set kept = twice._spans_of(twice._judged(job, table, twice._all_time()).pieces
        | selectattr('state', 'eq', 'kept')) %}
    {% set unfrozen = ([history[0], twice._frozen_before(job, table)] | max, history[1]) %}
    {% set rebuildable = twice._without_spans([unfrozen], kept) %}
    {% set scope = twice._overlaps(twice._join_spans(built), rebuildable) %}

    {# The rows that came with a table that was taken over are no window's work, and kept or frozen ones cannot be
       built again, so all those are taken on trust. #}
    {% set trusted, replayed = 'false', [history] %}
    {% if not job.settings.event_time %}
        {# No row says which window it is from, so the model itself must keep to the built ones. #}
        {% set replayed = scope %}
    {% elif table.is_taken_over %}
        {% set trusted = twice._outside_sql(job, scope) %}
    {% elif rebuildable != [twice._all_time()] %}
        {% set trusted = twice._outside_sql(job, rebuildable) %}
    {% endif %}
    {% set fresh = twice._scratch_copy(job, table, 'fresh', trusted) %}
    {% if job.is_ordered and trusted != 'false' %}
        {# twice.previous goes on from the trusted rows. #}
        {% for span in scope %}
            {% do twice._replay(job, fresh, [span]) %}
        {% endfor %}
    {% else %}
        {% do twice._replay(job, fresh, replayed, cut_to=scope) %}
    {% endif %}
    {% set findings = twice._compare(job, table.columns, {'stored': table.relation, 'fresh build': fresh.relation},
        options.tolerance) %}
    {% do return(findings and findings[:1] + [twice._cure_finding(job, table, fresh, compiled)] + findings[1:]) %}
{% endmacro %}


{# Dates are enough where a window's rows are its own work. #}
{% macro _cure_finding(job, table, fresh, compiled) %}
    {% set settings, option = job.settings, '--full-refresh' %}
    {% if settings.strategy.keeps_to_scope and not (settings.key or compiled.is_touched) %}
        {% set columns = twice._compared_columns(settings, table.columns) %}
        {% set windows = twice._rows_by_window(settings,
            '(' ~ twice._difference_sql(table.relation, fresh.relation, columns) ~ ')') | list %}
        {% if windows %}
            {% set option = twice._dates_option(job.request, (windows[0][0], windows[-1][1])) %}
        {% endif %}
    {% endif %}
    {% do return(('to mend it', none, 'If the fresh build is right, run: dbt build '
        ~ twice._select_option(job.node) ~ ' ' ~ option)) %}
{% endmacro %}


{% macro _column_findings(job, table) %}
    {% set findings, cure = [], ' Set on_schema_change, or run with --full-refresh.' %}
    {% for column, stored in twice._counterparts(job.table_columns, table.columns) %}
        {% if not stored %}
            {% do findings.append(('column differs', column.name,
                'The model returns it, and the table lacks it.' ~ cure)) %}
        {% elif stored.type != column.type and (stored.kind, column.kind) != ('text', 'text') %}
            {% do findings.append(('column differs', column.name,
                'stored: ' ~ stored.type ~ '; fresh build: ' ~ column.type ~ '. Run with --full-refresh.')) %}
        {% endif %}
    {% endfor %}
    {% for stored in twice._lacking(table.columns, job.table_columns) %}
        {% do findings.append(('column differs', stored.name, 'The table has it, and the model does not.' ~ cure)) %}
    {% endfor %}
    {% do return(findings) %}
{% endmacro %}
