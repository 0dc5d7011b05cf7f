{#
    A witness tells an older copy only if the row is new. A batch that refills an emptied, replaced or altered table
    cannot know which of its rows are. So from then on the table is fingerprinted by day, like a watched input, until a
    batch writes a row later than all that was ever built. Returns the plan, with a witness or with those fingerprints.
#}
{% macro _vouched_for(job, table, plan, is_new_table=false) %}
    {% set is_refill = table.next_batch > 1 and (not table.last_batch or table.altered_before == table.next_batch - 1
        or (is_new_table and plan.changed is true)) %}
    {% do return(twice._vouch_after_refill(job, table, plan, is_new_table, is_refill)
        if (is_refill or twice._is_fingerprinted(table)) and not job.hooks_write_table else plan) %}
{% endmacro %}


{% macro _vouch_after_refill(job, table, plan, is_new_table, is_refill) %}
    {% set series = twice._own_series(job, plan.table_columns or table.columns) %}
    {% set new_rows = twice._rows_never_written(job, table, plan, series, is_refill) %}
    {% if new_rows %}
        {% do return(dict(plan, written=dict(plan.written, rows=new_rows))) %}
    {% endif %}

    {% set is_whole = is_refill or is_new_table or table.last_batch.timezone != series.zone
        or series.columns != twice._own_series(job, table.columns).columns %}
    {% set spans = [] if not (is_whole or plan.changed)
        else [twice._all_time()] if is_whole or plan.changed is true or not series.column
        else twice._join_spans(twice._rows_by_day(series.column.name, plan.changed) | sort) %}
    {% do return(dict(plan, written=none, witness='by day',
        steps=plan.steps + ([twice._record_own_fingerprints(series, spans)] if spans else []))) %}
{% endmacro %}


{% macro _is_fingerprinted(table) %}
    {% do return(table.last_batch and table.last_batch.witness == 'by day') %}
{% endmacro %}


{% macro _own_series(job, columns) %}
    {% set time, zone = twice._stored_event_time(job, {'columns': columns}), job.request.zone %}
    {% set name = job.name ~ (' as built by ' ~ time if time else ' as built whole') ~ ' in ' ~ zone %}
    {% do return({'node': job.node, 'relation': job.relation, 'name': name, 'ledger': job.ledger.fingerprints,
        'columns': columns | rejectattr('kind', 'eq', 'other') | sort(attribute='name'), 'is_own': true, 'zone': zone,
        'column': columns | selectattr('name', 'eq', time) | first if time else none}) %}
{% endmacro %}


{# Without an event_time, the rows that a later run adds are the nearest thing. #}
{% macro _rows_never_written(job, table, plan, series, is_refill) %}
    {% set is_later_run = not is_refill and table.last_batch.invocation_id != invocation_id %}
    {% if not plan.written or not (series.column or is_later_run) %}
        {% do return(none) %}
    {% endif %}
    {% set built_until = twice._query('select max(window_end) from ' ~ job.ledger.batches ~ ' where relation = '
        ~ twice._literal(job.name))[0][0] if series.column %}
    {% set rows = '(select * from ' ~ plan.written.rows ~ ' as written where ' ~ twice._in_spans_sql(
        twice._quote(series.column.name), [(built_until, twice._all_time()[1])], series.zone) ~ ')' if built_until
        else plan.written.rows %}
    {% do return(rows if twice._has_rows(rows ~ ' as new_rows') else none) %}
{% endmacro %}


{% macro _record_own_fingerprints(series, spans) %}
    {% do return({'kind': 'append', 'table': series.ledger, 'sql': 'insert into ' ~ series.ledger
        ~ ' (format_version, relation, batch_number, day_start, fingerprint)\nselect '
        ~ twice._literals([twice._format_version(), series.name])
        ~ ', coalesce(last_number, 0) + 1, day_start, fingerprint ' ~ twice._own_differences_sql(series, spans)}) %}
{% endmacro %}


{% macro _differs_from_its_fingerprints(job, table) %}
    {% do return(twice._is_fingerprinted(table) and not job.hooks_write_table
        and table.last_batch.timezone == job.request.zone and twice._query('select count(*) '
        ~ twice._own_differences_sql(twice._own_series(job, table.columns), [twice._all_time()]))[0][0] > 0) %}
{% endmacro %}


{% macro _own_differences_sql(series, spans) %}
    {% do return('from (' ~ twice._differing_days_sql(series, spans, twice._recorded_sql(series))
        ~ ') as differences where day_start is not null') %}
{% endmacro %}
