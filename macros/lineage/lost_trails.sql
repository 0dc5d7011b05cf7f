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


{% macro _has_union(node, grain) %}
    {% do return(' union ' in twice._sql_behind(node, grain) | select | join | lower) %}
{% endmacro %}


{# The names from which a column seems to be made, there or further up. #}
{% macro _likely_times(node, column, grain) %}
    {% set names, made_of = [column.name | lower], {} %}
    {% for sql in twice._sql_behind(node, grain) | select %}
        {% for name, words in twice._named_expressions(sql, loop.index) %}
            {% do made_of.setdefault(name, []).extend(words) %}
        {% endfor %}
    {% endfor %}
    {% for _ in range(made_of | length) %}
        {% set due = names | select('in', made_of) | unique | list %}
        {% if not due %}
            {% break %}
        {% endif %}
        {% for name in due %}
            {% do names.extend(made_of.pop(name)) %}
        {% endfor %}
    {% endfor %}
    {% do return(names | unique | list) %}
{% endmacro %}


{#
    Pairs of a name and the words of its expression. A select's item ends with its name, and in a union it also has
    that of the first select's item. A bracket is named by its place, and by the `number` of this SQL.
#}
{% macro _named_expressions(sql, number) %}
    {% set re, word, pairs = modules.re, '\\w+\\b(?!"? \\.)', [] %}
    {% for block in twice._blocks(sql) %}
        {% set text = re.sub('[#@](?=\\d)', 'twice_' ~ number ~ '_', block) %}
        {% set selects = re.findall('\\bselect (.*?)(?= from | union |$)', text) | list %}
        {% if not selects %}
            {% do pairs.append(('twice_' ~ number ~ '_' ~ loop.index0, re.findall(word, text) | list)) %}
        {% endif %}
        {% for select in selects %}
            {% set items, firsts = select.split(' , '), selects[0].split(' , ') %}
            {% if items | length != firsts | length or ' by name ' in text %}
                {% set firsts = items %}
            {% endif %}
            {% for item, first in zip(items, firsts) if ' ' in item or item != first %}
                {% set words = re.findall(word, item) | list %}
                {% for name in words[-1:] + (re.findall(word, first) | list)[-1:] %}
                    {% do pairs.append((name, words)) %}
                {% endfor %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {% do return(pairs) %}
{% endmacro %}


{# Whether a view makes its date of a text or a number, so that only its own rows show a purge of what it `reads`. #}
{% macro _makes_a_time(view, reads, grain, is_in_production) %}
    {% set names = [] %}
    {% for read in reads if twice._materialized(read.node) not in ('seed', 'idempotent')
        and not twice._age_column(read) %}
        {% do names.extend(read.columns | reject('in', twice._times_among(read.columns)) | map(attribute='name')) %}
    {% endfor %}
    {% set time = names and twice._age_column(twice._input(view, is_in_production)) %}
    {% do return(time and names | map('lower') | select('in', twice._likely_times(view, time, grain)) | list) %}
{% endmacro %}


{# Whether each row of a node comes from one row of what it reads, back to its sources, `but_for` a part of its SQL. #}
{% macro _passes_rows_on(node, grain, but_for='twice_nothing') %}
    {% for sql in twice._sql_behind(node, grain) %}
        {% if not sql or modules.re.search('\\b(group by|over|join|distinct|limit|exists|except|intersect|'
            ~ '(?:sum|count|min|max|avg|\\w+_agg) \\(|in \\( select)', sql | lower | replace(but_for, '')) %}
            {% do return(false) %}
        {% endif %}
    {% endfor %}
    {% do return(true) %}
{% endmacro %}


{# The reads `behind` a node. If it shows only their latest dump, no purge that leaves a dump can change it. #}
{% macro _with_latest_dump(node, grain, behind) %}
    {% set sql, reads = (twice._reference_sql(node, grain).sql or '') | lower, [] %}
    {% set found = modules.re.search(' (?:where|and) (?:\\S+ \\. )?"?(\\w+)"? '
        ~ '= \\( select max \\( (?:\\S+ \\. )?"?\\1"? \\) from \\S+ \\)', sql) %}
    {% if not found or modules.re.search(' (or|union) ', sql) or ' end' in sql.split(found.group(0))[-1]
        or twice._named_parents(node) | length != 1
        or not twice._column_named(found.group(1), twice._times_among(behind[0].columns))
        or not twice._passes_rows_on(node, grain, but_for=found.group(0)) %}
        {% do return(behind) %}
    {% endif %}
    {% for read in behind %}
        {% do reads.append(dict(read, is_latest_dump=true)) %}
    {% endfor %}
    {% do return(reads) %}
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
