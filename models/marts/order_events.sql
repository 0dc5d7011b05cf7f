{{ config(
    materialized='idempotent',
    incremental_strategy='merge',
    unique_key='event_id',
    event_time='received_at',
    meta={'twice': {'keep': 'first', 'audit': true}}
) }}

with deliveries as (

    select * from {{ twice.read(ref('stg_order_events'), 'received_at') }} as received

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
