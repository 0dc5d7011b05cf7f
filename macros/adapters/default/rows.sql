{# `old` says which stored rows go: those `in_scope`, and by the key `passes` those outside it. #}
{% macro default__twice_replace_rows_sql(job, batch, table, old) %}
    {% set key = job.settings.key %}
    {% set statements = ['delete from ' ~ table.relation ~ ' as stored\nwhere ' ~ old.in_scope] if old.inside else [] %}
    {% for pass in old.passes if old.outside %}
        {% do statements.extend(pass.before + [
            'delete from ' ~ table.relation ~ ' as stored\nusing ' ~ twice._distinct_keys_sql(key, batch.rows, pass)
            ~ ' as batch\nwhere ' ~ twice._same_key_sql(key, pass)
        ] + pass.after) %}
    {% endfor %}
    {% do return(statements + ([twice._insert_sql(job, table.relation, batch)] if batch.size else [])) %}
{% endmacro %}


{# `merge` has the table of `actions`, their `counts`, the key `passes` and the names of the `updated` columns. #}
{% macro default__twice_merge_rows_sql(job, batch, table, merge, in_place=true) %}
    {% set counts, assignments = merge.counts, twice._assignments_sql(merge.updated) %}
    {% set rewritten, also = (0, '') if in_place else (counts['update'], ", 'update'") %}
    {% set statements = [] %}
    {% for is_needed, head, chosen in [
        (counts['remember'] or counts['forget'], 'delete from ' ~ table.deletes ~ ' as stored\nusing ',
            'batch._twice_memory is not null'),
        (counts['delete'] or counts['purge'] or rewritten, 'delete from ' ~ table.relation ~ ' as stored\nusing ',
            "batch._twice_action in ('delete', 'purge'" ~ also ~ ')'),
        (counts['update'] and in_place, 'update ' ~ table.relation ~ ' as stored\nset ' ~ assignments ~ '\nfrom ',
            "batch._twice_action = 'update'"),
    ] if is_needed %}
        {% for pass in merge.passes %}
            {% set conditions = [chosen, pass.rows, twice._same_key_sql(job.settings.key, pass)] | select
                | join(' and ') %}
            {% do statements.extend(pass.before + [head ~ merge.actions ~ ' as batch\nwhere ' ~ conditions]
                + pass.after) %}
        {% endfor %}
    {% endfor %}

    {% if counts['insert'] or rewritten %}
        {% set new_rows = '(select * from ' ~ merge.actions ~ " where _twice_action in ('insert'" ~ also ~ '))' %}
        {% do statements.append(twice._insert_sql(job, table.relation, dict(batch, rows=new_rows))) %}
    {% endif %}
    {% if counts['remember'] %}
        {% set names = twice._quote_all(twice._remembered_names(job.settings)) %}
        {% do statements.append('insert into ' ~ table.deletes ~ ' (' ~ names ~ ')\nselect ' ~ names
            ~ ' from ' ~ merge.actions ~ " where _twice_memory = 'remember'") %}
    {% endif %}
    {% do return(statements) %}
{% endmacro %}


{% macro _assignments_sql(names) %}
    {% set assignments = [] %}
    {% for name in names %}
        {% do assignments.append(twice._quote(name) ~ ' = batch.' ~ twice._quote(name)) %}
    {% endfor %}
    {% do return(assignments | join(', ')) %}
{% endmacro %}


{% macro _insert_sql(job, relation, batch) %}
    {% do return('insert into ' ~ relation ~ ' (' ~ twice._quote_all(batch.columns | map(attribute='name')) ~ ')\n'
        ~ twice._select_batch_sql(job, batch)) %}
{% endmacro %}


{% macro _select_batch_sql(job, batch) %}
    {% do return('select ' ~ twice._quote_all(batch.columns | map(attribute='name'))
        ~ '\nfrom ' ~ batch.rows ~ ' as batch' ~ twice._engine('storage_order_sql')(job.settings, batch)) %}
{% endmacro %}


{% macro default__twice_storage_order_sql(settings, batch) %}
    {% do return('') %}
{% endmacro %}
