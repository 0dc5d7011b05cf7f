{# The ids of the upstream models that have fewer rows than twice left, and so no longer show what was corrected. #}
{% macro _short_of_rows(slices) %}
    {% set ids = [] %}
    {% for read in slices | selectattr('ageing', 'eq', 'when refilled') | map(attribute='read')
        | unique(case_sensitive=true, attribute='node.unique_id')
        if twice._ledger(read.node.database).format and not twice._is_deferred(read.node) %}
        {% if twice._query(twice._is_short_sql(read.node, read.relation)) | map('first') | select | list %}
            {% do ids.append(read.node.unique_id) %}
        {% endif %}
    {% endfor %}
    {% do return(ids) %}
{% endmacro %}


{# Where no digests were logged, the ledger shows only whether there should be rows at all. #}
{% macro _is_short_sql(node, relation) -%}
{%- set name = twice._literal(twice._ledger_name(node)) -%}
select (select count(*) from {{ relation }}) < coalesce(logged_rows, least(balance, 1))
from (
    select table_id, sum(rows_inserted - rows_deleted) as balance
    from {{ twice._ledger(node.database).batches }}
    where relation = {{ name }}
    group by table_id
    order by max(batch_number) desc
    limit 1
) as last_table
left join (
    select table_id, sum(row_count) as logged_rows, max(entry) as last_entry
    from (
        select *, row_number() over (partition by table_id, series, starts_at order by entry desc, recorded_at desc)
            as age
        from {{ twice._ledger(node.database).source }} as digests
        where relation = {{ name }} and kind = 'digest' and series like 'itself%'
    ) as logged
    where age = 1
    group by table_id, series
) as totals using (table_id)
order by last_entry desc
limit 1
{%- endmacro %}
