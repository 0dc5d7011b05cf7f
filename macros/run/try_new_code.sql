{#
    A model that reads too little gives rows that depend on how its days were batched. So new code is tried before its
    batch commits: a few windows are worked out in one batch, and each by itself. Returns true once nothing is left
    to try.
#}
{% macro _try_new_code(job, run, table, outcomes) %}
    {% set settings, outcome = job.settings, outcomes[-1] %}
    {# With no window macro, every batch runs the same SQL. #}
    {% if not ((settings.event_time and job.has_window_calls) or job.is_plain_upsert)
        or (job.is_ordered and job.hooks_write_table) %}
        {% do return(true) %}
    {% endif %}
    {% set table = dict(table, is_missing=false, columns=outcome.table_columns) %}
    {# A cut shows only once there are rows beyond those that a window reads. #}
    {% set enough, spans = 2 + twice._reach_of_code(job), twice._spans_to_try(job, run, table, outcomes) %}
    {% set read = twice._last_read_windows(job, run.survey, spans) %}
    {% set starts = read %}
    {% if settings.event_time %}
        {% set starts = twice._last_stored_windows(job, table, spans, enough + 40) %}
    {% endif %}
    {% set parts = twice._parts_of_trial(settings, starts, read) %}
    {% if parts | length < 2 or not (starts or table.heads.failed_before) %}
        {% do return(false) %}
    {% endif %}

    {% set differences, span = twice._differences_by_cut(job, table, parts), (parts[0][0], parts[-1][1]) %}
    {% set row = {'starts_at': span[0], 'ends_at': span[1], 'code': job.stored_checksum} %}
    {% if differences %}
        {% do twice._engine('rollback')() %}
        {% do twice._begin(dict(job, header='')) %}
        {% do twice._engine('write')([twice._entry(table.log, [dict(row, kind='failed')], amends=true)]) %}
        {% do twice._engine('commit')() %}
        {% do twice._refuse_cut_off(job, span, differences) %}
    {% elif starts | length >= enough %}
        {% do twice._engine('write')([twice._entry(table.log, [dict(row, kind='passed')], amends=true)]) %}
    {% endif %}
    {% do return(starts | length >= enough) %}
{% endmacro %}


{# The names of what differs between the two cuts. What differs between two computations of one cut does not count. #}
{% macro _differences_by_cut(job, table, spans) %}
    {% set columns = twice._compared_columns(job.settings, job.settings.columns) %}
    {% if job.is_plain_upsert and (job.settings.update_only or job.settings.update_except) %}
        {% set columns = twice._updated_columns(job.settings, columns) %}
    {% endif %}
    {% set first = twice._totals_by_cut(job, table, spans, columns) %}
    {% set differing = first and twice._differing_totals(first[0], first[1], columns) %}
    {% if not differing %}
        {% do return([]) %}
    {% endif %}
    {% set again = twice._totals_by_cut(job, table, spans, columns) %}
    {% set unsteady = twice._differing_totals(first[0], again[0], columns)
        + twice._differing_totals(first[1], again[1], columns) %}
    {% if 'the number of rows' in unsteady %}
        {% do return([]) %}
    {% elif 'the number of rows' in differing %}
        {% do return(['the number of rows']) %}
    {% endif %}
    {% do return(differing | reject('in', unsteady) | list) %}
{% endmacro %}


{#
    A row of totals for each cut. One query, so both see the same inputs. The first looks up all keys, which shows a
    lookup that is joined by other columns than it names. That takes an event_time, to cut off the other keys' rows.
#}
{% macro _totals_by_cut(job, table, spans, columns) %}
    {% set settings, parts, sides = job.settings, [], [] %}
    {% set names = twice._quote_all(settings.columns | map(attribute='name')) %}
    {% for some in [twice._join_spans(spans)] + spans | batch(1) | list %}
        {% set rows = twice._rows_sql(job, some, twice._own_rows(job, table), loop.first and settings.event_time,
            read=[(some[0][0], some[-1][1])]) %}
        {% if not rows %}
            {% do return(none) %}
        {% elif modules.re.search('(?i)pivot|run_query|statement', twice._node_code(job.node)) %}
            {% set rows = twice._with_all_columns(job, rows) %}
        {% endif %}
        {% do parts.append('select ' ~ names ~ ' from ' ~ rows ~ ' as part') %}
    {% endfor %}
    {% if job.is_plain_upsert %}
        {# At equal rank, the later batch replaces a key's rows. #}
        {% set same = (settings.key + (settings.rank or [])) | unique(case_sensitive=true) | list %}
        {% set parts = [parts[0], 'select * from (' ~ parts[1] ~ ') as stored where not exists (select 1 from ('
            ~ parts[2] ~ ') as batch where ' ~ twice._key_match(same, same).on.format('stored') ~ ')', parts[2]] %}
    {% endif %}
    {% for select in [parts[0], parts[1:] | join('\nunion all\n')] %}
        {% do sides.append(twice._totals_sql(settings, columns, select, loop.index)) %}
    {% endfor %}
    {% do return(twice._query(sides | join('\nunion all\n') ~ '\norder by 1')) %}
{% endmacro %}


{# A pivot has only the columns that the rows of its days call for. Its batch would leave the others NULL. #}
{% macro _with_all_columns(job, rows) %}
    {% set columns = twice._engine('describe')(job.relation, 'part', 'select * from ' ~ rows ~ ' as part') %}
    {% do twice._run(twice._step_sql(twice._drop_scratch())) %}
    {% do return(twice._with_lost_columns({'rows': rows, 'columns': columns}, job.settings.columns).rows) %}
{% endmacro %}


{% macro _refuse_cut_off(job, span, differences) %}
    {% set cures = ["Read all that a window needs, with before= or after= in twice.read: before='all' for a running "
        ~ 'total or a row_number(), and before=1, after=1 for the days of another zone.',
        'For totals by week, month or year, set batch_size to that. If a row needs all later days too, as a share of '
            ~ 'the grand total does, make the model a table.',
        'For the latest row of each key, use the merge strategy with an event_time. Give a list or a rank an order '
        ~ 'with no ties. List a column that is meant to differ in meta.twice.volatile.'] %}
    {% if job.calls | selectattr('matching') | list %}
        {% do cures.append('Join a lookup only where its key equals its `by`, or leave out `matching`.') %}
    {% endif %}
    {% do twice._fail(job.settings.name,
        'its rows depend on how its days are batched. With ' ~ twice._describe_span(span)
            ~ ' as one batch and in parts, these differ: ' ~ differences | join(', ') ~ '.', cures | join('\n')) %}
{% endmacro %}
