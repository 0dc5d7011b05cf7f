{# Runs statements and returns the rows of the last. #}
{% macro _query(statements) %}
    {% do return(twice._engine('execute')([statements] if statements is string else statements, fetch=true)) %}
{% endmacro %}


{# Runs statements that belong to a batch. They are saved under target/run first, so a failed one is there too. #}
{% macro _run(job, statements, fetch=false) %}
    {% if not statements %}
        {% do return([]) %}
    {% endif %}
    {% do job.script.extend(statements | map('trim')) %}
    {% do write(job.script | join(';\n\n') ~ ';\n') %}
    {% do return(twice._engine('execute')(statements, fetch=true) if fetch
        else twice._engine('write')(job, statements)) %}
{% endmacro %}


{# Names a scratch table, and remembers it for _drop_scratch_sql. #}
{% macro _scratch(job, label) %}
    {% set relation = twice._engine('scratch_name')(job, label) %}
    {% do job.scratch.append(relation) %}
    {% do return(relation) %}
{% endmacro %}


{% macro _drop_scratch_sql(job) %}
    {% set statements = [] %}
    {% for relation in job.scratch %}
        {% do statements.append('drop table if exists ' ~ relation) %}
    {% endfor %}
    {% do job.scratch.clear() %}
    {% do return(statements) %}
{% endmacro %}
