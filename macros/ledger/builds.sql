{#
    dbt does not say how old a view, a table or a seed is. So for those that an idempotent model reads, the end of a run
    records the code that each was made with and, for a stored one, the digests of what it read and left.
#}

{# The last such record of a node, or none. It says nothing of a node that this very run builds. #}
{% macro _last_build(node) %}
    {% set build = twice._read_builds(node.database).get(twice._ledger_name(node)) %}
    {# A retry does not say what it selects, but it builds all that the failed run left unfinished. #}
    {% if twice._is_retry() and build and build.code == 'unfinished' %}
        {% do return(none) %}
    {% elif flags.WHICH in ('run', 'build', 'retry') and node.unique_id in selected_resources %}
        {% do return(none) %}
    {% endif %}
    {% do return(build) %}
{% endmacro %}


{% macro _read_builds(database) %}
    {% set known = twice._shared('builds') %}
    {% if database not in known %}
        {% set listing %}
            select relation, entry, code, inputs, reached
            from (
                select *, row_number() over (partition by relation order by entry desc, recorded_at desc) as age
                from {{ twice._ledger(database).source }} as digests
                where kind = 'made'
            ) as builds
            where age = 1
        {% endset %}
        {% set rows = twice._records(listing, ['reached']) %}
        {% do known.update({database: dict(zip(rows | map(attribute='relation'), rows))}) %}
    {% endif %}
    {% do return(known[database]) %}
{% endmacro %}


{# The checksums of the views that a node reads as the database has them, where this run does not build them. #}
{% macro _stored_views(node) %}
    {% set stored = {} %}
    {% for view in twice._lineage(node).views if view.config.materialized == 'view'
        and view.unique_id not in selected_resources and twice._last_build(view) %}
        {% do stored.update({view.unique_id: twice._last_build(view).code}) %}
    {% endfor %}
    {% do return(stored) %}
{% endmacro %}


{% macro _build_checksum(node, stored={}) %}
    {% if twice._materialized(node) in ('view', 'seed') %}
        {% do return(twice._reference_sql(node).checksum) %}
    {% endif %}
    {% do return(twice._sql_checksum(node, stored=stored)) %}
{% endmacro %}


{# A run that is killed records nothing at its end. So before it builds new code, it says that the code is unknown. #}
{% macro _announce_builds(nodes) %}
    {% set ids = twice._new_codes(nodes) | list %}
    {% do twice._record_codes(nodes, dict(zip(ids, ['unfinished'] * ids | length))) %}
{% endmacro %}


{% macro _record_builds(nodes) %}
    {% set stored = [] %}
    {% if not twice._request().sampled_by %}
        {% set stored = nodes | rejectattr('config.materialized', 'eq', 'view')
            | rejectattr('resource_type', 'eq', 'seed') | list %}
    {% endif %}
    {% set others = nodes | rejectattr('unique_id', 'in', stored | map(attribute='unique_id') | list) | list %}
    {% do twice._record_codes(others, twice._new_codes(others)) %}
    {% for node in stored if twice._ledger(node.database).is_current %}
        {% do twice._attempt_reading(twice._record_stored_build, node) %}
    {% endfor %}
{% endmacro %}


{# By id, the code of those nodes that have other code than their last record. #}
{% macro _new_codes(nodes) %}
    {% set codes = {} %}
    {% for node in nodes if twice._ledger(node.database).is_current %}
        {% set last = twice._read_builds(node.database).get(twice._ledger_name(node)) %}
        {# A fault in its settings is for the model that reads it to report. #}
        {% for code in twice._attempt_reading(twice._code_as_built, node) if not last or last.code != code %}
            {% do codes.update({node.unique_id: code}) %}
        {% endfor %}
    {% endfor %}
    {% do return(codes) %}
{% endmacro %}


{% macro _code_as_built(node) %}
    {% do return(twice._request().sampled_by or twice._build_checksum(node, twice._stored_views(node))) %}
{% endmacro %}


{% macro _record_codes(nodes, codes) %}
    {% set nodes = nodes | selectattr('unique_id', 'in', codes) | list %}
    {% for database in nodes | map(attribute='database') | unique(case_sensitive=true) %}
        {% set builds, table, rows = twice._read_builds(database), twice._ledger(database).digests, [] %}
        {% for node in nodes if node.database == database %}
            {% set last = builds.get(twice._ledger_name(node)) or {'entry': 0} %}
            {% do rows.append('(' ~ twice._literals([twice._format_version(), twice._ledger_name(node), '',
                last.entry + 1, twice._now(), 'made', codes[node.unique_id]]) ~ ')') %}
        {% endfor %}
        {% do twice._engine('begin')({'model': 'twice_digests', 'zone': 'UTC'}) %}
        {% do twice._engine('append')(table, 'insert into ' ~ table
            ~ ' (format_version, relation, table_id, entry, recorded_at, kind, code)\nvalues ' ~ rows | join(',\n')) %}
        {% do twice._engine('commit')() %}
        {% do twice._shared('builds').pop(database) %}
    {% endfor %}
{% endmacro %}


{% macro _record_stored_build(node) %}
    {% set code = twice._code_as_built(node) %}
    {% do twice._engine('begin')({'model': node.name, 'zone': 'UTC'}) %}
    {% set looks = twice._look(twice._build_looks(node), 'UTC') %}
    {% set step = twice._entry(twice._log_of(node, ''), [{'kind': 'made', 'code': code,
        'inputs': twice._listed(looks | map(attribute='series.name')),
        'reached': twice._wall_clock(run_started_at, 'UTC')}], looks) %}
    {% do twice._engine('append')(step.table, step.sql) %}
    {% do twice._engine('commit')() %}
{% endmacro %}


{# The looks, by the days of UTC, at the watched inputs of a stored model and, for a table, at itself. #}
{% macro _build_looks(node) %}
    {% set ids, looks = twice._trace(node, 'day', []) | rejectattr('via') | rejectattr('is_ignored')
        | map(attribute='node.unique_id') | list, [] %}
    {% if twice._materialized(node) == 'table' %}
        {% do ids.append(node.unique_id) %}
    {% endif %}
    {% for id in ids | unique(case_sensitive=true) %}
        {% set read = twice._input(twice._node(id)) %}
        {% set series = twice._input_series(read, twice._age_column(read, is_last_resort=true), 'day', 'UTC') %}
        {% if read.columns and series.watch.by %}
            {% do looks.append({'series': series, 'spans': [twice._all_time()], 'node': read.node,
                'is_shared': true}) %}
        {% endif %}
        {# The run's first hook looks at a source, so that the record claims no more than the table read. #}
        {% if looks and looks[-1].node.resource_type == 'source' %}
            {% do looks[-1].update(is_shared='before any table') %}
        {% endif %}
    {% endfor %}
    {% do return(looks) %}
{% endmacro %}
