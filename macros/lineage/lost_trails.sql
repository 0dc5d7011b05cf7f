{# What the SQL of a table or a view still shows where the trace has lost its trail. #}

{# The reference SQL of a model, and of the tables and views behind it. It is none for one that cannot be read. #}
{% macro _sql_behind(node, grain) %}
    {% set texts = [] %}
    {% for each in [node] + twice._ancestors(node) if each.resource_type == 'model'
        and (each.unique_id == node.unique_id or twice._materialized(each) in ('view', 'table')) %}
        {% do texts.append(twice._reference_sql(each, grain).sql) %}
    {% endfor %}
    {% do return(texts) %}
{% endmacro %}


{# The names from which a column seems to be made, there or further up. A select's item ends with its name. #}
{% macro _likely_times(node, column, grain) %}
    {% set names, items = [column.name | lower], [] %}
    {% for sql in twice._sql_behind(node, grain) | select %}
        {% for item in modules.re.split('\\bselect | , | from ', sql | lower)
            if modules.re.search('[\\w")] "?\\w+"?$', item) and 'twice_input_' not in item %}
            {% do items.append(modules.re.findall('\\w+', item) | list) %}
        {% endfor %}
    {% endfor %}
    {# A CTE stands before the select that reads it, and a subquery after. #}
    {% for words in (items + items | reverse | list) * 2 %}
        {% if words[-1] in names %}
            {% do names.extend(words | reject('in', names) | list) %}
        {% endif %}
    {% endfor %}
    {% do return(names) %}
{% endmacro %}


{# Whether each row of a node comes from one row of what it reads, and so on back to its sources. #}
{% macro _passes_rows_on(node, grain) %}
    {% for sql in twice._sql_behind(node, grain) %}
        {% if not sql or modules.re.search('(?i)\\b(group by|over|join|distinct|limit|exists|except|intersect|'
            ~ '(?:sum|count|min|max|avg|\\w+_agg) \\(|in \\( select)', sql) %}
            {% do return(false) %}
        {% endif %}
    {% endfor %}
    {% do return(true) %}
{% endmacro %}


{#
    Why a node needs earlier days, going by its window functions in the order of a likely time or of any time that its
    `reads` have: `for values`, such as a running total; `for a first row`, if a rank only picks that; or none.
#}
{% macro _looks_back(node, grain, likely_times, reads) %}
    {% set re, reasons, times = modules.re, [], likely_times | select | list %}
    {% for column in twice._times_among(reads | map(attribute='columns') | sum(start=[])) %}
        {% do times.append(twice._word(column.name)) %}
    {% endfor %}
    {% for sql in twice._sql_behind(node, grain) if sql and ' over ' in sql | lower %}
        {% set blocks = twice._blocks(sql) %}
        {% set text = blocks | join(' ; ') ~ ' ;' %}
        {% for function, window, name in re.findall('(\\w+) (?:[#@]\\d+ )?over ([#@]?\\w+)(?: as)? (\\S+)', text)
            if function not in ('lead', 'last_value') and twice._runs_through_time(window, blocks, times) %}
            {% if name != '=' and not re.search(' (?:where|and|qualify) (?:\\S+ \\. )?' ~ re.escape(name) ~ ' = 1\\b',
                text) %}
                {% do return('for values') %}
            {% endif %}
            {% do reasons.append('for a first row') %}
        {% endfor %}
    {% endfor %}
    {% do return(reasons | first | default(none)) %}
{% endmacro %}


{# `window` is a name or a bracket. A bracket that is sorted by may hide a time. #}
{% macro _runs_through_time(window, blocks, times) %}
    {% set re, time = modules.re, '\\b(?:' ~ times | join('|') ~ ')\\b' %}
    {% if window.startswith(('#', '@')) %}
        {% set window = blocks[window[1:] | int] %}
    {% endif %}
    {% set named = re.search(' ' ~ re.escape(window.split(' ')[0]) ~ ' as [#@](\\d+)', blocks | join(' ')) %}
    {% if named %}
        {% set window = blocks[named.group(1) | int] ~ ' ' ~ window %}
    {% endif %}
    {% set partition, _, order = window.partition('order by ') %}
    {% set key = order.split(' , ')[0] %}
    {% do return(re.search(time ~ '|[#@]', key) and ' desc' not in key and not re.search(time, partition)
        and ('following' not in order or 'preceding' in order)) %}
{% endmacro %}
