{#
    The digests of what a batch has read: those that were the same before it was staged and `after`. A cell that
    changed in between gets a hash that nothing has, so its windows stay stale. If rows went, the batch may lack some
    that cannot be had again, and is not written.
#}
{% macro _as_read(job, run, table, after, scope) %}
    {% set looks = [] %}
    {% for look in after %}
        {% set before = twice._look_within(run.survey.inputs[look.series.name], look.spans).cells %}
        {% if before == look.cells %}
            {% do looks.append(look) %}
        {% else %}
            {% do twice._shared('looks').clear() %}
            {% do twice._refuse_loss_while_reading(job, run, table, look.series, scope) %}
            {% do looks.append(dict(look, cells=twice._steady_cells(before, look.cells))) %}
        {% endif %}
    {% endfor %}
    {% do return(looks) %}
{% endmacro %}


{% macro _steady_cells(before, after) %}
    {% set cells = {} %}
    {% for cell in after + before %}
        {% set start, count, _, timeless, first = cell.split('|') %}
        {% do cells.update({start: [start, count, 0, timeless, first] | join('|')}) %}
    {% endfor %}
    {% for cell in after | select('in', dict(zip(before, before))) %}
        {% do cells.update({cell[:19]: cell}) %}
    {% endfor %}
    {% do return(cells.values() | list) %}
{% endmacro %}


{% macro _refuse_loss_while_reading(job, run, table, series, scope) %}
    {% if table.is_missing or job.request.allows_loss %}
        {% do return(none) %}
    {% endif %}
    {% set now = twice._judged(dict(job, own_before_hooks=run.survey.span == twice._all_time() and run.survey.own),
        twice._inspect(job), twice._all_time()).pieces %}
    {% set spans = [] %}
    {% for pieces in [now, run.pieces] %}
        {% set lacking = pieces | selectattr('is_kept') | list + pieces | selectattr('hole_in') | list
            + pieces | selectattr('is_released') | list %}
        {% do spans.append(twice._spans_of(lacking)) %}
    {% endfor %}
    {% if twice._overlaps(twice._without_spans(*spans), scope) %}
        {% do twice._fail(job.settings.name, series.relation ~ ' lost rows while it was being read. '
            ~ 'Nothing of this batch was written.', 'Run this again.') %}
    {% endif %}
{% endmacro %}
