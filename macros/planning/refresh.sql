{# The table is made anew, unless some of its rows cannot be. Then the others are rebuilt in place. #}
{% macro _plan_refresh(job, table, run) %}
    {% set history = run.batches[0] %}
    {% if twice._keeps_keys(job, table, run) %}
        {% set questions = twice._questions_of_joined_values(job, table, run, run.batches) %}
        {% do return(dict(run, replaces=false, questions=questions,
            batches=twice._without_spans(run.batches, questions | map(attribute='spans') | sum(start=[])),
            summary='all rows returned, because its input has lost earlier ones')) %}
    {% elif table.is_missing or not job.settings.event_time or not run.pieces | selectattr('has_rows') | list %}
        {% do return(dict(run, summary=run.summary ~ ', because a full refresh ignores the dates')) %}
    {% endif %}
    {% set start = twice._refresh_start(job, run.pieces) %}
    {% set wanted = [([start, twice._frozen_before(job, table)] | max, history[1])] %}
    {% set spared = twice._spare_history(job, table, run, wanted, (start, twice._ended_before(job, twice._now()))) %}
    {% if spared.batches == run.batches and not twice._with_lasting_rows(run.pieces) %}
        {% do return(dict(run, summary=run.summary ~ ', because a full refresh ignores the dates')) %}
    {% endif %}
    {% do return(dict(run, replaces=false, is_refresh=true, summary=twice._describe_spans(spared.batches
        | reject('in', spared.takes) | list) ~ ', because the rest is kept or frozen', **spared)) %}
{% endmacro %}


{# A window before the first that was built may need purged rows, by `after=`. History then begins where it did. #}
{% macro _refresh_start(job, pieces) %}
    {% set start = twice._catch_up_start(job, pieces) %}
    {% if pieces | selectattr('starved_by') | selectattr('start', 'lt', start) | list %}
        {% do return(start) %}
    {% endif %}
    {% do return(twice._begin_of(job)) %}
{% endmacro %}


{% macro _is_full_refresh(node) %}
    {% if node.config.full_refresh is none %}
        {% do return(flags.FULL_REFRESH) %}
    {% endif %}
    {% do return(node.config.full_refresh) %}
{% endmacro %}
