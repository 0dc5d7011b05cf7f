{{ config(
    materialized='idempotent',
    incremental_strategy='delete+insert',
    event_time='order_date'
) }}

-- A touched day counts towards the six days after it. before=6 replaces those too, and reads the days they need.
with daily_sales as (

    select * from {{ ref('daily_sales') }}
    where {{ twice.touched('order_date', by=ref('order_events'), arrived='received_at', key='order_id', before=6) }}

)

select
    order_date,
    cast(sum(revenue) over last_7_days as decimal(18, 2)) as revenue_7_days
from daily_sales
window last_7_days as (order by order_date range between interval '6' day preceding and current row)
