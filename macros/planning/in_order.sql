{#
    A model that uses twice.previous builds in order. It first builds what is missing before the window, and afterwards
    the built windows that follow. Those batches are `carried`: they are skipped if nothing before them has changed.
#}
{% macro _choose_in_order(job, table, pieces, window) %}
    {% set request, built = job.request, twice._spans_of(pieces | selectattr('is_run')) %}
    {% set start = ([window[0]] + built[:1] | map('first') | list) | min %}
    {% if job.settings.begin is not none %}
        {% set start = [window[0], twice._begin_of(job)] | min %}
    {% endif %}
    {% set end, needed = ([window[1]] + built[-1:] | map('last') | list) | max, [] %}
    {% if start < window[0] %}
        {% do needed.extend(twice._without_spans([(start, window[0])], built)) %}
    {% endif %}
    {% if request.resume %}
        {% do needed.extend(twice._choose_windows(job, table, pieces, (start, window[1])).batches) %}
    {% else %}
        {% do needed.append(window) %}
    {% endif %}
    {# A run that died while it carried a change forward has left these. #}
    {% do needed.extend(twice._whole_windows(pieces | selectattr('is_behind') | selectattr('state', 'eq', 'stale'),
        job.settings.grain)) %}
    {% set needed = twice._join_spans(twice._with_lookback(job.settings, twice._join_spans(needed))) %}
    {# The windows between would be carried anyway. #}
    {% if needed and twice._are_better_joined(job, table, needed) %}
        {% set needed = [(needed[0][0], needed[-1][1])] %}
    {% endif %}
    {% set carried, batches = [], [] %}
    {% for span in needed and twice._without_spans([(needed[0][0], end)], needed) %}
        {% do carried.extend(twice._in_batches(job, table, span)) %}
    {% endfor %}
    {% for span in needed %}
        {% do batches.extend(twice._in_batches(job, table, span)) %}
    {% endfor %}
    {% do return({'batches': (batches + carried) | sort, 'carried': carried}) %}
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
    {% if job.is_ordered and not (replaces or table.is_missing) and twice._stored_event_time(job, table) %}
        {% do return({'relation': job.relation, 'time': twice._stored_event_time(job, table),
            'columns': table.columns}) %}
    {% endif %}
    {% do return(none) %}
{% endmacro %}
