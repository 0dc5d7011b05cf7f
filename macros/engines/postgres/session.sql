{#
    dbt-postgres sends no BEGIN, and the driver sends one only before a connection's first statement. A writer holds the
    table's advisory lock, which ends with the transaction or the connection. Read committed lets one that waited see
    the work of the one before it. A test gets one snapshot for all that it reads.
#}
{% macro postgres__twice_begin(session) %}
    {% set kept, header, lock = twice._kept('session'), session.header or '', 'true' %}
    {% set statements = ['commit', 'begin isolation level repeatable read'] %}
    {% if session.lock %}
        {% set statements = ['commit', 'begin isolation level read committed'] %}
        {% set lock = 'pg_try_advisory_xact_lock(' ~ twice._postgres_lock_id(session) ~ ')' %}
    {% endif %}
    {% if target.get('role') %}
        {# dbt sets the profile's role once, which behind a pooler reaches only one of the server's connections. #}
        {% do statements.append("select set_config('role', (parse_ident("
            ~ twice._literal(target.role.replace("'", '"')) ~ "))[1], true) where current_setting('role') = 'none'") %}
    {% endif %}
    {% if header and 'state' not in kept %}
        {% do statements.extend(twice._postgres_drop_temporary_sql(header)) %}
    {% endif %}
    {# The server then notices a killed dbt, and frees the lock, even in a long statement. Some platforms refuse it. #}
    {% set watch_client -%}
        do $$ begin
            perform set_config('client_connection_check_interval', '2s', true)
            where current_setting('client_connection_check_interval', true) = '0';
        exception when others then null;
        end $$
    {%- endset %}
    {% set settings %}
        select {{ lock }}, exists (select from pg_publication where pubupdate or pubdelete),
            {{ twice._postgres_settings_sql(session.zone) }}
    {% endset %}
    {% set has_lock, is_publishing, _, _ = twice._query(statements + [watch_client, settings])[0] %}
    {% do kept.update(header=header, is_publishing=is_publishing,
        has_state=header or (session.hooks and twice._postgres_settings_in(session.hooks | join('\n;')))) %}
    {% if not has_lock %}
        {% do twice._postgres_wait(session) %}
    {% endif %}
    {% set identities = is_publishing and session.table and twice._postgres_identify_rows_sql(session.table) %}
    {% if identities %}
        {# These lock readers out, so they get a short transaction of their own. #}
        {% do twice._run(identities) %}
        {% do return(twice.postgres__twice_begin(session)) %}
    {% endif %}
    {% do return({'is_only_writer': false}) %}
{% endmacro %}


{% macro _postgres_wait(session) %}
    {% set seconds = session.timeout %}
    {% do twice._say(session.model, 'waiting up to ' ~ seconds ~ ' s for another run to finish writing '
        ~ session.lock) %}
    {% set wait %}
        declare previous text := current_setting('lock_timeout');
        begin
            perform set_config('lock_timeout', '{{ seconds }}s', true);
            perform pg_advisory_xact_lock({{ twice._postgres_lock_id(session) }});
            perform set_config('lock_timeout', previous, true);
        exception when lock_not_available then
            raise exception using message = {{ twice._literal(
                'twice: model ' ~ session.model ~ ': another run was still writing ' ~ session.lock ~ ' after '
                    ~ seconds ~ ' s.\n'
                ~ "Run this again when it has finished, or wait longer with --vars '{twice_lock_timeout: " ~ seconds * 2
                ~ "}'.") }};
        end
    {% endset %}
    {% do twice._query(twice._postgres_block_sql(wait)) %}
{% endmacro %}


{% macro _postgres_lock_id(session) %}
    {% do return(local_md5('twice ' ~ session.lock)[:15] | int(base=16)) %}
{% endmacro %}


{% macro postgres__twice_commit() %}
    {% set kept = twice._kept('session') %}
    {% if kept.get('has_state') %}
        {% do kept.update(state=twice._postgres_state(kept.header)) %}
    {% endif %}
    {% if target.get('autocommit') %}
        {# dbt then sends no COMMIT either. #}
        {% do adapter.execute('commit') %}
    {% endif %}
    {% do adapter.commit() %}
{% endmacro %}


{# The zone ends with the transaction, so that no other client of a pooler gets it. If none is open, this opens one. #}
{% macro postgres__twice_set_zone(zone) %}
    {% set select = 'select ' ~ twice._postgres_settings_sql(zone) %}
    {% if twice._query(select ~ ', now() = statement_timestamp() as is_alone')[0].is_alone %}
        {% do twice._query(['begin', select]) %}
    {% endif %}
{% endmacro %}


{# Floats are compared and hashed as text, which some servers are set to round. #}
{% macro _postgres_settings_sql(zone) -%}
set_config('timezone', {{ twice._literal(zone) }}, true) as zone, set_config('extra_float_digits', '1', true) as digits
{%- endmacro %}
