{#
    dbt compiles a model once, and an ephemeral model once for all its readers, but each batch needs its own window.
    So a window macro wraps its SQL in comments that hold its arguments, and a batch writes that SQL anew.
#}

{% macro _tagged(tag, sql) %}
    {# Without its stars, no argument can end the comment. #}
    {% do return('/* twice ' ~ tojson(tag).replace('*', '\\u002a') ~ ' */' ~ sql ~ '/* twice end */') %}
{% endmacro %}


{# Splits compiled SQL into a template: a list of text and tags. A tag that was commented out is only text. #}
{% macro _template(sql) %}
    {% set pattern = '(?s)/\\* twice (?P<tag>\\{[^*]*\\}) \\*/.*?/\\* twice end \\*/|' ~ twice._inert_sql_pattern() %}
    {% set parts = [] %}
    {% set read = namespace(until=0) %}
    {% for found in modules.re.finditer(pattern, sql) if found.group('tag') %}
        {% do parts.extend([sql[read.until:found.start()], fromjson(found.group('tag'))]) %}
        {% set read.until = found.end() %}
    {% endfor %}
    {% do return(parts + [sql[read.until:]]) %}
{% endmacro %}


{% macro _fill_template(template, spans, grain, zone) %}
    {% set parts = [] %}
    {% for part in template %}
        {% do parts.append(part if part is string else twice._tag_sql(part, spans, grain, zone)) %}
    {% endfor %}
    {% do return(parts | join | trim) %}
{% endmacro %}


{% macro _tag_sql(tag, spans, grain, zone) %}
    {% if tag.macro in ('window_start', 'window_end') %}
        {% set start, end = (spans[0][0], spans[-1][1]) if spans else (modules.datetime.datetime(1970, 1, 1),) * 2 %}
        {% do return(twice._bound_sql(start if tag.macro == 'window_start' else end, zone)) %}
    {% endif %}
    {% set read = [] %}
    {% for span in spans %}
        {% do read.append(twice._widen(span, grain, tag.before) if tag.before else span) %}
    {% endfor %}
    {% do return(twice._in_spans_sql(tag.expression, twice._join_spans(read), zone)) %}
{% endmacro %}
