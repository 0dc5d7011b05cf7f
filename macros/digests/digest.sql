{#
    The digest of each cell of a series, in the columns of twice_digests: its number of rows, and the sum of their
    hashes. Two more values help to tell why rows are gone. The sum without the times stays the same when a row only
    moves, and the earliest value of some time column rises when a day is purged in part.
#}
{% macro _digest_sql(series, rows) -%}
{%- set traits, times, no_time = twice._traits(), twice._times_among(series.columns), twice._no_time_sql() -%}
{%- set clocks, named = twice._clocks_of(series), ['_twice_timeless'] -%}
{%- for column in times -%}
    {%- do named.append('_twice_time_' ~ loop.index) -%}
{%- endfor -%}
select {{ twice._literal(series.name) }} as series,
    coalesce({{ twice._clamped_sql('cast(cell as ' ~ traits.wall_clock ~ ')') }}, {{ no_time }}) as starts_at,
    cast(sum(row_count) as bigint) as row_count,
    cast(sum(row_hash) as decimal(38, 0)) as row_hash,
    cast(sum(timeless_hash) as decimal(38, 0)) as timeless_hash,
    cast(min(first_times) as {{ traits.text }}) as first_times
from (
    select cell, count(*) as row_count,
    {%- if series.watch.by == 'loaded_at' %}
        {{ twice._hash_of_texts_sql(['max(_twice_loaded)']) }} as row_hash,
        {{ twice._hash_of_texts_sql(['max(_twice_loaded)', 'cell']) }} as timeless_hash,
    {%- elif series.is_hashed %}
        sum(_twice_timeless) as row_hash, 0 as timeless_hash,
    {%- else %}
        sum({{ twice._hash_with_names_sql(named, [{'type': 'bigint', 'kind': 'integer'}] + times, series.columns) }})
            as row_hash,
        sum(_twice_timeless) as timeless_hash,
    {%- endif %}
    {%- for clock in clocks %}
        {%- set first = traits.to_wall_clock.format('min(_twice_clock_' ~ loop.index ~ ')') %}
        {% if not loop.first %}|| {% endif -%}
        substr(cast(coalesce({{ twice._clamped_sql(first) }}, {{ no_time }}) as {{ traits.text }}), 1, 19)
    {%- else %}
        ''
    {%- endfor %} as first_times
    from (
        select {{ twice._cell_sql(series) }} as cell,
        {%- for column in times %}
            {{ twice._quote(column.name) }} as _twice_time_{{ loop.index }},
        {%- endfor %}
        {%- for clock in clocks %}
            {{ twice._quote(clock.name) }} as _twice_clock_{{ loop.index }},
        {%- endfor %}
        {%- if series.watch.by == 'loaded_at' %}
            {{ series.watch.field }} as _twice_loaded
        {%- elif series.is_hashed %}
            _twice_hash as _twice_timeless
        {%- else %}
            {{ twice._hash_of_columns_sql(series.columns | reject('in', times) | list) }} as _twice_timeless
        {%- endif %}
        from {{ rows }}{{ traits.subquery_fence }}
    ) as hashed
    group by cell
) as cells
group by 2
{%- endmacro %}


{# The columns of a cell's `first_times`, which take 19 characters each. Timestamps come first. #}
{% macro _clocks_of(series) %}
    {% set others = twice._times_among(series.columns) | reject('eq', series.column) | list %}
    {% do return([series.column] | select | selectattr('kind', 'eq', 'timestamp') | list
        + others | selectattr('kind', 'eq', 'timestamp') | list + others | selectattr('kind', 'eq', 'date') | list) %}
{% endmacro %}


{% macro _cell_sql(series) %}
    {% if not series.column %}
        {% do return('cast(null as date)') %}
    {% elif series.unit == 'hour' %}
        {% do return(twice._grain_sql(twice._quote(series.column.name), 'hour')) %}
    {% elif series.column.kind == 'date' %}
        {% do return(twice._quote(series.column.name)) %}
    {% endif %}
    {% do return(twice._traits().to_day.format(twice._quote(series.column.name))) %}
{% endmacro %}


{% macro _hash_of_columns_sql(columns, with_names=false) %}
    {% set comparable, expressions = twice._engine('comparable'), [] %}
    {% for column in columns %}
        {% do expressions.append(comparable(twice._quote(column.name), column)) %}
    {% endfor %}
    {% if with_names %}
        {% do return(twice._hash_with_names_sql(expressions, columns, columns)) %}
    {% elif columns %}
        {% do return(twice._engine('row_hash')(expressions, columns)) %}
    {% endif %}
    {% do return('0') %}
{% endmacro %}


{# The names of the columns count too, because `select *` passes them on. #}
{% macro _hash_with_names_sql(expressions, columns, named) %}
    {% set names = local_md5(named | map(attribute='name') | join(' ') | lower)[:7] | int(base=16) %}
    {% do return(twice._engine('row_hash')([names | string] + expressions,
        [{'type': 'bigint', 'kind': 'integer'}] + columns)) %}
{% endmacro %}


{% macro _hash_of_texts_sql(values) %}
    {% set comparable, texts = twice._engine('comparable'), [] %}
    {% set column = {'type': twice._traits().text, 'kind': 'text'} %}
    {% for value in values %}
        {% do texts.append(comparable("coalesce(cast(" ~ value ~ ' as ' ~ column.type ~ "), '')", column)) %}
    {% endfor %}
    {% do return(twice._engine('row_hash')(texts, [column] * texts | length)) %}
{% endmacro %}
