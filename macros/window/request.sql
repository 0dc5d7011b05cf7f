{#
    What the vars and flags ask for, checked. `span` is the dates or, when `catches_up`, all time before twice_until; it
    is none when there are neither. `dates` has the vars that gave it.
#}
{% macro _request(package=none) %}
    {% set kept, package = twice._kept('request'), package or (model or {}).get('package_name') %}
    {% if package not in kept %}
        {# A var may be Jinja that differs by node, so nodes share a request only where their values are the same. #}
        {% set known, sources = twice._shared('requests'), twice._var_sources(package) %}
        {% set key = sources ~ run_started_at %}
        {% if key not in known %}
            {% do known.update({key: twice._read_request(sources)}) %}
        {% endif %}
        {% do kept.update({package: known[key]}) %}
    {% endif %}
    {% do return(kept[package]) %}
{% endmacro %}


{% macro _read_request(sources) %}
    {% set values = {} %}
    {% for source in sources | reverse %}
        {% do values.update(source.given) %}
    {% endfor %}
    {% set zone, chosen = twice._zone(values.get('twice_timezone')), twice._deciding_source(sources) %}
    {% set span, until = twice._span_of_dates(chosen.dates, zone), none %}
    {% if chosen.until is not none %}
        {% set until = twice._until(chosen.until, zone) %}
        {% set span = (twice._all_time()[0], until) %}
    {% endif %}
    {% do return({
        'span': span,
        'until': until,
        'dates': chosen.dates,
        'has_default_dates': chosen.where == 'project',
        'catches_up': chosen.until is not none,
        'zone': zone,
        'has_zone': values.get('twice_timezone') not in (none, ''),
        'batch_days': twice._whole_number_var('twice_batch_days', values.get('twice_batch_days')),
        'lock_timeout': twice._whole_number_var('twice_lock_timeout', values.get('twice_lock_timeout')) or 3600,
        'resume': twice._true_or_false('twice_resume', values.get('twice_resume')) or chosen.until is not none,
        'allows_loss': twice._true_or_false('twice_allow_loss', values.get('twice_allow_loss')),
        'sampled_by': twice._sampling_flag(),
    }) %}
{% endmacro %}


{# The first source that gives dates or twice_until decides alone: dates from two places are never mixed. #}
{% macro _deciding_source(sources) %}
    {% for source in sources %}
        {% set dates, until = twice._date_vars(source.given), source.given.get('twice_until') %}
        {% if dates and until is not none and source.where != 'project' %}
            {% do twice._fail_on_dates('twice_until and ' ~ dates | join(' and ') ~ ' were given together, '
                ~ source.where ~ '. Give one of them.') %}
        {% elif until is not none %}
            {% do return({'where': source.where, 'until': until, 'dates': {}}) %}
        {% elif dates %}
            {% do return({'where': source.where, 'until': none, 'dates': dates}) %}
        {% endif %}
    {% endfor %}
    {% do return({'where': none, 'until': none, 'dates': {}}) %}
{% endmacro %}


{# The names that begin with twice_ win, for a project that has a start_date of its own. #}
{% macro _date_vars(given) %}
    {% set dates = {} %}
    {% for name in twice._date_var_names('twice_') | select('in', given) | list
        or twice._date_var_names() | select('in', given) | list %}
        {% do dates.update({name: given[name]}) %}
    {% endfor %}
    {% do return(dates) %}
{% endmacro %}


{# `today` and `now` are the only way in which the clock bounds a window. All models get the run's start. #}
{% macro _until(value, zone) %}
    {% set word = value | string | trim | lower %}
    {% if word in ('today', 'now') %}
        {% do return(twice._shift(twice._wall_clock(run_started_at, zone), {'today': 'day', 'now': 'hour'}[word], 0)) %}
    {% elif not modules.re.search('^\\d', word) %}
        {% do twice._fail(none, "twice_until is '" ~ value ~ "', which is not today, now or a date.",
            "For example: dbt build --vars '{twice_until: today}'") %}
    {% endif %}
    {% do return(twice._parse_time('twice_until', value, zone)) %}
{% endmacro %}


{# Whether a var such as start_date is set, although twice is told its windows by other names. #}
{% macro _has_own_dates(request) %}
    {% set given = dict(twice._project_vars(project_name, twice._date_var_names()), **twice._command_line_vars()) %}
    {% do return(twice._date_var_names() | select('in', given) | list != []
        and (request.catches_up or twice._date_var_names('twice_') | select('in', request.dates) | list != [])) %}
{% endmacro %}
