{# Each statement names its run, which is how another run can tell that this one is alive. #}
{% macro trino__twice_execute(statements, fetch) %}
    {% for statement in statements %}
        {% set sql = '/* twice run ' ~ twice._trino_run_id() ~ ' */ ' ~ statement | trim %}
        {% set response, result = adapter.execute(sql, auto_begin=true, fetch=fetch and loop.last) %}
        {% do twice._kept('session').update(last_query_id=response.query_id) %}
        {% if fetch and loop.last %}
            {% do return(result.rows | list) %}
        {% endif %}
    {% endfor %}
    {% do return([]) %}
{% endmacro %}


{% macro _trino_run_id() %}
    {% do return(local_md5(invocation_id)[:10]) %}
{% endmacro %}


{% macro trino__twice_set_zone(zone) %}
    {% do twice._query('set time zone ' ~ twice._literal(zone)) %}
{% endmacro %}


{# Only tests roll back, and they write only scratch tables. #}
{% macro trino__twice_rollback() %}
    {% do twice._run(twice._step_sql({'kind': 'drop', 'tables': twice._kept('trino scratch') | list})) %}
{% endmacro %}
