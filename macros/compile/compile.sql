{#
    dbt compiles a model once, but each batch needs SQL for its own window, and so do the tests. This renders the
    model's Jinja again, with its ephemeral models, so that whatever it computes from the window is computed anew.

    `variables` replace vars, and `stand_ins` replace other names of dbt's context. Returns the `sql`, its
    `ephemerals` as CTEs, the `calls` of window macros, and the names of the `vars` that were read.
#}
{% macro _compile(node, window, variables={}, stand_ins={}) %}
    {% set kept, read, ctes = twice._kept('window'), [], [] %}
    {% for each in twice._ephemerals(node) %}
        {% do kept.update(current=window, node=each) %}
        {% do ctes.append('__dbt__cte__' ~ each.alias ~ ' as (\n' ~ twice._render_as(each, variables, stand_ins, read)
            ~ '\n)') %}
    {% endfor %}
    {% do kept.update(current=window, node=node) %}
    {% set sql, ephemerals = twice._render_as(node, variables, stand_ins, read), '' %}
    {% do kept.clear() %}
    {% if ctes %}
        {% set ephemerals = 'with ' ~ ctes | join(',\n') ~ '\n' %}
        {% set sql = ephemerals ~ 'select * from (\n' ~ sql ~ '\n) as model' %}
    {% endif %}
    {% set calls = twice._live_calls(window.calls, sql) %}

    {# Its bounds take in the gaps between the spans, so its reads must too. #}
    {% if window.spans[1:] and calls | selectattr('macro', 'in', ['window_start', 'window_end']) | list %}
        {% do return(twice._compile(node, dict(window, spans=[(window.spans[0][0], window.spans[-1][1])], calls=[]),
            variables, stand_ins)) %}
    {% endif %}
    {# A lookup may stand before the read that it goes by, and then needs a second pass. #}
    {% for lookup in calls if lookup.matching %}
        {% set reads = twice._reads_matching(lookup, calls) %}
        {% if not reads %}
            {% do twice._fail(node.name, 'twice.lookup is matching ' ~ lookup.matching ~ ', which it does not read.',
                'Read that input with twice.read, or name one that the model reads so.') %}
        {% elif reads != lookup.reads and not window.all_calls %}
            {% do return(twice._compile(node, dict(window, calls=[], all_calls=calls), variables, stand_ins)) %}
        {% endif %}
    {% endfor %}
    {% do return({'sql': sql, 'ephemerals': ephemerals, 'calls': calls, 'vars': read}) %}
{% endmacro %}


{# A call whose SQL stands only in a comment was commented out. #}
{% macro _live_calls(calls, sql) %}
    {% if not (calls and ('--' in sql or '/*' in sql)) %}
        {% do return(calls) %}
    {% endif %}
    {% set code, live = twice._sql_pieces(sql) | join, [] %}
    {% for call in calls if call.sql in code or call.sql not in sql %}
        {% do live.append(call) %}
    {% endfor %}
    {% do return(live) %}
{% endmacro %}


{# The ephemeral models that become CTEs of `node`, each after those that it reads. #}
{% macro _ephemerals(node) %}
    {% set found = [] %}
    {% for id in node.depends_on.nodes if id in graph.nodes and graph.nodes[id].config.materialized == 'ephemeral' %}
        {% set known = twice._shared('ephemerals') %}
        {% if id not in known %}
            {% do known.update({id: twice._ephemerals(graph.nodes[id]) + [graph.nodes[id]]}) %}
        {% endif %}
        {% do found.extend(known[id] | rejectattr('unique_id', 'in', found | map(attribute='unique_id') | list)
            | list) %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}


{# The result of _compile, or none if the model's Jinja raises an error. #}
{% macro _try_to_compile(node, window, variables={}, stand_ins={}) %}
    {% for compiled in twice._attempt_reading(twice._compile, node, window, variables, stand_ins) %}
        {% do return(compiled) %}
    {% endfor %}
    {% do twice._restore_context() %}
    {% do twice._kept('window').clear() %}
    {% do return(none) %}
{% endmacro %}


{#
    A select of the model's rows in `spans`, or none if it filters by the run's dates and so cannot give them. It is
    compiled for those spans, unless others are to be `read`.
#}
{% macro _rows_sql(job, spans, own_rows=none, looks_up_all=false, read=none) %}
    {% set settings, zone = job.settings, job.request.zone %}
    {% set compiled = twice._compile(job.node,
        dict(twice._window(read or spans, settings.grain, zone), own_rows=own_rows, looks_up_all=looks_up_all)) %}
    {% if job.request.dates | select('in', compiled.vars) | list and not job.request.has_default_dates %}
        {% do return(none) %}
    {% elif not settings.event_time %}
        {% do return('(\n' ~ compiled.sql ~ '\n)') %}
    {% endif %}
    {% do return('(select * from (\n' ~ compiled.sql ~ '\n) as model where '
        ~ twice._in_spans_sql(twice._quote(settings.event_time), spans, zone) ~ ')') %}
{% endmacro %}
