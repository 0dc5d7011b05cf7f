{#
    How a window of the model reads each upstream model, as a list of (node, reads). A read has the upstream `column`,
    the grains read `before` the window, and whether it is the `arrival` time of twice.touched. A read with no column
    takes the whole table. SQL is not parsed: the model's filters are matched to upstream columns by name.
#}
{% macro _upstream_reads(job) %}
    {% set tags = job.code.template | select('mapping') | selectattr('expression') | list %}
    {% set filters = tags or [{'expression': twice._quote(job.settings.event_time), 'before': 0}] %}

    {% set named, matched = [], [] %}
    {% for node in job.upstream %}
        {% set relation = api.Relation.create(node.database, node.schema, node.alias) %}
        {% set columns = twice._engine('inspect')(relation, twice._deletes_relation(relation)).columns %}
        {% set times = twice._time_columns(twice._settings(node), columns) %}
        {% set reads = [] %}
        {% for filter in filters %}
            {% for column in twice._columns_named_in(filter.expression, times) %}
                {% do reads.append({'column': column if twice._is_unshifted(filter.expression) else none, 'before': filter.before}) %}
                {% do matched.append(filter) %}
            {% endfor %}
        {% endfor %}
        {% do named.append((node, reads)) %}
    {% endfor %}

    {% set renamed = filters | reject('in', matched) | list %}
    {% for node, reads in named %}
        {% set event_time = node.config.event_time %}
        {% if not reads %}
            {# A filter that names no upstream column is taken to be this event_time under another name. #}
            {% for filter in renamed if event_time and twice._is_unshifted(filter.expression) %}
                {% do reads.append({'column': event_time, 'before': filter.before}) %}
            {% else %}
                {% do reads.append({'column': none, 'before': 0}) %}
            {% endfor %}
        {% endif %}
        {% for tag in tags if tag.macro == 'touched' and twice._feeds(job, node, tag.by) %}
            {% set column = (tag.arrived.split('.') | last).strip('"') %}
            {% do reads.append({'column': column, 'before': 0, 'arrival': true}) %}
        {% endfor %}
    {% endfor %}
    {% do return(named) %}
{% endmacro %}


{% macro _columns_named_in(expression, names) %}
    {% set words = modules.re.findall('"[^"]+"|\\w+', expression | lower) | map('trim', '"') | list %}
    {% set found = [] %}
    {% for name in names if name | lower in words %}
        {% do found.append(name) %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}


{# Arithmetic moves a time to a day that the ledger cannot know. #}
{% macro _is_unshifted(expression) %}
    {% do return(not modules.re.search('(?i)[-+]|add|sub|zone', modules.re.sub('"[^"]+"|\\w+(?![\\w(]|\\s+\')', '', expression))) %}
{% endmacro %}


{# Whether `by`, the SQL name of a relation, is this upstream model or reads it. #}
{% macro _feeds(job, node, by) %}
    {% for source in [node] + job.through if by in (source.relation_name, '__dbt__cte__' ~ source.alias) %}
        {% do return(source == node or node in twice._lineage(source).upstream) %}
    {% endfor %}
    {% do return(false) %}
{% endmacro %}
