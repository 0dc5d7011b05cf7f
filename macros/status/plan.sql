{#
    What `twice plan` runs: the run's own planning, without the run. `models` are the idempotent ones among the
    `selected` nodes, parents first. With `rows`, each batch is also staged and compared.
#}
{% macro _plan_report(models, selected, rows) %}
    {% set outlook, answers = {'pending': {}, 'selected': selected}, [] %}
    {% for id in models %}
        {% do answers.append(twice._model_plan(twice._reading_job(graph.nodes[id]), outlook, rows)) %}
        {% do twice._engine('rollback')() %}
    {% endfor %}
    {% set request = twice._request() %}
    {% do log('twice plan: ' ~ tojson({'target': target.name, 'models': answers, 'timezone': request.zone,
        'until': request.until}), info=true) %}
{% endmacro %}


{% macro _model_plan(job, outlook, counts_rows) %}
    {% set job = dict(job, may_run=counts_rows and twice._has_its_inputs(job.node)) %}
    {% set table = twice._inspect(job) %}
    {% set run, batches = twice._plan_run(job, table, outlook), [] %}
    {% for window in run.batches %}
        {% set stretches = [] %}
        {% for each in twice._stretches(job, run, [window]) %}
            {% do stretches.append(dict(twice._span_json(each.span), cause=each.cause, reason=each.reason)) %}
        {% endfor %}
        {% do batches.append(dict(twice._span_json(window), reasons=stretches,
            is_certain=twice._is_certain(run, window), rows=none)) %}
        {% if job.may_run %}
            {% do batches[-1].update(rows=twice._count_batch(job, run, table, window, loop.first)) %}
        {% endif %}
    {% endfor %}

    {% for question in run.questions %}
        {% for span in question.spans %}
            {% do batches.append(dict(twice._span_json(span), is_certain=true,
                reasons=[dict(twice._span_json(span), cause='input', reason=question.cause)],
                rows={'inserted': 0, 'updated': 0, 'deleted': 0, 'guard': twice._describe_span(span)})) %}
        {% endfor %}
    {% endfor %}

    {# These are built only if what they wait for changes something, refills an input, or gives a merge rows to take. #}
    {% set waiting, spans = {}, run.batches | list %}
    {% for piece in run.pieces if piece.cause == 'waiting'
        or (piece.kept_by and piece.waits_for
            and (job.settings.strategy.in_kept_window or piece.kept_by.read.node.unique_id in piece.waits_for))
        or (piece.kept_by and job.is_ordered and piece.kept_by.read.node.unique_id in outlook.pending) %}
        {% do waiting.setdefault(piece.reason, []).append(twice._widen((piece.start, piece.end), job.settings.grain,
            job.settings.lookback)) %}
    {% endfor %}
    {% for reason, possible in waiting.items() %}
        {% for span in twice._without_spans(twice._overlaps(twice._join_spans(possible), [(twice._begin_of(job),
            twice._all_time()[1])]), twice._join_spans(spans)) if job.has_windows or not spans %}
            {% do spans.append(span) %}
            {% do batches.append(dict(twice._span_json(span), is_certain=false, rows=none,
                reasons=[dict(twice._span_json(span), cause='waiting', reason=reason)])) %}
        {% endfor %}
    {% endfor %}
    {% if run.replaces %}
        {% set table = dict(table, columns=[]) %}
    {% endif %}
    {% do twice._note_pending(job, table, outlook, spans, ' is about to be built') %}
    {% set answer = {'unique_id': job.node.unique_id, 'relation': job.name, 'batches': batches, 'grain': none} %}
    {% if job.has_windows %}
        {% do answer.update(grain=job.settings.grain) %}
    {% endif %}
    {% do return(answer) %}
{% endmacro %}


{# An input that is built first, also behind a view, may well come back to what the window read. #}
{% macro _is_certain(run, window) %}
    {% for piece in twice._pieces_within(run.pieces, [window]) if piece.changed_node and piece.waits_for %}
        {% if ([piece.changed_node] + twice._ancestors(piece.changed_node))
            | selectattr('unique_id', 'in', piece.waits_for) | list %}
            {% do return(false) %}
        {% endif %}
    {% endfor %}
    {% do return(window not in run.carried) %}
{% endmacro %}


{% macro _span_json(span) %}
    {% do return({'start': twice._unless_unbounded(span[0]), 'end': twice._unless_unbounded(span[1])}) %}
{% endmacro %}


{% macro _has_its_inputs(node) %}
    {% for each in twice._ancestors(node) if each.resource_type != 'source' and each.config.materialized != 'ephemeral'
        and not twice._input(each).columns %}
        {% do return(false) %}
    {% endfor %}
    {% do return(true) %}
{% endmacro %}


{# What a batch would write from its inputs as they stand. None if its table must change. #}
{% macro _count_batch(job, run, table, window, is_first) %}
    {% if job.header and is_first %}
        {% do twice._run([job.header ~ '\n']) %}
    {% endif %}
    {% set compiled = twice._compile_planned(job, dict(run, own_rows=twice._own_rows(job, table, run.replaces)), window,
        is_first) %}
    {% set job = twice._described(job, compiled.sql) %}
    {% set settings = job.settings %}
    {% set staged = twice._stage(settings, job.relation, compiled, compiled.scope, job.request.zone) %}
    {% set plan = none %}
    {% if run.replaces or table.is_missing %}
        {% set plan = twice._plan_new_table(dict(job, settings=dict(settings, has_contract=false)), run, staged,
            table) %}
    {% elif not twice._lacking(settings.columns, table.columns) or settings.on_schema_change == 'ignore' %}
        {% set batch = twice._conform(settings, staged, table.columns) %}
        {% if not twice._preparing_steps(settings, batch, table) %}
            {% set plan = twice._plan_batch(job, run, window, batch, table) %}
        {% endif %}
    {% endif %}
    {% do twice._engine('write')([twice._drop_scratch()]) %}
    {% if not plan %}
        {% do return(none) %}
    {% endif %}
    {% set rows = {'inserted': plan.inserted | int, 'updated': plan.updated | int, 'deleted': plan.deleted | int,
        'guard': none} %}
    {% if window not in run.takes and plan.vanished and plan.vanished.windows %}
        {% do rows.update(guard=twice._describe_spans(twice._join_spans(plan.vanished.windows | list))) %}
    {% endif %}
    {% do return(rows) %}
{% endmacro %}
