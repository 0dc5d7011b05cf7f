{# This engine's macro for an operation. docs/internals.md lists the operations. #}
{% macro _engine(operation) %}
    {# Dispatch is slow, so each node keeps its answers. #}
    {% set found = context.setdefault('_twice_operations', {}) %}
    {% if operation not in found %}
        {# Under another name, because dbt's parser accepts only a constant in a call of adapter.dispatch. #}
        {% set dispatch = adapter.dispatch %}
        {% do found.update({operation: dispatch('twice_' ~ operation, 'twice')}) %}
    {% endif %}
    {% do return(found[operation]) %}
{% endmacro %}


{# By name, because dispatch would let a warehouse inherit operations that were never tested on it. #}
{% macro _is_supported_engine() %}
    {% do return(adapter.type() in ('duckdb', 'postgres', 'trino')) %}
{% endmacro %}


{% macro _require_supported_engine(subject) %}
    {% if not twice._is_supported_engine() %}
        {% do twice._fail(subject, 'the idempotent materialization does not support ' ~ adapter.type() ~ '.',
            "It runs on DuckDB, Postgres and Trino with Iceberg. Use dbt's incremental on this target.") %}
    {% endif %}
{% endmacro %}


{#
    dbt creates missing schemas before any hook runs, and two processes that do so at once can collide. It looks this
    macro up by name, in packages too, so here it takes turns first. A project's own create_schema still comes first.
#}
{% macro create_schema(relation) %}
    {% do twice._engine('lock_schemas')(relation) if twice._is_supported_engine() %}
    {% do return(dbt.create_schema(relation)) %}
{% endmacro %}
