{# Times are wall-clock datetimes in the run's zone. Numbering the grains turns calendar work into arithmetic. #}

{% macro _grain_number(time, grain) %}
    {% set day = time.toordinal() %}
    {% do return({
        'hour': day * 24 + time.hour,
        'day': day,
        'week': (day - 1) // 7,
        'month': time.year * 12 + time.month - 1,
        'year': time.year,
    }[grain]) %}
{% endmacro %}


{# Past either end of the calendar this gives datetime.min or datetime.max, which stand for "no bound". #}
{% macro _grain_start(number, grain) %}
    {% set datetime = modules.datetime.datetime %}
    {% if grain in ('month', 'year') %}
        {% set year, month = (number // 12, number % 12 + 1) if grain == 'month' else (number, 1) %}
        {% do return(datetime.min if year < 1 else datetime.max if year > 9999 else datetime(year, month, 1)) %}
    {% endif %}
    {% set day = {'hour': number // 24, 'day': number, 'week': number * 7 + 1}[grain] %}
    {% if not 1 <= day <= datetime.max.toordinal() %}
        {% do return(datetime.min if day < 1 else datetime.max) %}
    {% endif %}
    {% do return(datetime.fromordinal(day).replace(hour=number % 24 if grain == 'hour' else 0)) %}
{% endmacro %}


{# The start of the grain that lies `grains` after the one holding `time`. The commonest cases are spared two calls. #}
{% macro _shift(time, grain, grains) %}
    {% if time in (time.min, time.max) %}
        {% do return(time) %}
    {% elif grain == 'day' and 1 <= time.toordinal() + grains <= time.max.toordinal() %}
        {% do return(time.fromordinal(time.toordinal() + grains)) %}
    {% elif grain == 'hour' and not grains %}
        {% do return(time.fromordinal(time.toordinal()).replace(hour=time.hour)) %}
    {% endif %}
    {% do return(twice._grain_start(twice._grain_number(time, grain) + grains, grain)) %}
{% endmacro %}


{# A span grown to whole grains, and then by `before` and `after` more. #}
{% macro _widen(span, grain, before=0, after=0) %}
    {% set start, end = span %}
    {% set floor = twice._shift(end, grain, 0) %}
    {% do return((twice._shift(start, grain, -before),
        end if floor == end and not after else twice._shift(end, grain, after + (floor != end)))) %}
{% endmacro %}


{# More grains than the calendar has. #}
{% macro _all_grains() %}
    {% do return(100000000) %}
{% endmacro %}


{% macro _wall_clock(instant, zone) %}
    {% do return(instant.astimezone(modules.pytz.timezone(zone)).replace(tzinfo=none)) %}
{% endmacro %}
