{#
    DuckDB refuses to delete a row that a foreign key refers to, even if it returns in the same transaction, and it
    cannot drop a foreign key. So the rows of such a parent are updated where they stand.
#}

{# The `names` of the tables that refer to this one, the `key` that they refer to, and the `cure`; or none. #}
{% macro _duckdb_children(relation) %}
    {% set listing -%}
select string_agg(distinct table_name, ', ' order by table_name),
    to_json(arg_min(referenced_column_names, table_name))::varchar
from duckdb_constraints()
{{ twice._duckdb_where_sql([relation], 'referenced_table') }}
    {%- endset %}
    {% for names, key in twice._query(listing) if names %}
        {% do return({'names': names, 'key': fromjson(key),
            'cure': 'Take the foreign_key constraint out of ' ~ names ~ ', rebuild that with --full-refresh, '
                ~ 'and run this again. A relationships test checks the same without this limit.'}) %}
    {% endfor %}
    {% do return(none) %}
{% endmacro %}


{% macro _duckdb_refuse_to_reshape(relation, children) %}
    {% if children %}
        {% do twice._fail(model.name, 'DuckDB cannot change the columns of ' ~ relation ~ ' while foreign keys of '
            ~ children.names ~ ' refer to it.', children.cure) %}
    {% endif %}
{% endmacro %}


{# Carries out a step that writes a parent. #}
{% macro _duckdb_write_parent(step, children) %}
    {% if step.kind == 'create' %}
        {% if step.old.columns | sort(attribute='name') != step.batch.columns | sort(attribute='name') %}
            {% do twice._duckdb_refuse_to_reshape(step.table, children) %}
        {% endif %}
        {% do twice._say(model.name, 'refilling the table and keeping its constraints, because foreign keys of '
            ~ children.names ~ ' refer to it') %}
    {% endif %}
    {% if step.kind == 'upsert' %}
        {% set changed = step.changed | reject('in', step.key) | list %}
        {% set statements = twice.default__twice_upsert_sql(dict(step, changed=changed)) %}
    {% else %}
        {% set statements = twice._duckdb_replace_in_place_sql(step, children.key) %}
    {% endif %}
    {% if not twice._attempt(twice._run, statements) %}
        {% do twice._fail(model.name, 'DuckDB refused to write ' ~ step.table ~ ', to which foreign keys of '
            ~ children.names ~ ' refer. It cannot remove a row that they refer to, or change its indexed or list '
            ~ 'columns. Its own error, which may name another constraint, is in logs/dbt.log.', children.cure) %}
    {% endif %}
{% endmacro %}


{% macro _duckdb_replace_in_place_sql(step, key) %}
    {% set table, batch, staying = step.table, step.batch, 'temp._twice_staying' %}
    {% set same = twice._key_match(key, []).on.format('stored') %}
    {% set is_new = 'not exists (select 1 from ' ~ staying ~ ' as batch where ' ~ same ~ ')' %}
    {% set statements = [
        twice._create_scratch_sql(staying, twice._staying_rows_sql(step, key)),
        'delete from ' ~ table ~ ' as stored\nwhere ' ~ twice._is_replaced_sql(step) ~ ' and ' ~ is_new,
    ] %}
    {# One column at a time, so that an indexed one is in the way only where it changes. #}
    {% for column in batch.columns %}
        {% set update -%}
update {{ table }} as stored set {{ twice._assignments_sql([column.name]) }}
from {{ staying }} as batch
where {{ same }} and {{ twice._differs_sql([column], 'stored') }}
        {%- endset %}
        {% do statements.append(update) %}
    {% endfor %}
    {% for name in step.lost or [] %}
        {% do statements.append('update ' ~ table ~ ' as stored set ' ~ twice._quote(name) ~ ' = null where not '
            ~ is_new) %}
    {% endfor %}
    {% set new_rows = '(select * from ' ~ batch.rows ~ ' as stored where ' ~ is_new ~ ')' %}
    {% do return(statements + [twice._insert_sql(table, dict(batch, rows=new_rows)), 'drop table ' ~ staying]) %}
{% endmacro %}
