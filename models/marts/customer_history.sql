{{ config(
    materialized='idempotent',
    incremental_strategy='history',
    unique_key='customer_id',
    event_time='received_at',
    meta={'twice': {'version': 'updated_at', 'deleted': 'is_deleted', 'audit': true}}
) }}

with deliveries as (

    select * from {{ twice.read(ref('stg_customer_events'), 'received_at') }} as received

)

select
    customer_id,
    city,
    updated_at,
    is_deleted,
    received_at
from deliveries
