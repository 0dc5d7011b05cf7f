{# What a model reads: the idempotent models `upstream`, and the views and ephemeral models that it reads `through`. #}
{% macro _lineage(node) %}
    {% set lineage = {'upstream': [], 'through': []} %}
    {% set ids = node.depends_on.nodes | unique(case_sensitive=true) | sort %}
    {% for id in ids %}
        {% set parent = graph.nodes.get(id) %}
        {% set kind = parent.config.materialized if parent %}
        {% if kind == 'idempotent' %}
            {% do lineage.upstream.append(parent) %}
        {% elif kind in ('view', 'ephemeral') %}
            {% do lineage.through.append(parent) %}
            {% do ids.extend(parent.depends_on.nodes | reject('in', ids) | unique(case_sensitive=true) | sort) %}
        {% endif %}
    {% endfor %}
    {% do return(lineage) %}
{% endmacro %}


{# The text of the project's and other packages' macros that these nodes call, directly or not, by macro id. #}
{% macro _macro_sources(nodes) %}
    {% set ids = nodes | map(attribute='depends_on.macros') | sum(start=[]) | unique(case_sensitive=true) | list %}
    {% set sources = {} %}
    {% for id in ids %}
        {% set _, package, name = id.split('.', 2) %}
        {% set callable = context[package].get(name) if package not in ('dbt', 'twice') and context.get(package) is mapping %}
        {% if callable %}
            {% do sources.update({id: callable.macro.macro_sql}) %}
            {% do ids.extend(callable.macro.depends_on.macros | reject('in', ids) | list) %}
        {% endif %}
    {% endfor %}
    {% do return(sources) %}
{% endmacro %}


{# Covers what decides a model's rows and can be known without compiling it, as tests and `twice status` must. #}
{% macro _code_checksum(node, settings, through) %}
    {% set nodes = [node] + through %}
    {% set parts = nodes | map(attribute='raw_code') | list + twice._macro_sources(nodes) | dictsort | map('last') | list %}
    {% for field in ['strategy', 'grain', 'keep', 'event_time', 'key', 'version', 'deleted', 'volatile', 'update_only', 'update_except'] %}
        {% do parts.append(tojson(settings[field])) %}
    {% endfor %}
    {% do return(local_md5((parts | join('\n')).replace('\r\n', '\n'))) %}
{% endmacro %}
