{# The spans of those `pieces` whose code has changed, while all that they read is as it was when first built. #}
{% macro _only_edited(job, table, survey, pieces) %}
    {% set edited = twice._spans_of(pieces | selectattr('cause', 'eq', 'code')) %}
    {% set slices = survey.slices | selectattr('role', 'eq', 'read') | list %}
    {% set uncounted %}
        select 1 {{ twice._logged_sql(table.log) }} and kind = 'built' and (inputs is null
        {%- for slice in slices %} or strpos(inputs, {{ twice._literal(twice._listed([slice.series.name])) }}) = 0
        {%- endfor %})
        limit 1
    {% endset %}
    {% if not edited or table.is_taken_over or twice._inputs_of(job).unwatched
        or twice._query(uncounted) %}
        {% do return([]) %}
    {% endif %}
    {% set changed = [] %}
    {% for slice in slices %}
        {% set looks = [survey.inputs[slice.series.name]] %}
        {% for cell in twice._times('select distinct cell from (' ~ twice._versions_of_cells_sql(table.log, looks)
            ~ ') as versions where had > 0 and (had <> has or had_hash <> has_hash)') %}
            {% if not slice.read.column %}
                {% do return([]) %}
            {% endif %}
            {% do changed.append(twice._windows_reading(job, slice.read,
                (cell, twice._shift(cell, slice.series.unit, 1)))) %}
        {% endfor %}
    {% endfor %}
    {% do return(twice._without_spans(edited, twice._join_spans(changed))) %}
{% endmacro %}
