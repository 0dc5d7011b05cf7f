with deliveries as (

    select * from {{ ref('raw_customer_events') }}

)

select
    customer_id,
    city,
    updated_at,
    is_deleted,
    received_at
from deliveries
