{% macro default__twice_create_bookkeeping(tables) %}
    {% set statements = ['create schema if not exists ' ~ (tables | first).without_identifier()] %}
    {% for relation, columns in tables.items() %}
        {% do statements.append(twice._create_table_sql(relation, columns)) %}
    {% endfor %}
    {% do twice._query(statements) %}
    {% do twice._engine('commit')() %}
{% endmacro %}


{# `earlier` is the table as it was before the last batch. Another writer may have had a turn since. #}
{% macro default__twice_inspect_again(job, earlier) %}
    {% do return(twice._inspect(job)) %}
{% endmacro %}


{# `create` is the statement up to the table's name. #}
{% macro _create_with_rows_sql(job, batch, create, relation) %}
    {% if job.settings.has_contract %}
        {% set definition = modules.re.sub('\\s*\\n\\s*\\n\\s*', '\n    ',
            get_table_columns_and_constraints() | trim) %}
        {% do return([create ~ ' ' ~ relation ~ ' ' ~ definition, twice._insert_sql(job, relation, batch)]) %}
    {% endif %}
    {% do return([create ~ ' ' ~ relation ~ ' as\n' ~ twice._select_batch_sql(job, batch)]) %}
{% endmacro %}


{% macro default__twice_create_deletes_sql(settings, relation, select) %}
    {% do return(['create table ' ~ relation ~ ' as\n' ~ select]) %}
{% endmacro %}


{% macro default__twice_index_sql(settings, relation, indexes) %}
    {% do return([]) %}
{% endmacro %}


{% macro _alter_columns_sql(relation, changes, with_casts=true) %}
    {% set alter, statements = 'alter table ' ~ relation, [] %}
    {% for column in changes.add %}
        {% do statements.append(alter ~ ' add column ' ~ twice._quote(column.name) ~ ' ' ~ column.type) %}
    {% endfor %}
    {% for column in changes.drop %}
        {% do statements.append(alter ~ ' drop column ' ~ twice._quote(column.name)) %}
    {% endfor %}
    {% for stored, wanted in changes.retype %}
        {% set name = twice._quote(stored.name) %}
        {% do statements.append(alter ~ ' alter column ' ~ name ~ ' set data type ' ~ wanted.type
            ~ (' using cast(' ~ name ~ ' as ' ~ wanted.type ~ ')' if with_casts else '')) %}
    {% endfor %}
    {% do return(statements) %}
{% endmacro %}


{# A table that something else made anew has no comment, so any comment serves as the mark of the ledger's table. #}
{% macro default__twice_mark_sql(relation, is_trial=false) %}
    {% do return(['comment on table ' ~ relation ~ " is '" ~ ('Trial' if is_trial else 'Built') ~ " by twice'"]) %}
{% endmacro %}


{# The result of `inspect`, from the rows (fact, name, detail, place) that the catalog gave. #}
{% macro _table_from_facts(rows) %}
    {% set facts = {'columns': [], 'deletes_columns': [], 'kind': [], 'mark': [], 'indexes': []} %}
    {% for fact, name, detail, _ in rows %}
        {% do facts[fact].append((name, fromjson(detail) if fact == 'indexes' else detail)) %}
    {% endfor %}
    {% do return({
        'kind': facts.kind[0][0] if facts.kind else none,
        'mark': facts.mark[0][0] if facts.mark else none,
        'columns': twice._columns(facts.columns),
        'deletes_columns': twice._columns(facts.deletes_columns),
        'indexes': facts.indexes,
    }) %}
{% endmacro %}
