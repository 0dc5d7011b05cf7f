-- What 326b03a stored. Made by scripts/dump_release.py.
create schema __analytics__;

CREATE TABLE iceberg.__raw__.order_events (
   event_id integer,
   order_id integer,
   order_date date,
   country varchar,
   amount integer,
   revision integer,
   is_deleted boolean,
   received_at timestamp(6)
)
WITH (
   format = 'PARQUET',
   format_version = 2
);

CREATE TABLE iceberg.__raw__.page_views (
   viewed_on date,
   views integer
)
WITH (
   format = 'PARQUET',
   format_version = 2
);

CREATE TABLE iceberg.__raw__.stock (
   counted_on date,
   item integer,
   units integer
)
WITH (
   format = 'PARQUET',
   format_version = 2
);

CREATE TABLE iceberg.__raw__.till (
   receipt varchar,
   amount integer,
   _file varchar,
   _batch_date date
)
WITH (
   format = 'PARQUET',
   format_version = 2
);

CREATE TABLE iceberg.__analytics__.countries (
   country varchar,
   region varchar
)
WITH (
   format = 'PARQUET',
   format_version = 2
);

CREATE TABLE iceberg.__analytics__.daily_deliveries (
   received_on date,
   deliveries bigint
)
COMMENT 'Built by twice'
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['day(received_on)']
);

CREATE TABLE iceberg.__analytics__.daily_large_events (
   received_on date,
   events bigint
)
COMMENT 'Built by twice'
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['day(received_on)']
);

CREATE TABLE iceberg.__analytics__.daily_regions (
   received_on date,
   region varchar,
   deliveries bigint
)
COMMENT 'Built by twice'
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['day(received_on)']
);

CREATE TABLE iceberg.__analytics__.daily_sales (
   order_date date,
   revenue bigint
)
COMMENT 'Built by twice'
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['day(order_date)']
);

CREATE TABLE iceberg.__analytics__.daily_takings (
   sales_date date,
   takings bigint
)
COMMENT 'Built by twice'
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['day(sales_date)']
);

CREATE TABLE iceberg.__analytics__.daily_views (
   viewed_on date,
   views bigint
)
COMMENT 'Built by twice'
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['day(viewed_on)']
);

CREATE TABLE iceberg.__analytics__.first_orders (
   country varchar,
   order_id integer
)
COMMENT 'Built by twice'
WITH (
   format = 'PARQUET',
   format_version = 2
);

CREATE TABLE iceberg.__analytics__.frozen_views (
   viewed_on date,
   views bigint
)
COMMENT 'Built by twice'
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['day(viewed_on)']
);

CREATE TABLE iceberg.__analytics__.large_events (
   event_id integer,
   received_on date
)
WITH (
   format = 'PARQUET',
   format_version = 2
);

CREATE TABLE iceberg.__analytics__.monthly_deliveries (
   month_start date,
   deliveries bigint
)
COMMENT 'Built by twice'
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['month(month_start)']
);

CREATE TABLE iceberg.__analytics__.order_arrivals (
   order_id integer,
   received_at timestamp(6)
)
COMMENT 'Built by twice'
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['day(received_at)']
);

CREATE TABLE iceberg.__analytics__.order_events (
   event_id integer,
   order_id integer,
   order_date date,
   received_at timestamp(6)
)
COMMENT 'Built by twice'
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['day(received_at)']
);

CREATE TABLE iceberg.__analytics__.order_versions (
   order_id integer,
   amount integer,
   revision integer,
   is_deleted boolean,
   received_at timestamp(6),
   valid_from integer,
   valid_to integer
)
COMMENT 'Built by twice'
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['day(received_at)']
);

CREATE TABLE iceberg.__analytics__.order_versions__twice_log (
   order_id integer,
   amount integer,
   revision integer,
   is_deleted boolean,
   received_at timestamp(6)
)
WITH (
   format = 'PARQUET',
   format_version = 2
);

CREATE TABLE iceberg.__analytics__.orders (
   order_id integer,
   order_date date,
   amount integer,
   revision integer,
   is_deleted boolean,
   received_at timestamp(6)
)
COMMENT 'Built by twice'
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['day(received_at)']
);

CREATE TABLE iceberg.__analytics__.orders__twice_deleted (
   order_id integer,
   revision integer,
   received_at timestamp(6)
)
WITH (
   format = 'PARQUET',
   format_version = 2
);

CREATE TABLE iceberg.__analytics__.stock_levels (
   item integer,
   units integer,
   counted_on date,
   valid_from date,
   valid_to date
)
COMMENT 'Built by twice'
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['day(counted_on)']
);

CREATE TABLE iceberg.__analytics__.stock_levels__twice_dumps (
   _twice_grain timestamp(6),
   counted_on date
)
WITH (
   format = 'PARQUET',
   format_version = 2
);

CREATE TABLE iceberg.__analytics__.twice_builds (
   format_version integer,
   relation varchar,
   batch_number bigint,
   sql_checksum varchar,
   upstream_batches varchar,
   invocation_id varchar
)
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['relation']
);

CREATE TABLE iceberg.__analytics__.twice_changes (
   format_version integer,
   relation varchar,
   batch_number bigint,
   column_name varchar,
   first_hour timestamp(6),
   last_hour timestamp(6)
)
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['relation']
);

CREATE TABLE iceberg.__analytics__.twice_fingerprints (
   format_version integer,
   relation varchar,
   batch_number bigint,
   day_start timestamp(6),
   fingerprint varchar
)
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['relation']
);

