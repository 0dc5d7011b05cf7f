{# A span is a pair (start, end) with the end excluded. #}

{% macro _all_time() %}
    {% do return((modules.datetime.datetime.min, modules.datetime.datetime.max)) %}
{% endmacro %}


{# The same times as few spans as possible, in order. #}
{% macro _join_spans(spans) %}
    {% set joined = [] %}
    {% for start, end in spans | sort %}
        {% if joined and start <= joined[-1][1] %}
            {% set previous = joined.pop() %}
            {% do joined.append((previous[0], end if end > previous[1] else previous[1])) %}
        {% else %}
            {% do joined.append((start, end)) %}
        {% endif %}
    {% endfor %}
    {% do return(joined) %}
{% endmacro %}


{# The parts of `spans` that are not in `others`. Both are in order. #}
{% macro _without_spans(spans, others) %}
    {% set earliest, latest = twice._all_time() %}
    {% do return(twice._overlaps(spans, zip([earliest] + others | map('last') | list,
        others | map('first') | list + [latest]) | list) if others else spans) %}
{% endmacro %}


{# A predicate on the bare expression, so that indexes, row groups and partitions can be skipped. #}
{% macro _in_spans_sql(expression, spans, zone) %}
    {% set earliest, latest = twice._all_time() %}
    {% set ranges = [] %}
    {% for start, end in spans %}
        {% set bounds = [
            expression ~ ' >= ' ~ twice._bound_sql(start, zone) if start != earliest,
            expression ~ ' < ' ~ twice._bound_sql(end, zone) if end != latest,
        ] | select | list %}
        {% do ranges.append('(' ~ (bounds | join(' and ') or expression ~ ' is not null') ~ ')') %}
    {% endfor %}
    {% do return(ranges[0] if ranges | length == 1 else '(' ~ (ranges | join(' or ') or '1 = 0') ~ ')') %}
{% endmacro %}


{% macro _bound_sql(time, zone) %}
    {% do return(twice._literal(twice._unambiguous(time, zone) if zone != 'UTC' and 1 < time.year < 9999 else time)) %}
{% endmacro %}


{# When clocks go back a time comes twice, and engines disagree on which is meant. A grain begins at the first. #}
{% macro _unambiguous(time, zone) %}
    {% set clock = modules.pytz.timezone(zone) %}
    {% set first, second = [clock.localize(time, is_dst=true), clock.localize(time, is_dst=false)] | sort %}
    {% do return(first if first != second and clock.normalize(first).replace(tzinfo=none) == time else time) %}
{% endmacro %}


{# In words, with the last day included. #}
{% macro _describe_span(span) %}
    {% set start, end = span %}
    {% if span == twice._all_time() %}
        {% do return('all history') %}
    {% endif %}
    {% set earliest, latest = twice._all_time() %}
    {% if start == earliest or end == latest %}
        {% set time = end if start == earliest else start %}
        {% do return(('all history before ' if start == earliest else 'everything from ')
            ~ time.isoformat(' ', 'minutes').removesuffix(' 00:00')) %}
    {% endif %}
    {% set last = end - modules.datetime.timedelta(minutes=1) %}
    {% if start.hour or end.hour %}
        {% do return(start.isoformat(' ', 'minutes') ~ ' to ' ~ last.isoformat(' ', 'minutes')) %}
    {% endif %}
    {% do return(start.date() ~ (' to ' ~ last.date() if last.date() != start.date() else '')) %}
{% endmacro %}


{% macro _describe_spans(spans) %}
    {% set words = [] %}
    {% for span in spans[:6] %}
        {% do words.append(twice._describe_span(span)) %}
    {% endfor %}
    {% do return(words | join(', ') ~ (' and ' ~ (spans | length - 6) ~ ' more' if spans | length > 6 else '')) %}
{% endmacro %}
