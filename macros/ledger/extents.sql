{# The ledger's columns that say which window a batch built. #}
{% macro _built_extent(job, window, scope, staged) %}
    {% set earliest, latest = twice._all_time() %}
    {% if not job.settings.event_time %}
        {% do return({'extent': 'no window', 'replaced': twice._spans_json(scope)}) %}
    {% elif window[1] == latest %}
        {% do return(twice._extent_without_end(job, window, staged)) %}
    {% endif %}
    {% set grain, is_all = job.settings.grain, window[0] == earliest %}
    {% set last = twice._shift(window[1], grain, -1) %}
    {% do return({
        'extent': 'all history' if is_all else 'window',
        'window_start': [twice._shift(staged.first or last, grain, 0), last] | min if is_all else window[0],
        'window_end': window[1],
        'replaced': twice._spans_json(scope) if is_all or scope != [window] else none,
    }) %}
{% endmacro %}


{# History ends with its last row, and at the latest now: tomorrow's window must still count as missing. #}
{% macro _extent_without_end(job, window, staged) %}
    {% set grain, is_all = job.settings.grain, window[0] == twice._all_time()[0] %}
    {% set extent = {'extent': 'all history' if is_all else 'window', 'replaced': '[]', 'requested_start': none,
        'requested_end': none} %}
    {% set now = twice._wall_clock(twice._now(), job.request.zone) %}
    {% if staged.size and window[0] <= now %}
        {% set last = [staged.last, now] | min %}
        {% do extent.update(
            window_start=twice._shift([staged.first, last] | min, grain, 0) if is_all else window[0],
            window_end=twice._shift(last, grain, 1),
            requested_end=[twice._shift(last, 'day', 1), now] | min,
            replaced=twice._spans_json([(window[0], twice._shift(staged.last, grain, 1))]),
        ) %}
    {% endif %}
    {% do return(extent) %}
{% endmacro %}


{% macro _spans_json(spans) %}
    {% set unbounded = twice._all_time() %}
    {% set pairs = [] %}
    {% for start, end in spans %}
        {% do pairs.append([start.isoformat() if start not in unbounded else none,
            end.isoformat() if end not in unbounded else none]) %}
    {% endfor %}
    {% do return(tojson(pairs)) %}
{% endmacro %}
