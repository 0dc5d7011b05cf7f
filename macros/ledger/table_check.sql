{#
    Whether the table is the one that was written. Each batch records how many rows the table must now have, and the
    hash of one row that it wrote, its witness. A table that was emptied or added to has another count, and an older
    copy lacks the witness, or else the days of own_fingerprints.sql. Returns the table, altered or not.
#}
{% macro _checked_table(job, table) %}
    {% if not table.last_batch or table.alteration %}
        {% do return(table) %}
    {% endif %}
    {% set witnesses = twice._witnesses(job, table) if job.ledger_format > 1 and not job.hooks_write_table else {} %}
    {% set rows, found = twice._query('select count(*), ' ~ (twice._count_witnesses_sql(job, table, witnesses)
        if witnesses else '0') ~ ' from ' ~ table.relation)[0] %}
    {% if table.rows is not none and rows != table.rows %}
        {% do return(twice._altered(table, 'its table has {:,} rows, and twice left it with {:,}'.format(rows,
            table.rows),
            rows=rows, has_lost_rows=rows < table.rows)) %}
    {% elif table.rows is none and not rows and twice._query('select sum(rows_inserted - rows_deleted) > 0 '
        ~ twice._table_batches_sql(job, table))[0][0] %}
        {% do return(twice._altered(table, 'its table has been emptied', rows=0, has_lost_rows=true)) %}
    {% elif found < witnesses | length or twice._differs_from_its_fingerprints(job, table) %}
        {% do return(twice._altered(table, 'its table lacks rows that twice wrote last, as an older copy would',
            rows=rows)) %}
    {% endif %}
    {% do return(dict(table, rows=rows)) %}
{% endmacro %}


{# No batch so far vouches for such a table. The next one records that, and counts from `rows`. #}
{% macro _altered(table, reason) %}
    {% do return(dict(table, alteration=reason, altered_before=table.next_batch - 1, **kwargs)) %}
{% endmacro %}


{# The `sql` of a row's witness, and the `prefix` that tells which columns went into it. `rows` hold comparables. #}
{% macro _witness(job, columns, rows_are_comparable=false) %}
    {% set volatile, hashed, expressions = twice._volatile_names(job.node), [], [] %}
    {% for column in columns | sort(attribute='name')
        if column.kind != 'other' and column.name | lower not in volatile %}
        {% set name = twice._quote(column.name) %}
        {% do hashed.append(column) %}
        {% do expressions.append(name if rows_are_comparable else twice._engine('comparable')(name, column)) %}
    {% endfor %}
    {% set prefix = local_md5(hashed | string | lower ~ job.request.zone)[:8] ~ ' ' %}
    {% do return({'prefix': prefix, 'sql': twice._literal(prefix) ~ ' || cast('
        ~ twice._engine('row_hash')(expressions, hashed) ~ ' as ' ~ twice._traits().text ~ ')'} if hashed else none) %}
{% endmacro %}


{# The newest witnesses that no later batch may have overwritten, each with its hour. #}
{% macro _witnesses(job, table) %}
    {% set witness, time = twice._witness(job, table.columns), twice._stored_event_time(job, table) %}
    {% if not witness or (job.settings.event_time and not time) %}
        {% do return({}) %}
    {% endif %}
    {% set since = ' and batch_number > ' ~ [table.altered_before, table.next_batch - 50] | max %}
    {% set listing %}
        select witness, witness_hour
        from (select * {{ twice._table_batches_sql(job, table) }}{{ since }}) as batch
        left join (
            select batch_number as later, column_name, first_hour, last_hour from {{ job.ledger.changes }}
            where relation = {{ twice._literal(job.name) }}{{ since }}
        ) as changed on later > batch_number
            {%- if time %} and (column_name is null or witness_hour is null
                or (lower(column_name) = {{ twice._literal(time | lower) }}
                    and witness_hour between first_hour and last_hour))
            {%- endif %}
        where later is null and witness like {{ twice._literal(witness.prefix ~ '%') }}
        order by batch_number desc
        limit 5
    {% endset %}
    {% do return(dict(twice._query(listing))) %}
{% endmacro %}


{% macro _count_witnesses_sql(job, table, witnesses) %}
    {% set hours, time = [], twice._stored_event_time(job, table) %}
    {% for hour in witnesses.values() %}
        {% do hours.append((hour, twice._shift(hour, 'hour', 1)) if hour else twice._all_time()) %}
    {% endfor %}
    {% do return('(select count(distinct witness) from (select ' ~ twice._witness(job, table.columns).sql
        ~ ' as witness from ' ~ table.relation
        ~ (' where ' ~ twice._in_spans_sql(twice._quote(time), twice._join_spans(hours), job.request.zone) if time
        else '')
        ~ ') as candidates where witness in (' ~ twice._literals(witnesses) ~ '))') %}
{% endmacro %}


{# The table's own spelling of the event_time column, or none if it was built before the model had this one. #}
{% macro _stored_event_time(job, table) %}
    {% set typed = (job.settings.event_time or '').strip().strip('"') %}
    {% set names = table.columns | selectattr('kind', 'in', ['date', 'timestamp']) | map(attribute='name') | list %}
    {% do return(typed if typed in names else dict(zip(names | map('lower'), names)).get(typed | lower)) %}
{% endmacro %}
