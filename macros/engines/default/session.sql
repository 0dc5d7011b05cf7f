{# One round trip for all the statements: fixed costs are most of a small batch. #}
{% macro default__twice_execute(statements, fetch) %}
    {% set _, result = adapter.execute(statements | join(';\n'), auto_begin=true, fetch=fetch) %}
    {% if fetch %}
        {% do return(result.rows | list) %}
    {% endif %}
    {% do return([]) %}
{% endmacro %}


{# Where there is no lock to take, a transaction only needs the zone, which lasts as long as the connection. #}
{% macro default__twice_begin(session) %}
    {% set kept = twice._kept('session') %}
    {% if kept.get('zone') != session.zone %}
        {% do twice._engine('set_zone')(session.zone) %}
        {% do kept.update(zone=session.zone) %}
    {% endif %}
    {% do return({'is_only_writer': false}) %}
{% endmacro %}


{# A header lasts as long as the connection, and may not bear repeating, unless it is local to a transaction. #}
{% macro default__twice_repeat_header_sql(session) %}
    {% if modules.re.search('(?i)\\bset\\s+local\\b', session.header) %}
        {% do return([session.header ~ '\n']) %}
    {% endif %}
    {% do return([]) %}
{% endmacro %}


{% macro default__twice_commit() %}
    {% do adapter.commit() %}
{% endmacro %}


{% macro default__twice_rollback() %}
    {% do twice._query(['rollback', 'begin']) %}
    {% do twice._engine('commit')() %}
{% endmacro %}


{% macro default__twice_clean_up(schemas) %}{% endmacro %}
