{% macro read(relation, column=none, before=0, after=0) %}
    {% do twice._require_relation('read', relation) %}
    {% if column is none and execute %}
        {% set column = twice._event_time_of(relation) %}
    {% endif %}
    {% if column is none %}
        {% do return('(select * from ' ~ relation ~ ')' ~ twice._unless_executing()) %}
    {% endif %}
    {% do return('(select * from ' ~ relation ~ ' where ' ~ twice._window_predicate('read',
        twice._expression_argument('read', 'column', column), before, after, relation | string) ~ ')') %}
{% endmacro %}


{# Under --defer a ref is in another schema than its node says, so a schema only tells inputs of one name apart. #}
{% macro _event_time_of(relation) %}
    {# A unit test cannot see its inputs' configs. Unless it gives dates, it has no need to. #}
    {% if twice._caller().resource_type == 'unit_test' and twice._unit_test_window().spans == [twice._all_time()] %}
        {% do return(none) %}
    {% endif %}
    {% set name, inputs = relation.identifier.removeprefix('__dbt__cte__'), [] %}
    {% for id in twice._caller().depends_on.nodes %}
        {% set node = graph.get('nodes', {}).get(id) or graph.get('sources', {}).get(id) %}
        {% if node and (node.identifier or node.alias) == name %}
            {% do inputs.append(node) %}
        {% endif %}
    {% endfor %}
    {% set found = (inputs | selectattr('schema', 'eq', relation.schema) | list or inputs)
        | map(attribute='config.event_time') | unique | list %}
    {% if found | length != 1 or not found[0] %}
        {% do twice._fail(twice._caller().name, 'twice.read has no column by which to read ' ~ name ~ '.',
            "Pass one, as in twice.read(ref('orders'), 'order_date'), or set event_time on " ~ name ~ '.') %}
    {% endif %}
    {% do return(twice._column_of_input(relation, found[0])) %}
{% endmacro %}
