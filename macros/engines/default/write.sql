{# In a transaction, steps either commit with it or raise an error. #}
{% macro default__twice_write(steps, versions) %}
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
    {% set drops = [] %}
    {% for table in step.tables %}
        {% do drops.append('drop table if exists ' ~ table) %}
    {% endfor %}
    {% do return(drops if step.kind == 'drop' else [step.sql] if step.kind == 'append'
        else twice._engine(step.kind ~ '_sql')(step)) %}
{% endmacro %}


{% macro default__twice_replace_sql(step) %}
    {% set statements = ['delete from ' ~ step.table ~ ' as stored\nwhere ' ~ step.where] if step.inside else [] %}
    {% for group in (twice._key_groups(step.key, step.batch.null_keys) if step.outside else []) %}
        {% do statements.extend(group.before + [
            'delete from ' ~ step.table ~ ' as stored\nusing '
            ~ twice._distinct_keys_sql(step.key, step.batch.rows, group) ~ ' as batch\nwhere '
            ~ group.on.format('stored')
        ] + group.after) %}
    {% endfor %}
    {% do return(statements + ([twice._insert_sql(step.table, step.batch)] if step.batch.size else [])) %}
{% endmacro %}


{% macro default__twice_upsert_sql(step) %}
    {% set batch, statements = step.batch, [] %}
    {% for chosen, head in [
        (step.delete, 'delete from ' ~ step.table ~ ' as stored\nusing '),
        (step.change, 'update ' ~ step.table ~ ' as stored\nset ' ~ twice._assignments_sql(step.changed) ~ '\nfrom '),
    ] if chosen %}
        {% for group in twice._key_groups(step.key, batch.null_keys) %}
            {% set conditions = ['(' ~ chosen ~ ')', step.where, group.rows, group.on.format('stored')] | select %}
            {% do statements.extend(group.before
                + [head ~ batch.rows ~ ' as batch\nwhere ' ~ conditions | join(' and ')] + group.after) %}
        {% endfor %}
    {% endfor %}
    {% do return(statements + ([twice._insert_sql(step.table,
        dict(batch, rows='(select * from ' ~ batch.rows ~ ' as batch where ' ~ step.insert ~ ')'))]
        if step.insert else [])) %}
{% endmacro %}
