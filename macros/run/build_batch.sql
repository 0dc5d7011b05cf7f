{# Stages one batch, writes it and records it. Returns its plan, with the engine's `result`. #}
{% macro _build_batch(job, run, window, compiled, table) %}
    {% set started_at, versions = twice._now(), {} %}
    {% for each in [table] + table.sides.values() | list if each.version is defined %}
        {% do versions.update({each.relation | string: each.version}) %}
    {% endfor %}
    {% set scope, is_new_table = compiled.scope, run.replaces or table.is_missing %}
    {% if job.request.sampled_by == '--empty' %}
        {% set scope = [] %}
    {% endif %}
    {# A table that needs no reshaping can be counted in the same round trip. #}
    {% set staged = twice._stage(job.settings, job.relation, compiled, scope, job.request.zone,
        counts_stored=job.settings.strategy.keeps_to_scope and not is_new_table
            and table.columns == job.table_columns) %}
    {% if is_new_table %}
        {% set plan = twice._plan_new_table(job, run, staged, table) %}
    {% else %}
        {% set plan = twice._plan_write_into(job, run, window, staged, table, versions) %}
    {% endif %}
    {% if not plan %}
        {% do return({'result': 'conflicted'}) %}
    {% endif %}

    {% set outcome = dict(plan, is_new_table=is_new_table, window=window, counted=[window], own_spans=[]) %}
    {% if window[0] < '1001' and job.settings.event_time and job.request.resume and not run.replaces %}
        {# Of a window that reaches back without end, the summary counts only what has rows. #}
        {% do outcome.update(counted=twice._rows_by_window(job.settings, staged.rows) | list) %}
    {% endif %}
    {% set audit = job.tests and twice._audit(job, job.tests, table, plan) %}
    {% if audit and audit.is_broken %}
        {% do twice._stop_at_broken_test(job, run, table, dict(outcome, audit=audit), compiled) %}
    {% elif audit %}
        {% do twice._engine('write')([twice._drop_scratch()]) %}
        {% do return(dict(outcome, result='held', audit=audit)) %}
    {% endif %}

    {# The rows, their digests, the ledger, the mark: even without transactions, no window is claimed too early. #}
    {% set steps, mark = plan.steps | list, none %}
    {% if run.recorded %}
        {% set record = twice._record_of_batch(job, run, table, outcome, staged, started_at) %}
        {% do steps.extend(record.steps) %}
        {% do outcome.update(record.outcome) %}
        {% set mark = (is_new_table or not table.mark) and 'built' %}
    {% elif staged.size %}
        {% set mark = 'trial' %}
    {% endif %}
    {% if mark %}
        {% do steps.append({'kind': 'mark', 'table': job.relation, 'mark': mark}) %}
    {% endif %}
    {% do return(dict(outcome, result=twice._engine('write')(steps + [twice._drop_scratch()], versions))) %}
{% endmacro %}


{# The table is shaped first, so that the batch can be compared with it. Returns none if that met another writer. #}
{% macro _plan_write_into(job, run, window, staged, table, versions) %}
    {% set settings = job.settings %}
    {% if table.columns != job.table_columns %}
        {% set table = twice._follow_model(settings, job.table_columns, table, run.is_refresh,
            twice._has_lasting_rows(job, table, run)) %}
    {% endif %}
    {% set batch = twice._conform(settings, staged, table.columns) %}
    {% set steps = twice._preparing_steps(settings, batch, table) %}
    {% set index = {'kind': 'index', 'table': table.relation, 'old': table, 'indexes': twice._indexes(settings)} %}
    {% if twice._engine('write')(steps + [index], versions) == 'conflicted' %}
        {% do return(none) %}
    {% endif %}
    {% set plan = twice._plan_batch(job, run, window, batch, table) %}
    {% if table.cascades and plan.leaving and not job.request.allows_loss %}
        {% do twice._refuse_cascades(job, table, plan) %}
    {% endif %}
    {% do return(dict(plan, table_columns=table.all_columns or table.columns)) %}
{% endmacro %}


{% macro _preparing_steps(settings, batch, table) %}
    {% if settings.strategy.prepare %}
        {% do return(settings.strategy.prepare(settings, batch, table)) %}
    {% endif %}
    {% do return([]) %}
{% endmacro %}


{# A strategy may have to look at what the model returns for other windows, and at whether this is a rebuild. #}
{% macro _plan_batch(job, run, window, batch, table) %}
    {% set settings, pieces = job.settings, twice._pieces_within(run.pieces, batch.scope) %}
    {% if window in run.takes %}
        {% set settings = dict(settings, **settings.strategy.in_kept_window(settings, twice._is_row_wise(job))) %}
    {% endif %}
    {% set built_until = table.heads.built_until %}
    {% set options = {
        'is_refresh': run.is_refresh,
        'is_whole': not job.has_windows,
        'is_altered': pieces | selectattr('is_altered') | list != [],
        'is_rebuild': run.is_refresh or table.is_taken_over or not settings.event_time
            or pieces | selectattr('has_rows') | list or (built_until and batch.scope[0][0] < built_until),
        'allows_loss': job.request.allows_loss,
        'may_be_withdrawn': job.is_plain_upsert and twice._may_find_withdrawn_rows(job, table, run, batch.scope),
        'may_hide_keys': settings.key and settings.strategy.keeps_to_scope and twice._may_hide_keys(job, run, batch),
        'keeps_keys': twice._keeps_keys(job, table, run),
        'rows_sql': twice._rows_sql,
        'subject': job,
        'history_sql': twice._history_sql,
        'history_arguments': [job, table, batch.scope],
        'is_edited': job.has_new_columns or pieces | selectattr('cause', 'eq', 'code') | list,
        'only_edited': twice._only_edited,
        'edited_arguments': [job, table, run.survey, pieces],
        'settled': settings.strategy.in_kept_window and twice._join_spans(run.batches + run.old_days + batch.scope
            + twice._spans_of(run.pieces | rejectattr('state', 'in', ['stale', 'missing']))),
    } %}
    {% if options.is_rebuild and settings.key %}
        {% do options.update(has_union=twice._has_union(job.node, settings.grain)) %}
    {% endif %}
    {% do return(dict(settings.strategy.plan(settings, batch, table, options), batch=batch,
        can_clear=settings.can_clear)) %}
{% endmacro %}


{# The built windows beside a batch, if the model picks or sums up each key's rows across days. #}
{% macro _may_hide_keys(job, run, batch) %}
    {% set settings, sql = job.settings, twice._reference_sql(job.node, job.settings.grain).sql or '' %}
    {% do return(settings.event_time and settings.event_time not in settings.key and not job.is_touched
        and modules.re.search('(?i) (over|group by|distinct on) ', sql)
        and twice._without_spans(twice._spans_of(run.pieces | selectattr('state', 'eq', 'built')), batch.scope)) %}
{% endmacro %}


{# The model's rows for all the built windows and `scope`. #}
{% macro _history_sql(job, table, scope) %}
    {% set built = twice._built_spans(table, ['built', 'touched', 'taken']) %}
    {% set rows = twice._rows_sql(job, twice._join_spans(built + scope)) %}
    {% if not rows %}
        {% do twice._fail(job.settings.name, "it reads var('" ~ job.request.dates | first
            ~ "'), so it cannot return other windows' rows.",
            'Filter with twice.read or twice.in_window, in place of the var.') %}
    {% endif %}
    {% do return(rows) %}
{% endmacro %}
