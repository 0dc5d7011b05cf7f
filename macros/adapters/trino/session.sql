{% macro trino__twice_traits() %}
    {% do return(dict(twice.default__twice_traits(), wall_clock='timestamp(6)',
        instant='timestamp(6) with time zone')) %}
{% endmacro %}


{# Each statement names its run, which is how another run can tell that this one is alive. #}
{% macro trino__twice_execute(statements, fetch) %}
    {% set results = [] %}
    {% for statement in statements %}
        {% set sql = '/* twice run ' ~ twice._trino_run_id() ~ ' */ ' ~ statement | trim %}
        {% do results.append(adapter.execute(sql, auto_begin=true, fetch=fetch and loop.last)[1]) %}
    {% endfor %}
    {% do return(results[-1].rows | list if fetch else []) %}
{% endmacro %}


{% macro _trino_run_id() %}
    {% do return(local_md5(invocation_id)[:10]) %}
{% endmacro %}


{# dbt sends COMMIT before a hook with `transaction: false`, and Trino refuses that. #}
{% macro trino__twice_run_outer_hooks(hooks) %}
    {% for hook in hooks if not hook.transaction %}
        {% do run_hooks([dict(hook, transaction=true)]) %}
    {% endfor %}
{% endmacro %}


{% macro trino__twice_set_zone(zone) %}
    {% do twice._query('set time zone ' ~ twice._literal(zone)) %}
{% endmacro %}


{% macro trino__twice_begin_test(job) %}
    {% do job.update(named_scratch={}) %}
{% endmacro %}


{% macro trino__twice_end_test(job) %}
    {% do job.scratch.extend(job.named_scratch | reject('in', job.scratch) | list) %}
    {% do twice._run(job, twice._drop_scratch_sql(job)) %}
{% endmacro %}


{# A delete would conflict with other models' appends. The newest row is the one that counts. #}
{% macro trino__twice_forget_code_sql(job) %}
    {% do return([]) %}
{% endmacro %}
