{#
    A model that uses twice.previous builds in order. It first builds what is missing before the window, and afterwards
    the built windows that follow. Those batches are `carried`: they are skipped if nothing before them has changed.
#}
{% macro _choose_in_order(job, table, window, outlook) %}
    {% set request, built = job.request, twice._built_spans(job, table) %}
    {% set start = [twice._begin_of(job) if job.settings.begin is not none else built[0][0] if built else window[0],
        window[0]] | min %}
    {% set end = [built[-1][1] if built else window[1], window[1]] | max %}
    {% set pieces = twice._window_states(job, table, (start, end), outlook if request.resume else none) %}

    {% set needed = twice._without_spans([(start, window[0])], built) if start < window[0] else [] %}
    {% do needed.extend(twice._choose_windows(job, table, (start, window[1]), outlook).batches if request.resume
        else [window]) %}
    {# A run that died while it carried a change forward has left these. #}
    {% for piece in pieces if piece.cause == 'earlier' %}
        {% do needed.append(twice._widen((piece.start, piece.end), job.settings.grain)) %}
    {% endfor %}
    {% set needed = twice._join_spans(needed) %}
    {% set needed = twice._join_spans(twice._with_lookback(job.settings, needed)) if job.settings.lookback
        else needed %}
    {% set carried = twice._without_spans([(needed[0][0], end)], needed) if needed else [] %}

    {# The guard asks which inputs have changed in the windows that nobody asked for. #}
    {% set pieces = twice._window_states(job, table, (start, end), outlook)
        if not request.resume and (carried or needed != [window]) else pieces %}
    {% set batches, optional = [], [] %}
    {% for span in (needed + carried) | sort %}
        {% set some = twice._in_batches(job, span) %}
        {% do batches.extend(some) %}
        {% do optional.extend(some) if span in carried %}
    {% endfor %}
    {% do return({'batches': batches, 'carried': optional, 'pieces': pieces, 'asked': [] if request.resume
        else [window]}) %}
{% endmacro %}


{% macro _check_previous(job, compiled) %}
    {% set settings = job.settings %}
    {% if job.is_touched or not settings.event_time or settings.added_columns
        or (settings.key and settings.event_time not in settings.key) %}
        {% do twice._fail(settings.name, 'twice.previous needs a model whose rows stay in their windows.',
            'Set event_time, add it to unique_key if there is one, and use neither twice.touched nor a strategy '
            ~ 'that keeps versions.') %}
    {% endif %}
    {% set names = settings.columns | map(attribute='name') | list %}
    {% for call in compiled.calls if call.macro == 'previous' %}
        {% for name in call.columns %}
            {% do twice._find_column(settings.name, 'twice.previous', name, names) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# What twice.previous reads, or none where the batch makes the table anew. #}
{% macro _own_rows(job, table, replaces=false) %}
    {% set time = twice._stored_event_time(job, table) if job.is_ordered and not (replaces or table.is_missing) %}
    {% do return({'relation': job.relation, 'time': time, 'names': table.columns | map(attribute='name') | list}
        if time else none) %}
{% endmacro %}
