{# What a run notes and says before its first batch. #}
{% macro _announce(job, run, table) %}
    {% if run.pieces | selectattr('is_kept') | list %}
        {% do twice._announce_kept(job, run, table) %}
    {% endif %}
    {% set kept = run.pieces | selectattr('kept_by') | list %}
    {% if kept and not kept[-1].kept_by.is_whole %}
        {% do twice._warn_of_missed_days(job, run, kept[-1]) %}
    {% endif %}
    {% set refilled = run.pieces | selectattr('built_from') | selectattr('state', 'eq', 'built') | list %}
    {% if refilled and not run.replaces %}
        {% do twice._note_refills(job, run, table, refilled) %}
    {% endif %}
    {% set unfollowed = run.batches and run.recorded and twice._inputs_of(job).unfollowed %}
    {% if unfollowed %}
        {% do twice._say(job.node.name, 'twice cannot watch ' ~ unfollowed | join(', ')
            ~ ', so a change there is not seen') %}
    {% endif %}
    {% set read_whole = run.pieces | selectattr('is_read_whole') | list %}
    {% if read_whole and job.request.resume and job.settings.event_time and not run.replaces %}
        {% do twice._say(job.node.name, 'rebuilding every window, because ' ~ read_whole[0].reason) %}
    {% endif %}
{% endmacro %}


{# Notes the windows that have just become kept, in the ledger and in the log. One that takes rows notes itself. #}
{% macro _announce_kept(job, run, table) %}
    {% set name, new = job.node.name, run.pieces | selectattr('is_kept') | rejectattr('is_noted') | list %}
    {% set asked = run.questions | selectattr('is_of_keeping') | map(attribute='spans') | sum(start=[]) %}
    {% set unnoted = twice._without_spans(twice._kept_for_good(new), twice._join_spans(run.takes + asked)) %}
    {# With no event_time, rebuilding a purged window leaves its keys where they are. #}
    {% if unnoted and not (run.replaces or (job.request.allows_loss and job.settings.event_time)) %}
        {% set blamed = twice._listed(new | selectattr('kept_by') | map(attribute='kept_by.series.name')) %}
        {% do twice._engine('write')([twice._note_kept(table, unnoted, blamed or none)]) %}
    {% endif %}
    {% set new = new | selectattr('state', 'eq', 'kept') | list %}
    {% for reason, pieces in new | selectattr('has_rows') | groupby('reason') %}
        {% do twice._say(name, 'keeping ' ~ twice._describe_spans(twice._spans_of(pieces)) ~ ', because ' ~ reason) %}
    {% endfor %}
    {% set passed = run.passed_over or [] %}
    {% if run.batches and run.pieces | selectattr('cause', 'eq', 'code') | selectattr('state', 'eq', 'stale') | list %}
        {% set passed = passed + twice._spans_of(run.pieces | selectattr('has_new_code')) %}
    {% endif %}
    {% set passed = twice._without_spans(twice._join_spans(passed), twice._spans_of(new)) %}
    {% if passed %}
        {% do twice._say(name, 'not rebuilding ' ~ twice._describe_spans(passed) ~ ', which is kept') %}
    {% endif %}
{% endmacro %}


{# `last` is the last kept piece. The days between it and its input's first will be built empty. #}
{% macro _warn_of_missed_days(job, run, last) %}
    {% set cells = run.survey.inputs[last.kept_by.series.name].cells %}
    {% set first_day = twice._shift((cells + [last.end])[0][:19], 'day', 0) %}
    {% set gap = [(last.end, twice._shift(first_day, job.settings.grain, 0))] %}
    {% set missed = twice._overlaps(twice._overlaps(twice._spans_of(run.pieces | rejectattr('is_run')), gap),
        twice._join_spans(run.batches)) %}
    {% if missed %}
        {% do twice._say(job.node.name, 'warning: ' ~ twice._input_name(last.kept_by.read.node) ~ ' has no rows of '
            ~ twice._describe_spans(missed) ~ ', and may have been purged before that was built. '
            ~ 'If it gets them back, the next build takes them.') %}
    {% endif %}
{% endmacro %}


{#
    The spans of these kept pieces, less those that must not be rebuilt merely because their input gets its rows back:
    it is an upstream model that is short of rows, or it is ignored.
#}
{% macro _kept_for_good(pieces) %}
    {% set blaming = pieces | selectattr('kept_by') | list %}
    {% set for_now = blaming | selectattr('kept_by.origin', 'eq', 'short of rows') | list
        + blaming | selectattr('kept_by.read.is_only_counted') | rejectattr('is_uncounted') | list %}
    {% do return(twice._spans_of(pieces | reject('in', for_now))) %}
{% endmacro %}


{# An upstream model that was emptied has got back all that these pieces read. What it loses later is no purge. #}
{% macro _note_refills(job, run, table, pieces) %}
    {% set spans = twice._spans_of(pieces | rejectattr('built_from', 'eq', twice._listed(table.origins.values()))
        | rejectattr('is_unfinished')) %}
    {% if spans and job.stored_checksum == job.sql_checksum %}
        {% set rows = twice._covering_rows(job, table, run.survey.slices, 'built', spans, job.started_at) %}
        {% do twice._engine('write')([twice._entry(table.log, rows, twice._surveyed_for(job, run.survey, spans))]) %}
    {% endif %}
{% endmacro %}
