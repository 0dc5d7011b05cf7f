{{ config(
    materialized='idempotent', incremental_strategy='history', unique_key='item', event_time='counted_on',
    meta={'twice': {'dumps': true}},
) }}

select item, units, counted_on
from {{ source('site', 'stock') }}
where {{ twice.in_window('counted_on') }}
