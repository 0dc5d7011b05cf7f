{% test no_gaps(model, start_date=none, end_date=none) %}
    {{ twice._test_sql('no_gaps', {'start_date': start_date, 'end_date': end_date}) }}
{% endtest %}


{% macro _check_no_gaps(job, table, options) %}
    {% do twice._require_window(job, 'no_gaps') %}
    {% set grain, zone = job.settings.grain, job.request.zone %}
    {% set built = twice._built_spans(job, table) %}
    {% set start, end = (built[0][0], built[-1][1]) if built else (none, none) %}
    {% if options.start_date is not none and options.end_date is not none %}
        {% set start, end = twice._span_of_dates(options, zone) %}
    {% elif options.start_date is not none %}
        {% set start = twice._parse_time('start_date', options.start_date, zone) %}
        {% set end = [end or start, twice._shift(start, grain, 1)] | max %}
    {% elif options.end_date is not none %}
        {% set end = twice._parse_time('end_date', options.end_date, zone) %}
        {% set start = [start or end, twice._shift(end, grain, -1)] | min %}
    {% elif not built %}
        {% do return([]) %}
    {% endif %}

    {% set earliest, latest = twice._all_time() %}
    {% set unbuilt = zip([earliest] + built | map('last') | list, built | map('first') | list + [latest]) | list %}
    {% set findings = [] %}
    {% for gap in twice._overlaps([twice._widen((start, end), grain)], unbuilt) %}
        {% set dates = gap | map('string') | map('replace', ' 00:00:00', '') | list %}
        {% do findings.append(('missing window', job.settings.event_time,
            twice._describe_span(gap) ~ " was never built. Run: dbt build --vars '{start_date: "
            ~ dates[0] ~ ', end_date: ' ~ dates[1] ~ "}'")) %}
    {% endfor %}
    {% do return(findings) %}
{% endmacro %}
