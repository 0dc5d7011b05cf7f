{# The parts of a replace step that updates rows where they stand, because a foreign key may refer to them. #}

{% macro _is_replaced_sql(step) -%}
({{ step.where or 'true' }}
    {%- if step.outside %} or exists (
    select 1 from {{ step.batch.rows }} as batch
    where {{ twice._key_match(step.key, step.batch.null_keys).on.format('stored') }})
    {%- endif %})
{%- endmacro %}


{# A `key` that the batch has twice is not matched, so that its insert fails as it would anywhere. #}
{% macro _staying_rows_sql(step, key) -%}
select *
from (
    select *, count(*) over (partition by {{ twice._quote_all(key) }}) as _twice_copies
    from {{ step.batch.rows }} as batch
) as batch
where _twice_copies = 1 and exists (
    select 1 from {{ step.table }} as stored
    where {{ twice._is_replaced_sql(step) }} and {{ twice._key_match(key, []).on.format('stored') }}
)
{%- endmacro %}
