{# Checks the value of one var, or of the date vars together. #}

{% macro _span_of_dates(dates, zone) %}
    {% set quoted = [] %}
    {% set times = {} %}
    {% for name, value in dates.items() %}
        {% do quoted.append(name ~ " '" ~ value ~ "'") %}
        {% do times.update({name.removeprefix('twice_'): twice._parse_time(name, value, zone)}) %}
    {% endfor %}
    {% set quoted = quoted | join(' and ') %}

    {% if not dates %}
        {% do return(none) %}
    {% elif 'run_date' in times and dates | length > 1 %}
        {% do twice._fail_on_dates(quoted ~ ' were given together. Give one day or one range.') %}
    {% elif 'run_date' in times %}
        {% do return((twice._shift(times.run_date, 'day', 0), twice._shift(times.run_date, 'day', 1))) %}
    {% elif dates | length == 1 %}
        {% do twice._fail_on_dates(quoted ~ ' is half a range. Give both start_date and end_date.') %}
    {% elif times.start_date == times.end_date %}
        {% do twice._fail_on_dates(quoted ~ ' make an empty range, because the end is excluded. '
            ~ 'Use run_date for one day.') %}
    {% elif times.start_date > times.end_date %}
        {% do twice._fail_on_dates(quoted ~ ' are in reverse order.') %}
    {% endif %}
    {% do return((times.start_date, times.end_date)) %}
{% endmacro %}


{% macro _zone(value) %}
    {% set text, zones = (value or 'UTC') | string | trim, modules.pytz.all_timezones %}
    {# dbt 2 lists no zones, and has its own error for an unknown one. #}
    {% if text in ('', 'UTC') or not zones %}
        {% do return(text or 'UTC') %}
    {% endif %}
    {% set folded = zones | map('lower') | list %}
    {% if text | lower not in folded %}
        {% do twice._fail(none, "twice_timezone is '" ~ text ~ "', which is not a time zone.",
            "Use an IANA name, as in --vars '{twice_timezone: Europe/Berlin}'.") %}
    {% endif %}
    {% do return(zones[folded.index(text | lower)]) %}
{% endmacro %}


{% macro _whole_number_var(name, value) %}
    {% if value in (none, '') %}
        {% do return(none) %}
    {% elif not twice._matched('[0-9]{1,6}', value | string | trim) or value | int < 1 %}
        {% do twice._fail(none, name ~ " is '" ~ value ~ "', which is not a whole number from 1 to 999999.",
            "For example: --vars '{" ~ name ~ ": 7}'") %}
    {% endif %}
    {% do return(value | int) %}
{% endmacro %}


{% macro _true_or_false(name, value) %}
    {% set word = value | string | trim | lower %}
    {% if word not in ('true', 'false', 'none', '') %}
        {% do twice._fail(none, name ~ " is '" ~ value ~ "'.", 'Set it to true or false.') %}
    {% endif %}
    {% do return(word == 'true') %}
{% endmacro %}
