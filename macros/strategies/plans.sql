{#
    A plan has the `steps` that write a batch, the rows that they insert, update and delete, and `changed`, which is
    none if all rows stay the same. If it writes rows outside the batch's scope, its `reach` selects the stored rows of
    the keys that it writes, and with `reopens_reach` their windows must be built again. `leaving` is true of the stored
    rows that it replaces or removes with no delete to say so. It may name the rows that have `vanished`, of which twice
    must ask, and the windows that are `pending`: see merge/vanished.sql. If the table has other `columns` than the
    batch, it gives those too.
#}
{% macro _plan(steps=[], inserted=0, updated=0, deleted=0, changed=none, vanished=none) %}
    {% do return({'steps': steps, 'inserted': inserted, 'updated': updated, 'deleted': deleted, 'changed': changed,
        'vanished': vanished}) %}
{% endmacro %}


{# Beside kept or frozen windows, a plain full refresh writes into the table as it is. #}
{% macro _how_to_start_anew() %}
    {% do return('To start anew, run it with --full-refresh. If it has kept or frozen windows, that takes the var '
        ~ 'twice_allow_loss: true, and gives them up.') %}
{% endmacro %}


{# The step that makes a strategy's side table, in place of `old`. #}
{% macro _create_side_table(old, rows, columns, indexes) %}
    {% do return({'kind': 'create', 'table': old.relation, 'old': old, 'batch': {'rows': rows, 'columns': columns},
        'indexes': indexes, 'config': {}}) %}
{% endmacro %}


{# The steps that give a side table the `wanted` columns, in their types. #}
{% macro _alter_side_table(settings, side, wanted, drop=[]) %}
    {% set changes = {'add': [], 'drop': drop, 'retype': []} %}
    {% for column, stored in twice._counterparts(wanted, side.columns) %}
        {% if not stored %}
            {% do changes.add.append(column) %}
        {% elif stored.type != column.type %}
            {% do changes.retype.append((stored, column)) %}
        {% endif %}
    {% endfor %}
    {% do return(twice._alter_steps(settings, side.relation, changes)) %}
{% endmacro %}


{# The batch as the table would hold it: NULL in the columns that the model no longer returns. #}
{% macro _with_lost_columns(batch, columns) %}
    {% if batch.columns == columns %}
        {% do return(batch) %}
    {% endif %}
    {% set lost = twice._lacking(columns, batch.columns) %}
    {% set rows -%}
(select *{% for column in lost %}, cast(null as {{ column.type }}) as {{ twice._quote(column.name) }}{% endfor %}
from {{ batch.rows }} as batch)
    {%- endset %}
    {% do return(dict(batch, columns=batch.columns + lost, rows=rows)) %}
{% endmacro %}
