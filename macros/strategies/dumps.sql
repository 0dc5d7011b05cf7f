{# With meta.twice.dumps, each grain's rows are a full copy of the source. #}

{% macro _check_dumps(settings) %}
    {% if not settings.event_time %}
        {% do twice._fail(settings.name, 'meta.twice.dumps needs an event_time.',
            'Set it to the column that says which dump a row is from.') %}
    {% endif %}
    {% for field in ['version', 'keep', 'deleted', 'update_only', 'update_except']
        if settings[field] != settings.fields[field].default %}
        {% do twice._fail(settings.name, settings.fields[field].label ~ ' has no meaning beside meta.twice.dumps.',
            'Remove it: the later dump wins, and a key that it lacks is deleted.') %}
    {% endfor %}
{% endmacro %}


{# Numbers the copies of a key within each dump. #}
{% macro _dump_rows_sql(settings, select) -%}
{%- set time = twice._quote(settings.event_time) -%}
select *, row_number() over (
    partition by {{ twice._quote_all(settings.key) }}, {{ twice._grain_sql(time, settings.grain) }}
    order by {{ time }} desc
) as _twice_copy
from ({{ select }}
) as batch
{%- endmacro %}


{% macro _refuse_dump_conflicts(settings, rows) %}
    {% set time, others = twice._quote(settings.event_time), twice._tracked_columns(settings, settings.columns) %}
    {% set variants -%}
(
    select distinct {{ twice._quote_all(settings.key) }}, {{ twice._grain_sql(time, settings.grain) }} as {{ time }}
        {%- if others %}, {{ twice._comparable_list(others) }}{% endif %}
    from {{ rows }}
)
    {%- endset %}
    {% set keys = twice._describe_keys(settings.key + [settings.event_time], variants, copies=2) %}
    {% if keys %}
        {% do twice._fail(settings.name, 'one dump has different rows for the key ' ~ keys ~ '.',
            'Keep one of them in the model, or add a column to unique_key that tells them apart.') %}
    {% endif %}
{% endmacro %}
