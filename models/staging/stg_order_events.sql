with deliveries as (

    select * from {{ ref('raw_order_events') }}

)

select
    event_id,
    order_id,
    version as order_version,
    customer_id,
    order_date,
    status,
    amount,
    is_deleted,
    received_at
from deliveries
