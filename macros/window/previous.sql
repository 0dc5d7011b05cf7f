{# The model's own last stored row before the batch, for each `by`. `columns` maps names to types. #}
{% macro previous(columns, by=none) %}
    {% set by = [] if by is none else [by] if by is string else by | list %}
    {% if columns is not mapping or not columns or by | reject('in', columns) | list %}
        {% do twice._fail(model.name, 'twice.previous got columns=' ~ columns ~ ' and by=' ~ by ~ '.',
            "Map each column to its type, those of `by` too:\n"
            ~ "  twice.previous({'id': 'integer', 'total': 'bigint'}, by='id')") %}
    {% endif %}
    {% set window = twice._current_window('previous') %}
    {% set own, items, names = window.own_rows, [], {} %}
    {% for name, type in columns.items() %}
        {% set stored = own and (name if name in own.names else dict(zip(own.names | map('lower'), own.names)).get(name
            | lower)) %}
        {% do names.update({name: stored}) if stored %}
        {% do items.append('cast(' ~ (twice._quote(stored) if stored else 'null') ~ ' as ' ~ type ~ ') as '
            ~ (name if not execute or modules.re.fullmatch('\\w+', name) else twice._quote(name))) %}
    {% endfor %}
    {% set rows = twice._last_rows_sql(own, window, names, by) if own and window.spans and not by | reject('in', names)
        | list
        else '(select 1 as one where 1 = 0)' %}
    {% do return(twice._called(window, 'previous', '(select ' ~ items | join(', ') ~ ' from ' ~ rows ~ ' as last_rows)',
        columns=columns | list)) %}
{% endmacro %}


{#
    Only the last time of each key is looked up in all history, and only rows of those times are joined, which saves
    sorting the table. Rows that share a key's last time are told apart by their values.
#}
{% macro _last_rows_sql(own, window, names, by) -%}
{%- set time, keys = twice._quote(own.time), [] -%}
{%- for name in by %}{% do keys.append(names[name]) %}{% endfor -%}
(
    with _twice_last_times as (
        select {{ twice._quote_all(keys) ~ ', ' if keys }}max({{ time }}) as _twice_last
        from {{ own.relation }}
        where {{ time }} < {{ twice._bound_sql(window.spans[0][0], window.zone) }}
        {{ 'group by ' ~ twice._quote_all(keys) if keys }}
    )
    select * from (
        select stored.*, row_number() over (
            {{- 'partition by ' ~ twice._quote_all(keys, 'stored.') if keys }}
            order by {{ twice._quote_all(names.values() | list or [own.time], 'stored.') }}
        ) as _twice_place
        from {{ own.relation }} as stored
        inner join _twice_last_times as batch on stored.{{ time }} = _twice_last
            {%- for key in keys %}
            and {{ twice._traits().null_safe_equal.format('stored.' ~ twice._quote(key),
                'batch.' ~ twice._quote(key)) }}
            {%- endfor %}
        where stored.{{ time }} in (select _twice_last from _twice_last_times)
    ) as numbered
    where _twice_place = 1
)
{%- endmacro %}
