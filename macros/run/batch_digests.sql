{#
    What a batch's entry says of rows: the `looks` at what it read and at its `own_spans`, and the `moves` of the rows
    that it writes elsewhere. It `is_steady` if no input changed while it was read.
#}
{% macro _digests_of_batch(job, run, table, plan, scope, asked) %}
    {% set rebuilt, read_for, reach = scope, scope, [] %}
    {% if plan.window not in run.takes %}
        {% set rebuilt = twice._without_spans(scope, asked) %}
    {% endif %}
    {% if not job.has_windows %}
        {% set read_for = [twice._all_time()] %}
    {% endif %}
    {% set own = {'series': twice._own_series(job, dict(table, columns=plan.table_columns)),
        'spans': twice._own_spans(job, run, plan, rebuilt)} %}
    {% if plan.reach and own.spans != [twice._all_time()] %}
        {% set reach = [dict(own, rows=plan.reach, spans=[twice._all_time()])] %}
    {% endif %}
    {% set wanted = twice._looks_for(job, run.survey.slices, read_for) | selectattr('series.watch.by') | list %}
    {% set looks = twice._look(wanted + reach, job.request.zone) %}
    {% set inputs, reached = looks[:wanted | length], looks[wanted | length:] %}
    {% if reached and plan.reopens_reach %}
        {# The counts are put right and the hashes are not, so those windows stay stale until they are built. #}
        {% do reached[0].update(cells=twice._steady_cells(reached[0].cells, [])) %}
    {% endif %}
    {% set read = twice._as_read(job, run, table, inputs, scope) %}
    {% set digests = {'looks': read, 'moves': [], 'own_spans': own.spans, 'is_steady': read == inputs} %}
    {% if job.hooks.after | selectattr('writes_table') | list and not twice._traits().has_transactions %}
        {# The hook may yet fail without undoing the batch, so only what it leaves is recorded. #}
        {% do return(digests) %}
    {% endif %}
    {% do return(dict(digests, looks=read + [own], moves=zip(reached + reach, [-1, 1]) | list)) %}
{% endmacro %}


{# The spans in which the stored rows are now all twice's. With no event_time, that takes all that was stale. #}
{% macro _own_spans(job, run, plan, rebuilt) %}
    {% if plan.is_new_table %}
        {% do return([twice._all_time()]) %}
    {% elif job.is_ordered %}
        {# twice.previous has read the earlier rows as they are, also those that no batch will record. #}
        {% set is_edited = job.has_new_columns or run.pieces | selectattr('cause', 'eq', 'code') | list %}
        {% set unrecorded = [] %}
        {% for piece in run.pieces if piece.state in ('kept', 'frozen', 'missing') and piece.has_rows %}
            {% set is_reshaped = (is_edited and piece.is_run) or (piece.is_altered and piece.is_kept) %}
            {% if piece.is_uncounted or (is_reshaped and not piece.has_lost_rows) %}
                {% do unrecorded.extend(twice._overlaps([(piece.start, piece.end)],
                    [(twice._all_time()[0], plan.window[0])])) %}
            {% endif %}
        {% endfor %}
        {% do return(twice._join_spans(rebuilt + unrecorded)) %}
    {% elif job.settings.event_time %}
        {% do return(rebuilt) %}
    {% elif not job.has_windows or rebuilt == [twice._all_time()]
        or (job.request.resume and plan.window == run.batches[-1] and not run.has_held) %}
        {% do return([twice._all_time()]) %}
    {% endif %}
    {% do return([]) %}
{% endmacro %}
