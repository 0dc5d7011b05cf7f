{# What a model's hooks write in its own table is twice's doing too, and is recorded like a batch's rows. #}

{# The job with its table's digests from before any early hook changes them. #}
{% macro _before_hooks(job) %}
    {% set hooks, own = job.hooks.early | selectattr('writes_table') | list, none %}
    {% if hooks and not job.request.sampled_by %}
        {% do twice._engine('begin')({'model': job.node.name, 'zone': job.request.zone}) %}
        {% set table = twice._inspect(job) %}
        {% set own = twice._survey(job, table, twice._all_time(), []).own %}
        {# A hook that deletes the run's dates must not get to delete a kept window. #}
        {% if modules.re.search('\\bvar\\s*\\(', hooks | map(attribute='code') | join) %}
            {% set run = twice._plan_run(dict(job, own_before_hooks=own), table, {'pending': {}, 'selected': []}) %}
            {% do twice._require_hooks_to_follow(job, run, hooks, false) %}
        {% endif %}
    {% endif %}
    {% do twice._end_reading() %}
    {% do return(dict(job, own_before_hooks=own)) %}
{% endmacro %}


{# A window that something else had altered stays stale, unless this run has rebuilt it. #}
{% macro _record_after_hooks(job, run, outcomes) %}
    {% set rebuilt = twice._join_spans(outcomes | map(attribute='own_spans') | sum(start=[])) %}
    {% set altered = twice._without_spans(twice._spans_of(run.pieces | selectattr('is_altered')), rebuilt) %}
    {% if job.settings.event_time or not altered %}
        {% do twice._begin(job) %}
        {% do twice._record_own_rows(job, twice._without_spans([twice._all_time()], altered)) %}
        {% do twice._engine('commit')() %}
    {% endif %}
{% endmacro %}


{% macro _record_own_rows(job, spans) %}
    {% set table = twice._inspect(job) %}
    {% if table.last_batch and spans %}
        {% set look = {'series': twice._own_series(job, table), 'spans': spans} %}
        {% do twice._engine('write')([twice._entry(table.log, [], [look], zone=job.request.zone, amends=true)]) %}
    {% endif %}
{% endmacro %}


{# Spares the models downstream a second scan of the table, if this run is known to have written only its windows. #}
{% macro _share_own_rows(job, run, outcomes) %}
    {% set own = job.request.catches_up and run.recorded and run.survey.own %}
    {% if own and own.series.column and not (job.hooks.all or run.replaces or outcomes | selectattr('reach') | list) %}
        {% do twice._share_look(own, outcomes | map(attribute='batch.scope') | sum(start=[]), job.request.zone) %}
    {% endif %}
{% endmacro %}
