{# Puts the rows of a select in a scratch table, and measures it. `group` is the key group that the select joins by. #}
{% macro _fill(beside, label, select, key=[], group={'before': [], 'after': []}, facts='') %}
    {% set rows = twice._scratch(beside, label) %}
    {% do return(twice._measure(rows, key, facts,
        first=group.before + [twice._create_scratch_sql(rows, select)] + group.after)) %}
{% endmacro %}


{#
    The `rows` with their `size`, and the `null_keys`: those columns of `key` that hold a NULL. The same round trip runs
    the statements that come `first`, and selects further `facts`, each led by a comma.
#}
{% macro _measure(rows, key=[], facts='', first=[]) %}
    {% set counts -%}
select count(*) as size
    {%- for name in key %}, count({{ twice._quote(name) }}) as key_{{ loop.index }}{% endfor %}{{ facts }}
from {{ rows }} as measured
    {%- endset %}
    {% set found, null_keys = twice._run(first + [counts], fetch=true)[0], [] %}
    {% for name in key %}
        {% if found['key_' ~ loop.index] < found.size %}
            {% do null_keys.append(name) %}
        {% endif %}
    {% endfor %}
    {% do return({'rows': rows, 'size': found.size, 'null_keys': null_keys, 'facts': found}) %}
{% endmacro %}


{# How many of some rows each window has, in the order of time. `weight` is what one of them counts for. #}
{% macro _rows_by_window(settings, rows, weight='1') %}
    {% set by_window -%}
select {{ twice._clamped_sql('grain_start') }}, sum(total)
from (
    select {{ twice._grain_sql(twice._quote(settings.event_time), settings.grain) }} as grain_start,
        sum({{ weight }}) as total
    from {{ rows }} as counted
    group by 1
) as windows
group by 1 order by 1
    {%- endset %}
    {% set counts = {} %}
    {% for start, count in twice._query(by_window) if start %}
        {% do counts.update({(start | string, twice._shift(start | string, settings.grain, 1)): count | int}) %}
    {% endfor %}
    {% do return(counts) %}
{% endmacro %}


{# In words, the first three keys that `rows` holds in at least so many `copies`. #}
{% macro _describe_keys(key, rows, copies=1) %}
    {% set names, described = twice._quote_all(key), [] %}
    {% set listing -%}
select {{ names }} from {{ rows }} as listed
group by {{ names }} having count(*) >= {{ copies }}
order by {{ names }} limit 3
    {%- endset %}
    {% for row in twice._query(listing) %}
        {% set values -%}
            {% for name, value in zip(key, row) -%}
                {{ name }} = {% if value is none %}NULL{% else %}{{ value }}{% endif %}
                {%- if not loop.last %}, {% endif %}
            {%- endfor %}
        {%- endset %}
        {% do described.append(values) %}
    {% endfor %}
    {% do return(described | join('; ')) %}
{% endmacro %}
