{# There is no lock to take: one process holds a file, and in a DuckLake the second writer's commit fails. #}
{% macro duckdb__twice_begin(session) %}
    {% if adapter.disable_transactions() %}
        {% do twice._fail(session.model, 'the profile sets disable_transactions, so a batch could be half written.',
            'Remove that setting from this target.') %}
    {% endif %}
    {% set kept = twice._kept('session') %}
    {# With no hook or header to run, a writer's next step is `inspect`, which takes the zone along. #}
    {% if session.table and not (session.hooks or session.header or kept.zone) %}
        {% do kept.update(zone=session.zone, unsent=[twice._duckdb_zone_sql(session.zone)]) %}
    {% endif %}
    {% do twice.default__twice_begin(session) %}
    {% set is_lake = session.table and twice._duckdb_is_lake(session.model, session.table.database) %}
    {% do kept.update(lock=is_lake and twice._sibling(session.table, '__twice_lock')) %}
    {% do return({'is_only_writer': not is_lake}) %}
{% endmacro %}


{% macro duckdb__twice_set_zone(zone) %}
    {% do twice._engine('execute')([twice._duckdb_zone_sql(zone)], fetch=false) %}
{% endmacro %}


{% macro _duckdb_zone_sql(zone) %}
    {% do return('set session timezone = ' ~ twice._literal(zone)) %}
{% endmacro %}


{# False for a database that this process holds, true for a DuckLake. Any other kind is refused. #}
{% macro _duckdb_is_lake(subject, database) %}
    {% set kinds = twice._shared('duckdb databases') %}
    {% if database | lower not in kinds %}
        {% set _, found = adapter.execute('select database_name, type from duckdb_databases()', fetch=true) %}
        {% for name, type in found.rows %}
            {% do kinds.update({name | lower: type | lower}) %}
        {% endfor %}
    {% endif %}
    {% set kind = kinds.get(database | lower, 'duckdb') %}
    {% if kind not in ('duckdb', 'ducklake') %}
        {% do twice._fail(subject, database ~ ' is a ' ~ kind
            ~ ' database, where twice cannot keep two runs from doubling rows.',
            "Store this model in a DuckDB file or a DuckLake, or use dbt's incremental on this target.") %}
    {% endif %}
    {% do return(kind == 'ducklake') %}
{% endmacro %}


{#
    A DuckLake lets two transactions insert into one table, but not delete the same row. So each batch replaces the one
    row of a table beside the model's, and of two batches that overlap in time only the first to commit does.
#}
{% macro duckdb__twice_write(steps, versions=none) %}
    {% set session = twice._kept('session') %}
    {% set lock = session.pop('lock', none) %}
    {% if lock %}
        {% do twice._run([
            'create table if not exists ' ~ lock ~ ' (invocation_id varchar)',
            'delete from ' ~ lock,
            'insert into ' ~ lock ~ ' values (' ~ twice._literal(invocation_id) ~ ')',
        ]) %}
    {% endif %}
    {% set waiting = [] %}
    {% for step in steps %}
        {# Only a table with an index can be a parent. #}
        {% set children = (step.kind in ('upsert', 'create') or step.inside or step.outside)
            and session.get('indexes', {}).get(step.table | string) and twice._duckdb_children(step.table) %}
        {% if children %}
            {% do twice.default__twice_write(waiting, versions) %}
            {% do waiting.clear() %}
            {% do twice._duckdb_write_parent(step, children) %}
        {% else %}
            {% do waiting.append(step) %}
        {% endif %}
    {% endfor %}
    {% do return(twice.default__twice_write(waiting, versions)) %}
{% endmacro %}
