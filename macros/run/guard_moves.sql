{#
    A key's later row replaces its earlier one. But a model that reads all history, such as when each customer was first
    seen, also returns a later row when the source has merely purged the earlier. The two look alike, so in such a model
    a key may not leave a day that a watched input has lost.
#}
{% macro _guard_moves(job, run, plan) %}
    {% if not run.pieces or job.request.allows_loss or not twice._reads_all_history(job) %}
        {% do return(none) %}
    {% endif %}
    {% set time, zone = job.settings.event_time, job.request.zone %}
    {% for read in twice._reads(job.node, job.settings) if read.kind == 'watched' %}
        {% set series = twice._series_for_build(twice._node(read.via), read.node) if read.via
            else twice._series(read.node, read.column, zone, job.node.database) %}
        {% set purged = twice._purged_days(series) %}
        {# A week's row may be dated by its first day, and the days of another zone overlap two of ours. #}
        {% set spans = [] %}
        {% for day in purged %}
            {% do spans.append(twice._widen(twice._span_in_zone(day, series.zone, zone) if series.zone != zone
                and 'with time zone' in series.column.type | lower else day, job.settings.grain)) %}
        {% endfor %}
        {% set lost = twice._rows_by_day(time, '(select * from ' ~ plan.overwritten ~ ' as changed where _twice_moves '
            ~ 'and ' ~ twice._in_spans_sql(twice._quote(time), twice._join_spans(spans), zone) ~ ')') if spans %}
        {% do twice._fail(job.node.name,
            'rebuilding would lose ' ~ twice._describe_lost(lost) ~ ': ' ~ twice._input_name(read.node)
            ~ ' no longer has those days, so the model gives their keys a later time. Nothing of it was written.',
            'If the first row of a key should stay, set meta.twice.keep to first.\n'
            ~ "If later rows should replace it, read only the window's days, with twice.read.\n"
            ~ 'To let them this once, run again with the var twice_allow_loss: true') if lost %}
    {% endfor %}
{% endmacro %}
