{#
    dbt 2 opens the database anew for each call, so no setting, temporary table or transaction outlives one. Scratch
    tables are real ones, every call begins with the header and the zone, and a batch is written by one call.
#}

{# dbt 2 cannot make DuckDB's indexes. #}
{% macro duckdb_on_dbt_2__twice_traits() %}
    {% set traits = twice.duckdb__twice_traits() %}
    {% do return(dict(traits, create_scratch='create or replace table', has_transactions=false,
        refused_configs=traits.refused_configs + ['indexes'])) %}
{% endmacro %}


{% macro duckdb_on_dbt_2__twice_begin(session) %}
    {% if session.table and twice._duckdb_is_lake(session.model, session.table.database) %}
        {% do twice._fail(session.model, 'on dbt 2, twice cannot write a DuckLake.', 'Use dbt 1 for this target.') %}
    {% elif session.header
        and modules.re.search('(?i)\\b(insert|update|delete|merge)\\b',
        twice._sql_pieces(session.header)[::2] | join) %}
        {% do twice._fail(session.model, 'on dbt 2 its sql_header would run with every statement, and it writes.',
            'Move the write to a pre_hook.') %}
    {% endif %}
    {% do twice._kept('session').update(zone=session.zone, header=(session.header or '') | trim) %}
    {% do return({'is_only_writer': false}) %}
{% endmacro %}


{% macro duckdb_on_dbt_2__twice_set_zone(zone) %}
    {% do twice._kept('session').update(zone=zone) %}
{% endmacro %}


{% macro duckdb_on_dbt_2__twice_execute(statements, fetch) %}
    {% set session, script = twice._kept('session'), [] %}
    {% for statement in statements if statement | trim != session.header %}
        {% do script.append(statement) %}
    {% endfor %}
    {% set opening = [session.header and session.header ~ '\n', twice._duckdb_zone_sql(session.zone or 'UTC')] %}
    {% do return(twice.default__twice_execute(opening | select | list + script, fetch)) %}
{% endmacro %}


{# Another run may have come between two calls. Its batch then has the same number, and this one is not committed. #}
{% macro duckdb_on_dbt_2__twice_write(steps, versions=none) %}
    {% set statements = [] %}
    {% for step in steps %}
        {% if step.kind == 'create' %}
            {% do statements.extend(twice.default__twice_create_sql(step)) %}
        {% else %}
            {% do statements.extend(twice._step_sql(step)) %}
        {% endif %}
        {% if step.check %}
            {% do statements.append("select error('twice: another run wrote this table meanwhile. Run this again.') "
                ~ step.check) %}
        {% endif %}
    {% endfor %}
    {% if statements %}
        {% do twice._run(['begin'] + statements + ['commit']) %}
    {% endif %}
    {% do return('committed') %}
{% endmacro %}


{% macro duckdb_on_dbt_2__twice_commit() %}{% endmacro %}


{% macro duckdb_on_dbt_2__twice_rollback() %}
    {% do twice._run(twice._step_sql({'kind': 'drop', 'tables': twice._kept('all scratch') | list})) %}
    {% do twice._kept('all scratch').clear() %}
{% endmacro %}


{% macro duckdb_on_dbt_2__twice_scratch_name(beside, label) %}
    {% set name = '_twice_scratch_' ~ local_md5(invocation_id ~ (model or {}).get('unique_id'))[:12] ~ '_' ~ label %}
    {% set relation = beside.incorporate(path={'identifier': name}).render() %}
    {% do twice._kept('all scratch').update({relation: true}) %}
    {% do return(relation) %}
{% endmacro %}


{# What a failed model or a dead run has left. A run that is still alive then fails, and writes nothing. #}
{% macro duckdb_on_dbt_2__twice_clean_up(schemas) %}
    {% set listing %}
        select format('drop table if exists "{}"."{}".{}', replace(database_name, '"', '""'),
            replace(schema_name, '"', '""'), table_name)
        from duckdb_tables()
        where regexp_full_match(table_name, '_twice_scratch_[0-9a-f]{12}_\w+')
    {% endset %}
    {% set drops = schemas and twice._query(listing) | map('first') | list %}
    {% if drops %}
        {% do twice._query(drops) %}
    {% endif %}
{% endmacro %}