CREATE TABLE iceberg.__analytics__.twice_ledger (
   format_version integer,
   relation varchar,
   batch_number bigint,
   model varchar,
   table_id varchar,
   taken_over boolean,
   extent varchar,
   window_start timestamp(6),
   window_end timestamp(6),
   timezone varchar,
   strategy varchar,
   unique_key varchar,
   rows_returned bigint,
   rows_inserted bigint,
   rows_updated bigint,
   rows_deleted bigint,
   changed boolean,
   code_checksum varchar,
   invocation_id varchar,
   started_at timestamp(6) with time zone,
   finished_at timestamp(6) with time zone,
   requested_start timestamp(6),
   requested_end timestamp(6),
   replaced varchar,
   upstream_batches varchar,
   sql_checksum varchar,
   table_rows bigint,
   witness_hour timestamp(6),
   witness varchar,
   altered_before bigint,
   other_writes bigint,
   verdict varchar
)
WITH (
   format = 'PARQUET',
   format_version = 2,
   partitioning = ARRAY['relation']
);

CREATE VIEW iceberg.__analytics__.stg_order_events SECURITY DEFINER AS
SELECT
  *
, CAST(received_at AS date) received_on
FROM
  "iceberg"."__raw__"."order_events";

insert into __raw__.order_events values
(1, 1, date '2026-01-30', 'fr', 10, 1, false, timestamp '2026-01-30 08:00:00'),
(1, 1, date '2026-01-30', 'fr', 10, 1, false, timestamp '2026-01-31 09:00:00'),
(2, 2, date '2026-01-30', 'jp', 20, 1, false, timestamp '2026-01-30 09:00:00'),
(3, 3, date '2026-01-31', 'fr', 30, 1, false, timestamp '2026-01-31 08:00:00'),
(5, 2, date '2026-01-30', 'jp', 20, 3, true, timestamp '2026-02-01 08:00:00'),
(6, 4, date '2026-02-01', 'fr', 40, 1, false, timestamp '2026-02-01 09:00:00');

insert into __raw__.page_views values
(date '2026-01-30', 5),
(date '2026-01-30', 6),
(date '2026-01-31', 7),
(date '2026-02-01', 8);

insert into __raw__.stock values
(date '2026-01-30', 1, 4),
(date '2026-01-30', 2, 1),
(date '2026-01-31', 1, 3),
(date '2026-02-01', 1, 3);

insert into __raw__.till values
('001', 4, 'till_2026_01_30.csv', date '2026-01-30'),
('002', 6, 'till_2026_01_30.csv', date '2026-01-30'),
('003', 7, 'till_2026_01_31.csv', date '2026-01-31'),
('004', 8, 'till_2026_02_01.csv', date '2026-02-01');

insert into __analytics__.countries values
('de', 'Europe'),
('fr', 'Europe'),
('jp', 'Asia');

insert into __analytics__.daily_deliveries values
(date '2026-01-30', 2),
(date '2026-01-31', 2),
(date '2026-02-01', 2);

insert into __analytics__.daily_large_events values
(date '2026-01-31', 1),
(date '2026-02-01', 1);

insert into __analytics__.daily_regions values
(date '2026-01-30', 'Asia', 1),
(date '2026-01-30', 'Europe', 1),
(date '2026-01-31', 'Europe', 2),
(date '2026-02-01', 'Asia', 1),
(date '2026-02-01', 'Europe', 1);

insert into __analytics__.daily_sales values
(date '2026-01-30', 10),
(date '2026-01-31', 30),
(date '2026-02-01', 40);

insert into __analytics__.daily_takings values
(date '2026-01-30', 10),
(date '2026-01-31', 7),
(date '2026-02-01', 8);

insert into __analytics__.daily_views values
(date '2026-01-30', 11),
(date '2026-01-31', 7),
(date '2026-02-01', 8);

insert into __analytics__.first_orders values
('fr', 1),
('jp', 2);

insert into __analytics__.frozen_views values
(date '2026-01-30', 11),
(date '2026-01-31', 7),
(date '2026-02-01', 8);

insert into __analytics__.large_events values
(3, date '2026-01-31'),
(6, date '2026-02-01');

insert into __analytics__.monthly_deliveries values
(date '2026-01-01', 4),
(date '2026-02-01', 2);

insert into __analytics__.order_arrivals values
(1, timestamp '2026-01-30 08:00:00'),
(1, timestamp '2026-01-31 09:00:00'),
(2, timestamp '2026-01-30 09:00:00'),
(3, timestamp '2026-01-31 08:00:00'),
(4, timestamp '2026-02-01 09:00:00');

insert into __analytics__.order_events values
(1, 1, date '2026-01-30', timestamp '2026-01-30 08:00:00'),
(2, 2, date '2026-01-30', timestamp '2026-01-30 09:00:00'),
(3, 3, date '2026-01-31', timestamp '2026-01-31 08:00:00'),
(5, 2, date '2026-01-30', timestamp '2026-02-01 08:00:00'),
(6, 4, date '2026-02-01', timestamp '2026-02-01 09:00:00');

insert into __analytics__.order_versions values
(1, 10, 1, false, timestamp '2026-01-31 09:00:00', 1, null),
(2, 20, 1, false, timestamp '2026-01-30 09:00:00', 1, 3),
(3, 30, 1, false, timestamp '2026-01-31 08:00:00', 1, null),
(4, 40, 1, false, timestamp '2026-02-01 09:00:00', 1, null);

insert into __analytics__.order_versions__twice_log values
(1, 10, 1, false, timestamp '2026-01-31 09:00:00'),
(2, 20, 1, false, timestamp '2026-01-30 09:00:00'),
(2, 20, 3, true, timestamp '2026-02-01 08:00:00'),
(3, 30, 1, false, timestamp '2026-01-31 08:00:00'),
(4, 40, 1, false, timestamp '2026-02-01 09:00:00');

