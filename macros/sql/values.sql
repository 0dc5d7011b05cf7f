{# What a user gave as one value, a list or none. #}
{% macro _as_list(value) %}
    {% if value is none %}
        {% do return([]) %}
    {% elif value is string or value is mapping or value is not iterable %}
        {% do return([value]) %}
    {% endif %}
    {% do return(value | list) %}
{% endmacro %}


{% macro _now() %}
    {% do return(modules.datetime.datetime.now(modules.pytz.utc)) %}
{% endmacro %}


{# The match of a pattern with all of a text, or none. On dbt 2 only re.search gives a match that has groups. #}
{% macro _matched(pattern, text) %}
    {% do return(modules.re.search('^(?:' ~ pattern ~ ')(?![\\s\\S])', text)) %}
{% endmacro %}
