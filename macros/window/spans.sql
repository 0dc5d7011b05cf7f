{# A span is a pair of times (start, end) with the end excluded. #}

{% macro _all_time() %}
    {% do return(('0001-01-01 00:00:00', '9999-12-31 23:59:59.999999')) %}
{% endmacro %}


{# The same times as few spans as possible, in order. #}
{% macro _join_spans(spans) %}
    {% set joined = [] %}
    {% for start, end in spans | sort %}
        {% if joined and start <= joined[-1][1] %}
            {% set previous = joined.pop() %}
            {% do joined.append((previous[0], [previous[1], end] | max)) %}
        {% else %}
            {% do joined.append((start, end)) %}
        {% endif %}
    {% endfor %}
    {% do return(joined) %}
{% endmacro %}


{# The parts of `spans` that are not in `others`. Both are in order. #}
{% macro _without_spans(spans, others) %}
    {% if not (spans and others) %}
        {% do return(spans) %}
    {% endif %}
    {% set earliest, latest = twice._all_time() %}
    {% do return(twice._overlaps(spans,
        zip([earliest] + others | map('last') | list, others | map('first') | list + [latest]) | list)) %}
{% endmacro %}


{# A predicate on the bare expression, so that indexes, row groups and partitions can be skipped. #}
{% macro _in_spans_sql(expression, spans, zone) %}
    {% if spans | length > 8 %}
        {# By halves, so that a row is not compared with every span. #}
        {% set middle = spans | length // 2 %}
        {% do return('(' ~ twice._in_spans_sql(expression, [(spans[0][0], spans[-1][1])], zone) ~ ' and ('
            ~ twice._in_spans_sql(expression, spans[:middle], zone) ~ '\n    or '
            ~ twice._in_spans_sql(expression, spans[middle:], zone) ~ '))') %}
    {% endif %}
    {% set all_time, ranges = twice._all_time(), [] %}
    {% for span in spans %}
        {% set bounds = [] %}
        {% for time, sign, endless in zip(span, [' >= ', ' < '], all_time) if time != endless %}
            {% if zone == 'UTC' %}
                {% do bounds.append(expression ~ sign ~ "timestamp '" ~ time ~ "'") %}
            {% else %}
                {% do bounds.append(expression ~ sign ~ twice._bound_sql(time, zone)) %}
            {% endif %}
        {% endfor %}
        {% do ranges.append('(' ~ (bounds | join(' and ') or expression ~ ' is not null') ~ ')') %}
    {% endfor %}
    {% if ranges | length == 1 %}
        {% do return(ranges[0]) %}
    {% endif %}
    {% do return('(' ~ (ranges | join(' or ') or '1 = 0') ~ ')') %}
{% endmacro %}


{# When clocks go back a time comes twice, and engines disagree on which is meant. A grain begins at the first. #}
{% macro _bound_sql(time, zone) %}
    {% if zone != 'UTC' and time > '1000' and time < '9999' %}
        {% set shown, day, instants = twice._in_utc(time), modules.datetime.timedelta(days=1), [] %}
        {% for near in [shown - day, shown + day] %}
            {% set instant = shown - twice._utc_offset(near, zone) %}
            {% if twice._wall_clock(instant, zone) == time %}
                {% do instants.append(instant.astimezone(modules.pytz.timezone(zone))) %}
            {% endif %}
        {% endfor %}
        {% if instants | map('string') | unique | list | length == 2 %}
            {% do return(twice._literal(instants[0])) %}
        {% endif %}
    {% endif %}
    {% do return("timestamp '" ~ time ~ "'") %}
{% endmacro %}


{# In words, with the last day included. #}
{% macro _describe_span(span) %}
    {% set start, end = span %}
    {% set earliest, latest = twice._all_time() %}
    {% if start == earliest and end == latest %}
        {% do return('all history') %}
    {% elif start == earliest %}
        {% do return('all history before ' ~ end[:16].removesuffix(' 00:00')) %}
    {% elif end == latest %}
        {% do return('everything from ' ~ start[:16].removesuffix(' 00:00')) %}
    {% endif %}
    {% set last = (twice._in_utc(end) - modules.datetime.timedelta(minutes=1)) | string %}
    {% if start[11:13] != '00' or end[11:13] != '00' %}
        {% do return(start[:16] ~ ' to ' ~ last[:16]) %}
    {% endif %}
    {% do return([start[:10], last[:10]] | unique | join(' to ')) %}
{% endmacro %}


{% macro _describe_spans(spans) %}
    {% set words = [] %}
    {% for span in spans[:6] %}
        {% do words.append(twice._describe_span(span)) %}
    {% endfor %}
    {% if spans | length > 6 %}
        {% do return(words | join(', ') ~ ' and ' ~ (spans | length - 6) ~ ' more') %}
    {% endif %}
    {% do return(words | join(', ')) %}
{% endmacro %}


{% macro _typed_dates(span) %}
    {% do return(span | map('replace', ' 00:00:00', '') | list) %}
{% endmacro %}
