{# The ledger's columns that say which window a batch built. #}
{% macro _built_extent(job, window, scope, staged) %}
    {% set earliest, latest = twice._all_time() %}
    {% set grain = job.settings.grain %}
    {% set extent = {'extent': 'window', 'window_start': window[0], 'window_end': window[1]} %}
    {% if not job.settings.event_time %}
        {% do return({'extent': 'no window', 'replaced': twice._spans_json(scope)}) %}
    {% elif window[1] == latest %}
        {% do extent.update(twice._extent_without_end(job, window, staged)) %}
    {% elif window[0] == earliest or scope != [window] %}
        {% do extent.update(replaced=twice._spans_json(scope)) %}
    {% endif %}
    {% if window[0] == earliest %}
        {% do extent.update(extent='all history') %}
    {% endif %}
    {% if window[0] == earliest and extent.window_end %}
        {% set last = twice._shift(extent.window_end, grain, -1) %}
        {% do extent.update(window_start=[twice._shift(staged.first or last, grain, 0), last] | min) %}
    {% endif %}
    {% do return(extent) %}
{% endmacro %}


{# History ends with its last row, and at the latest now: tomorrow's window must still count as missing. #}
{% macro _extent_without_end(job, window, staged) %}
    {% set grain, now = job.settings.grain, twice._wall_clock(twice._now(), job.request.zone) %}
    {% if not staged.size or now < window[0] %}
        {% do return({'window_start': none, 'window_end': none, 'requested_start': none, 'requested_end': none,
            'replaced': '[]'}) %}
    {% endif %}
    {% set last = [staged.last, now] | min %}
    {% do return({'window_end': twice._shift(last, grain, 1), 'requested_start': none,
        'requested_end': [twice._shift(last, 'day', 1), now] | min,
        'replaced': twice._spans_json([(window[0], twice._shift(staged.last, grain, 1))])}) %}
{% endmacro %}


{% macro _spans_json(spans) %}
    {% set pairs = [] %}
    {% for start, end in spans %}
        {% do pairs.append([twice._unless_unbounded(start.replace(' ', 'T')),
            twice._unless_unbounded(end.replace(' ', 'T'))]) %}
    {% endfor %}
    {% do return(tojson(pairs)) %}
{% endmacro %}


{% macro _unless_unbounded(time) %}
    {% if time is none or time.replace('T', ' ') in twice._all_time() %}
        {% do return(none) %}
    {% endif %}
    {% do return(time) %}
{% endmacro %}
