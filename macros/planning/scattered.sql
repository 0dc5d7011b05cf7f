{# A batch has a fixed cost. And a row that moves to another day passes a test or a constraint only with both days. #}
{% macro _are_better_joined(job, table, batches) %}
    {% do return(batches | length > 4 or job.settings.audit or table.has_unique_index) %}
{% endmacro %}


{# Lets days that lie apart share a batch. Returns the parts of the plan that this changes. #}
{% macro _join_scattered(job, run) %}
    {% set settings = job.settings %}
    {% if run.takes or job.request.batch_days or job.is_ordered or not (job.is_writer and settings.event_time) %}
        {% do return({}) %}
    {% elif job.is_touched or settings.dumps or job.hooks.all | selectattr('uses_window') | list %}
        {% do return(twice._bridge_gaps(job, run)) %}
    {% endif %}
    {% set never_run, new = twice._spans_of(run.pieces | rejectattr('is_run')), [] %}
    {% for batch in run.batches if twice._overlaps([batch], never_run) %}
        {% do new.append(batch) %}
    {% endfor %}
    {% set apart = new or run.batches[:1] %}
    {% do return({'batches': apart, 'old_days': run.batches | reject('in', apart) | list}) %}
{% endmacro %}


{#
    Where a batch must be one stretch of time, all but the seven widest gaps are `bridged`: built again with their
    neighbours. That is only for windows which are known to come out the same.
#}
{% macro _bridge_gaps(job, run) %}
    {% if twice._inputs_of(job).is_blind or job.settings.ignore_changes %}
        {% do return({}) %}
    {% endif %}
    {% set grain, gaps = job.settings.grain, [] %}
    {% set between = zip(run.batches | map('last'), run.batches[1:] | map('first')) | list %}
    {% for gap in twice._overlaps(between, twice._spans_of(run.pieces | selectattr('state', 'eq', 'built')))
        if gap in between %}
        {% do gaps.append((twice._grain_number(gap[1], grain) - twice._grain_number(gap[0], grain), gap)) %}
    {% endfor %}
    {% set bridged = (gaps | sort(reverse=true) | list)[7:] | map('last') | sort | list %}
    {% do return({'batches': twice._join_spans(run.batches + bridged), 'bridged': bridged}) %}
{% endmacro %}
