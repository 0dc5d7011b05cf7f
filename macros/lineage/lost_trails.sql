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


{# Whether a window function works a value out from earlier rows. A rank that only picks one row gives no value. #}
{% macro _looks_back(node, grain) %}
    {% set re = modules.re %}
    {% for sql in twice._sql_behind(node, grain) if sql and ' over ' in sql | lower %}
        {% set blocks = twice._blocks(sql) %}
        {% set text, harmless = blocks | join(' ; '), ['lead'] %}
        {% if re.search(' (?:where|and|qualify) (?:\\S+ ){1,4}= 1\\b', text) %}
            {% do harmless.extend(['row_number', 'rank', 'dense_rank']) %}
        {% endif %}
        {% for function, window in re.findall('(\\w+) (?:[#@]\\d+ )?over ([#@]?\\w+)', text)
            if function not in harmless %}
            {% set place = re.search('(?:^|\\b' ~ window ~ ' as )[#@](\\d+)', window ~ ' ' ~ text) %}
            {% if place and re.search('order by (?![^,]* desc\\b)', blocks[place.group(1) | int]) %}
                {% do return(true) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do return(false) %}
{% endmacro %}
