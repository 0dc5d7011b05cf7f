{# The doubts about `pieces` that are not kept, although a purge of earlier days may be what has changed them. #}
{% macro _doubts_of_purges(job, run, pieces) %}
    {% set shrunk, doubts = pieces | selectattr('shrunk_by') | list, [] %}
    {% for slice in run.survey.slices if slice.role == 'earlier' and slice.read.looks_back == 'for values' %}
        {% set doubted = shrunk | selectattr('shrunk_by.series.name', 'eq', slice.series.name) | list %}
        {# With no counts, the windows that are kept are the only sign of a purge. #}
        {% if run.pieces | selectattr('is_uncounted') | selectattr('is_kept') | list %}
            {% do doubted.extend(pieces | selectattr('is_uncounted')) %}
        {% endif %}
        {% set name = slice.read.looks_back_in %}
        {% do doubts.append(twice._doubt_of_purge(job, slice.read, doubted, name ~ ' works later rows out from them',
            'Let ' ~ name ~ ' read a daily idempotent model that has those days.')) %}
    {% endfor %}

    {% set doubted = shrunk | selectattr('shrunk_by.role', 'eq', 'read') | list %}
    {# An edit may well explain the other rows of a model that is not seen to look back. #}
    {% if doubted and not twice._sums_up(job, doubted[0].shrunk_by.read) %}
        {% set doubted = doubted | selectattr('cause', 'eq', 'input') | list %}
    {% endif %}
    {% if doubted %}
        {% do doubts.append(twice._doubt_of_purge(job, doubted[0].shrunk_by.read, doubted,
            'nothing shows which windows read them',
            'Read it with twice.read, or read a daily idempotent model, which keeps those days.')) %}
    {% endif %}
    {% do return(doubts | selectattr('spans') | list) %}
{% endmacro %}


{% macro _doubt_of_purge(job, read, pieces, why, cure) %}
    {% do return({'spans': twice._whole_windows(pieces, job.settings.grain), 'cure': cure ~ '\n',
        'why': twice._input_name(read.node) ~ ' has lost its first days, and ' ~ why}) %}
{% endmacro %}
