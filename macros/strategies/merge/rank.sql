{# Which version of a key wins: by the version columns, then event_time. A NULL loses, whichever end is kept. #}

{% macro _bind_rank(settings) %}
    {% set rank = settings.version + [settings.event_time] | select | reject('in', settings.version) | list %}
    {% for name in settings.update_except if name in rank %}
        {% do twice._fail(settings.name, name ~ ' is in merge_exclude_columns, but it ranks the versions of a key.',
            'Remove it from that list: if it were not updated, an old window could roll a row back.') %}
    {% endfor %}
    {% do return(dict(settings, rank=rank)) %}
{% endmacro %}


{#
    The winning rows of each key, numbered by `_twice_copy`. Rows with no time are kept so that they are reported.
    Within one dump no copy of a key outranks another, so all are kept, to be compared.
#}
{% macro _winners_sql(settings, select) -%}
{%- set time = settings.event_time and twice._quote(settings.event_time) -%}
select {{ twice._quote_all(settings.columns | map(attribute='name')) }}, _twice_copy
from (
    select *, rank() over versions as _twice_rank, row_number() over versions as _twice_copy
    from ({{ select }}
    ) as batch
    window versions as (
        partition by
        {%- if settings.dumps %} {{ twice._quote_all(settings.key) }}, {{ twice._grain_sql(time, settings.grain) }}
        {%- else %} {{ twice._quote_all(settings.identity or settings.key) }}
        {%- endif %}
        {%- for name in settings.rank %}
        {%- if loop.first %} order by{% else %},{% endif %}
            {{ twice._quote(name) }} {{ {'first': 'asc', 'last': 'desc'}[settings.keep] }} nulls last
        {%- endfor %}
    )
) as ranked
{%- if not settings.dumps %}
where _twice_rank = 1{% if time %} or {{ time }} is null{% endif %}
{%- endif %}
{%- endmacro %}


{# True where `challenger` beats `holder` or draws with it. #}
{% macro _at_least_sql(settings, challenger, holder) -%}
{%- set beats = {'first': '<', 'last': '>'}[settings.keep] -%}
{%- if settings.rank -%}
case
    {%- for name in settings.rank %}
    {%- set quoted = twice._quote(name) %}
    {%- set ours, theirs = challenger ~ '.' ~ quoted, holder ~ '.' ~ quoted %}
                when {{ ours }} is distinct from {{ theirs }}
                then coalesce({{ ours }} {{ beats }} {{ theirs }}, {{ theirs }} is null)
    {%- endfor %} else true end
{%- else -%}
true
{%- endif %}
{%- endmacro %}


{% macro _refuse_ties(settings, winners) %}
    {% set key = settings.identity or settings.key %}
    {% set names = twice._quote_all(key) %}
    {% if settings.dumps %}
        {% set key, time = settings.key + [settings.event_time], twice._quote(settings.event_time) %}
        {% set names = twice._quote_all(settings.key) ~ ', ' ~ twice._grain_sql(time, settings.grain) ~ ' as ' ~ time %}
    {% endif %}
    {% set others = twice._compared_columns(settings, settings.columns) | rejectattr('name', 'in', key) | list %}
    {% set variants -%}
(select distinct {{ names }}{% if others %}, {{ twice._comparable_list(others) }}{% endif %} from {{ winners }})
    {%- endset %}
    {% set keys = twice._describe_keys(key, variants, copies=2) %}
    {% if keys and settings.dumps %}
        {% do twice._fail(settings.name, 'one dump has different rows for the key ' ~ keys ~ '.',
            'Keep one of them in the model, or add a column to unique_key that tells them apart.') %}
    {% elif keys %}
        {% do twice._fail(settings.name, 'different rows tie for the key '
            ~ [keys, settings.rank | join(' and ')] | select | join(', with the same ') ~ '.',
            'Add a column to meta.twice.version that tells them apart.') %}
    {% endif %}
{% endmacro %}
