{# Reading a look's cells, in Jinja and in SQL. #}

{# The part of a look that lies in `spans`. Sorted in among the cells, their bounds stand on either side of it. #}
{% macro _look_within(look, spans) %}
    {% if spans == [twice._all_time()] %}
        {% do return(dict(look, spans=spans)) %}
    {% endif %}
    {% set bounds, within = spans | map('first') | list + spans | map('last') | list, [] %}
    {% set marked = (twice._timed_cells(look.cells) + bounds | unique | list) | sort(case_sensitive=true) %}
    {% for start, end in spans %}
        {% do within.extend(marked[marked.index(start) + 1:marked.index(end)]) %}
    {% endfor %}
    {% do return(dict(look, spans=spans, cells=within)) %}
{% endmacro %}


{# Only the first cell can be that of the rows with no time. #}
{% macro _timed_cells(cells) %}
    {% do return(cells[:1] | select('ge', '1000') | list + cells[1:]) %}
{% endmacro %}


{# The start of a look's first cell, or the end of time if it has none. #}
{% macro _first_time_of(look) %}
    {% do return((twice._timed_cells(look.cells[:2]) + [twice._all_time()[1]])[0][:19]) %}
{% endmacro %}


{# Pairs of a cell's start and its earliest value, if it has one, of the clock at some place. #}
{% macro _first_times(look, place) %}
    {% do return(modules.re.findall('(?m)^([1-9].{18})(?:\\|[^|]*){3}\\|.{' ~ 19 * place ~ '}([1-9].{18})',
        look.cells | join('\n')) | list) %}
{% endmacro %}


{# Selects the cells of some looks, in the columns of twice_digests. #}
{% macro _cells_sql(looks, beside) -%}
{%- set traits = twice._traits() -%}
{%- set texts = [] -%}
{%- for look in looks -%}
    {%- set label = '|' ~ loop.index -%}
    {%- for some in look.cells | batch(500) -%}
        {%- do texts.append(some | join(label ~ ';') ~ label) -%}
    {%- endfor -%}
{%- endfor -%}
select
    case split_part(cell, '|', 6)
    {%- for look in looks %}
        when '{{ loop.index }}' then {{ twice._literal(look.series.name) }}
    {%- else %}
        when '' then ''
    {%- endfor %}
    end as series,
    cast(split_part(cell, '|', 1) as {{ traits.wall_clock }}) as starts_at,
    cast(split_part(cell, '|', 2) as bigint) as row_count,
    cast(split_part(cell, '|', 3) as decimal(38, 0)) as row_hash,
    cast(split_part(cell, '|', 4) as decimal(38, 0)) as timeless_hash,
    split_part(cell, '|', 5) as first_times
from {{ twice._unnest_sql(texts, beside) }} as listed (cell)
{%- endmacro %}


{# Texts that would make a statement too long go through a scratch table. A join is slow, so no others do. #}
{% macro _unnest_sql(texts, beside) %}
    {% set traits, all = twice._traits(), texts | join(';') %}
    {% if not traits.longest_text or all | length < traits.longest_text %}
        {% do return('unnest(' ~ traits.split.format('cast(' ~ twice._literal(all or none) ~ ' as ' ~ traits.text ~ ')')
            ~ ')') %}
    {% endif %}
    {% set table = twice._scratch(beside, 'cells_' ~ local_md5(all)[:8]) %}
    {% do twice._query(twice._create_scratch_sql(table, 'select cast(null as ' ~ traits.text ~ ') as cells')) %}
    {% for text in texts %}
        {% do twice._engine('append')(table, 'insert into ' ~ table ~ ' select ' ~ twice._literal(text)) %}
    {% endfor %}
    {% do return(table ~ ' cross join unnest(' ~ traits.split.format('cells') ~ ')') %}
{% endmacro %}
