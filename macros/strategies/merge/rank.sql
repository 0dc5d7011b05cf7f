{# Which version of a key wins: by the version columns, then event_time. A NULL loses, whichever end is kept. #}

{% macro _bind_rank(settings) %}
    {% set rank = settings.version + [settings.event_time] | select | reject('in', settings.version) | list %}
    {% for name in settings.update_except if name in rank %}
        {% do twice._fail(settings.name, name ~ ' is in merge_exclude_columns, but it ranks the versions of a key.',
            'Remove it from that list: if it were not updated, an old window could roll a row back.') %}
    {% endfor %}
    {% do return(dict(settings, rank=rank)) %}
{% endmacro %}


{# The winning rows of each key, numbered by `_twice_copy`. Rows with no time are kept so that they are reported. #}
{% macro _winners_sql(settings, select) -%}
select {{ twice._quote_all(settings.columns | map(attribute='name')) }}, _twice_copy
from (
    select *, rank() over versions as _twice_rank, row_number() over versions as _twice_copy
    from ({{ select }}
    ) as batch
    window versions as (
        partition by {{ twice._quote_all(settings.key) }}
        {%- for name in settings.rank %}
        {{ 'order by ' if loop.first }}{{ twice._quote(name) }} {{ 'asc' if settings.keep == 'first'
            else 'desc' }} nulls last{{ ',' if not loop.last }}
        {%- endfor %}
    )
) as ranked
where _twice_rank = 1{{ ' or ' ~ twice._quote(settings.event_time) ~ ' is null' if settings.event_time }}
{%- endmacro %}


{# True where `challenger` beats `holder` or draws with it. #}
{% macro _at_least_sql(settings, challenger, holder) %}
    {% set cases = [] %}
    {% for name in settings.rank %}
        {% set ours, theirs = challenger ~ '.' ~ twice._quote(name), holder ~ '.' ~ twice._quote(name) %}
        {% do cases.append('when ' ~ ours ~ ' is distinct from ' ~ theirs ~ ' then coalesce('
            ~ ours ~ (' < ' if settings.keep == 'first' else ' > ') ~ theirs ~ ', ' ~ theirs ~ ' is null)') %}
    {% endfor %}
    {% do return('case ' ~ cases | join(' ') ~ ' else true end' if cases else 'true') %}
{% endmacro %}


{% macro _refuse_ties(settings, winners) %}
    {% set others = twice._compared_columns(settings, settings.columns)
        | rejectattr('name', 'in', settings.key) | list %}
    {% set keys = twice._repeated_keys(settings.key, '(select distinct ' ~ twice._quote_all(settings.key)
        ~ (', ' ~ twice._comparable_list(others) if others else '') ~ ' from ' ~ winners ~ ')') %}
    {% if keys %}
        {% do twice._fail(settings.name,
            'different rows tie for the key ' ~ keys
                ~ (', with the same ' ~ settings.rank | join(' and ') if settings.rank else '') ~ '.',
            'Add a column to meta.twice.version that tells them apart.') %}
    {% endif %}
{% endmacro %}


{# Up to three keys that `rows` holds more than once, in words. #}
{% macro _repeated_keys(key, rows) %}
    {% set names = twice._quote_all(key) %}
    {% do return(twice._describe_keys(key,
        'select ' ~ names ~ ' from ' ~ rows ~ ' as candidates group by ' ~ names ~ ' having count(*) > 1')) %}
{% endmacro %}
