{% test no_gaps(model, start_date=none, end_date=none, stale=false) %}
    {{ twice._test_sql('no_gaps', {'start_date': start_date, 'end_date': end_date, 'stale': stale}) }}
{% endtest %}


{% macro _check_no_gaps(job, table, options) %}
    {% do twice._require_window(job, 'no_gaps') %}
    {% set grain, zone = job.settings.grain, job.request.zone %}
    {% set built = twice._built_spans(table) %}
    {% set start, end = (built[0][0], built[-1][1]) if built else (none, none) %}
    {% set start = twice._begin_of(job) if job.settings.begin is not none else start %}
    {% set end = twice._widen(job.request.span, grain)[1] if job.request.catches_up and start else end %}
    {% if options.start_date is not none and options.end_date is not none %}
        {% set start, end = twice._span_of_dates({'start_date': options.start_date, 'end_date': options.end_date},
            zone) %}
    {% elif options.start_date is not none %}
        {% set start = twice._parse_time('start_date', options.start_date, zone) %}
        {% set end = [end or start, twice._shift(start, grain, 1)] | max %}
    {% elif options.end_date is not none %}
        {% set end = twice._parse_time('end_date', options.end_date, zone) %}
        {% set start = [start or end, twice._shift(end, grain, -1)] | min %}
    {% elif not (start and end) %}
        {% do return([]) %}
    {% endif %}

    {# Stale windows hold rows, and an edit would make every later night fail, so they count only when asked for. #}
    {% set span = twice._widen(([start, twice._begin_of(job)] | max, end), grain) %}
    {% if options.stale %}
        {% set pieces = twice._with_waiting(job, twice._judged(job, table, twice._all_time()).pieces,
            {'pending': {}, 'selected': none}) %}
    {% else %}
        {% set pieces = twice._judge(job, table, twice._survey(job, table, twice._all_time(), [])) %}
    {% endif %}
    {% set lost = twice._spans_of(pieces | selectattr('has_lost_rows') | rejectattr('is_noted')
        | rejectattr('state', 'eq', 'frozen')) %}
    {% set findings = [('missing rows', none, 'Its table has fewer rows than twice left in '
        ~ twice._describe_spans(lost)
        ~ '. Build it again with twice_resume, or if the rows were meant to go, run: twice accept --select '
        ~ job.node.name)] if lost else [] %}
    {% set faults = {} %}
    {% for piece in pieces if piece.state == 'missing' or (options.stale and piece.state == 'stale') %}
        {% do faults.setdefault(piece.reason if piece.state == 'stale' else '', []).extend(
            twice._overlaps([(piece.start, piece.end)], [span])) %}
    {% endfor %}
    {% for reason, spans in faults.items() %}
        {% for gap in twice._join_spans(spans) %}
            {% set dates = gap | map('string') | map('replace', ' 00:00:00', '') | list %}
            {% do findings.append(('stale window' if reason else 'missing window', job.settings.event_time,
                twice._describe_span(gap) ~ (' is stale: ' ~ reason if reason else ' was never built')
                ~ ". Run: dbt build --vars '{start_date: " ~ dates[0] ~ ', end_date: ' ~ dates[1] ~ "}'")) %}
        {% endfor %}
    {% endfor %}
    {% do return(findings) %}
{% endmacro %}
