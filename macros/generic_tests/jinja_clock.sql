{# A model's text with its Jinja taken out, and `_twice_clock_` wherever that Jinja reads the clock. #}
{% macro _mark_jinja_clocks(node) %}
    {% set re = modules.re %}
    {% set names = ['run_started_at', 'invocation_id', 'date(?:time)?\\.(?:now|utcnow|today)'] %}
    {% set sources = twice._macro_sources([node]) %}
    {# Once for each macro, so that the longest chain of calls is followed to its end. #}
    {% for _ in sources %}
        {% for id, source in sources.items()
            if id.split('.')[-1] not in names and re.search('\\b(?:' ~ names | join('|') ~ ')\\b', source) %}
            {% do names.append(id.split('.')[-1]) %}
        {% endfor %}
    {% endfor %}

    {% set pieces = [] %}
    {% for piece in re.split(twice._jinja_tag_pattern(), node.raw_code) %}
        {% if loop.index is odd %}
            {% do pieces.append(piece) %}
        {% elif not re.search('^(?:\\{#|\\{\\{-?\\s*config\\s*\\()', piece) %}
            {% set reads_clock = re.search('\\b(?:' ~ names | join('|') ~ ')\\b', piece) %}
            {% set assigned = re.search('^\\{%-?\\s*set\\s+(\\w+)\\s*=', piece) %}
            {% do pieces.append(' ') %}
            {% if reads_clock and assigned %}
                {% do names.append(assigned.group(1)) %}
            {% elif reads_clock %}
                {% do pieces.append('_twice_clock_ ') %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% do return(pieces | join) %}
{% endmacro %}


{# One group that matches a Jinja tag, which may hold strings and dictionaries a few levels deep. #}
{% macro _jinja_tag_pattern() %}
    {% set text = "'(?:\\\\.|[^'\\\\])*'" ~ '|"(?:\\\\.|[^"\\\\])*"|[^{}' ~ "'" ~ '"]' %}
    {% set inside = namespace(pattern='(?:' ~ text ~ ')*') %}
    {% for _ in range(4) %}
        {% set inside.pattern = '(?:' ~ text ~ '|\\{' ~ inside.pattern ~ '\\})*' %}
    {% endfor %}
    {% do return('(?s)(\\{\\{' ~ inside.pattern ~ '\\}\\}|\\{%.*?%\\}|\\{#.*?#\\})') %}
{% endmacro %}
