{# The model's own last stored row before the batch, for each `by`. `columns` maps names to types. #}
{% macro previous(columns, by=none) %}
    {% set by = twice._as_list(by) %}
    {% if columns is not mapping or not columns or by | reject('in', columns) | list %}
        {% do twice._fail(twice._caller().name, 'twice.previous got columns=' ~ columns ~ ' and by=' ~ by ~ '.',
            "Map each column to its type, those of `by` too:\n"
            ~ "  twice.previous({'id': 'integer', 'total': 'bigint'}, by='id')") %}
    {% endif %}
    {% set window = twice._current_window('previous') %}
    {% set own, items, stored, keys = window.own_rows, [], [], [] %}
    {% for name, type in columns.items() %}
        {% set column, value = own and twice._column_named(name, own.columns), 'null' %}
        {% if column %}
            {% set value = twice._quote(column.name) %}
            {% do stored.append(column.name) %}
        {% endif %}
        {% if column and name in by %}
            {% do keys.append(column.name) %}
        {% endif %}
        {% do items.append('cast(' ~ value ~ ' as ' ~ type ~ ') as ' ~ twice._names_argument('columns', name)[0]) %}
    {% endfor %}
    {% set rows = '(select 1 as one where 1 = 0)' %}
    {% if own and window.spans and keys | length == by | length %}
        {% set rows = twice._last_rows_sql(own, window, stored, keys) %}
    {% endif %}
    {% do return(twice._called(window, 'previous', '(select ' ~ items | join(', ') ~ ' from ' ~ rows ~ ' as last_rows)',
        columns=columns | list, unseen=by)) %}
{% endmacro %}


{#
    Only the last time of each key is looked up in all history, and only rows of those times are joined, which saves
    sorting the table. Rows that share a key's last time are told apart by their values.
#}
{% macro _last_rows_sql(own, window, names, keys) -%}
{%- set time = twice._quote(own.time) -%}
(
    with _twice_last_times as (
        select {% if keys %}{{ twice._quote_all(keys) }}, {% endif %}max({{ time }}) as _twice_last
        from {{ own.relation }}
        where {{ time }} < {{ twice._bound_sql(window.spans[0][0], window.zone) }}
        {%- if keys %}
        group by {{ twice._quote_all(keys) }}
        {%- endif %}
    )
    select * from (
        select stored.*, row_number() over (
            {%- if keys %}
            partition by {{ twice._quote_all(keys, 'stored.') }}
            {%- endif %}
            order by {{ twice._quote_all(names or [own.time], 'stored.') }}
        ) as _twice_place
        from {{ own.relation }} as stored
        inner join _twice_last_times as batch on stored.{{ time }} = _twice_last
            {%- if keys %}
            and {{ twice._key_match(keys, keys).on.format('stored') }}
            {%- endif %}
        where stored.{{ time }} in (select _twice_last from _twice_last_times)
    ) as numbered
    where _twice_place = 1
)
{%- endmacro %}
