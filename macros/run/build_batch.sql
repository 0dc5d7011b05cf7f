{# Stages one batch, writes it and records it. Returns its plan, with the engine's `result`. #}
{% macro _build_batch(job, run, window, compiled, table) %}
    {% set started_at, versions = twice._now(), {} %}
    {% for each in [table] + table.sides.values() | list if each.version is defined %}
        {% do versions.update({each.relation | string: each.version}) %}
    {% endfor %}
    {% set scope = [] if job.request.sampled_by == '--empty' else compiled.scope %}
    {% set is_new_table = run.replaces or table.is_missing %}
    {# A table that needs no reshaping can be counted in the same round trip. #}
    {% set staged = twice._stage(job.settings, job.relation, compiled, scope, job.request.zone,
        counts_stored=job.settings.strategy.keeps_to_scope and not is_new_table
            and table.columns == job.table_columns) %}

    {% set plan = twice._plan_new_table(job, run, staged, table) if is_new_table
        else twice._plan_write_into(job, run, compiled, staged, table, versions) %}
    {% if not plan %}
        {% do return({'result': 'conflicted'}) %}
    {% endif %}

    {#
        The changed times, the rows, the ledger, the mark. In this order, even without transactions, no change goes
        unseen and no window is claimed too early.
    #}
    {% set steps, plan = plan.steps, dict(plan, batch=dict(plan.batch, columns=plan.columns or plan.batch.columns)) %}
    {% if run.recorded %}
        {% set entry = dict(twice._built_extent(job, window, scope, staged), rows_returned=staged.size,
            started_at=started_at, verdict=none if is_new_table else run.get('checkpoint')) %}
        {# Windows after the run's dates, to which it carries a change, are built whole. #}
        {% do entry.update(requested_end=window[1]) if job.is_ordered and job.request.span
            and not run.replaces and window[1] > twice._widen(job.request.span, job.settings.grain)[1] %}
        {% set vouched = twice._vouched_for(job, table, plan, is_new_table) %}
        {% set steps = twice._record_changes(job, table, true if table.alteration else plan.changed, plan.batch)
            + vouched.steps + [twice._record_batch(job, table, entry, vouched, is_new_table)] %}
    {% endif %}
    {% set mark = {'kind': 'mark', 'table': job.relation, 'mark': 'built' if run.recorded else 'trial'} %}
    {% set is_marked = (is_new_table or not table.mark) if run.recorded else staged.size %}
    {% set result = twice._engine('write')(steps + ([mark] if is_marked else []) + [twice._drop_scratch()], versions) %}
    {% do return(dict(plan, result=result, is_new_table=is_new_table, window=window, first=staged.first)) %}
{% endmacro %}


{# The table is shaped first, so that the batch can be compared with it. Returns none if that met another writer. #}
{% macro _plan_write_into(job, run, compiled, staged, table, versions) %}
    {% set settings, write = job.settings, twice._engine('write') %}
    {# A full refresh of a table with frozen rows is done in place, and may drop none of their columns. #}
    {% set settings = dict(settings, on_schema_change='append_new_columns') if run.is_refresh else settings %}
    {% if table.columns != job.table_columns %}
        {% set table = twice._follow_model(settings, job.table_columns, table) %}
    {% endif %}
    {% set batch = twice._conform(settings, staged, table.columns) %}
    {% set steps = settings.strategy.prepare(settings, batch, table) if settings.strategy.prepare else [] %}
    {% set index = {'kind': 'index', 'table': table.relation, 'old': table, 'indexes': twice._indexes(settings)} %}
    {% if write(steps + [index], versions) == 'conflicted' %}
        {% do return(none) %}
    {% endif %}
    {% set plan = twice._plan_batch(job, run, compiled, batch, table) %}
    {% do twice._guard(job, run, compiled, plan)
        if (plan.removed or plan.overwritten or compiled.stored_days) and not run.is_refresh %}
    {% do return(dict(plan, table_columns=table.columns)) %}
{% endmacro %}


{# A strategy may have to look at what the model returns for all that is built, and at whether this is a rebuild. #}
{% macro _plan_batch(job, run, compiled, batch, table) %}
    {% set settings = job.settings %}
    {% set options = {'is_refresh': run.is_refresh, 'is_whole': not job.has_windows,
        'is_rebuild': table.last_batch and (table.last_batch.taken_over or not settings.event_time
            or (compiled.scope and compiled.scope[0][0] < (table.last_batch.built_until or compiled.scope[0][0]))),
        'history_sql': twice._history_sql, 'history_arguments': [job, table, compiled.scope]} %}
    {% do return(dict(settings.strategy.plan(settings, batch, table, options), batch=batch)) %}
{% endmacro %}


{# The model's rows for all the built windows and `scope`. #}
{% macro _history_sql(job, table, scope) %}
    {% set spans = twice._join_spans(twice._built_spans(job, table) + scope) %}
    {% set compiled = twice._compile(job.node, twice._window([twice._all_time()], job.settings.grain,
        job.request.zone)) %}
    {% for name in job.request.dates if name in compiled.vars %}
        {% do twice._fail(job.settings.name, "it reads var('" ~ name ~ "'), so it cannot return other windows' rows.",
            'Filter with twice.read or twice.in_window, in place of the var.') %}
    {% endfor %}
    {% do return('(select * from (\n' ~ compiled.sql ~ '\n) as model' ~ (' where ' ~ twice._in_spans_sql(
        twice._quote(job.settings.event_time), spans, job.request.zone) if job.settings.event_time else '') ~ ')') %}
{% endmacro %}
