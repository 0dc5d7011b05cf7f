{#
    A replace step that updates a row where it stands, if the batch has its `key`: a foreign key may refer to it. A key
    that the batch has twice is not matched, so that its insert fails as it would anywhere.
#}
{% macro _replace_in_place_sql(step, key) %}
    {% set table, batch, staying = step.table, step.batch, twice._engine('scratch_name')(step.table, 'staying') %}
    {% set same = twice._key_match(key, []).on.format('stored') %}
    {% set is_replaced -%}
({{ step.where or 'true' }}
        {%- if step.outside %} or exists (
    select 1 from {{ batch.rows }} as batch
    where {{ twice._key_match(step.key, batch.null_keys).on.format('stored') }})
        {%- endif %})
    {%- endset %}
    {% set stays -%}
select *
from (
    select *, count(*) over (partition by {{ twice._quote_all(key) }}) as _twice_copies from {{ batch.rows }} as batch
) as batch
where _twice_copies = 1 and exists (select 1 from {{ table }} as stored where {{ is_replaced }} and {{ same }})
    {%- endset %}
    {% set is_new = 'not exists (select 1 from ' ~ staying ~ ' as batch where ' ~ same ~ ')' %}
    {% set statements = [
        twice._create_scratch_sql(staying, stays),
        'delete from ' ~ table ~ ' as stored\nwhere ' ~ is_replaced ~ ' and ' ~ is_new,
    ] %}
    {# One column at a time, so that an indexed one is in the way only where it changes. #}
    {% for column in batch.columns %}
        {% set update -%}
update {{ table }} as stored set {{ twice._assignments_sql([column.name]) }}
from {{ staying }} as batch
where {{ same }} and {{ twice._differs_sql([column], 'stored') }}
        {%- endset %}
        {% do statements.append(update) %}
    {% endfor %}
    {% set new_rows = '(select * from ' ~ batch.rows ~ ' as stored where ' ~ is_new ~ ')' %}
    {% do return(statements + [twice._insert_sql(table, dict(batch, rows=new_rows)), 'drop table ' ~ staying]) %}
{% endmacro %}
