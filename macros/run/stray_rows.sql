{#
    A model may read an input by one time, such as that of arrival, and take its event_time from another. A late row is
    then returned outside its window and cut off, and the batch of its own window never reads it.
#}
{% macro _refuse_stray_rows(job, run, compiled) %}
    {% set settings, zone, read = job.settings, job.request.zone, twice._read_by_another_time(job) %}
    {% set elsewhere = read and twice._without_spans(run.touchable, compiled.scope) %}
    {% if not (elsewhere and twice._has_rows(read.relation ~ ' where '
        ~ twice._in_spans_sql(twice._quote(read.column.name), compiled.scope, zone) ~ ' and '
        ~ twice._in_spans_sql(twice._quote(read.dated_by), elsewhere, zone))) %}
        {% do return(none) %}
    {% endif %}
    {% set strays = twice._rows_by_window(settings, '(select * from (\n' ~ compiled.sql ~ '\n) as model where '
        ~ twice._in_spans_sql(twice._quote(settings.event_time), elsewhere, zone) ~ ')') %}
    {% if strays %}
        {% do twice._fail(settings.name,
            'it reads ' ~ twice._input_name(read.node) ~ ' by ' ~ read.column.name ~ ', and so returns '
                ~ twice._counted(strays.values() | sum, 'row', 'rows') ~ ' of '
                ~ twice._describe_spans(twice._join_spans(strays | list)) ~ ' while it builds '
                ~ twice._describe_spans(compiled.scope) ~ '. No batch would store such rows.',
            'Read it by ' ~ read.dated_by ~ ': twice finds late rows by itself. Or make ' ~ read.column.name
                ~ ' the event_time.') %}
    {% endif %}
{% endmacro %}


{# That read, with the time that its rows are `dated_by`, if it is the only one by date and takes in no other window. #}
{% macro _read_by_another_time(job) %}
    {% set settings, dated = job.settings, twice._inputs_of(job).direct | selectattr('column') | list %}
    {% set times = dated | length == 1 and twice._times_among(dated[0].columns) %}
    {% if not (times and times[1:] and settings.event_time) or dated[0].column.name == settings.event_time
        or dated[0].before or dated[0].after or settings.lookback or job.is_touched %}
        {% do return(none) %}
    {% endif %}
    {% set likely = twice._likely_times(job.node, {'name': settings.event_time}, settings.grain) %}
    {% for time in times if time.name | lower in likely and dated[0].column.name | lower not in likely %}
        {% do return(dict(dated[0], dated_by=time.name)) %}
    {% endfor %}
    {% do return(none) %}
{% endmacro %}
