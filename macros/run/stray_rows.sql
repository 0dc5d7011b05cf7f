{#
    A model may read an input by one time, such as that of arrival, and take its event_time from another. A late row is
    then returned outside its window and cut off, and the batch of its own window never reads it.
#}
{% macro _refuse_stray_rows(job, run, scope) %}
    {% set read, grain, zone = twice._read_by_another_time(job), job.settings.grain, job.request.zone %}
    {% if not read %}
        {% do return(none) %}
    {% endif %}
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
        {% set select = twice._chosen_rows_sql(settings, twice._returned_sql(job, read, windows)) %}
        {% do sides.append(twice._totals_sql(settings, columns, select, loop.index)) %}
    {% endfor %}
    {% set alone, again, together = twice._query(sides | join('\nunion all\n') ~ '\norder by 1') %}
    {% do return(twice._differing_totals(alone, together, columns)
        | reject('in', twice._differing_totals(alone, again, columns)) | list) %}
{% endmacro %}


{# What the model returns of the `dated` spans, when it is compiled for those that are `read`. #}
{% macro _returned_sql(job, read, dated) -%}
{%- set settings, zone = job.settings, job.request.zone -%}
select * from (
{{ twice._compile(job.node, twice._window(read, settings.grain, zone)).sql }}
) as model
where {{ twice._in_spans_sql(twice._quote(settings.event_time), dated, zone) }}
{%- endmacro %}


{# That read, with the time that its rows are `dated_by`, if it is the only one by date. #}
{% macro _read_by_another_time(job) %}
    {% set settings, dated = job.settings, twice._inputs_of(job).direct | selectattr('column') | list %}
    {% set times = dated | length == 1 and twice._times_among(dated[0].columns) %}
    {% if not (times and times[1:] and settings.event_time) or dated[0].column.name == settings.event_time
        or settings.lookback or job.is_touched or job.is_ordered %}
        {% do return(none) %}
    {% endif %}
    {% set likely = twice._likely_times(job.node, {'name': settings.event_time}, settings.grain) %}
    {% for time in times if time.name | lower in likely and dated[0].column.name | lower not in likely %}
        {% do return(dict(dated[0], dated_by=time.name)) %}
    {% endfor %}
    {% do return(none) %}
{% endmacro %}
