{{ config(
    materialized='idempotent',
    incremental_strategy='merge',
    unique_key='order_id',
    event_time='received_at',
    meta={'twice': {'version': 'order_version', 'deleted': 'is_deleted', 'audit': true}}
) }}

-- Not order_events: the received_at of a redelivered event there depends on which windows have run so far.
with deliveries as (

    select * from {{ twice.read(ref('stg_order_events'), 'received_at') }} as received

)

select
    order_id,
    order_version,
    customer_id,
    order_date,
    status,
    amount,
    is_deleted,
    received_at
from deliveries
