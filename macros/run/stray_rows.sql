{#
    A model may read an input by one time, such as that of arrival, and take its event_time from another. A late row is
    then returned outside its window and cut off, and the batch of its own window never reads it.
#}
{% macro _refuse_stray_rows(job, run, read, scope) %}
    {% set grain, zone = job.settings.grain, job.request.zone %}
    {% set unread = twice._without_spans([twice._all_time()],
        twice._widen_all(scope, grain, read.before, read.after)) %}
    {% set unaware = twice._without_spans(run.touchable, twice._widen_all(scope, grain, read.after, read.before)) %}
    {% for arrived, dated in [(scope, unaware), (unread, scope)] if arrived and dated %}
        {% set rows = '(select * from ' ~ read.relation
            ~ ' where ' ~ twice._in_spans_sql(twice._quote(read.column.name), arrived, zone)
            ~ ' and ' ~ twice._in_spans_sql(twice._quote(read.dated_by), dated, zone) ~ ')' %}
        {% set strays = twice._rows_by_window(dict(job.settings, event_time=read.dated_by), rows) %}
        {% if strays and twice._differs_with_others(job, twice._join_spans(strays | list),
            twice._rows_by_window(dict(job.settings, event_time=read.column.name), rows) | list) %}
            {% do twice._fail(job.settings.name,
                'it reads ' ~ twice._input_name(read.node) ~ ' by ' ~ read.column.name ~ ', and so meets '
                    ~ twice._counted(strays.values() | sum, 'row', 'rows') ~ ' of '
                    ~ twice._describe_spans(twice._join_spans(strays | list))
                    ~ ' only while it builds other days. No batch would store such rows.',
                'Read it by ' ~ read.dated_by ~ ': twice finds late rows by itself. Or make ' ~ read.column.name
                    ~ ' the event_time.') %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Whether the model gives some `windows` other rows if it reads `others` too, and not by chance. #}
{% macro _differs_with_others(job, windows, others) %}
    {% set settings, sides = job.settings, [] %}
    {% set columns = twice._compared_columns(settings, settings.columns) %}
    {% for read in [windows, windows, twice._join_spans(windows + others)] %}
        {% set rows = twice._rows_sql(job, windows, read=read) %}
        {% if not rows %}
            {% do return(false) %}
        {% endif %}
        {% do sides.append(twice._totals_sql(settings, columns, 'select * from ' ~ rows ~ ' as part', loop.index)) %}
    {% endfor %}
    {% set alone, again, together = twice._query(sides | join('\nunion all\n') ~ '\norder by 1') %}
    {% do return(twice._differing_totals(alone, together, columns)
        | reject('in', twice._differing_totals(alone, again, columns)) | list) %}
{% endmacro %}


{# Such reads, each with the time that its rows are `dated_by`. #}
{% macro _reads_by_another_time(job) %}
    {% set settings, reads = job.settings, [] %}
    {% if not settings.event_time or settings.lookback or job.is_touched or job.is_ordered %}
        {% do return([]) %}
    {% endif %}
    {% for read in twice._inputs_of(job).direct
        if read.column and read.column.name != settings.event_time and twice._times_among(read.columns)[1:] %}
        {% set likely = twice._likely_times(job.node, {'name': settings.event_time}, settings.grain) %}
        {% for time in twice._times_among(read.columns)
            if time.name | lower in likely and read.column.name | lower not in likely %}
            {% do reads.append(dict(read, dated_by=time.name)) %}
        {% endfor %}
    {% endfor %}
    {% do return(reads) %}
{% endmacro %}
