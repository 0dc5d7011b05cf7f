{% macro _counts_of(outcomes) %}
    {% set counts = {} %}
    {% for name in ['inserted', 'updated', 'deleted'] %}
        {% do counts.update({name: outcomes | map(attribute=name) | sum}) %}
    {% endfor %}
    {% do return(counts) %}
{% endmacro %}


{% macro _describe_counts(counts) %}
    {% set words = [] %}
    {% for name in ['inserted', 'updated', 'deleted'] %}
        {% do words.append(twice._thousands(counts[name]) ~ ' ' ~ name) %}
    {% endfor %}
    {% do return(words | join(', ')) %}
{% endmacro %}


{# Logs the batch that has just been committed. It has several `outcomes` if an audit cut it. #}
{% macro _log_batch(job, outcomes, done, total) %}
    {% set seconds = (twice._now() - job.started_at).total_seconds() / done * (total - done) %}
    {% do twice._say(job.settings.name, 'batch ' ~ done ~ '/' ~ total ~ ', '
        ~ twice._describe_spans(outcomes | map(attribute='batch.scope') | sum(start=[])) ~ ': '
        ~ twice._describe_counts(twice._counts_of(outcomes)) ~ '; '
        ~ modules.datetime.timedelta(seconds=seconds | round) ~ ' left') %}
{% endmacro %}


{# dbt prints the message on the model's line, and saves it with the count in run_results.json. #}
{% macro _report(job, run, outcomes) %}
    {% set request, counts, message = job.request, twice._counts_of(outcomes), run.summary %}
    {% do twice._note_for_summary(job, run, outcomes) %}
    {% if outcomes and outcomes[0].is_new_table and not run.replaces and request.dates and job.settings.event_time
        and job.settings.begin is none %}
        {# Only a line in the log: under --warn-error, every first build of a project would fail. #}
        {% do twice._say(job.node.name, 'warning: this first build holds only ' ~ twice._describe_span(request.span)
            ~ '. If it should hold earlier history, set its config `begin`, or build earlier dates.') %}
    {% endif %}
    {% set stored = run.pieces | selectattr('is_run') | selectattr('has_rows') | rejectattr('is_kept') | list %}
    {% if request.catches_up and outcomes and stored and not (counts.updated or counts.deleted)
        and not stored | rejectattr('changed_node') | list and not stored[0].is_read_whole
        and twice._look_within(run.survey.own, twice._spans_of(stored)).cells | length > 7 %}
        {% do twice._say(job.node.name, 'all history came out the same, after a change to '
            ~ twice._input_name(stored[0].changed_node) ~ '. If its loader rewrites a column such as _loaded_at, list '
            ~ 'that in its meta.twice.volatile.') %}
    {% endif %}
    {% if outcomes or not request.catches_up %}
        {% set message = message ~ ': ' ~ twice._describe_counts(counts) %}
    {% endif %}
    {# dbt 2 shows no message of a model's. #}
    {% if twice._is_dbt_2() %}
        {% do twice._say(job.node.name, message) %}
    {% endif %}
    {% do store_raw_result('main', code='OK', message=message, rows_affected=counts.values() | sum) %}
{% endmacro %}
