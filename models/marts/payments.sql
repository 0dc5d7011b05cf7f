{{ config(
    materialized='idempotent',
    incremental_strategy='merge',
    unique_key=['invoice_id', 'instalment'],
    event_time='received_at',
    meta={'twice': {'keep': 'first'}}
) }}

with deliveries as (

    select * from {{ ref('stg_payments') }}
    where {{ twice.in_window('received_at') }}

)

select
    invoice_id,
    instalment,
    account_id,
    kind,
    amount,
    received_at
from deliveries
