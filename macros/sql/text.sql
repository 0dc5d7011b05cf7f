{# The only ways in which a name or a value enters SQL. #}

{% macro _quote(name) %}
    {% set quote = twice._traits().quote %}
    {% do return(quote ~ name.replace(quote, quote ~ quote) ~ quote) %}
{% endmacro %}


{% macro _quote_all(names, prefix='') %}
    {% set quote, quoted = twice._traits().quote, [] %}
    {% for name in names %}
        {% do quoted.append(prefix ~ quote ~ name.replace(quote, quote ~ quote) ~ quote) %}
    {% endfor %}
    {% do return(quoted | join(', ')) %}
{% endmacro %}


{# A text, a number, a truth value, none or an instant. #}
{% macro _literal(value) %}
    {% if value is none %}
        {% do return('null') %}
    {% elif value is string %}
        {% do return("'" ~ value.replace("'", "''") ~ "'") %}
    {% elif value is number or value is boolean %}
        {% do return(value | string | lower) %}
    {% endif %}
    {% do return("cast('" ~ value ~ "' as " ~ twice._traits().instant ~ ')') %}
{% endmacro %}


{# A time on the wall clock, which twice holds as a text. #}
{% macro _time_sql(time) -%}
timestamp '{{ time }}'
{%- endmacro %}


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


{% macro _counted(count, one, several) %}
    {% if count == 1 %}
        {% do return('1 ' ~ one) %}
    {% endif %}
    {% do return(twice._thousands(count) ~ ' ' ~ several) %}
{% endmacro %}
