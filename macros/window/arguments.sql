{# The checks that the public window macros share. #}

{% macro _require_relation(macro, relation) %}
    {% if execute and (relation is string or relation.identifier is not defined) %}
        {% do twice._fail(twice._caller().name, 'twice.' ~ macro ~ ' got ' ~ relation ~ '.',
            'Pass a ref() or a source().') %}
    {% endif %}
{% endmacro %}


{% macro _expression_argument(macro, name, value) %}
    {% if value is not string or not value | trim %}
        {% do twice._fail(twice._caller().name, 'twice.' ~ macro ~ " got " ~ name ~ "='" ~ value ~ "'.",
            "Pass a column or an SQL expression in quotes, as in twice.in_window('order_date').") %}
    {% elif twice._matched('(?:\\w+|"[^"]+")(?:\\.(?:\\w+|"[^"]+"))*', value | trim) %}
        {% do return(value | trim) %}
    {% endif %}
    {% do return('(' ~ value | trim ~ ')') %}
{% endmacro %}


{% macro _grains_argument(macro, name, value, takes_all=false) %}
    {% set cure = 'Pass a whole number of grains, 0 or more' %}
    {% if value is integer and value >= 0 %}
        {% do return(value) %}
    {% elif takes_all and value == 'all' %}
        {% do return(twice._all_grains()) %}
    {% elif takes_all %}
        {% set cure = cure ~ ", or 'all'" %}
    {% endif %}
    {% do twice._fail(twice._caller().name, 'twice.' ~ macro ~ ' got ' ~ name ~ "='" ~ value ~ "'.", cure ~ '.') %}
{% endmacro %}


{# One name or several, as SQL. Without a `relation` to ask, a plain word stays as it is typed. #}
{% macro _names_argument(label, value, relation=none) %}
    {% set typed, names = twice._as_list(value), [] %}
    {% if typed | reject('string') | list %}
        {% do twice._fail(twice._caller().name, 'a window macro got ' ~ label ~ '=' ~ value ~ '.',
            'Pass the name of a column, or a list of names.') %}
    {% endif %}
    {% for name in typed | map('trim') %}
        {% if execute and relation is not none %}
            {% do names.append(twice._column_of_input(relation, name)) %}
        {% elif not execute or twice._matched('\\w+|"[^"]+"', name) %}
            {% do names.append(name) %}
        {% else %}
            {% do names.append(twice._quote(name)) %}
        {% endif %}
    {% endfor %}
    {% do return(names) %}
{% endmacro %}


{# A name as SQL. Unless it has quotes or a space, it matches without regard to case. #}
{% macro _column_of_input(relation, name) %}
    {% set typed = name.strip().strip('"') %}
    {% if not (twice._matched('\\w+', name) and twice._traits().case_sensitive) or (typed != typed | lower
        and relation.schema and adapter.get_relation(relation.database, relation.schema, relation.identifier)
        and typed in twice._engine('columns')(relation) | map(attribute='name')) %}
        {% do return(twice._quote(typed)) %}
    {% endif %}
    {% do return(twice._quote(typed | lower)) %}
{% endmacro %}
