{# Splits a window of whole grains into batches of about `days` days, each of whole grains. #}
{% macro _batches(subject, window, grain, days) %}
    {% set size = [days * 24 // {'hour': 1, 'day': 24, 'week': 168, 'month': 720, 'year': 8760}[grain], 1] | max %}
    {% set first, last = twice._grain_number(window[0], grain), twice._grain_number(window[1], grain) %}
    {% set count, starts = (last - first + size - 1) // size, [] %}
    {% if count > 100000 %}
        {% do twice._fail(subject,
            twice._describe_span(window) ~ ' makes ' ~ twice._thousands(count) ~ ' batches, and the limit is 100,000.',
            'Check the dates, or raise twice_batch_days.') %}
    {% endif %}
    {% for number in range(first, last, size) %}
        {% do starts.append(twice._grain_start(number, grain)) %}
    {% endfor %}
    {% do return(zip(starts, starts[1:] + [window[1]]) | list) %}
{% endmacro %}


{# The parts of `batches` that lie in `spans`. Both are in order, so one walk over them is enough. #}
{% macro _overlaps(batches, spans) %}
    {% set batches, spans = batches | reverse | list, spans | reverse | list %}
    {% set parts = [] %}
    {% for _ in batches + spans %}
        {% if not (batches and spans) %}
            {% break %}
        {% endif %}
        {% set start, end = [batches[-1][0], spans[-1][0]] | max, [batches[-1][1], spans[-1][1]] | min %}
        {% if start < end %}
            {% do parts.append((start, end)) %}
        {% endif %}
        {% if batches[-1][1] == end %}
            {% do batches.pop() %}
        {% else %}
            {% do spans.pop() %}
        {% endif %}
    {% endfor %}
    {% do return(parts) %}
{% endmacro %}
