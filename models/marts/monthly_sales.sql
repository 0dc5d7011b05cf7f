{{ config(
    materialized='idempotent',
    incremental_strategy='delete+insert',
    event_time='order_month',
    batch_size='month'
) }}

-- At this grain, a touched day selects and replaces its whole month.
with daily_sales as (

    select * from {{ ref('daily_sales') }}
    where {{ twice.touched('order_date', by=ref('order_events'), arrived='received_at', key='order_id') }}

)

select
    cast(date_trunc('month', order_date) as date) as order_month,
    cast(sum(order_count) as bigint) as order_count,
    cast(sum(revenue) as decimal(18, 2)) as revenue
from daily_sales
group by 1
