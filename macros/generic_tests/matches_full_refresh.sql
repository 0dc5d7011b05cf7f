{% test matches_full_refresh(model, tolerance=1e-9) %}
    {{ twice._test_sql('matches_full_refresh', {'tolerance': tolerance}) }}
{% endtest %}


{# The reference is the SQL of a full refresh, over all history, and what it gives for the built windows. #}
{% macro _check_matches_full_refresh(job, table, compiled, options) %}
    {% set findings = twice._tied_to_dates(job, compiled) or twice._column_findings(job, table) %}
    {% if findings %}
        {% do return(findings) %}
    {% endif %}

    {% set windows = twice._built_spans(table) %}
    {% set touched = twice._compile_for_test(job, windows).scope if windows and compiled.is_touched else [] %}
    {% set history = ([twice._begin_of(job), twice._frozen_before(job, table)] | max, twice._all_time()[1]) %}
    {% set kept = twice._spans_of(twice._judged(job, table, twice._all_time()).pieces
        | selectattr('state', 'eq', 'kept')) %}
    {% set rebuildable = twice._without_spans([history], kept) %}
    {% set scope = twice._overlaps(twice._join_spans(twice._built_spans(table, ['built', 'touched']) + touched),
        rebuildable) %}
    {# The rows that came with a table that was taken over are no window's work, and kept or frozen ones cannot be
       built again, so all those are taken on trust. #}
    {% set inherited = twice._outside_sql(job, scope if table.is_taken_over else rebuildable)
        if job.settings.event_time and (table.is_taken_over or rebuildable != [twice._all_time()]) else 'false' %}
    {% set fresh = twice._scratch_copy(job, table, 'fresh', inherited) %}
    {# Without an event_time no row says which window it is from, so the model itself must keep to the built ones. #}
    {% do twice._replay(job, fresh, [(twice._begin_of(job), history[1])] if job.settings.event_time else scope,
        cut_to=scope) %}
    {% do return(twice._compare(job, table.columns, {'stored': table.relation, 'fresh build': fresh.relation},
        options.tolerance)) %}
{% endmacro %}


{% macro _column_findings(job, table) %}
    {% set findings, cure = [], ' Set on_schema_change, or run with --full-refresh.' %}
    {% for column, stored in twice._counterparts(job.table_columns, table.columns) %}
        {% if not stored %}
            {% do findings.append(('column differs', column.name,
                'The model returns it, and the table lacks it.' ~ cure)) %}
        {% elif stored.type != column.type and not stored.kind == column.kind == 'text' %}
            {% do findings.append(('column differs', column.name,
                'stored: ' ~ stored.type ~ '; fresh build: ' ~ column.type ~ '. Run with --full-refresh.')) %}
        {% endif %}
    {% endfor %}
    {% for stored, column in twice._counterparts(table.columns, job.table_columns) if not column %}
        {% do findings.append(('column differs', stored.name, 'The table has it, and the model does not.' ~ cure)) %}
    {% endfor %}
    {% do return(findings) %}
{% endmacro %}
