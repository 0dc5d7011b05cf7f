{#
    Sends a write, once. Returns none if it succeeded, and the `query_id` and `error_code` if Trino says that it failed.
    Stops the run if somebody cancelled it, or if its reply was lost.
#}
{% macro _trino_attempt(subject, statement) %}
    {% set label = local_md5(invocation_id ~ twice._now() ~ statement) %}
    {% if twice._attempt(twice._query, '/* commit ' ~ label ~ ' */ ' ~ statement | trim) %}
        {% do return(none) %}
    {% endif %}
    {% set found = twice._query('select query_id, state, error_code from system.runtime.queries'
        ~ " where strpos(query, 'commit ' || '" ~ label ~ "') > 0") %}
    {% set query = found | first %}
    {% if found | length != 1 or query.state != 'FAILED' or query.error_code == 'ABANDONED_QUERY' %}
        {% do twice._trino_stop(subject, statement, 'got no answer, and may or may not take effect', query) %}
    {% elif query.error_code in ('USER_CANCELED', 'ADMINISTRATIVELY_KILLED', 'ADMINISTRATIVELY_PREEMPTED') %}
        {% do twice._trino_stop(subject, statement, 'was cancelled', query) %}
    {% endif %}
    {% do return(query) %}
{% endmacro %}


{% macro _trino_stop(subject, statement, what_happened, query) %}
    {% set see_query %}{% if query %}, and the query is {{ query.query_id }}{% endif %}{% endset %}
    {% do twice._fail(subject,
        'the statement `' ~ (statement | trim).splitlines()[0] | truncate(160) ~ '` ' ~ what_happened
            ~ '. It was not sent again.',
        "The client's error is in logs/dbt.log" ~ see_query
            ~ '. When it has ended, the same command is safe to run again.') %}
{% endmacro %}
