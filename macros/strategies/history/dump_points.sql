{#
    The `rows` of a scratch table with the points at which a key differs from the dump before, and the batch's `dumps`.
    `old` has the stored `table`, its `list` of dumps, those `dumps` of it that stay, and the `span` that is being
    replaced. It is none for a new table.
#}
{% macro _dump_points(settings, batch, old, beside) %}
    {% set sequence, points = twice._scratch(beside, 'sequence'), twice._scratch(beside, 'points') %}
    {% set group = twice._key_match(settings.key, batch.null_keys) %}
    {% do twice._run([twice._create_scratch_sql(sequence, twice._dump_sequence_sql(settings, batch, old))]
        + twice._fill_by_key_sql(points, [group], [twice._dump_points_sql(settings, batch, old, sequence, group)])) %}
    {% do return({'rows': points, 'dumps': '(select * from ' ~ sequence ~ ' where _twice_is_new)'}) %}
{% endmacro %}


{# The new dumps, the old ones among them, and the old one on each side, numbered in order. #}
{% macro _dump_sequence_sql(settings, batch, old) -%}
{%- set time = twice._quote(settings.event_time) -%}
with new_dumps as (
    select {{ twice._grain_sql(time, settings.grain) }} as _twice_grain, min({{ time }}) as {{ time }}
    from (select distinct {{ time }} from {{ batch.rows }} as batch) as times
    group by 1
)
select *, row_number() over (order by _twice_grain) as _twice_place,
    {% if old %}_twice_grain in (select _twice_grain from {{ old.list }}){% else %}false{% endif %} as _twice_is_listed
from (
    select _twice_grain, {{ time }}, true as _twice_is_new from new_dumps
    {%- if old %}
    {%- set start, end = twice._time_sql(old.span[0]), twice._time_sql(old.span[1]) %}
    union all
    select _twice_grain, {{ time }}, false
    from {{ old.dumps }} as old_dumps
    where _twice_grain not in (select _twice_grain from new_dumps)
        and _twice_grain >= coalesce(
            (select max(_twice_grain) from {{ old.dumps }} as dumps where _twice_grain < {{ start }}), {{ start }})
        and _twice_grain <= coalesce(
            (select min(_twice_grain) from {{ old.dumps }} as dumps where _twice_grain >= {{ end }}), {{ end }})
    {%- endif %}
) as dumps
{%- endmacro %}


{# What those of the dumps hold that are `chosen`. #}
{% macro _dump_states_sql(settings, batch, old, sequence, chosen) -%}
{%- set time = twice._quote(settings.event_time) -%}
select {{ twice._dump_values_sql(settings, batch, 'batch', 'dump.' ~ time) }}, _twice_place
from {{ batch.rows }} as batch
inner join (select * from {{ sequence }} where _twice_is_new and {{ chosen }}) as dump
    on _twice_grain = {{ twice._grain_sql('batch.' ~ time, settings.grain) }}
{%- if old %}
union all
select {{ twice._dump_values_sql(settings, batch, 'stored', 'dump.' ~ time) }}, _twice_place
from {{ old.table }} as stored
cross join (select * from {{ sequence }} where not _twice_is_new and {{ chosen }}) as dump
where {{ twice._grain_sql('valid_from', settings.grain) }} <= _twice_grain
    and (valid_to is null or {{ twice._grain_sql('valid_to', settings.grain) }} > _twice_grain)
{%- endif %}
{%- endmacro %}


{# Each dump beside the one before it. A key that is gone needs no other value. #}
{% macro _dump_points_sql(settings, batch, old, sequence, group) -%}
{%- set is_later, is_earlier = 'true', '_twice_place < (select max(_twice_place) from ' ~ sequence ~ ')' -%}
{%- if old -%}
    {%- set is_later = '_twice_grain >= ' ~ twice._time_sql(old.span[0]) -%}
{%- endif -%}
select
{%- for name in batch.columns | map(attribute='name') %}
    {%- set quoted = twice._quote(name) %}
    {%- if name in settings.key %} coalesce(batch.{{ quoted }}, earlier.{{ quoted }}) as {{ quoted }},
    {%- elif name == settings.event_time %} dump.{{ quoted }},
    {%- else %} batch.{{ quoted }},
    {%- endif %}
{%- endfor %} batch._twice_place is null as _twice_gone
from ({{ twice._dump_states_sql(settings, batch, old, sequence, is_later) }}) as batch
full join ({{ twice._dump_states_sql(settings, batch, old, sequence, is_earlier) }}) as earlier
    on earlier._twice_place + 1 = batch._twice_place and {{ group.on.format('earlier') }}
inner join {{ sequence }} as dump on dump._twice_place = coalesce(batch._twice_place, earlier._twice_place + 1)
where batch._twice_place is null or earlier._twice_place is null
    or {{ twice._differs_sql(twice._tracked_columns(settings, batch.columns), 'earlier') }}
{%- endmacro %}
