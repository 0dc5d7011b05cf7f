{#
    Covers what shapes a model's rows: its SQL, that of the views that it reads through, its settings, and the `hooks`
    that write its table. `stored` has the checksums of views that the database may hold in an older form than their
    files, by id.
#}
{% macro _sql_checksum(node, settings={}, stored={}, hooks=[]) %}
    {% set parts = [twice._reference_sql(node, settings.get('grain', 'day')).checksum,
        twice._plain_sql(node.config.get('sql_header') or '')] %}
    {% for view in twice._lineage(node).views if view.config.materialized == 'view' %}
        {% do parts.append(stored.get(view.unique_id) or twice._reference_sql(view).checksum) %}
    {% endfor %}
    {% do parts.extend(twice._function_sources([node] + twice._lineage(node).views)) %}
    {% for hook in hooks %}
        {% do parts.append(twice._hook_held_still(node, hook)) %}
    {% endfor %}
    {% if settings %}
        {% do parts.append(settings.strategy.name) %}
    {% endif %}
    {# A setting counts only when it is set, so that a new one in a later release makes nothing stale. #}
    {% for field, form in settings.get('fields', {}) | dictsort
        if not form.keeps_rows and settings[field] != form.default %}
        {% do parts.append(form.label ~ '=' ~ tojson(settings[field])) %}
    {% endfor %}
    {% do return(local_md5(parts | join('\n'))) %}
{% endmacro %}


{# dbt may have put a run's dates into a hook while it parsed the model's file. Those that somebody wrote do count. #}
{% macro _hook_held_still(node, hook) %}
    {% set code, parts = twice._node_code(node), [] %}
    {% set written = [code, twice._vars_in(code, node), hook.code.removeprefix(hook.sql)] | join(' ') %}
    {% for part in modules.re.split('(\\d{4}-\\d\\d-\\d\\d(?:[T ][\\d:.+-]+)?)', hook.code)
        if 'hook' not in code or part[:10] in written or not modules.re.match('\\d{4}-\\d\\d-', part) %}
        {% do parts.append(part) %}
    {% endfor %}
    {% do return(twice._plain_sql(parts | join) ~ twice._vars_in(hook.code, node)) %}
{% endmacro %}


{# Covers the text of the files, for the ledger's column of this name. #}
{% macro _code_checksum(node, settings) %}
    {% set nodes = [node] + twice._walk([node], twice._holds_no_rows)
        | selectattr('config.materialized', 'in', ['view', 'ephemeral']) | list %}
    {% set parts = nodes | map(attribute='raw_code') | list
        + twice._macro_sources(nodes) | dictsort | map('last') | list + [tojson(settings.strategy.name)] %}
    {% for field in ['grain', 'keep', 'event_time', 'key', 'version', 'deleted', 'volatile', 'update_only',
        'update_except'] %}
        {% do parts.append(tojson(settings[field])) %}
    {% endfor %}
    {% do return(local_md5((parts | join('\n')).replace('\r\n', '\n'))) %}
{% endmacro %}


{% macro _holds_no_rows(node) %}
    {% do return(node.config.materialized in ('view', 'ephemeral')) %}
{% endmacro %}


{# The text of the dbt functions that these nodes call, directly or not. #}
{% macro _function_sources(nodes) %}
    {% set functions, sources = graph.get('functions', {}), [] %}
    {% for id in twice._parent_ids(nodes) | sort if id in functions %}
        {% do sources.append(twice._plain_sql(functions[id].raw_code)) %}
        {% do sources.extend(twice._function_sources([functions[id]])) %}
    {% endfor %}
    {% do return(sources) %}
{% endmacro %}
