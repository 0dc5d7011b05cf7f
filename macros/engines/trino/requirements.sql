{# The lakehouse connector passes Iceberg tables on to the Iceberg one, and makes those unless it is told otherwise. #}
{% macro _trino_require_catalog(catalog) %}
    {% set where = ' where catalog_name = ' ~ twice._literal(catalog) %}
    {% set connector, table_type = twice._query('select '
        ~ '(select connector_name from system.metadata.catalogs' ~ where ~ '), '
        ~ '(select upper(default_value) from system.metadata.table_properties' ~ where
        ~ " and property_name = 'type')")[0] %}
    {% if twice._trino_is_before(431) %}
        {% do twice._fail(none, 'this is Trino ' ~ twice._trino_version() ~ ', which has no `create or replace table`.',
            'Upgrade to Trino 431 or later.') %}
    {% elif connector == 'lakehouse' and table_type != 'ICEBERG' %}
        {% do twice._fail(none, 'the catalog ' ~ catalog ~ ' makes ' ~ table_type
            ~ ' tables, and idempotent models need Iceberg.', 'Set its property lakehouse.table-type=ICEBERG.') %}
    {% elif connector not in (none, 'iceberg', 'lakehouse') %}
        {% do twice._fail(none, 'the catalog ' ~ catalog ~ ' uses the ' ~ connector
            ~ ' connector, and idempotent models need Iceberg.',
            "Set the target's database to an Iceberg catalog.") %}
    {% endif %}
{% endmacro %}


{% macro _trino_is_before(release) %}
    {% set number = modules.re.match('\\d{3}', twice._trino_version()) %}
    {% do return(number and number.group() | int < release) %}
{% endmacro %}


{% macro _trino_version() %}
    {% set server = twice._shared('trino') %}
    {% if not server %}
        {% do server.update(version=twice._query('select version()')[0][0]) %}
    {% endif %}
    {% do return(server.version) %}
{% endmacro %}