insert into __analytics__.orders values
(1, date '2026-01-30', 10, 1, false, timestamp '2026-01-31 09:00:00'),
(3, date '2026-01-31', 30, 1, false, timestamp '2026-01-31 08:00:00'),
(4, date '2026-02-01', 40, 1, false, timestamp '2026-02-01 09:00:00');

insert into __analytics__.orders__twice_deleted values
(2, 3, timestamp '2026-02-01 08:00:00');

insert into __analytics__.stock_levels values
(1, 3, date '2026-01-31', date '2026-01-31', null),
(1, 4, date '2026-01-30', date '2026-01-30', date '2026-01-31'),
(2, 1, date '2026-01-30', date '2026-01-30', date '2026-01-31');

insert into __analytics__.stock_levels__twice_dumps values
(timestamp '2026-01-30 00:00:00', date '2026-01-30'),
(timestamp '2026-01-31 00:00:00', date '2026-01-31'),
(timestamp '2026-02-01 00:00:00', date '2026-02-01');

insert into __analytics__.twice_builds values
(2, '__analytics__.large_events', 1, 'unfinished', '{}', '2387f182-0f68-488b-bc27-8dc15c886150'),
(2, '__analytics__.large_events', 2, 'c235a1b1702955a7d86bed6bec6c63c0', '{"read at": 1798590119, "__analytics__.large_events whole in UTC": 1}', '2387f182-0f68-488b-bc27-8dc15c886150'),
(2, '__analytics__.large_events', 3, 'c235a1b1702955a7d86bed6bec6c63c0', '{"read at": 1798590287, "__analytics__.large_events whole in UTC": 2}', '5d372af2-5be7-4525-9c3d-69ce44f62026'),
(2, '__analytics__.large_events', 4, 'c235a1b1702955a7d86bed6bec6c63c0', '{"read at": 1798590432, "__analytics__.large_events whole in UTC": 3}', 'aae6194d-b9d5-4c35-8af5-6d5574b97b86'),
(2, '__analytics__.stg_order_events', 1, 'unfinished', '{}', '2387f182-0f68-488b-bc27-8dc15c886150'),
(2, '__analytics__.stg_order_events', 2, '4c6db7d8cb732b69d88c287e1150c16d', '{}', '2387f182-0f68-488b-bc27-8dc15c886150');

