{# Filters on one column hold together. Of the input's time columns, the one that they narrow most is chosen. #}
{% macro _narrowest(input, filters) %}
    {% set reaches, volatile = [], twice._volatile_names(input.node) %}
    {% set holding = filters | rejectattr('unless', 'in', input.columns | map(attribute='name') | map('lower') | list)
        | list %}
    {% for column in twice._times_among(input.columns) if column.name | lower not in volatile %}
        {% set own = holding | selectattr('column', 'eq', twice._word(column.name)) | list %}
        {% if own %}
            {% set before, after = own | map(attribute='before') | min, own | map(attribute='after') | min %}
            {% do reaches.append({'column': column, 'before': before, 'after': after, 'width': before + after,
                'is_cast': not own | rejectattr('is_cast') | list}) %}
        {% endif %}
    {% endfor %}
    {% do return(reaches | sort(attribute='width') | first | default({'column': none})) %}
{% endmacro %}


{# A node as an input. It has no `columns` if dbt has not built it yet. A deferred view reads production's tables. #}
{% macro _input(node, is_in_production=false) %}
    {% set known, relation = twice._shared('columns'), twice._relation_of(node) %}
    {% if is_in_production %}
        {% set relation = twice._deferred_to(node) or relation %}
    {% endif %}
    {% set key = node.unique_id ~ relation %}
    {% if not known.get(key) and (node.resource_type == 'source' or is_in_production
        or adapter.get_relation(relation.database, relation.schema, relation.identifier)) %}
        {% do known.update({key: twice._engine('columns')(relation)}) %}
    {% endif %}
    {% do return({'node': node, 'kind': twice._input_kind(node) or 'watched', 'relation': relation,
        'columns': known.get(key, [])}) %}
{% endmacro %}


{# The engine's own error would speak of operators and casts. #}
{% macro _require_time_columns(node, calls, unfollowed) %}
    {% for call in calls if call.macro == 'read' and not call.relation.startswith('__dbt__cte__') %}
        {% for parent in twice._ancestors_named(node, call.relation)
            if twice._input_name(parent) not in unfollowed %}
            {% set column = twice._column_named(call.expression, twice._input(parent).columns) %}
            {% if column and column.kind not in ('date', 'timestamp', 'other') %}
                {% do twice._fail(node.name, 'twice.read goes by ' ~ column.name ~ ' of ' ~ twice._input_name(parent)
                    ~ ', which is no date or timestamp: its type is ' ~ column.type ~ '.',
                    'Turn it into a date in a view, such as a staging model, and read that.') %}
            {% endif %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
