{#
    Where no counts say what a window read, the table itself is the evidence. If it begins earlier than an input, the
    stored windows up to those that read the input's first day are kept. Returns (role, start, end, slice) for each.
#}
{% macro _uncounted_spans(job, table, survey, slices) %}
    {% set stored, grain, spans = twice._timed_cells(survey.own.cells), job.settings.grain, [] %}
    {% for slice in slices if stored and slice.series.column and slice.ageing != 'never'
        and (slice.keeps or slice.role == 'eroding') %}
        {% set first, end = stored[0][:19], twice._shift(stored[-1][:19], grain, 1) %}
        {% set first_left = twice._first_time_of(survey.inputs[slice.series.name]) %}
        {% if slice.after %}
            {% set first = twice._shift(first, grain, slice.after) %}
        {% endif %}
        {% if slice.before is not none %}
            {% set end = [end, twice._shift(first_left, grain, slice.before + 1)] | min %}
        {% endif %}
        {% if twice._shift(first, slice.series.unit, 0) < first_left %}
            {% set role = {true: 'uncounted', false: slice.role}[slice.keeps] %}
            {% do spans.append((role, twice._all_time()[0], end, slice.place)) %}
        {% endif %}
        {% if table.is_taken_over and slice.keeps %}
            {% do spans.append(('purged', twice._shift(first, grain, 0), twice._shift(first_left, grain, 0), 0)) %}
        {% endif %}
    {% endfor %}
    {% do return(spans) %}
{% endmacro %}
