{{ config(
    materialized='idempotent',
    incremental_strategy='merge',
    unique_key='account_id'
) }}

-- A balance is summed afresh. Adding the window's payments to the stored balance would charge them on every rerun.
with payments as (

    select * from {{ ref('payments') }}

)

select
    account_id,
    count(*) as payment_count,
    cast(sum(amount) as decimal(18, 2)) as balance
from payments
group by account_id
