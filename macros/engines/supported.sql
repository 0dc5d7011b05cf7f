{# By the name in its traits, because dispatch would let a warehouse inherit operations never tested on it. #}
{% macro _is_supported_engine() %}
    {% if twice._is_dbt_2() %}
        {% do return(dbt_version.startswith('2.') and twice[adapter.type() ~ '_on_dbt_2__twice_traits'] is defined) %}
    {% endif %}
    {% do return(twice._traits().adapter == adapter.type()) %}
{% endmacro %}


{% macro _require_enforced_constraints(node) %}
    {% if twice._is_dbt_2() and (node.constraints or node.columns.values() | selectattr('constraints') | list) %}
        {% do twice._fail(node.name, "dbt 2 would not enforce its constraints: it does so only for dbt's own tables.",
            'Make them tests, and set meta.twice.audit to keep out the rows that fail them.') %}
    {% endif %}
{% endmacro %}


{% macro _require_supported_engine(subject) %}
    {% if twice._is_supported_engine() %}
        {% do return(none) %}
    {% elif twice._is_dbt_2() %}
        {% do twice._fail(subject,
            'the idempotent materialization does not support ' ~ adapter.type() ~ ' on dbt ' ~ dbt_version ~ '.',
            'On dbt 2 it runs on DuckDB. On dbt 1 it also runs on Postgres, and on Trino with Iceberg.') %}
    {% endif %}
    {% do twice._fail(subject, 'the idempotent materialization does not support ' ~ adapter.type() ~ '.',
        "It runs on DuckDB, Postgres and Trino with Iceberg. Use dbt's incremental on this target, "
        ~ 'or add the engine as docs/engines.md describes.') %}
{% endmacro %}
