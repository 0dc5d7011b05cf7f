{% test no_gaps(model, start_date=none, end_date=none, stale=false) %}
    {{ twice._test_sql('no_gaps', {'start_date': start_date, 'end_date': end_date, 'stale': stale}) }}
{% endtest %}


{% macro _check_no_gaps(job, table, options) %}
    {% do twice._require_window(job, 'no_gaps') %}
    {% set start, end = twice._span_without_gaps(job, table, options) %}
    {% if not (start and end) %}
        {% do return([]) %}
    {% endif %}
    {% set span, findings = twice._widen(([start, twice._begin_of(job)] | max, end), job.settings.grain), [] %}

    {# Stale windows hold rows, and an edit would make every later night fail, so they count only when asked for. #}
    {% if options.stale %}
        {% set pieces = twice._with_waiting(job, twice._judged(job, table, twice._all_time()).pieces,
            {'pending': {}, 'selected': none}) %}
    {% else %}
        {% set pieces = twice._judge(job, table, twice._survey(job, table, twice._all_time(), [])) %}
    {% endif %}
    {% set lost = twice._spans_of(pieces | selectattr('has_lost_rows') | rejectattr('is_noted')
        | rejectattr('state', 'eq', 'frozen')) %}
    {% if lost %}
        {% do findings.append(('missing rows', none, 'Its table has fewer rows than twice left in '
            ~ twice._describe_spans(lost) ~ '. Build it again with twice_resume, or if the rows were meant to go, '
            ~ 'run: twice accept ' ~ twice._select_option(job.node))) %}
    {% endif %}
    {% set faults = [('missing window', ' was never built', pieces | selectattr('state', 'eq', 'missing'))] %}
    {% set stale = pieces | selectattr('state', 'eq', 'stale') | list %}
    {% for reason in stale | map(attribute='reason') | unique if options.stale %}
        {% do faults.append(('stale window', ' is stale: ' ~ reason, stale | selectattr('reason', 'eq', reason))) %}
    {% endfor %}
    {% for problem, words, faulty in faults %}
        {% for gap in twice._overlaps(twice._spans_of(faulty), [span]) %}
            {% do findings.append((problem, job.settings.event_time,
                twice._describe_span(gap) ~ words ~ '. Run: dbt build '
                    ~ twice._dates_option(job.request, gap))) %}
        {% endfor %}
    {% endfor %}
    {% do return(findings) %}
{% endmacro %}


{# The test's dates. In place of one that it lacks stands that end of what was built or is due, or none. #}
{% macro _span_without_gaps(job, table, options) %}
    {% set grain, zone = job.settings.grain, job.request.zone %}
    {% set built = twice._built_spans(table) or [(none, none)] %}
    {% set start, end = built[0][0], built[-1][1] %}
    {% if job.settings.begin is not none %}
        {% set start = twice._begin_of(job) %}
    {% endif %}
    {% if job.request.catches_up and start %}
        {% set end = twice._widen(job.request.span, grain)[1] %}
    {% endif %}
    {% if options.start_date is not none and options.end_date is not none %}
        {% do return(twice._span_of_dates({'start_date': options.start_date, 'end_date': options.end_date}, zone)) %}
    {% elif options.start_date is not none %}
        {% set start = twice._parse_time('start_date', options.start_date, zone) %}
        {% set end = [end or start, twice._shift(start, grain, 1)] | max %}
    {% elif options.end_date is not none %}
        {% set end = twice._parse_time('end_date', options.end_date, zone) %}
        {% set start = [start or end, twice._shift(end, grain, -1)] | min %}
    {% endif %}
    {% do return((start, end)) %}
{% endmacro %}
