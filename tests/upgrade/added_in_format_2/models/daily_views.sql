{{ config(materialized='idempotent', event_time='viewed_on') }}

select viewed_on, sum(views) as views
from {{ source('site', 'page_views') }}
where {{ twice.in_window('viewed_on') }}
group by viewed_on
