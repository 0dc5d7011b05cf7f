{#
    The table's `total` rows in `span`, and those `by_window`. The ledger cannot tell: one batch may cover many windows.
    It is none if the table was built before the model had this event_time.
#}
{% macro _count_rows(job, table, span) %}
    {% set settings, time, by_window = job.settings, twice._stored_event_time(job, table), {} %}
    {% if not settings.event_time %}
        {% do return({'total': twice._query('select count(*) from ' ~ job.relation)[0][0] | int, 'by_window': {}}) %}
    {% elif not time %}
        {% do return(none) %}
    {% endif %}
    {% set rows = '(select * from ' ~ job.relation ~ ' where '
        ~ twice._in_spans_sql(twice._quote(time), [twice._widen(span, settings.grain)], job.request.zone) ~ ')' %}
    {% for window, count in twice._rows_by_window(dict(settings, event_time=time), rows).items() %}
        {% do by_window.update({window[0]: count}) %}
    {% endfor %}
    {% do return({'total': by_window.values() | sum, 'by_window': by_window}) %}
{% endmacro %}
