{{ config(
    materialized='idempotent',
    incremental_strategy='merge',
    unique_key='event_id',
    event_time='received_at',
    meta={'twice': {'keep': 'first'}}
) }}

with deliveries as (

    select * from {{ ref('stg_order_events') }}
    where {{ twice.in_window('received_at') }}

)

select
    event_id,
    order_id,
    order_version,
    customer_id,
    order_date,
    status,
    amount,
    is_deleted,
    received_at
from deliveries
