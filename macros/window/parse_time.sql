{# A date or timestamp as a person typed it, as a time in `zone`. It is a var, or a setting of the model `subject`. #}
{% macro _parse_time(name, value, zone, subject=none) %}
    {% set datetime, timedelta = modules.datetime.datetime, modules.datetime.timedelta %}
    {% set text = value | string | trim %}
    {% set parts = twice._matched(
        ('(?:(D{4})([-/.])(DD?)\\2(DD?)|(D{4})(DD)(DD))'
        ~ '(?:[T ]+(DD?):?(DD)(?::?(DD)(?:[.,](D+))?)? *(Z|UTC|([-+])(DD)(?::?(DD))?)?)?').replace('D', '[0-9]'),
        text | upper) %}
    {% if not parts and modules.re.search('^\\d\\d?[-/.]\\d\\d?[-/.]\\d', text) %}
        {% do twice._refuse_date(name, text, 'could begin with the day or with the month. Write the year first.',
            subject) %}
    {% elif not parts %}
        {% do twice._refuse_date(name, text, 'is not a date.', subject) %}
    {% endif %}

    {% set year, month, day = parts.group(1, 3, 4, 5, 6, 7) | select | map('int') %}
    {% set hour, minute, second, offset_hours, offset_minutes = parts.group(8, 9, 10, 14, 15)
        | map('default', 0, true) | map('int') %}
    {% if year < 1000 or year > 9998 or month < 1 or month > 12 or [hour, offset_hours] | max > 23
        or [minute, second, offset_minutes] | max > 59
        or (datetime(year, month, 1) + timedelta(days=day - 1)).month != month %}
        {% do twice._refuse_date(name, text, 'is not a date in the years 1000 to 9998.', subject) %}
    {% endif %}

    {% set microsecond = ((parts.group(11) or '') ~ '000000')[:6] | int %}
    {% set time = datetime(year, month, day, hour, minute, second, microsecond) | string %}
    {% if not parts.group(12) %}
        {% do return(time) %}
    {% endif %}
    {% set offset = (offset_hours * 60 + offset_minutes) * {'-': -1}.get(parts.group(13), 1) %}
    {% do return(twice._wall_clock(twice._in_utc(time) - timedelta(minutes=offset), zone)) %}
{% endmacro %}


{% macro _refuse_date(name, text, fault, subject) %}
    {% if subject %}
        {% do twice._fail(subject, name ~ " is '" ~ text ~ "', which is not a date.",
            "Write it with the year first, as in '2026-01-01'.") %}
    {% endif %}
    {% do twice._fail_on_dates(name ~ " is '" ~ text ~ "', which " ~ fault) %}
{% endmacro %}


{% macro _fail_on_dates(cause, subject=none) %}
    {% do twice._fail(subject, cause,
        "To catch up:  dbt build --vars '{twice_until: today}'\n"
        ~ "For one day:  dbt build --vars '{run_date: 2026-10-01}'\n"
        ~ "For a range:  dbt build --vars '{start_date: 2026-10-01, end_date: 2026-11-01}'  (the end is excluded)"
    ) %}
{% endmacro %}
