{{ config(materialized='idempotent', event_time='viewed_on', meta={'twice': {'frozen_before': '2026-02-02'}}) }}

select viewed_on, sum(views) as views
from {{ source('site', 'page_views') }}
where {{ twice.in_window('viewed_on') }}
group by viewed_on
