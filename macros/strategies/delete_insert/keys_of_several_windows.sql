{# A key leaves its old window only if the model no longer returns it there. Otherwise each run would lose a day. #}
{% macro _refuse_key_on_several_days(settings, batch, table, displaced, options) %}
    {% set windows = settings.event_time and options.rows_sql and twice._rows_by_window(settings, displaced) | list %}
    {% set returned = windows and options.rows_sql(options.subject, [(windows[0][0], windows[-1][1])]) %}
    {% if not returned %}
        {% do return(none) %}
    {% endif %}
    {% set time = twice._quote(settings.event_time) %}
    {% set staying -%}
(
    select stored.*
    from {{ displaced }} as stored
    inner join {{ twice._in_stored_types(settings, table, returned) }} as batch
        on {{ twice._key_match(settings.key, batch.null_keys).on.format('stored') }}
        and {{ twice._grain_sql('stored.' ~ time, settings.grain) }}
            = {{ twice._grain_sql('batch.' ~ time, settings.grain) }}
)
    {%- endset %}
    {% do twice._refuse_keys_in_several_windows(settings, staying) %}
{% endmacro %}


{# A model that picks one row of a key may have passed over another, in a window that is called built without it. #}
{% macro _refuse_to_lose_hidden_keys(settings, batch, table, options) %}
    {% set same = twice._key_match(settings.key, settings.key).on.format('stored') %}
    {% set leaving -%}
(
    select * from {{ table.relation }} as stored
    where {{ batch.in_scope }} and not exists (select 1 from {{ batch.rows }} as batch where {{ same }})
        and not exists (
            select 1 from (select * from {{ table.relation }} as stored where not ({{ batch.in_scope }})) as batch
            where {{ same }}
        )
)
    {%- endset %}
    {% set returned = twice._has_rows(leaving ~ ' as leaving')
        and options.rows_sql(options.subject, options.may_hide_keys) %}
    {% if returned %}
        {% do twice._refuse_keys_in_several_windows(settings, '(select * from ' ~ leaving
            ~ ' as stored where exists (select 1 from ' ~ twice._in_stored_types(settings, table, returned)
            ~ ' as batch where ' ~ same ~ '))') %}
    {% endif %}
{% endmacro %}


{% macro _refuse_keys_in_several_windows(settings, rows) %}
    {% set keys = twice._describe_keys(settings.key, rows) %}
    {% if keys %}
        {% do twice._fail(settings.name,
            'it returns the key ' ~ keys ~ ' in several windows, and each would remove the rows of the others.',
            "To keep the latest row of each key, set incremental_strategy='merge'. To keep all, remove unique_key.") %}
    {% endif %}
{% endmacro %}


{# With no event_time, a key's rows of several windows would stand side by side, where each had replaced the last. #}
{% macro _refuse_to_double_keys(settings, batch, table) %}
    {% set has_several = batch.scope and batch.scope[-1][1] > twice._shift(batch.scope[0][0], settings.grain, 1) %}
    {% set keys = has_several and twice._describe_keys(settings.key, batch.rows, copies=2) %}
    {% if keys and twice._has_rows(table.relation)
        and not twice._describe_keys(settings.key, table.relation, copies=2) %}
        {% do twice._fail(settings.name, 'for several windows at once it returns the key ' ~ keys
            ~ ' more than once, and its table has each key once. Nothing was written.',
            "To keep the latest row of each key, set incremental_strategy='merge' and event_time.\n"
                ~ 'If keys may repeat, set event_time, or run once with --full-refresh.') %}
    {% endif %}
{% endmacro %}
