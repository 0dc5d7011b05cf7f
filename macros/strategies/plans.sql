{#
    A plan has the `steps` that write a batch, the rows that they insert, update and delete, and `changed`: the old and
    new rows to select from, true if any row may change, or none if all stay the same. It may add the rows that are
    `written` and were not there before, the stored rows that are `removed` because the window does not return them,
    and those that are `overwritten`, with whether each `_twice_moves` to a later time. If the table has other `columns`
    than the batch, it gives those too.
#}
{% macro _plan(steps=[], inserted=0, updated=0, deleted=0, changed=none) %}
    {% do return({'steps': steps, 'inserted': inserted, 'updated': updated, 'deleted': deleted, 'changed': changed}) %}
{% endmacro %}


{# The step that makes a strategy's side table, in place of `old`. #}
{% macro _create_side_table(old, rows, columns, indexes) %}
    {% do return({'kind': 'create', 'table': old.relation, 'old': old, 'batch': {'rows': rows, 'columns': columns},
        'indexes': indexes, 'config': {}}) %}
{% endmacro %}


{# A scratch table of the rows in which the batch and `old_rows` differ, or none if they are equal. #}
{% macro _changed_rows(settings, beside, batch, old_rows) %}
    {% set relation = twice._scratch(beside, 'difference') %}
    {% do return(relation if twice._run([
        twice._create_scratch_sql(relation,
            twice._difference_sql(batch.rows, old_rows, twice._compared_columns(settings, batch.columns))),
        'select count(*) from ' ~ relation,
    ], fetch=true)[0][0] else none) %}
{% endmacro %}


{% macro _new_rows_of(changed_rows) %}
    {% do return({'rows': '(select * from ' ~ changed_rows ~ ' where _twice_surplus > 0)', 'is_comparable': true}) %}
{% endmacro %}


{# The batch as the table would hold it: NULL in the columns that the model no longer returns. #}
{% macro _with_lost_columns(batch, columns) %}
    {% set lost, nulls = twice._lacking(columns, batch.columns), [] %}
    {% for column in lost %}
        {% do nulls.append(', cast(null as ' ~ column.type ~ ') as ' ~ twice._quote(column.name)) %}
    {% endfor %}
    {% do return(dict(batch, columns=batch.columns + lost,
        rows='(select *' ~ nulls | join ~ ' from ' ~ batch.rows ~ ' as batch)') if lost else batch) %}
{% endmacro %}
