{% macro postgres__twice_create_sql(step) %}
    {% if step.old.kind == 'table' and twice._postgres_must_stay(step) %}
        {% do twice._run(twice._postgres_refill_sql(step)) %}
    {% elif step.old.kind %}
        {# The new table is filled and indexed under another name, so that readers wait only for the swap. #}
        {% set new = twice._sibling(step.table, '__twice_new') %}
        {% if step.definition %}
            {% do twice._postgres_free_constraint_names(step.table) %}
        {% endif %}
        {% do twice._postgres_create(step, new) %}
        {% do twice._run(twice._postgres_swap_sql(step, new)) %}
    {% else %}
        {% do twice._postgres_create(step, step.table) %}
    {% endif %}
    {% if twice._kept('session').is_publishing %}
        {% do return(twice._postgres_identify_rows_sql(step.table)) %}
    {% endif %}
    {% do return([]) %}
{% endmacro %}


{% macro _postgres_create(step, relation) %}
    {% set create %}create {% if step.config.get('unlogged') %}unlogged {% endif %}table{% endset %}
    {% do twice._run(twice._create_with_rows_sql(step, create, relation)) %}
    {% if step.config.get('indexes') %}
        {% do create_indexes(relation) %}
    {% endif %}
    {% set created = {} %}
    {% if step.config.get('indexes') or step.definition %}
        {% set created = twice.postgres__twice_inspect([relation])[0] %}
    {% endif %}
    {% do twice._run(twice.postgres__twice_index_sql(dict(step, table=relation, old=created))) %}
{% endmacro %}


{# The index behind a named key takes that name in the whole schema, and the new table needs it. #}
{% macro _postgres_free_constraint_names(relation) %}
    {% set renames %}
        select format('alter index %s rename to twice_old_%s', conindid::regclass, conindid)
        from pg_constraint where conrelid = {{ twice._postgres_oid_sql(relation) }} and contype in ('p', 'u', 'x')
    {% endset %}
    {% do twice._run(twice._query(renames) | map('first') | list) %}
{% endmacro %}


{# Makes the indexes that the strategy needs and no other index serves, and drops ours that it no longer needs. #}
{% macro postgres__twice_index_sql(step) %}
    {% set relation, needed = step.table, step.indexes %}
    {% set statements, kept = [], [] %}
    {% for name, columns, _ in step.old.indexes %}
        {% if modules.re.fullmatch('twice_[0-9a-f]{32}', name) and columns not in needed %}
            {% do statements.append('drop index if exists ' ~ relation.without_identifier().include(database=false)
                ~ '.' ~ name) %}
        {% else %}
            {% do kept.append(columns) %}
        {% endif %}
    {% endfor %}

    {% for columns in needed | reverse %}
        {% for served in kept if served[:columns | length] | select('in', columns) | list | length
            == columns | length %}
        {% else %}
            {# One run may replace a table more than once, and the old index has its name until the swap. #}
            {% set named = twice._kept('postgres indexes') %}
            {% set name = 'twice_' ~ local_md5(invocation_id ~ relation ~ columns ~ named | length) %}
            {% do named.update({name: true}) %}
            {% do statements.append('create index ' ~ name ~ ' on ' ~ relation ~ ' (' ~ twice._quote_all(columns)
                ~ ')') %}
            {% do kept.append(columns) %}
        {% endfor %}
    {% endfor %}
    {# With no statistics, the planner takes any column for one of 200 values, and joins by it in a nested loop. #}
    {% if statements or step.kind == 'create' %}
        {% do statements.append('analyze ' ~ relation) %}
    {% endif %}
    {% do return(statements) %}
{% endmacro %}


{% macro postgres__twice_alter_sql(step) %}
    {% set altered = (step.drop + step.retype | map('first') | list) | map(attribute='name') | list %}
    {% if altered %}
        {% do twice._postgres_release_views(step.table, altered, is_swap=false) %}
    {% endif %}
    {% do return(twice.default__twice_alter_sql(step)) %}
{% endmacro %}
