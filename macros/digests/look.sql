{#
    A look is the digests of a series within some `spans`, as the database has them now. Its `cells` are texts, in
    order, such as `2026-03-01 00:00:00|24|9001|7005|2026-03-01 00:10:00`, so that Jinja can pass on thousands of them
    without a loop. A look that `is_shared` is taken once for all the models of a run.
#}

{#
    Returns the `wanted` looks with their cells, from one query. A look of other `rows` than the relation's has those,
    and one at a `log` has a single cell, with the total of the digests that are logged there.
#}
{% macro _look(wanted, zone) %}
    {% set shared, begun, selects, looks = twice._shared('looks'), [], [], [] %}
    {% for look in wanted %}
        {% set key = look.is_shared and twice._look_key(look, zone) %}
        {% set known = shared.get(key) or {'cells': [], 'unseen': look.spans} %}
        {% do begun.append((look, key, known.cells)) %}
        {% if look.log %}
            {% do selects.append(twice._logged_total_sql(look, loop.index)) %}
        {% elif known.unseen %}
            {% do selects.append(twice._cell_texts_sql(dict(look, spans=known.unseen), loop.index, zone)) %}
        {% endif %}
    {% endfor %}
    {% set rows = (selects and twice._query(selects | join('\nunion all\n'))) | map('first') | join('\n') %}
    {% for look, key, cells in begun %}
        {% set found = modules.re.findall('(?m)^#' ~ loop.index ~ '\\|(.*)', rows) | list %}
        {% do looks.append(dict(look, cells=(cells + found) | sort(case_sensitive=true) | list)) %}
        {% if key %}
            {% do shared.update({key: {'cells': looks[-1].cells, 'unseen': []}}) %}
        {% endif %}
    {% endfor %}
    {% do return(looks) %}
{% endmacro %}


{# Looks with the same key have the same cells. A model that names a table without ref() may look before it is built. #}
{% macro _look_key(look, zone) %}
    {% set series = look.series %}
    {% do return([series.node_id, series.relation, series.columns, series.column, series.unit, series.watch, zone,
        look.spans, look.is_shared] | join(' ')) %}
{% endmacro %}


{# Leaves a look at all of a table for the models that read it. They then scan only the spans `written` since. #}
{% macro _share_look(look, written, zone) %}
    {% set unseen = twice._widen_all(written, look.series.unit) %}
    {% do twice._shared('looks').update({twice._look_key(dict(look, is_shared=true), zone):
        {'cells': twice._look_within(look, twice._without_spans(look.spans, unseen)).cells, 'unseen': unseen}}) %}
{% endmacro %}


{% macro _cell_texts_sql(look, number, zone) -%}
{%- set text = twice._traits().text -%}
select '#{{ number }}|' || substr(cast(starts_at as {{ text }}), 1, 19)
    {%- for name in ['row_count', 'row_hash', 'timeless_hash', 'first_times'] %}
    || '|' || cast({{ name }} as {{ text }})
    {%- endfor %} as cell
from (
{{ twice._look_sql(look, zone) }}
) as look
{%- endmacro %}


{% macro _logged_total_sql(look, number) -%}
select '#{{ number }}|||' || cast(coalesce(sum(row_hash), 0) as {{ twice._traits().text }}) as cell
from (
    select row_hash, row_number() over (partition by starts_at order by entry desc, recorded_at desc) as age
    {{ twice._logged_sql(look.log) }} and kind = 'digest' and series = {{ twice._literal(look.series.name) }}
) as logged
where age = 1
{%- endmacro %}


{# Selects the cells of a look as the database has them when the statement runs. A series' SQL is made once. #}
{% macro _look_sql(look, zone) %}
    {% set series, known = look.series, twice._shared('digest sql') %}
    {% set key, rows = series | string, (look.rows or series.relation) ~ ' as looked_at' %}
    {% if key not in known %}
        {% do known.update({key: twice._digest_sql(series, '\u0000').split('\u0000')}) %}
    {% endif %}
    {% if series.column and look.spans != [twice._all_time()] %}
        {% set rows = rows ~ ' where ' ~ twice._in_spans_sql(twice._quote(series.column.name), look.spans, zone) %}
    {% endif %}
    {% do return(known[key] | join(rows)) %}
{% endmacro %}
