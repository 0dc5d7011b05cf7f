{{ config(materialized='idempotent', event_time='event_date') }}

with events as (

    select * from {{ twice.read(ref('order_events')) }} as received

),

-- When a customer moves, only the days on which they have an event are rebuilt.
customers as (

    select *
    from {{ twice.lookup(ref('customers'), 'customer_id', columns=['city'], matching=ref('order_events')) }} as found

)

select
    cast(events.received_at as date) as event_date,
    customers.city,
    count(*) as event_count
from events
left join customers on events.customer_id = customers.customer_id
group by 1, 2
