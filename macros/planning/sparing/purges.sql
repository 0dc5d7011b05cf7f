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
    {# If each row comes from one, a purge changes none that stay, so an edit explains the others. #}
    {% if doubted and twice._is_row_wise(job) %}
        {% set doubted = doubted | selectattr('cause', 'eq', 'input') | list %}
    {% endif %}
    {% if doubted %}
        {% do doubts.append(twice._doubt_of_purge(job, doubted[0].shrunk_by.read, doubted,
            'nothing shows which windows read them',
            'Read it with twice.read, or read a daily idempotent model, which keeps those days.')) %}
    {% endif %}
    {% set eroded = shrunk | selectattr('shrunk_by.role', 'eq', 'eroding') | list %}
    {% if not run.pieces | selectattr('is_kept') | list %}
        {% set eroded = eroded | rejectattr('is_uncounted') | list %}
    {% endif %}
    {% for _, doubted in eroded | groupby('shrunk_by.place') %}
        {% do doubts.append(twice._doubt_of_erosion(job, doubted[0].shrunk_by, doubted)) %}
    {% endfor %}
    {% do return(doubts | selectattr('spans') | list) %}
{% endmacro %}


{# Such a doubt `is_wide`: it can take in all history, though few windows have lost anything. #}
{% macro _doubt_of_erosion(job, slice, pieces) %}
    {% set why = 'later windows may have joined them' %}
    {% if slice.may_be_a_dimension %}
        {% set why = 'may be a dimension whose ' ~ slice.series.column.name ~ ' has merely changed' %}
        {% set cure = 'Set the event_time of that input: to ' ~ slice.series.column.name ~ ' if it is purged by that, '
            ~ 'or else to a time that never changes. If it has none, and no model needs that column, list '
            ~ slice.series.column.name ~ ' in its meta.twice.volatile.' %}
    {% elif slice.read.is_looked_up %}
        {% set cure = 'To keep such rows from now on, copy it into an idempotent model, and look that up.' %}
    {% elif slice.is_whole %}
        {% set cure = 'Join it with twice.lookup, which tells a purge from an update, or set '
            ~ 'meta.twice.frozen_before to a number.' %}
    {% else %}
        {% set why = 'rows of later days too' %}
        {% set cure = 'To keep such rows, set incremental_strategy to merge, and meta.twice.vanished to keep.' %}
    {% endif %}
    {% do return(dict(twice._doubt_of_purge(job, slice.read, pieces, why, cure), is_wide=true,
        needs_leave=slice.may_be_a_dimension is true)) %}
{% endmacro %}


{# An input with no time cannot show that it was purged. But the model can, if it no longer returns its first days. #}
{% macro _doubts_of_first_days(job, table, run, pieces) %}
    {% set slices = run.survey.slices | selectattr('role', 'eq', 'read') | list %}
    {% set timeless = slices | rejectattr('series.column') | rejectattr('ageing', 'eq', 'never') | list %}
    {% set spans = twice._whole_windows(pieces | rejectattr('cause', 'eq', 'table'), job.settings.grain) %}
    {% if not (timeless and spans and job.may_run) or slices | rejectattr('is_whole') | list %}
        {% do return([]) %}
    {% endif %}
    {% set rows = twice._stored_event_time(job, table) and twice._rows_sql(job, spans, twice._own_rows(job, table)) %}
    {% if not rows %}
        {% do return([]) %}
    {% endif %}
    {% set first = twice._grain_sql('min(' ~ twice._quote(job.settings.event_time) ~ ')', job.settings.grain) %}
    {% set first_left = twice._query('select ' ~ twice._clamped_sql(first) ~ ' from ' ~ rows ~ ' as model')[0][0] %}
    {% set end = (first_left or spans[-1][1]) | string %}
    {% if twice._look_within(run.survey.own, [(twice._all_time()[0], end)]).cells %}
        {# The purge may have taken a part of the first day that is left. #}
        {% set end = twice._shift(end, job.settings.grain, 1) %}
    {% endif %}
    {% do return([{
        'spans': twice._overlaps(spans, [(spans[0][0], end)]),
        'why': 'it no longer returns its first days, and ' ~ twice._input_name(timeless[0].read.node)
            ~ ' has no date or timestamp that would show a purge',
        'cure': 'To keep purged days from now on, turn its time into a date in a view, and read that.\n',
    }] | selectattr('spans') | list) %}
{% endmacro %}


{% macro _doubt_of_purge(job, read, pieces, why, cure) %}
    {% do return({'spans': twice._whole_windows(pieces, job.settings.grain), 'cure': cure ~ '\n',
        'why': twice._input_name(read.node) ~ ' has lost its first days, and ' ~ why}) %}
{% endmacro %}
