{# Why a table, a seed or a view that is digested is not what dbt would build now, or none. #}
{% macro _fault_of_build(job, read, outlook) %}
    {% set node = read.node %}
    {% if node.resource_type == 'source' or (outlook.selected is not none and node.unique_id not in outlook.selected) %}
        {% do return(none) %}
    {% endif %}
    {% set build = twice._last_build(node) %}
    {% if not read.columns %}
        {% do return(' has not been built') %}
    {% elif build and build.code != twice._build_checksum(node) %}
        {% do return(' has changed since it was built') %}
    {% elif build and build.inputs and twice._changed_since_build(job, read, node, build) %}
        {% do return(' is not as dbt left it') %}
    {% elif outlook.selected and (not build or twice._may_differ_each_run(node)) %}
        {% do return(' is built again') %}
    {% endif %}
    {% do return(none) %}
{% endmacro %}


{# Its inputs are not all known to dbt, or it keeps rows from run to run. #}
{% macro _may_differ_each_run(node) %}
    {% if twice._materialized(node) != 'table' %}
        {% do return(twice._materialized(node) not in ('seed', 'view')) %}
    {% endif %}
    {% set sql = twice._reference_sql(node).sql %}
    {% do return(not twice._lineage(node).inputs or not sql
        or modules.re.search('(?i)\\b(current_\\w+|now|today|random|\\w*uuid)\\b|2046-01-01|00000000-0000', sql)) %}
{% endmacro %}


{# The windows that read what `read` has changed since the stored model `via` was built from it. #}
{% macro _changed_since_build(job, read, via, build) %}
    {% set spans = [] %}
    {% for look in twice._build_looks(via) if look.node.unique_id == read.node.unique_id
        and twice._listed([look.series.name]) in build.inputs %}
        {% if job.request.zone != 'UTC' %}
            {% do twice._engine('set_zone')('UTC') %}
        {% endif %}
        {% set looks = twice._look([dict(look, is_shared=true)], 'UTC') %}
        {% if job.request.zone != 'UTC' %}
            {% do twice._engine('set_zone')(job.request.zone) %}
        {% endif %}
        {% set spare = (look.series.name.endswith(' in UTC') and job.request.zone != 'UTC') | int %}
        {% for cell in twice._times('select cell from (' ~ twice._versions_of_cells_sql(twice._log_of(via, ''), looks)
            ~ ') as versions where until is null and (had <> has or had_hash <> has_hash)') %}
            {% if not read.column or read.column != look.series.column %}
                {% do return([twice._all_time()]) %}
            {% elif cell >= '1000' %}
                {% do spans.append(twice._windows_reading(job, read,
                    twice._widen((cell, twice._shift(cell, 'day', 1)), 'day', spare, spare))) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do return(spans) %}
{% endmacro %}
