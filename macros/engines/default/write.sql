{# In a transaction, steps either commit with it or raise an error. #}
{% macro default__twice_write(steps, versions=none) %}
    {% set statements = [] %}
    {% for step in steps %}
        {# These two read the catalog, so what comes before them is sent first. #}
        {% if step.kind in ('create', 'alter') %}
            {% do twice._run(statements | list) %}
            {% do statements.clear() %}
        {% endif %}
        {% do statements.extend(twice._step_sql(step)) %}
    {% endfor %}
    {% do twice._run(statements) %}
    {% do return('committed') %}
{% endmacro %}


{% macro default__twice_append(table, statement) %}
    {% do twice._engine('execute')([statement], false) %}
{% endmacro %}


{% macro _step_sql(step) %}
    {% if step.kind == 'append' %}
        {% do return([step.sql]) %}
    {% elif step.kind != 'drop' %}
        {% do return(twice._engine(step.kind ~ '_sql')(step)) %}
    {% endif %}
    {% set drops = [] %}
    {% for table in step.tables %}
        {% do drops.append('drop table if exists ' ~ table) %}
    {% endfor %}
    {% do return(drops) %}
{% endmacro %}


{% macro default__twice_replace_sql(step) %}
    {% set batch, statements = step.batch, [] %}
    {% if step.inside %}
        {% do statements.append('delete from ' ~ step.table ~ ' as stored\nwhere ' ~ step.where) %}
    {% endif %}
    {% if step.outside %}
        {% for group in twice._key_groups(step.key, batch.null_keys) %}
            {% set delete -%}
delete from {{ step.table }} as stored
using {{ twice._distinct_keys_sql(step.key, batch.rows, group) }} as batch
where {{ group.on.format('stored') }}
            {%- endset %}
            {% do statements.extend(group.before + [delete] + group.after) %}
        {% endfor %}
    {% endif %}
    {% if batch.size %}
        {% do statements.append(twice._insert_sql(step.table, batch)) %}
    {% endif %}
    {% do return(statements) %}
{% endmacro %}


{% macro default__twice_upsert_sql(step) %}
    {% set batch, statements = step.batch, [] %}
    {% for action in ['delete', 'change'] if step[action] %}
        {% for group in twice._key_groups(step.key, batch.null_keys) %}
            {% set statement -%}
                {% if action == 'delete' -%}
delete from {{ step.table }} as stored
using {{ batch.rows }} as batch
                {%- else -%}
update {{ step.table }} as stored
set {{ twice._assignments_sql(step.changed) }}
from {{ batch.rows }} as batch
                {%- endif %}
where ({{ step[action] }}) and {{ [step.where, group.rows, group.on.format('stored')] | select | join(' and ') }}
            {%- endset %}
            {% do statements.extend(group.before + [statement] + group.after) %}
        {% endfor %}
    {% endfor %}
    {% if step.insert %}
        {% set rows = '(select * from ' ~ batch.rows ~ ' as batch where ' ~ step.insert ~ ')' %}
        {% do statements.append(twice._insert_sql(step.table, dict(batch, rows=rows))) %}
    {% endif %}
    {% do return(statements) %}
{% endmacro %}


{# An upsert that deletes each changed row and inserts it again. #}
{% macro _upsert_whole_rows_sql(step) %}
    {% do return(twice.default__twice_upsert_sql(dict(step, change=none,
        delete=[step.delete, step.change] | select | join(' or '),
        insert=[step.insert, step.change] | select | join(' or ')))) %}
{% endmacro %}
