with deliveries as (

    select * from {{ ref('raw_payments') }}

)

select
    invoice_id,
    instalment,
    account_id,
    kind,
    cast(case when kind = 'charge' then -amount else amount end as decimal(12, 2)) as amount,
    received_at
from deliveries
