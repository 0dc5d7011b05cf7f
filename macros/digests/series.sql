{#
    A series is a relation cut into cells: the days of one column, or its hours for an hourly model. Without such a
    column it is one cell. Its `name` does not say where the relation lies, so a copy of a model finds it in the log.
#}
{% macro _series(label, node, relation, columns, column, grain, zone) %}
    {% set volatile, hashed = twice._volatile_names(node), [] %}
    {% for each in columns if each.name | lower not in volatile %}
        {% do hashed.append(each) %}
    {% endfor %}
    {% set series = {'name': label, 'relation': relation, 'columns': hashed, 'column': column, 'unit': 'day',
        'watch': twice._watch(node), 'node_id': node.unique_id} %}
    {% if column and column.kind == 'timestamp' and grain == 'hour' %}
        {% do series.update(name=label ~ ' by the hour of ' ~ column.name, unit='hour') %}
    {% elif column %}
        {% do series.update(name=label ~ ' by ' ~ column.name) %}
    {% endif %}
    {% if column and 'with time zone' in column.type | lower %}
        {% do series.update(name=series.name ~ ' in ' ~ zone) %}
    {% endif %}
    {% do return(series) %}
{% endmacro %}


{# Listed names of series, without their units and zones. #}
{% macro _stems(names) %}
    {% do return(modules.re.sub('the hour of | in [^ >]+(?=>)', '', names)) %}
{% endmacro %}


{# All that is asked of an input that is not watched is where it begins. #}
{% macro _input_series(read, column, grain, zone) %}
    {% set series = twice._series(read.node.unique_id, read.node, read.relation, read.columns, column, grain, zone) %}
    {% if read.kind == 'unwatched' %}
        {% do series.update(watch={'by': none}, columns=[], relation=column
            and '(select min({0}) as {0} from {1})'.format(twice._quote(column.name), read.relation | string)) %}
    {% endif %}
    {% do return(series) %}
{% endmacro %}


{% macro _own_series(job, table) %}
    {% set times, column = twice._times_among(table.columns), none %}
    {% if job.settings.event_time %}
        {# Until a renamed event_time is stored, another time shows how far back the table reaches. #}
        {% set column = twice._column_named(job.settings.event_time, times) or times | first | default(none) %}
    {% endif %}
    {% set series = twice._series('itself', job.node, job.relation, table.columns, column, job.settings.grain,
        job.request.zone) %}
    {% do return(dict(series, watch={'by': 'rows'})) %}
{% endmacro %}


{# The cell of the rows that have no time, and of a relation that has no time column. #}
{% macro _no_time_sql() %}
    {% do return("timestamp '0001-01-01 00:00:00'") %}
{% endmacro %}