insert into __analytics__.twice_changes values
(2, '__analytics__.daily_deliveries', 1, null, null, null),
(2, '__analytics__.daily_deliveries', 2, 'received_on', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, '__analytics__.daily_deliveries', 3, 'received_on', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, '__analytics__.daily_large_events', 1, null, null, null),
(2, '__analytics__.daily_large_events', 2, 'received_on', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, '__analytics__.daily_large_events', 3, 'received_on', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, '__analytics__.daily_regions', 1, null, null, null),
(2, '__analytics__.daily_regions', 2, 'received_on', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, '__analytics__.daily_regions', 3, 'received_on', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, '__analytics__.daily_sales', 1, null, null, null),
(2, '__analytics__.daily_sales', 2, 'order_date', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, '__analytics__.daily_sales', 3, 'order_date', timestamp '2026-01-30 00:00:00', timestamp '2026-01-30 00:00:00'),
(2, '__analytics__.daily_sales', 3, 'order_date', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, '__analytics__.daily_takings', 1, null, null, null),
(2, '__analytics__.daily_takings', 2, 'sales_date', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, '__analytics__.daily_takings', 3, 'sales_date', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, '__analytics__.daily_views', 1, null, null, null),
(2, '__analytics__.daily_views', 2, 'viewed_on', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, '__analytics__.daily_views', 3, 'viewed_on', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, '__analytics__.first_orders', 1, null, null, null),
(2, '__analytics__.frozen_views', 1, null, null, null),
(2, '__analytics__.frozen_views', 2, 'viewed_on', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, '__analytics__.frozen_views', 3, 'viewed_on', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, '__analytics__.monthly_deliveries', 1, null, null, null),
(2, '__analytics__.monthly_deliveries', 2, 'month_start', timestamp '2026-01-01 00:00:00', timestamp '2026-01-01 00:00:00'),
(2, '__analytics__.monthly_deliveries', 3, 'month_start', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, '__analytics__.order_arrivals', 1, null, null, null),
(2, '__analytics__.order_events', 1, null, null, null),
(2, '__analytics__.order_events', 2, 'order_date', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, '__analytics__.order_events', 2, 'received_at', timestamp '2026-01-31 08:00:00', timestamp '2026-01-31 08:00:00'),
(2, '__analytics__.order_events', 3, 'order_date', timestamp '2026-01-30 00:00:00', timestamp '2026-01-30 00:00:00'),
(2, '__analytics__.order_events', 3, 'order_date', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, '__analytics__.order_events', 3, 'received_at', timestamp '2026-02-01 08:00:00', timestamp '2026-02-01 09:00:00'),
(2, '__analytics__.order_versions', 1, null, null, null),
(2, '__analytics__.order_versions', 2, 'received_at', timestamp '2026-01-30 08:00:00', timestamp '2026-01-30 08:00:00'),
(2, '__analytics__.order_versions', 2, 'received_at', timestamp '2026-01-31 08:00:00', timestamp '2026-01-31 09:00:00'),
(2, '__analytics__.order_versions', 3, 'received_at', timestamp '2026-01-30 09:00:00', timestamp '2026-01-30 09:00:00'),
(2, '__analytics__.order_versions', 3, 'received_at', timestamp '2026-02-01 09:00:00', timestamp '2026-02-01 09:00:00'),
(2, '__analytics__.orders', 1, null, null, null),
(2, '__analytics__.orders', 2, 'order_date', timestamp '2026-01-30 00:00:00', timestamp '2026-01-30 00:00:00'),
(2, '__analytics__.orders', 2, 'order_date', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, '__analytics__.orders', 2, 'received_at', timestamp '2026-01-30 08:00:00', timestamp '2026-01-30 08:00:00'),
(2, '__analytics__.orders', 2, 'received_at', timestamp '2026-01-31 08:00:00', timestamp '2026-01-31 09:00:00'),
(2, '__analytics__.orders', 3, 'order_date', timestamp '2026-01-30 00:00:00', timestamp '2026-01-30 00:00:00'),
(2, '__analytics__.orders', 3, 'order_date', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, '__analytics__.orders', 3, 'received_at', timestamp '2026-01-30 09:00:00', timestamp '2026-01-30 09:00:00'),
(2, '__analytics__.orders', 3, 'received_at', timestamp '2026-02-01 09:00:00', timestamp '2026-02-01 09:00:00'),
(2, '__analytics__.stock_levels', 1, null, null, null),
(2, '__analytics__.stock_levels', 2, 'counted_on', timestamp '2026-01-30 00:00:00', timestamp '2026-01-30 00:00:00'),
(2, '__analytics__.stock_levels', 2, 'counted_on', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, '__analytics__.stock_levels', 2, 'valid_from', timestamp '2026-01-30 00:00:00', timestamp '2026-01-30 00:00:00'),
(2, '__analytics__.stock_levels', 2, 'valid_from', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, '__analytics__.stock_levels', 2, 'valid_to', null, null),
(2, '__analytics__.stock_levels', 2, 'valid_to', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00');

insert into __analytics__.twice_fingerprints values
(2, '__analytics__.countries whole in UTC', 1, null, 'cea55b7793115b50e6ea67f94eb990b3'),
(2, '__analytics__.countries whole in UTC', 1, timestamp '1000-01-01 00:00:00', '87067834 3 -4347837363005192668'),
(2, '__analytics__.large_events by received_on in UTC', 1, null, 'cb05d2d466ed3c59b7cef66c6b01cb54'),
(2, '__analytics__.large_events by received_on in UTC', 2, timestamp '2026-01-31 00:00:00', 'f2fb8c3c 1 8239295940697823060'),
(2, '__analytics__.large_events by received_on in UTC', 3, timestamp '2026-02-01 00:00:00', 'f2fb8c3c 1 -4763990812313422595'),
(2, '__analytics__.large_events whole in UTC', 1, null, 'cb05d2d466ed3c59b7cef66c6b01cb54'),
(2, '__analytics__.large_events whole in UTC', 2, null, '87d9e320850afe3c292bd0037ec98b50'),
(2, '__analytics__.large_events whole in UTC', 2, timestamp '1000-01-01 00:00:00', 'f2fb8c3c 1 8239295940697823060'),
(2, '__analytics__.large_events whole in UTC', 3, null, '12a4eb4ac77f7670c40b9960a2162a1b'),
(2, '__analytics__.large_events whole in UTC', 3, timestamp '1000-01-01 00:00:00', 'f2fb8c3c 2 3475305128384400465');

insert into __analytics__.twice_ledger values
(2, '__analytics__.daily_deliveries', 1, 'model.user.daily_deliveries', '999526f6bd78b77c97122f36d39978b6', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '814235011f0fe32b222a825504c7510d', '2387f182-0f68-488b-bc27-8dc15c886150', timestamp '2026-12-30 00:22:57.680611+00:00', timestamp '2026-12-30 00:23:00.693571+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', 'd999c71b27079ff70a1a40991e2250de', 1, timestamp '2026-01-30 00:00:00', 'fa32b3ed 9115694452592886369', 0, 0, null),
(2, '__analytics__.daily_deliveries', 2, 'model.user.daily_deliveries', '999526f6bd78b77c97122f36d39978b6', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '814235011f0fe32b222a825504c7510d', '5d372af2-5be7-4525-9c3d-69ce44f62026', timestamp '2026-12-30 00:25:59.224674+00:00', timestamp '2026-12-30 00:26:05.160054+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', 'd999c71b27079ff70a1a40991e2250de', 2, timestamp '2026-01-31 00:00:00', 'fa32b3ed 8136841072609011035', 0, 0, null),
(2, '__analytics__.daily_deliveries', 3, 'model.user.daily_deliveries', '999526f6bd78b77c97122f36d39978b6', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '814235011f0fe32b222a825504c7510d', 'aae6194d-b9d5-4c35-8af5-6d5574b97b86', timestamp '2026-12-30 00:27:33.845366+00:00', timestamp '2026-12-30 00:27:35.835225+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', 'd999c71b27079ff70a1a40991e2250de', 3, timestamp '2026-02-01 00:00:00', 'fa32b3ed 240974086600576176', 0, 0, null),
(2, '__analytics__.daily_deliveries', 4, 'model.user.daily_deliveries', '999526f6bd78b77c97122f36d39978b6', false, 'accepted', timestamp '2026-01-30 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', null, 0, 0, 0, false, 'ff8dc5d3b6915cf60d7648cb0fc80c68', '127b915a-d886-4d13-a98c-5748ab362f04', timestamp '2026-12-30 00:29:14.790357+00:00', timestamp '2026-12-30 00:29:14.810294+00:00', null, null, null, '{}', 'c380d0d7f3de34d38ae72f3d804c21e8', 3, null, null, 0, 0, null),
(2, '__analytics__.daily_large_events', 1, 'model.user.daily_large_events', 'd913a93d959d0910bd4a76a8bc60423e', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 0, 0, 0, 0, true, 'ed87a09d87a85dfa2fd10c949b609109', '2387f182-0f68-488b-bc27-8dc15c886150', timestamp '2026-12-30 00:24:17.369759+00:00', timestamp '2026-12-30 00:24:21.211438+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{"__analytics__.large_events by received_on in UTC": 1}', '6a4be5d1340575cbda8afa1278055c2b', 0, null, null, 0, 0, null),
(2, '__analytics__.daily_large_events', 2, 'model.user.daily_large_events', 'd913a93d959d0910bd4a76a8bc60423e', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'ed87a09d87a85dfa2fd10c949b609109', '5d372af2-5be7-4525-9c3d-69ce44f62026', timestamp '2026-12-30 00:26:58.807798+00:00', timestamp '2026-12-30 00:27:00.532456+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{"__analytics__.large_events by received_on in UTC": 2}', '6a4be5d1340575cbda8afa1278055c2b', 1, timestamp '2026-01-31 00:00:00', '46132852 -9096720303824099786', 0, 0, null),
(2, '__analytics__.daily_large_events', 3, 'model.user.daily_large_events', 'd913a93d959d0910bd4a76a8bc60423e', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'ed87a09d87a85dfa2fd10c949b609109', 'aae6194d-b9d5-4c35-8af5-6d5574b97b86', timestamp '2026-12-30 00:28:19.103502+00:00', timestamp '2026-12-30 00:28:20.468272+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{"__analytics__.large_events by received_on in UTC": 3}', '6a4be5d1340575cbda8afa1278055c2b', 2, timestamp '2026-02-01 00:00:00', '46132852 -8723869794705806162', 0, 0, null),
(2, '__analytics__.daily_regions', 1, 'model.user.daily_regions', '961354f88a1fc93273030c9134725834', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 2, 2, 0, 0, true, '5730795596da9f1426586bdd3524e265', '2387f182-0f68-488b-bc27-8dc15c886150', timestamp '2026-12-30 00:23:13.955011+00:00', timestamp '2026-12-30 00:23:19.211927+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{"__analytics__.countries whole in UTC": 1}', '9cc05fbb510d8f91c4bed5de95307e31', 2, timestamp '2026-01-30 00:00:00', '269f3152 6717404289046245005', 0, 0, null),
(2, '__analytics__.daily_regions', 2, 'model.user.daily_regions', '961354f88a1fc93273030c9134725834', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '5730795596da9f1426586bdd3524e265', '5d372af2-5be7-4525-9c3d-69ce44f62026', timestamp '2026-12-30 00:26:04.176656+00:00', timestamp '2026-12-30 00:26:08.825404+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{"__analytics__.countries whole in UTC": 1}', '9cc05fbb510d8f91c4bed5de95307e31', 3, timestamp '2026-01-31 00:00:00', '269f3152 772897138387368599', 0, 0, null),
(2, '__analytics__.daily_regions', 3, 'model.user.daily_regions', '961354f88a1fc93273030c9134725834', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 2, 2, 0, 0, true, '5730795596da9f1426586bdd3524e265', 'aae6194d-b9d5-4c35-8af5-6d5574b97b86', timestamp '2026-12-30 00:27:39.189501+00:00', timestamp '2026-12-30 00:27:41.638713+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{"__analytics__.countries whole in UTC": 1}', '9cc05fbb510d8f91c4bed5de95307e31', 5, timestamp '2026-02-01 00:00:00', '269f3152 -8955121514552594804', 0, 0, null),
(2, '__analytics__.daily_sales', 1, 'model.user.daily_sales', 'deea1fea55b25d7debf007e54b63ecc6', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fe639f0565b4c912e8ce650aee40f5a1', '2387f182-0f68-488b-bc27-8dc15c886150', timestamp '2026-12-30 00:24:13.722665+00:00', timestamp '2026-12-30 00:24:18.516229+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{"__analytics__.order_events": 1, "__analytics__.orders": 1}', 'd306211915ac745f655efb4c0d7bd1cd', 1, timestamp '2026-01-30 00:00:00', '45eaeff7 -5720026894925876868', 0, 0, null),
(2, '__analytics__.daily_sales', 2, 'model.user.daily_sales', 'deea1fea55b25d7debf007e54b63ecc6', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fe639f0565b4c912e8ce650aee40f5a1', '5d372af2-5be7-4525-9c3d-69ce44f62026', timestamp '2026-12-30 00:27:02.573010+00:00', timestamp '2026-12-30 00:27:03.831579+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{"__analytics__.order_events": 2, "__analytics__.orders": 2}', 'd306211915ac745f655efb4c0d7bd1cd', 2, timestamp '2026-01-31 00:00:00', '45eaeff7 -4987093457035588761', 0, 0, null),
(2, '__analytics__.daily_sales', 3, 'model.user.daily_sales', 'deea1fea55b25d7debf007e54b63ecc6', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 2, 2, 0, 1, true, 'fe639f0565b4c912e8ce650aee40f5a1', 'aae6194d-b9d5-4c35-8af5-6d5574b97b86', timestamp '2026-12-30 00:28:18.939257+00:00', timestamp '2026-12-30 00:28:23.716388+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', '[["2026-01-30T00:00:00", "2026-01-31T00:00:00"], ["2026-02-01T00:00:00", "2026-02-02T00:00:00"]]', '{"__analytics__.order_events": 3, "__analytics__.orders": 3}', 'd306211915ac745f655efb4c0d7bd1cd', 3, timestamp '2026-02-01 00:00:00', '45eaeff7 8472466637056933259', 0, 0, null),
(2, '__analytics__.daily_takings', 1, 'model.user.daily_takings', '25ede869c7d01dfd6fa41ac504f02156', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fd76da0c0b49954c68e182fe660fe79b', '2387f182-0f68-488b-bc27-8dc15c886150', timestamp '2026-12-30 00:22:39.593691+00:00', timestamp '2026-12-30 00:22:43.168703+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', '8736f1b07ecf25014e2bb1bde02a9718', 1, timestamp '2026-01-30 00:00:00', 'cd6f0e84 6031187479709122466', 0, 0, null),
(2, '__analytics__.daily_takings', 2, 'model.user.daily_takings', '25ede869c7d01dfd6fa41ac504f02156', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fd76da0c0b49954c68e182fe660fe79b', '5d372af2-5be7-4525-9c3d-69ce44f62026', timestamp '2026-12-30 00:25:17.699861+00:00', timestamp '2026-12-30 00:25:23.973591+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', '8736f1b07ecf25014e2bb1bde02a9718', 2, timestamp '2026-01-31 00:00:00', 'cd6f0e84 7534360680307730155', 0, 0, null),
(2, '__analytics__.daily_takings', 3, 'model.user.daily_takings', '25ede869c7d01dfd6fa41ac504f02156', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fd76da0c0b49954c68e182fe660fe79b', 'aae6194d-b9d5-4c35-8af5-6d5574b97b86', timestamp '2026-12-30 00:27:21.590919+00:00', timestamp '2026-12-30 00:27:23.466899+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', '8736f1b07ecf25014e2bb1bde02a9718', 3, timestamp '2026-02-01 00:00:00', 'cd6f0e84 -1389564642083847031', 0, 0, null),
(2, '__analytics__.daily_views', 1, 'model.user.daily_views', 'e7a9b9e03522d499752f20a3b43b6c38', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '45d7c84b65ae9e348c25ddab56ecd011', '2387f182-0f68-488b-bc27-8dc15c886150', timestamp '2026-12-30 00:22:39.654285+00:00', timestamp '2026-12-30 00:22:43.085609+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', '38ce9286b775d80d5b8fafba201aa65b', 1, timestamp '2026-01-30 00:00:00', '3755f8e5 3528177002737379173', 0, 0, null),
(2, '__analytics__.daily_views', 2, 'model.user.daily_views', 'e7a9b9e03522d499752f20a3b43b6c38', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '45d7c84b65ae9e348c25ddab56ecd011', '5d372af2-5be7-4525-9c3d-69ce44f62026', timestamp '2026-12-30 00:25:17.294761+00:00', timestamp '2026-12-30 00:25:24.138432+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', '38ce9286b775d80d5b8fafba201aa65b', 2, timestamp '2026-01-31 00:00:00', '3755f8e5 7534360680307730155', 0, 0, null),
(2, '__analytics__.daily_views', 3, 'model.user.daily_views', 'e7a9b9e03522d499752f20a3b43b6c38', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '45d7c84b65ae9e348c25ddab56ecd011', 'aae6194d-b9d5-4c35-8af5-6d5574b97b86', timestamp '2026-12-30 00:27:21.085979+00:00', timestamp '2026-12-30 00:27:22.962921+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', '38ce9286b775d80d5b8fafba201aa65b', 3, timestamp '2026-02-01 00:00:00', '3755f8e5 -1389564642083847031', 0, 0, null),
(2, '__analytics__.first_orders', 1, 'model.user.first_orders', '8accc141741065adec5ae3a56350a071', false, 'no window', null, null, 'UTC', 'delete+insert', '["country"]', 2, 2, 0, 0, true, 'aadae4b566f98dfdf03856098d7dca4f', '2387f182-0f68-488b-bc27-8dc15c886150', timestamp '2026-12-30 00:23:21.585661+00:00', timestamp '2026-12-30 00:23:23.720675+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', '[["2026-01-30T00:00:00", "2026-01-31T00:00:00"]]', '{}', 'ada09f42054bf81e427a83e71332a000', 2, null, '6c3fa5ec 6376758337505850034', 0, 0, null),
(2, '__analytics__.first_orders', 2, 'model.user.first_orders', '8accc141741065adec5ae3a56350a071', false, 'no window', null, null, 'UTC', 'delete+insert', '["country"]', 2, 0, 0, 0, false, 'aadae4b566f98dfdf03856098d7dca4f', '5d372af2-5be7-4525-9c3d-69ce44f62026', timestamp '2026-12-30 00:26:20.545869+00:00', timestamp '2026-12-30 00:26:26.712990+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', '[["2026-01-31T00:00:00", "2026-02-01T00:00:00"]]', '{}', 'ada09f42054bf81e427a83e71332a000', 2, null, null, 0, 0, null),
(2, '__analytics__.first_orders', 3, 'model.user.first_orders', '8accc141741065adec5ae3a56350a071', false, 'no window', null, null, 'UTC', 'delete+insert', '["country"]', 2, 0, 0, 0, false, 'aadae4b566f98dfdf03856098d7dca4f', 'aae6194d-b9d5-4c35-8af5-6d5574b97b86', timestamp '2026-12-30 00:27:46.143490+00:00', timestamp '2026-12-30 00:27:49.422641+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', '[["2026-02-01T00:00:00", "2026-02-02T00:00:00"]]', '{}', 'ada09f42054bf81e427a83e71332a000', 2, null, null, 0, 0, null),
(2, '__analytics__.frozen_views', 1, 'model.user.frozen_views', 'd95e38d99d4eb46d8a9dab395273923c', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '7f1e9ded283a7dfc79d4acd58ea0293a', '2387f182-0f68-488b-bc27-8dc15c886150', timestamp '2026-12-30 00:22:39.736705+00:00', timestamp '2026-12-30 00:22:43.145453+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', '38ce9286b775d80d5b8fafba201aa65b', 1, timestamp '2026-01-30 00:00:00', '3755f8e5 3528177002737379173', 0, 0, null),
(2, '__analytics__.frozen_views', 2, 'model.user.frozen_views', 'd95e38d99d4eb46d8a9dab395273923c', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '7f1e9ded283a7dfc79d4acd58ea0293a', '5d372af2-5be7-4525-9c3d-69ce44f62026', timestamp '2026-12-30 00:25:22.674766+00:00', timestamp '2026-12-30 00:25:28.588389+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', '38ce9286b775d80d5b8fafba201aa65b', 2, timestamp '2026-01-31 00:00:00', '3755f8e5 7534360680307730155', 0, 0, null),
(2, '__analytics__.frozen_views', 3, 'model.user.frozen_views', 'd95e38d99d4eb46d8a9dab395273923c', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '7f1e9ded283a7dfc79d4acd58ea0293a', 'aae6194d-b9d5-4c35-8af5-6d5574b97b86', timestamp '2026-12-30 00:27:23.000922+00:00', timestamp '2026-12-30 00:27:25.148461+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', '38ce9286b775d80d5b8fafba201aa65b', 3, timestamp '2026-02-01 00:00:00', '3755f8e5 -1389564642083847031', 0, 0, null),
(2, '__analytics__.monthly_deliveries', 1, 'model.user.monthly_deliveries', '023b056f55efe876f377a6ad88cf18b1', false, 'window', timestamp '2026-01-01 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '887de401b6f210d55f72f1488ad40d1f', '2387f182-0f68-488b-bc27-8dc15c886150', timestamp '2026-12-30 00:23:57.523701+00:00', timestamp '2026-12-30 00:24:02.801548+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{"__analytics__.daily_deliveries": 1}', '73483377e9f6b289312484621ae4267e', 1, timestamp '2026-01-01 00:00:00', 'edba36ab -3941260948615190214', 0, 0, null),
(2, '__analytics__.monthly_deliveries', 2, 'model.user.monthly_deliveries', '023b056f55efe876f377a6ad88cf18b1', false, 'window', timestamp '2026-01-01 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 1, true, '887de401b6f210d55f72f1488ad40d1f', '5d372af2-5be7-4525-9c3d-69ce44f62026', timestamp '2026-12-30 00:26:47.945646+00:00', timestamp '2026-12-30 00:26:53.902849+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{"__analytics__.daily_deliveries": 2}', '73483377e9f6b289312484621ae4267e', 1, timestamp '2026-01-01 00:00:00', 'edba36ab 5116115314179639450', 0, 0, null),
(2, '__analytics__.monthly_deliveries', 3, 'model.user.monthly_deliveries', '023b056f55efe876f377a6ad88cf18b1', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-03-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '887de401b6f210d55f72f1488ad40d1f', 'aae6194d-b9d5-4c35-8af5-6d5574b97b86', timestamp '2026-12-30 00:28:08.391302+00:00', timestamp '2026-12-30 00:28:10.010847+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{"__analytics__.daily_deliveries": 3}', '73483377e9f6b289312484621ae4267e', 2, timestamp '2026-02-01 00:00:00', 'edba36ab 240974086600576176', 0, 0, null),
(2, '__analytics__.order_arrivals', 1, 'model.user.order_arrivals', '228ed98054b9dbc75d547283d3b0c45a', false, 'all history', timestamp '2026-01-30 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 5, 5, 0, 0, true, 'd6b228c89290fe0e62266b2a3a7bbb43', '494e8ad0-307f-464f-adab-8661e6ed8d24', timestamp '2026-12-30 00:28:36.935968+00:00', timestamp '2026-12-30 00:28:37.772833+00:00', null, timestamp '2026-02-02 00:00:00', '[[null, "2026-02-02T00:00:00"]]', '{}', 'bccb8967599bfc9858e52e827998d3d8', 5, timestamp '2026-02-01 09:00:00', '66a72111 4270437112006237905', 0, 0, null),
(2, '__analytics__.order_events', 1, 'model.user.order_events', '9a7ec09e397ac3c6428b6bf4a783a6c4', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'merge', '["event_id"]', 2, 2, 0, 0, true, 'a47fd7348061dd1d7389fad63f190ee7', '2387f182-0f68-488b-bc27-8dc15c886150', timestamp '2026-12-30 00:23:37.599904+00:00', timestamp '2026-12-30 00:23:41.600882+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', 'de955921468c8053d3b0ff4569458563', 2, timestamp '2026-01-30 08:00:00', '8eea132d -6578535842009481903', 0, 0, null),
(2, '__analytics__.order_events', 2, 'model.user.order_events', '9a7ec09e397ac3c6428b6bf4a783a6c4', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'merge', '["event_id"]', 2, 1, 0, 0, true, 'a47fd7348061dd1d7389fad63f190ee7', '5d372af2-5be7-4525-9c3d-69ce44f62026', timestamp '2026-12-30 00:26:26.890143+00:00', timestamp '2026-12-30 00:26:29.688745+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', 'de955921468c8053d3b0ff4569458563', 3, timestamp '2026-01-31 08:00:00', '8eea132d -8654439039625407542', 0, 0, null),
(2, '__analytics__.order_events', 3, 'model.user.order_events', '9a7ec09e397ac3c6428b6bf4a783a6c4', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'merge', '["event_id"]', 2, 2, 0, 0, true, 'a47fd7348061dd1d7389fad63f190ee7', 'aae6194d-b9d5-4c35-8af5-6d5574b97b86', timestamp '2026-12-30 00:27:52.751049+00:00', timestamp '2026-12-30 00:27:55.593115+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', 'de955921468c8053d3b0ff4569458563', 5, timestamp '2026-02-01 09:00:00', '8eea132d -756284572275969415', 0, 0, null),
(2, '__analytics__.order_versions', 1, 'model.user.order_versions', '0e770b582e2b45345de513c66d12f4a8', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'history', '["order_id", "revision"]', 2, 2, 0, 0, true, '6264511b65bea3199706f15d33c72606', '2387f182-0f68-488b-bc27-8dc15c886150', timestamp '2026-12-30 00:23:39.544683+00:00', timestamp '2026-12-30 00:23:45.883372+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', '32ff28075dffed08c227e6911450083e', 2, timestamp '2026-01-30 09:00:00', '4dd4fd66 -8710515459644994829', 0, 0, null),
(2, '__analytics__.order_versions', 2, 'model.user.order_versions', '0e770b582e2b45345de513c66d12f4a8', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'history', '["order_id", "revision"]', 2, 1, 1, 0, true, '6264511b65bea3199706f15d33c72606', '5d372af2-5be7-4525-9c3d-69ce44f62026', timestamp '2026-12-30 00:26:34.816039+00:00', timestamp '2026-12-30 00:26:42.428383+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', '32ff28075dffed08c227e6911450083e', 3, timestamp '2026-01-31 09:00:00', '4dd4fd66 -4525472360821307654', 0, 0, null),
(2, '__analytics__.order_versions', 3, 'model.user.order_versions', '0e770b582e2b45345de513c66d12f4a8', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'history', '["order_id", "revision"]', 2, 1, 1, 0, true, '6264511b65bea3199706f15d33c72606', 'aae6194d-b9d5-4c35-8af5-6d5574b97b86', timestamp '2026-12-30 00:27:56.064403+00:00', timestamp '2026-12-30 00:28:04.574898+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', '32ff28075dffed08c227e6911450083e', 4, timestamp '2026-01-30 09:00:00', '4dd4fd66 7930860183358046881', 0, 0, null),
(2, '__analytics__.orders', 1, 'model.user.orders', '6eca5a965553456ffe77875ea381da14', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'merge', '["order_id"]', 2, 2, 0, 0, true, 'f1ed519b05de6ec67f2b5e44b72a0fec', '2387f182-0f68-488b-bc27-8dc15c886150', timestamp '2026-12-30 00:23:40.808749+00:00', timestamp '2026-12-30 00:23:45.046308+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', 'cf8f86bee5779e09bb3163f061ddba3b', 2, timestamp '2026-01-30 09:00:00', 'e14661f3 -5257513462770683134', 0, 0, null),
(2, '__analytics__.orders', 2, 'model.user.orders', '6eca5a965553456ffe77875ea381da14', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'merge', '["order_id"]', 2, 1, 1, 0, true, 'f1ed519b05de6ec67f2b5e44b72a0fec', '5d372af2-5be7-4525-9c3d-69ce44f62026', timestamp '2026-12-30 00:26:45.316374+00:00', timestamp '2026-12-30 00:26:49.113648+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', 'cf8f86bee5779e09bb3163f061ddba3b', 3, timestamp '2026-01-31 09:00:00', 'e14661f3 -4352289655299509940', 0, 0, null),
(2, '__analytics__.orders', 3, 'model.user.orders', '6eca5a965553456ffe77875ea381da14', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'merge', '["order_id"]', 2, 1, 0, 1, true, 'f1ed519b05de6ec67f2b5e44b72a0fec', 'aae6194d-b9d5-4c35-8af5-6d5574b97b86', timestamp '2026-12-30 00:27:57.690273+00:00', timestamp '2026-12-30 00:28:01.141085+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', 'cf8f86bee5779e09bb3163f061ddba3b', 3, timestamp '2026-02-01 09:00:00', 'e14661f3 1174588794584449234', 0, 0, null),
(2, '__analytics__.stock_levels', 1, 'model.user.stock_levels', '3fb6568acb93670db0586f55d0a281be', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'history', '["item", "counted_on"]', 2, 2, 0, 0, true, 'f04512f773ed79f96f2e6684e5687913', '2387f182-0f68-488b-bc27-8dc15c886150', timestamp '2026-12-30 00:22:56.961042+00:00', timestamp '2026-12-30 00:23:16.510395+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', '3c744371277455f9c91b789bb71698a2', 2, timestamp '2026-01-30 00:00:00', '84fe3f99 2408854695037671076', 0, 0, null),
(2, '__analytics__.stock_levels', 2, 'model.user.stock_levels', '3fb6568acb93670db0586f55d0a281be', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'history', '["item", "counted_on"]', 1, 1, 2, 0, true, 'f04512f773ed79f96f2e6684e5687913', '5d372af2-5be7-4525-9c3d-69ce44f62026', timestamp '2026-12-30 00:25:59.107202+00:00', timestamp '2026-12-30 00:26:29.447564+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', '3c744371277455f9c91b789bb71698a2', 3, timestamp '2026-01-30 00:00:00', '84fe3f99 -4644173303879032128', 0, 0, null),
(2, '__analytics__.stock_levels', 3, 'model.user.stock_levels', '3fb6568acb93670db0586f55d0a281be', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'history', '["item", "counted_on"]', 1, 0, 0, 0, false, 'f04512f773ed79f96f2e6684e5687913', 'aae6194d-b9d5-4c35-8af5-6d5574b97b86', timestamp '2026-12-30 00:27:33.347771+00:00', timestamp '2026-12-30 00:27:49.147581+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', '3c744371277455f9c91b789bb71698a2', 3, null, null, 0, 0, null);
