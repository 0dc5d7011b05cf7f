{{ config(
    materialized='idempotent', incremental_strategy='history', unique_key='order_id', event_time='received_at',
    meta={'twice': {'version': 'revision', 'deleted': 'is_deleted'}},
) }}

select order_id, amount, revision, is_deleted, received_at
from {{ ref('stg_order_events') }}
where {{ twice.in_window('received_at') }}
