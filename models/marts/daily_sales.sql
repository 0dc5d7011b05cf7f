{{ config(
    materialized='idempotent',
    incremental_strategy='delete+insert',
    event_time='order_date'
) }}

-- The days to rebuild come from the events: orders no longer holds a deleted order, or a moved order's old date.
with orders as (

    select * from {{ ref('orders') }}
    where {{ twice.touched('order_date', by=ref('order_events'), arrived='received_at', key='order_id') }}

)

select
    order_date,
    count(*) as order_count,
    cast(sum(case when status = 'refunded' then 0 else amount end) as decimal(18, 2)) as revenue
from orders
group by order_date
