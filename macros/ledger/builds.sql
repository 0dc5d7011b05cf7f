{#
    dbt does not say how old a view, a table or a seed is. So for those that an idempotent model reads, the end of a run
    records the code that each was built with, how far a stored one had seen its own inputs, and what a table held.
    The record says nothing of a node that this very run builds.
#}
{% macro _last_build(node) %}
    {% set known = twice._shared('builds') %}
    {% do known.update({node.database: twice._read_builds(node.database)}) if node.database not in known %}
    {% set is_being_built = flags.WHICH in ('run', 'build', 'retry') and node.unique_id in selected_resources %}
    {% do return(none if is_being_built else known[node.database].get(twice._ledger_name(node))) %}
{% endmacro %}


{% macro _read_builds(database) %}
    {% set builds = {} %}
    {% for row in (twice._query('select * from (select *, rank() over (partition by relation order by batch_number '
        ~ 'desc) as age from ' ~ twice._ledger_tables(database).builds ~ ') as builds where age = 1')
        if twice._ledger_format(database) > 1 else []) %}
        {% do builds.update({row.relation: {'number': row.batch_number, 'checksum': row.sql_checksum,
            'seen': fromjson(row.upstream_batches)}}) %}
    {% endfor %}
    {% do return(builds) %}
{% endmacro %}


{# The checksums of the views that a node reads as the database has them, where this run does not build them. #}
{% macro _stored_views(node) %}
    {% set stored = {} %}
    {% for view in twice._lineage(node).views
        if view.config.materialized == 'view' and view.unique_id not in selected_resources
        and twice._last_build(view) %}
        {% do stored.update({view.unique_id: twice._last_build(view).checksum}) %}
    {% endfor %}
    {% do return(stored) %}
{% endmacro %}


{% macro _build_checksum(node, stored={}) %}
    {% do return(twice._reference_sql(node).checksum if node.config.materialized in ('view', 'seed')
        else twice._sql_checksum(node, stored=stored)) %}
{% endmacro %}


{# The series by which a stored model that is not idempotent sees a watched input. #}
{% macro _series_for_build(node, input) %}
    {% do return(twice._series(input, none, 'UTC', node.database)) %}
{% endmacro %}


{% macro _record_builds(nodes) %}
    {% do twice._write_builds(nodes, twice._describe_build) %}
{% endmacro %}


{# A run that is killed records nothing at its end. So before it builds new code, it says that the code is unknown. #}
{% macro _announce_builds(nodes) %}
    {% do twice._write_builds(nodes, twice._describe_coming_build) %}
    {# Jinja that queries a table may compile otherwise once this run has built it. #}
    {% do twice._shared('reference sql').clear() %}
{% endmacro %}


{# `describe` gives a node's checksum and what it has seen. A row is added where they are not the last ones. #}
{% macro _write_builds(nodes, describe) %}
    {% for database, some in nodes | groupby('database', case_sensitive=true) if twice._ledger_format(database) > 1 %}
        {% set builds, rows = twice._read_builds(database), [] %}
        {% for node in some %}
            {% set last = builds.get(twice._ledger_name(node)) or {'number': 0, 'checksum': none, 'seen': {}} %}
            {# A fault in its settings is for the model that reads it to report. #}
            {% for checksum, seen in twice._attempt_reading(describe, node, last)
                if (last.checksum, last.seen) != (checksum, seen) %}
                {% do rows.append('(' ~ twice._literals([twice._format_version(), twice._ledger_name(node),
                    last.number + 1, checksum, tojson(seen), invocation_id]) ~ ')') %}
            {% endfor %}
        {% endfor %}
        {% if rows %}
            {% set table = twice._ledger_tables(database).builds %}
            {% do twice._engine('begin')({'model': 'twice_builds', 'zone': 'UTC'}) %}
            {% do twice._engine('append')(table, 'insert into ' ~ table
                ~ ' (format_version, relation, batch_number, sql_checksum, upstream_batches, invocation_id)\nvalues '
                ~ rows | join(',\n')) %}
            {% do twice._engine('commit')() %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro _describe_coming_build(node, last) %}
    {% set checksum = twice._request().sampled_by or twice._build_checksum(node, twice._stored_views(node)) %}
    {% do return((checksum if checksum == last.checksum else 'unfinished', last.seen)) %}
{% endmacro %}


{% macro _describe_build(node, last) %}
    {% set request, seen = twice._request(), {} %}
    {% if request.sampled_by or node.config.materialized in ('view', 'seed') %}
        {% do return((request.sampled_by or twice._build_checksum(node), seen)) %}
    {% endif %}
    {% set itself = [{'node': node, 'kind': 'watched'}] if node.config.materialized == 'table' else [] %}
    {% for input in twice._lineage(node).inputs.values() | list + itself %}
        {% if input.kind == 'model' %}
            {% do seen.update({twice._ledger_name(input.node):
                twice._query('select ' ~ twice._head_sql(input.node))[0][0] or 0}) %}
        {% elif input.kind == 'watched' and twice._input_columns(input.node) %}
            {% set series = twice._series_for_build(node, input.node) %}
            {% do seen.update({series.name: twice._record_fingerprints(series, twice._all_time(), request)}) %}
        {% elif input.kind == 'unwatched' %}
            {% do seen.update({'read at': run_started_at.timestamp() | int}) %}
        {% endif %}
    {% endfor %}
    {% do return((twice._build_checksum(node, twice._stored_views(node)), seen)) %}
{% endmacro %}
