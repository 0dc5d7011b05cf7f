{#
    A time is a text, such as '2026-03-01 00:00:00', on the wall clock of the run's zone. Texts sort and compare alike
    in every dbt. Numbering the grains turns calendar work into arithmetic.
#}

{% macro _grain_number(time, grain) %}
    {% set datetime = modules.datetime.datetime %}
    {% set parsed = datetime.fromisoformat(time[:19]) %}
    {% set day = (parsed - datetime(1, 1, 1)).days %}
    {% do return({
        'hour': day * 24 + parsed.hour,
        'day': day,
        'week': day // 7,
        'month': (parsed.year - 1) * 12 + parsed.month - 1,
        'year': parsed.year - 1,
    }[grain]) %}
{% endmacro %}


{# Past either end of the calendar this gives the ends of all time, which stand for "no bound". #}
{% macro _grain_start(number, grain) %}
    {% set datetime = modules.datetime.datetime %}
    {% set step = {'hour': 1, 'day': 24, 'week': 168, 'month': 1, 'year': 12}[grain] %}
    {% if number < 0 %}
        {% do return(twice._all_time()[0]) %}
    {% elif grain in ('month', 'year') and number * step < 9999 * 12 %}
        {% do return(datetime(number * step // 12 + 1, number * step % 12 + 1, 1) | string) %}
    {% elif grain not in ('month', 'year') and number * step < 3652059 * 24 %}
        {% do return((datetime(1, 1, 1) + modules.datetime.timedelta(hours=number * step)) | string) %}
    {% endif %}
    {% do return(twice._all_time()[1]) %}
{% endmacro %}


{# The start of the grain that lies `grains` after the one holding `time`. The commonest cases need no calendar. #}
{% macro _shift(time, grain, grains) %}
    {% if time.startswith(('0001-01-01 00:00', '9999-12-31 23:59')) %}
        {% do return(time) %}
    {% elif grain == 'day' and not grains %}
        {% do return(time[:10] ~ ' 00:00:00') %}
    {% elif grain == 'hour' and not grains %}
        {% do return(time[:13] ~ ':00:00') %}
    {% endif %}
    {% do return(twice._grain_start(twice._grain_number(time, grain) + grains, grain)) %}
{% endmacro %}


{# A span grown to whole grains, and then by `before` and `after` more. #}
{% macro _widen(span, grain, before=0, after=0) %}
    {% set start, end = span %}
    {% if twice._shift(end, grain, 0) != end %}
        {% set end = twice._shift(end, grain, after + 1) %}
    {% elif after %}
        {% set end = twice._shift(end, grain, after) %}
    {% endif %}
    {% do return((twice._shift(start, grain, 0 - before), end)) %}
{% endmacro %}


{% macro _widen_all(spans, grain, before=0, after=0) %}
    {% set wider = [] %}
    {% for span in spans %}
        {% do wider.append(twice._widen(span, grain, before, after)) %}
    {% endfor %}
    {% do return(twice._join_spans(wider)) %}
{% endmacro %}


{# The grains that hold some times, and so many `after` each. #}
{% macro _grains_of(times, grain, after=0) %}
    {% set spans = [] %}
    {% for time in times if time >= '1000' %}
        {% do spans.append((twice._shift(time[:19], grain, 0), twice._shift(time[:19], grain, 1 + after))) %}
    {% endfor %}
    {% do return(twice._join_spans(spans)) %}
{% endmacro %}


{# More grains than the calendar has. #}
{% macro _all_grains() %}
    {% do return(100000000) %}
{% endmacro %}


{% macro _wall_clock(instant, zone) %}
    {% do return(modules.re.sub('[-+]\\d\\d:[\\d:]+$', '', instant.astimezone(modules.pytz.timezone(zone)) | string)) %}
{% endmacro %}


{# The instant at which the clocks of UTC show this time. #}
{% macro _in_utc(time) %}
    {% do return(modules.datetime.datetime.fromisoformat(time ~ '+00:00')) %}
{% endmacro %}


{# How far the clocks of a zone are ahead of UTC at an instant. #}
{% macro _utc_offset(instant, zone) %}
    {% do return(twice._in_utc(twice._wall_clock(instant, zone)) - instant) %}
{% endmacro %}


{# Whether the clocks go forward in or near a span, which then has an hour less than its grains. #}
{% macro _may_skip_an_hour(span, zone) %}
    {% set offsets = [] %}
    {% for time, days in zip(span, [-1, 1]) if time > '1000' and time < '9999' %}
        {% set instant = twice._in_utc(twice._shift(time, 'hour', 24 * days)) %}
        {% do offsets.append(twice._utc_offset(instant, zone).total_seconds()) %}
    {% endfor %}
    {% do return(offsets | length == 2 and offsets[0] < offsets[1]) %}
{% endmacro %}
