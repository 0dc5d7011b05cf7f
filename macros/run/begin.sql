{#
    Begins a transaction, in which a writer holds the lock of the model's table. The first one runs the early pre-hooks.
    They and sql_header may set another zone, and the model's SQL must still run in ours.
#}
{% macro _begin(job, is_first=false) %}
    {% do twice._kept('batch').update(script=[]) %}
    {% set session = {'model': job.node.name, 'zone': job.request.zone, 'header': job.header, 'hooks': []} %}
    {% if job.is_writer %}
        {% do session.update(table=job.relation, lock=job.name, timeout=job.request.lock_timeout,
            hooks=job.hooks.early | map(attribute='sql') | list) %}
    {% endif %}
    {% set access, statements = twice._engine('begin')(session), [] %}
    {% if is_first and session.hooks %}
        {% do twice._run_in_window(job, job.hooks.early | selectattr('transaction')) %}
    {% endif %}
    {% if not is_first %}
        {% set statements = twice._engine('repeat_header_sql')(session) %}
    {% elif job.header %}
        {% set statements = [job.header ~ '\n'] %}
    {% endif %}
    {% if statements or (is_first and session.hooks) %}
        {% do twice._run(statements) %}
        {% do twice._engine('set_zone')(job.request.zone) %}
    {% endif %}
    {% do return(access) %}
{% endmacro %}
