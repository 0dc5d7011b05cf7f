{% macro touched(column, by, arrived, key=none, before=0) %}
    {% do twice._require_relation('touched', by) %}
    {% set keys = [] %}
    {% for name in twice._as_list(key) %}
        {% do keys.append(twice._expression_argument('touched', 'key', name)) %}
    {% endfor %}
    {% set tag = {
        'expression': twice._expression_argument('touched', 'column', column),
        'by': by | string,
        'arrived': twice._expression_argument('touched', 'arrived', arrived),
        'key': keys,
        'before': twice._grains_argument('touched', 'before', before),
    } %}
    {% set window = twice._current_window('touched') %}
    {% if window.spans == [twice._all_time()] or twice._kept('window').current %}
        {# The brackets tell it from a call of in_window, in case one of the two is commented out. #}
        {% do return(twice._called(window, 'touched',
            '(' ~ twice._in_window_sql(tag.expression, window, before, 0) ~ ')', unseen=[tag.arrived] + keys, **tag)) %}
    {% endif %}

    {# A batch gets the days themselves. This subquery lets the SQL that dbt compiles run as it stands. #}
    {% set grains = twice._touched_sql(tag, window.spans, window.grain, window.zone) %}
    {% set reach = twice._one_grain_sql(window.grain) ~ ' * ' ~ before %}
    {% do return('exists (select 1 from (' ~ grains ~ ') as twice_touched where '
        ~ twice._grain_sql(tag.expression, window.grain) ~ ' between grain_start - ' ~ reach ~ ' and grain_start + '
        ~ reach ~ ')') %}
{% endmacro %}


{# Selects the start of each grain that was touched by rows arriving in `spans`. It is written on one line. #}
{% macro _touched_sql(tag, spans, grain, zone) %}
    {# The model may qualify the column with its own alias, which `by` does not have. #}
    {% set column = modules.re.sub('^(?:\\w+|"[^"]+")\\.', '', tag.expression) %}
    {% set arrived = twice._in_spans_sql(tag.arrived, spans, zone) %}
    {% if not tag.key %}
        {% do return('select distinct ' ~ twice._grain_sql(column, grain) ~ ' as grain_start from ' ~ tag.by ~ ' where '
            ~ arrived) %}
    {% endif %}

    {% set keys, complete, equal, same = [], [], [], [] %}
    {% for key in tag.key %}
        {% do keys.append(key ~ ' as key_' ~ loop.index) %}
        {% do complete.append(key ~ ' is not null') %}
        {% do equal.append('history.key_' ~ loop.index ~ ' = arrivals.key_' ~ loop.index) %}
        {% do same.append(twice._traits().null_safe_equal.format('history.key_' ~ loop.index,
            'arrivals.key_' ~ loop.index)) %}
    {% endfor %}
    {# Keys that hold a NULL are matched apart, so that the rest can use a plain equality. #}
    {% set halves = [] %}
    {% for rows, match in [(complete | join(' and '), equal), ('not (' ~ complete | join(' and ') ~ ')', same)] %}
        {% do halves.append(
            'select ' ~ twice._grain_sql('history.happened', grain) ~ ' as grain_start'
            ~ ' from (select ' ~ column ~ ' as happened, ' ~ keys | join(', ') ~ ' from ' ~ tag.by ~ ' where ' ~ rows
            ~ ') as history'
            ~ ' inner join (select distinct ' ~ keys | join(', ') ~ ' from ' ~ tag.by ~ ' where ' ~ arrived ~ ' and '
            ~ rows ~ ') as arrivals'
            ~ ' on ' ~ match | join(' and ')
        ) %}
    {% endfor %}
    {% do return(halves | join(' union ')) %}
{% endmacro %}
