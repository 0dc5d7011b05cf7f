{# The doubts about `pieces` that are not kept, although a purge of earlier days may be what has changed them. #}
{% macro _doubts_of_purges(job, run, pieces) %}
    {% set slices, doubts = run.survey.slices, [] %}
    {% set shrunk = pieces | selectattr('shrunk_by') | list %}
    {% for slice in slices if slice.role == 'earlier' and slice.read.looks_back == 'for values' %}
        {% set doubted = shrunk | selectattr('shrunk_by.series.name', 'eq', slice.series.name) | list %}
        {# With no counts, the windows that are kept are the only sign of a purge. #}
        {% if run.pieces | selectattr('is_uncounted') | selectattr('is_kept') | list %}
            {% do doubted.extend(pieces | selectattr('is_uncounted')) %}
        {% endif %}
        {% set name = slice.read.looks_back_in %}
        {% do doubts.append(twice._doubt_of_purge(job, slice.read, doubted, name ~ ' works later rows out from them',
            'Let ' ~ name ~ ' read a daily idempotent model that has those days.')) %}
    {% endfor %}

    {% set doubted = shrunk | selectattr('shrunk_by.role', 'eq', 'read') | selectattr('cause', 'eq', 'input') | list %}
    {% if doubted and twice._may_give_the_days(job, slices, doubted[0].shrunk_by.read) %}
        {% do doubts.append(twice._doubt_of_purge(job, doubted[0].shrunk_by.read, doubted,
            'nothing shows which windows read them',
            'Read it with twice.read, or read a daily idempotent model, which keeps those days.')) %}
    {% endif %}
    {% do return(doubts | selectattr('spans') | list) %}
{% endmacro %}


{# Beside an input that is read by date, a whole read is a dimension, unless it looks back over that same input. #}
{% macro _may_give_the_days(job, slices, read) %}
    {% set dated = slices | selectattr('role', 'eq', 'read') | rejectattr('is_whole')
        | map(attribute='read.node.unique_id') | list %}
    {% do return(not dated or (read.node.unique_id in dated
        and twice._looks_back(job.node, job.settings.grain, twice._time_words([read]) + twice._likely_times(job.node,
            {'name': job.settings.event_time}, job.settings.grain)) == 'for values')) %}
{% endmacro %}


{% macro _doubt_of_purge(job, read, pieces, why, cure) %}
    {% do return({'spans': twice._whole_windows(pieces, job.settings.grain), 'cure': cure ~ '\n',
        'why': twice._input_name(read.node) ~ ' has lost its first days, and ' ~ why}) %}
{% endmacro %}
