{# The only ways in which a name or a value enters SQL. #}

{% macro _quote(name) %}
    {% set quote = (context.get('_twice_traits') or twice._traits()).quote %}
    {% do return(quote ~ name.replace(quote, quote * 2) ~ quote) %}
{% endmacro %}


{% macro _quote_all(names, prefix='') %}
    {% set quoted = [] %}
    {% for name in names %}
        {% do quoted.append(prefix ~ twice._quote(name)) %}
    {% endfor %}
    {% do return(quoted | join(', ')) %}
{% endmacro %}


{% macro _literal(value) %}
    {% if value is none %}
        {% do return('null') %}
    {% elif value is string %}
        {% do return("'" ~ value.replace("'", "''") ~ "'") %}
    {% elif value is number %}
        {% do return(value | string | lower) %}
    {% elif value.tzinfo is none %}
        {% do return("timestamp '" ~ value.isoformat(' ') ~ "'") %}
    {% endif %}
    {% do return('cast(' ~ twice._literal(value.isoformat(' ')) ~ ' as ' ~ twice._traits().instant ~ ')') %}
{% endmacro %}


{% macro _literals(values) %}
    {% set literals = [] %}
    {% for value in values %}
        {% if value is string %}
            {% do literals.append("'" ~ value.replace("'", "''") ~ "'") %}
        {% else %}
            {% do literals.append(twice._literal(value)) %}
        {% endif %}
    {% endfor %}
    {% do return(literals | join(', ')) %}
{% endmacro %}


{# For a message: 12,345. #}
{% macro _thousands(number) %}
    {% do return(modules.re.sub('(?<=\\d)(?=(?:\\d{3})+$)', ',', number | int | string)) %}
{% endmacro %}
