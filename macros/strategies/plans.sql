{#
    A plan has the `steps` that write a batch, the rows that they insert, update and delete, and `changed`, which is
    none if all rows stay the same. If it writes rows outside the batch's scope, its `reach` selects the stored rows of
    the keys that it writes. It may name the rows that have `vanished`, of which twice must ask. If the table has other
    `columns` than the batch, it gives those too.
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


{# The batch as the table would hold it: NULL in the columns that the model no longer returns. #}
{% macro _with_lost_columns(batch, columns) %}
    {% set lost, nulls = twice._lacking(columns, batch.columns), [] %}
    {% for column in lost %}
        {% do nulls.append(', cast(null as ' ~ column.type ~ ') as ' ~ twice._quote(column.name)) %}
    {% endfor %}
    {% do return(dict(batch, columns=batch.columns + lost,
        rows='(select *' ~ nulls | join ~ ' from ' ~ batch.rows ~ ' as batch)') if lost else batch) %}
{% endmacro %}


{# How many of some rows each window has. `weight` is what one of them counts for. #}
{% macro _rows_by_window(settings, rows, weight='1') %}
    {% set counts = {} %}
    {% for start, count in twice._query('select '
        ~ twice._clamped_sql(twice._grain_sql(twice._quote(settings.event_time), settings.grain))
        ~ ', sum(' ~ weight ~ ') from ' ~ rows ~ ' as counted group by 1') if start %}
        {% do counts.update({(start, twice._shift(start, settings.grain, 1)): count | int}) %}
    {% endfor %}
    {% do return(counts) %}
{% endmacro %}


{# The first three keys of a select of keys, in words. #}
{% macro _describe_keys(key, select) %}
    {% set described = [] %}
    {% for row in twice._query('select * from (' ~ select ~ ') as listed order by ' ~ twice._quote_all(key)
        ~ ' limit 3') %}
        {% set values = [] %}
        {% for name, value in zip(key, row) %}
            {% do values.append(name ~ ' = ' ~ ('NULL' if value is none else value)) %}
        {% endfor %}
        {% do described.append(values | join(', ')) %}
    {% endfor %}
    {% do return(described | join('; ')) %}
{% endmacro %}
