{#
    dbt-postgres sends no BEGIN, and the driver sends one only before a connection's first statement. A writer holds the
    table's advisory lock, which ends with the transaction or the connection. Read committed lets one that waited see
    the work of the one before it. A test gets one snapshot for all that it reads.
#}
{% macro postgres__twice_begin(session) %}
    {% set kept, lock = twice._kept('session'), twice._postgres_lock_id(session.lock) if session.lock %}
    {% set settings %}
        select {{ 'pg_try_advisory_xact_lock(' ~ lock ~ ')' if lock else 'true' }},
            set_config('timezone', {{ twice._literal(session.zone) }}, true),
            exists (select from pg_publication where pubupdate or pubdelete), {{ twice._postgres_exact_floats_sql() }}
    {% endset %}
    {# The server then notices a killed dbt, and frees the lock, even in a long statement. Some platforms refuse it. #}
    {% set watch_client -%}
        do $$ begin
            perform set_config('client_connection_check_interval', '2s', true)
            where current_setting('client_connection_check_interval', true) = '0';
        exception when others then null;
        end $$
    {%- endset %}
    {% set leftovers = twice._postgres_drop_temporary_sql(session.header)
        if session.header and 'state' not in kept else [] %}
    {% do kept.update(header=session.header or '',
        has_state=session.header or (session.hooks and twice._postgres_settings_in(session.hooks | join('\n;')))) %}
    {% set has_lock, _, is_publishing, _ = twice._query(
        ['commit', 'begin isolation level ' ~ ('read committed' if lock else 'repeatable read')]
        + twice._postgres_role_sql() + leftovers + [watch_client, settings])[0] %}
    {% do twice._postgres_wait(session, lock) if not has_lock %}
    {% set identities = twice._postgres_identify_rows_sql(session.table) if is_publishing and session.table %}
    {% do kept.update(is_publishing=is_publishing) %}
    {% if identities %}
        {# These lock readers out, so they get a short transaction of their own. #}
        {% do twice._run(identities) %}
        {% do return(twice.postgres__twice_begin(session)) %}
    {% endif %}
    {% do return({'is_only_writer': false}) %}
{% endmacro %}


{# dbt sets the profile's role once, which behind a pooler reaches only one of the server's connections. #}
{% macro _postgres_role_sql() %}
    {% do return(["select set_config('role', (parse_ident(" ~ twice._literal(target.role.replace("'", '"'))
        ~ "))[1], true) where current_setting('role') = 'none'"] if target.get('role') else []) %}
{% endmacro %}


{% macro _postgres_wait(session, lock) %}
    {% set seconds = session.timeout %}
    {% do twice._say(session.model, 'waiting up to ' ~ seconds ~ ' s for another run to finish writing '
        ~ session.lock) %}
    {% set wait %}
        declare previous text := current_setting('lock_timeout');
        begin
            perform set_config('lock_timeout', '{{ seconds }}s', true);
            perform pg_advisory_xact_lock({{ lock }});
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


{% macro _postgres_lock_id(name) %}
    {% do return(local_md5('twice ' ~ name)[:15] | int(base=16)) %}
{% endmacro %}


{% macro postgres__twice_commit() %}
    {% set kept = twice._kept('session') %}
    {% do kept.update(state=twice._postgres_state(kept.header)) if kept.get('has_state') %}
    {# Under autocommit dbt sends no COMMIT either. #}
    {% do adapter.execute('commit') if target.get('autocommit') %}
    {% do adapter.commit() %}
{% endmacro %}


{# The zone ends with the transaction, so that no other client of a pooler gets it. If none is open, this opens one. #}
{% macro postgres__twice_set_zone(zone) %}
    {% set set_zone = "select set_config('timezone', " ~ twice._literal(zone) ~ ', true), '
        ~ twice._postgres_exact_floats_sql() %}
    {% set is_outside_transaction = twice._query(set_zone ~ ', now() = statement_timestamp()')[0][2] %}
    {% do twice._query(['begin', set_zone]) if is_outside_transaction %}
{% endmacro %}


{# Floats are compared and hashed as text, which some servers are set to round. #}
{% macro _postgres_exact_floats_sql() %}
    {% do return("set_config('extra_float_digits', '1', true)") %}
{% endmacro %}
