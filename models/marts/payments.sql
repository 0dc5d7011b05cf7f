{{ config(
    materialized='idempotent',
    incremental_strategy='merge',
    unique_key=['invoice_id', 'instalment'],
    event_time='received_at',
    meta={'twice': {'keep': 'first', 'audit': true}}
) }}

with deliveries as (

    select * from {{ twice.read(ref('stg_payments'), 'received_at') }} as received

)

select
    invoice_id,
    instalment,
    account_id,
    kind,
    amount,
    received_at
from deliveries
