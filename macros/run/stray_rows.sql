{#
    A model may read an input by one time, such as that of arrival, and take its event_time from another. A late row is
    then returned outside its window and cut off, and the batch of its own window never reads it.
#}
{% macro _refuse_stray_rows(job, run, read, scope) %}
    {% set settings, rows = job.settings, twice._stray_rows_sql(job, run, read, scope) %}
    {% set strays = twice._rows_by_window(dict(settings, event_time=read.dated_by), rows) %}
    {% set latest_first = strays | sort(reverse=true) | list %}
    {# Windows that are read together hide each other's strays, so the last ones are tried alone. #}
    {% for some in latest_first[:7] | batch(1) | list + [twice._join_spans(latest_first[7:])] if some %}
        {% set arrivals = twice._rows_by_window(dict(settings, event_time=read.column.name), '(select * from ' ~ rows
            ~ ' as strays where ' ~ twice._in_spans_sql(twice._quote(read.dated_by), some, job.request.zone) ~ ')') %}
        {% if twice._differs_with_others(job, some, arrivals | list) %}
            {% do twice._fail(settings.name,
                'it reads ' ~ twice._input_name(read.node) ~ ' by ' ~ read.column.name ~ ', and so meets '
                    ~ twice._counted(arrivals.values() | sum, 'row', 'rows') ~ ' of ' ~ twice._describe_spans(some)
                    ~ ' only while it builds other days. Batches would store such rows or not, by chance.',
                'Read it by ' ~ read.dated_by ~ ': twice finds late rows by itself. Or make ' ~ read.column.name
                    ~ ' the event_time.') %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# The input's rows that arrived or are dated in `scope`, and that their own window does not read. #}
{% macro _stray_rows_sql(job, run, read, scope) -%}
{%- set grain, zone = job.settings.grain, job.request.zone -%}
{%- set arrived, dated = twice._quote(read.column.name), twice._quote(read.dated_by) -%}
(
    select * from {{ read.relation }}
    where ({{ twice._in_spans_sql(arrived, scope, zone) }} or {{ twice._in_spans_sql(dated, scope, zone) }})
        and {{ twice._in_spans_sql(dated, run.touchable, zone) }}
        and (false
            {%- for later, earlier, reach in [(arrived, dated, read.after), (dated, arrived, read.before)]
                if twice._grains_or_all(reach) is not none %}
            or {{ twice._grain_sql(later, grain) }}
                > {{ twice._grain_sql(earlier, grain) }} + {{ twice._one_grain_sql(grain) }} * {{ reach }}
            {%- endfor %}
        )
)
{%- endmacro %}


{# Whether the model gives some `windows` other rows if it reads `others` too, and not by chance. #}
{% macro _differs_with_others(job, windows, others) %}
    {% set settings, sides = job.settings, [] %}
    {% set columns = twice._compared_columns(settings, settings.columns) %}
    {% if job.is_ordered %}
        {# Its sums run on from the start of what it reads. #}
        {% set others = others | select('gt', windows[0]) | list %}
    {% endif %}
    {% for read in [windows, windows, twice._join_spans(windows + others)] %}
        {% set rows = twice._rows_sql(job, windows, read=read) %}
        {% if not rows %}
            {% do return(false) %}
        {% endif %}
        {% do sides.append(twice._totals_sql(settings, columns, 'select * from ' ~ rows ~ ' as part', loop.index)) %}
    {% endfor %}
    {% set alone, again, together = twice._query(sides | join('\nunion all\n') ~ '\norder by 1') %}
    {% do return(twice._differing_totals(alone, together, columns, is_strict=true)
        | reject('in', twice._differing_totals(alone, again, columns)) | list) %}
{% endmacro %}


{# Such reads, each with the time that its rows are `dated_by`. #}
{% macro _reads_by_another_time(job) %}
    {% set settings, reads = job.settings, [] %}
    {% if not settings.event_time or job.is_touched %}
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
