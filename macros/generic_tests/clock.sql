{# Two runs a moment apart read the same clock, so running a model twice cannot find it. Reading its SQL can. #}

{# Patterns for the clocks that give an `instant` or a `day`, which can be moved, and for `any` clock. #}
{% macro _clock_patterns() %}
    {% set start = '(?<![\\w.])(?:(?:pg_catalog|main|system)\\.)?' %}
    {% set relative, type = "'(?:now|today|tomorrow|yesterday)'", '(?:date|time(?:stamp)?(?:tz)?)\\b' %}
    {% set nested = '(?:[^()]|\\((?:[^()]|\\([^()]*\\))*\\))*' %}
    {% set instant = start ~ '(?:(?:now|(?:get_current_|current_local|transaction_|statement_|clock_)timestamp)'
        ~ '\\s*\\(\\s*\\)|(?:current_|local)timestamp\\b(?:\\s*\\(\\d*\\))?)' %}
    {% set day = start ~ '(?:today\\s*\\(\\s*\\)|current_date\\b(?:\\s*\\(\\s*\\))?)' %}
    {% set others = [
        '(?:current_time|localtime)\\b',
        '(?:timeofday|get_current_time|current_localtime)\\s*\\(\\s*\\)',
        '(?:age|ago)\\s*\\((?:[^(),]|\\(' ~ nested ~ '\\))*\\)',
        '(?:' ~ type ~ '|(?<!<)[<>]=?)\\s*' ~ relative,
        relative ~ '\\s*(?:::|as\\s)\\s*' ~ type,
    ] %}
    {% do return({'instant': instant, 'day': day,
        'any': instant ~ '|' ~ day ~ '|' ~ start ~ '(?:' ~ others | join('|') ~ ')'}) %}
{% endmacro %}


{# What _rewritten_sql needs to move the clock by years, forwards or back. #}
{% macro _moved_clock(sign) %}
    {% set patterns, days = twice._clock_patterns(), '{} ' ~ sign ~ " interval '4001' day" %}
    {% do return({
        patterns.instant: '(' ~ days ~ ' ' ~ sign ~ " interval '12345' second)",
        patterns.day: 'cast(' ~ days ~ ' as date)',
    }) %}
{% endmacro %}


{% macro _clock_findings(job, compiled) %}
    {% set patterns, volatile = twice._clock_patterns(), job.settings.volatile | map('lower') | list %}
    {% set suspects, excused = none, {} %}
    {% if volatile %}
        {# A clock under a name that the model does not return may be on its way to a volatile column. So may the answer
           to a query, if its clock is one that can be moved. #}
        {% set suspects = job.settings.columns | map(attribute='name') | map('lower') | list %}
        {% set excused = {patterns.instant: '', patterns.day: ''} %}
    {% endif %}
    {% set clocks = twice._stray_clocks(compiled.sql, patterns.any, volatile, suspects) %}
    {% for query in compiled.queries %}
        {% do clocks.extend(twice._stray_clocks(twice._rewritten_sql(query, excused), patterns.any, [])) %}
    {% endfor %}
    {% for node in [job.node] + twice._ephemerals(job.node)
        if twice._stray_clocks(twice._mark_jinja_clocks(node), "_twice_clock_|'[^']*_twice_clock_[^']*'", volatile) %}
        {% do clocks.append('run_started_at, invocation_id or the Jinja clock') %}
    {% endfor %}

    {% set findings = [] %}
    {% for clock in clocks | unique %}
        {% do findings.append(('reads the clock', none, clock ~ ' gives another result in another run. '
            ~ 'Use twice.window_start() or twice.window_end(), or list its column in meta.twice.volatile.')) %}
    {% endfor %}
    {% do return(findings) %}
{% endmacro %}


{# The clock reads in `sql`, but for those in a select item named as `volatile` or, given `suspects`, as none. #}
{% macro _stray_clocks(sql, pattern, volatile, suspects=none) %}
    {% if not modules.re.search('(?is)' ~ pattern, sql) %}
        {% do return([]) %}
    {% endif %}

    {# One level for each open bracket: the clocks `pending` in its current item, and those that proved `stray`. #}
    {% set levels, stray = [{'in_select': false, 'name': none, 'pending': [], 'stray': []}], [] %}
    {% for _, clock, token in twice._find_in_sql(sql ~ '\n,', pattern, '|\\w+|[\\[\\](){},]')
        if (clock or token) and not token.startswith(('--', '/*')) %}
        {% set text, level = token | lower, levels[-1] %}
        {% set is_clause = text in ('select', 'where', 'union', 'except', 'intersect')
            or (text == 'from' and level.name != 'distinct') %}
        {% if clock %}
            {% do level.pending.append(clock) %}
            {% do level.update(name=none) %}
        {% elif text in ('(', '[', '{') %}
            {% do levels.append({'in_select': false, 'name': none, 'pending': [], 'stray': []}) %}
        {% elif is_clause or text in (',', ')', ']', '}') %}
            {% if not (level.in_select and level.name
                and (level.name in volatile or (suspects and level.name not in suspects))) %}
                {% do level.stray.extend(level.pending) %}
            {% endif %}
            {% do level.update(pending=[], name=none) %}
            {% if is_clause %}
                {% do level.update(in_select=text == 'select') %}
            {% elif text != ',' and levels | length > 1 %}
                {% do levels.pop() %}
                {% do levels[-1].pending.extend(level.stray) %}
                {% do levels[-1].update(name=none) %}
            {% endif %}
        {% else %}
            {% do level.update(name=text.strip('"')) %}
        {% endif %}
    {% endfor %}
    {% for level in levels %}
        {% do stray.extend(level.stray) %}
    {% endfor %}
    {% do return(stray) %}
{% endmacro %}
