{#
    What a run, a test or a report knows of one model before it looks at its table. `sql_checksum` is of the files, and
    `stored_checksum` of what a batch would really run, since the database may have an older form of a view. A report
    `may_run` the model's SQL only if it is asked for rows. One that reads windows and has no event_time
    `is_plain_upsert`. With no version either, the `last_write_wins`, so the order of the windows matters.
#}
{% macro _job(node, is_writer=false) %}
    {% do twice._require_supported_engine(node.name) %}
    {% set settings, request = twice._settings(node), twice._request(node.package_name) %}
    {% set hooks = twice._read_hooks(node) %}
    {% set writing = hooks.all | selectattr('writes_table') | list %}
    {% set reference = twice._reference_sql(node, settings.grain) %}
    {% set checksum = twice._sql_checksum(node, settings, hooks=writing) %}
    {% set macros = reference.calls | map(attribute='macro') | reject('eq', 'lookup') | list %}
    {% if not reference.sql %}
        {% set macros = modules.re.findall('twice\\.(\\w+)', twice._node_code(node)) %}
    {% endif %}
    {% set dates = modules.re.search('\\b(?:twice_)?(?:run|start|end)_date\\b', reference.vars | join(' ')) %}
    {% set is_plain_upsert = macros and not (settings.event_time or dates or 'touched' in macros) %}
    {% set job = {
        'node': node,
        'name': twice._ledger_name(node),
        'relation': api.Relation.create(node.database, node.schema, node.alias, type='table'),
        'is_writer': is_writer,
        'may_run': is_writer,
        'settings': settings,
        'request': request,
        'header': node.config.get('sql_header') or '',
        'hooks': hooks,
        'hooks_write_table': writing | length > 0,
        'calls': reference.calls,
        'has_windows': [settings.event_time, macros, dates] | select | list | length > 0,
        'has_window_calls': macros | length > 0,
        'is_touched': 'touched' in macros,
        'is_ordered': 'previous' in macros,
        'is_plain_upsert': is_plain_upsert,
        'last_write_wins': is_plain_upsert and not settings.version,
        'reads_after': (reference.calls | map(attribute='after', default=0) | list + [0]) | max,
        'upstream': twice._ancestors(node) | selectattr('config.materialized', 'eq', 'idempotent') | list,
        'sql_checksum': checksum,
        'stored_checksum': checksum,
        'ledger': twice._ledger(node.database),
        'started_at': twice._now(),
    } %}
    {% if node.unique_id == (model or {}).get('unique_id') %}
        {% do job.update(relation=this.incorporate(type='table')) %}
    {% endif %}
    {% set stored = is_writer and twice._stored_views(node) %}
    {% if stored %}
        {% do job.update(stored_checksum=twice._sql_checksum(node, settings, stored, writing)) %}
    {% endif %}
    {% do return(job) %}
{% endmacro %}


{# The job with its settings bound to the model's columns. `table_columns` are those that a new table would get. #}
{% macro _described(job, sql) %}
    {% set describe = twice._engine('describe') %}
    {% set columns = describe(job.relation, 'model', sql) %}
    {% set settings = twice._bind_columns(job.settings, columns) %}
    {% set added = [] %}
    {% for name, like in settings.get('added_columns', {}).items() %}
        {% do added.append(dict(columns | selectattr('name', 'eq', like) | first, name=name, like=like)) %}
    {% endfor %}
    {% set columns = columns + twice._columns(zip(added | map(attribute='name'), added | map(attribute='type'))) %}
    {% if settings.has_contract and job.node.unique_id == (model or {}).get('unique_id') %}
        {% do twice._require_enforced_constraints(job.node) %}
        {% do get_assert_columns_equivalent(twice._with_added_columns_sql(sql, added)) %}
        {% set columns = describe(job.relation, 'contract', get_empty_schema_sql(model.columns)) %}
    {% endif %}
    {% do return(dict(job, settings=settings, table_columns=columns)) %}
{% endmacro %}


{% macro _with_added_columns_sql(sql, added) -%}
select *{% for column in added %}, {{ twice._quote(column.like) }} as {{ column.name }}{% endfor %}
from (
{{ sql }}
) as model
{%- endmacro %}


{# Whether the header, and the pre-hooks that may create what the model's SQL needs, have run before any batch. #}
{% macro _is_set_up(job) %}
    {% set hooks = twice._read_hooks(job.node) %}
    {% for hook in hooks.late + hooks.early if hook.needs_plan or not (job.is_writer and job.hooks.early) %}
        {% if twice._is_opaque(hook.sql)
            or modules.re.search('(?i)\\b(create|attach|call)\\b|^\\s*set\\b', hook.code) %}
            {% do return(false) %}
        {% endif %}
    {% endfor %}
    {% do return(job.header == (job.node.config.get('sql_header') or '')) %}
{% endmacro %}


{# Describes the model where no batch follows that would drop the scratch table by which it was described. #}
{% macro _described_apart(job, sql) %}
    {% set described = twice._described(job, sql) %}
    {% do twice._run(twice._step_sql(twice._drop_scratch())) %}
    {% do return(described) %}
{% endmacro %}
