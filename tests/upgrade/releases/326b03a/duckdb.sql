-- What 326b03a stored. Made by scripts/dump_release.py.
create schema analytics;

CREATE TABLE analytics.countries(country VARCHAR, region VARCHAR);

CREATE TABLE analytics.daily_deliveries(received_on DATE, deliveries BIGINT);

comment on table analytics.daily_deliveries is 'Built by twice';

CREATE TABLE analytics.daily_large_events(received_on DATE, events BIGINT);

comment on table analytics.daily_large_events is 'Built by twice';

CREATE TABLE analytics.daily_regions(received_on DATE, region VARCHAR, deliveries BIGINT);

comment on table analytics.daily_regions is 'Built by twice';

CREATE TABLE analytics.daily_sales(order_date DATE, revenue HUGEINT);

comment on table analytics.daily_sales is 'Built by twice';

CREATE TABLE analytics.daily_takings(sales_date DATE, takings HUGEINT);

comment on table analytics.daily_takings is 'Built by twice';

CREATE TABLE analytics.daily_views(viewed_on DATE, "views" HUGEINT);

comment on table analytics.daily_views is 'Built by twice';

CREATE TABLE analytics.first_orders(country VARCHAR, order_id INTEGER);

comment on table analytics.first_orders is 'Built by twice';

CREATE TABLE analytics.frozen_views(viewed_on DATE, "views" HUGEINT);

comment on table analytics.frozen_views is 'Built by twice';

CREATE TABLE analytics.large_events(event_id INTEGER, received_on DATE);

CREATE TABLE analytics.monthly_deliveries(month_start DATE, deliveries HUGEINT);

comment on table analytics.monthly_deliveries is 'Built by twice';

CREATE TABLE analytics.order_arrivals(order_id INTEGER, received_at TIMESTAMP);

comment on table analytics.order_arrivals is 'Built by twice';

CREATE TABLE analytics.order_events(event_id INTEGER, order_id INTEGER, order_date DATE, received_at TIMESTAMP);

comment on table analytics.order_events is 'Built by twice';

CREATE TABLE analytics.order_versions(order_id INTEGER, amount INTEGER, revision INTEGER, is_deleted BOOLEAN, received_at TIMESTAMP, valid_from INTEGER, valid_to INTEGER);

comment on table analytics.order_versions is 'Built by twice';

CREATE TABLE analytics.order_versions__twice_log(order_id INTEGER, amount INTEGER, revision INTEGER, is_deleted BOOLEAN, received_at TIMESTAMP);

CREATE TABLE analytics.orders(order_id INTEGER, order_date DATE, amount INTEGER, revision INTEGER, is_deleted BOOLEAN, received_at TIMESTAMP);

comment on table analytics.orders is 'Built by twice';

CREATE TABLE analytics.orders__twice_deleted(order_id INTEGER, revision INTEGER, received_at TIMESTAMP);

CREATE TABLE analytics.stock_levels(item INTEGER, units INTEGER, counted_on DATE, valid_from DATE, valid_to DATE);

comment on table analytics.stock_levels is 'Built by twice';

CREATE TABLE analytics.stock_levels__twice_dumps(_twice_grain TIMESTAMP, counted_on DATE);

CREATE TABLE analytics.twice_builds(format_version INTEGER, relation VARCHAR, batch_number BIGINT, sql_checksum VARCHAR, upstream_batches VARCHAR, invocation_id VARCHAR);

CREATE TABLE analytics.twice_changes(format_version INTEGER, relation VARCHAR, batch_number BIGINT, column_name VARCHAR, first_hour TIMESTAMP, last_hour TIMESTAMP);

CREATE TABLE analytics.twice_files(format_version INTEGER NOT NULL, table_schema VARCHAR NOT NULL, table_name VARCHAR NOT NULL, attempt BIGINT NOT NULL, file_name VARCHAR NOT NULL, batch_date DATE, size_bytes BIGINT, sha256 VARCHAR, status VARCHAR NOT NULL, rows_loaded BIGINT NOT NULL, rows_removed BIGINT NOT NULL, message VARCHAR, recorded_at TIMESTAMP WITH TIME ZONE NOT NULL);

CREATE TABLE analytics.twice_fingerprints(format_version INTEGER, relation VARCHAR, batch_number BIGINT, day_start TIMESTAMP, fingerprint VARCHAR);

CREATE TABLE analytics.twice_ledger(format_version INTEGER, relation VARCHAR, batch_number BIGINT, model VARCHAR, table_id VARCHAR, taken_over BOOLEAN, extent VARCHAR, window_start TIMESTAMP, window_end TIMESTAMP, timezone VARCHAR, strategy VARCHAR, unique_key VARCHAR, rows_returned BIGINT, rows_inserted BIGINT, rows_updated BIGINT, rows_deleted BIGINT, changed BOOLEAN, code_checksum VARCHAR, invocation_id VARCHAR, started_at TIMESTAMP WITH TIME ZONE, finished_at TIMESTAMP WITH TIME ZONE, requested_start TIMESTAMP, requested_end TIMESTAMP, replaced VARCHAR, upstream_batches VARCHAR, sql_checksum VARCHAR, table_rows BIGINT, witness_hour TIMESTAMP, witness VARCHAR, altered_before BIGINT, other_writes BIGINT, verdict VARCHAR);

CREATE TABLE raw.order_events(event_id INTEGER, order_id INTEGER, order_date DATE, country VARCHAR, amount INTEGER, revision INTEGER, is_deleted BOOLEAN, received_at TIMESTAMP);

CREATE TABLE raw.page_views(viewed_on DATE, "views" INTEGER);

CREATE TABLE raw.stock(counted_on DATE, item INTEGER, units INTEGER);

CREATE TABLE raw.till(receipt VARCHAR, amount INTEGER, _file VARCHAR, _batch_date DATE);

CREATE VIEW analytics.stg_order_events AS SELECT *, CAST(received_at AS date) AS received_on FROM raw.order_events;

insert into raw.order_events values
(1, 1, date '2026-01-30', 'fr', 10, 1, false, timestamp '2026-01-30 08:00:00'),
(1, 1, date '2026-01-30', 'fr', 10, 1, false, timestamp '2026-01-31 09:00:00'),
(2, 2, date '2026-01-30', 'jp', 20, 1, false, timestamp '2026-01-30 09:00:00'),
(3, 3, date '2026-01-31', 'fr', 30, 1, false, timestamp '2026-01-31 08:00:00'),
(5, 2, date '2026-01-30', 'jp', 20, 3, true, timestamp '2026-02-01 08:00:00'),
(6, 4, date '2026-02-01', 'fr', 40, 1, false, timestamp '2026-02-01 09:00:00');

insert into raw.page_views values
(date '2026-01-30', 5),
(date '2026-01-30', 6),
(date '2026-01-31', 7),
(date '2026-02-01', 8);

insert into raw.stock values
(date '2026-01-30', 1, 4),
(date '2026-01-30', 2, 1),
(date '2026-01-31', 1, 3),
(date '2026-02-01', 1, 3);

insert into raw.till values
('001', 4, 'till_2026_01_30.csv', date '2026-01-30'),
('002', 6, 'till_2026_01_30.csv', date '2026-01-30'),
('003', 7, 'till_2026_01_31.csv', date '2026-01-31'),
('004', 8, 'till_2026_02_01.csv', date '2026-02-01');

insert into analytics.countries values
('de', 'Europe'),
('fr', 'Europe'),
('jp', 'Asia');

insert into analytics.daily_deliveries values
(date '2026-01-30', 2),
(date '2026-01-31', 2),
(date '2026-02-01', 2);

insert into analytics.daily_large_events values
(date '2026-01-31', 1),
(date '2026-02-01', 1);

insert into analytics.daily_regions values
(date '2026-01-30', 'Asia', 1),
(date '2026-01-30', 'Europe', 1),
(date '2026-01-31', 'Europe', 2),
(date '2026-02-01', 'Asia', 1),
(date '2026-02-01', 'Europe', 1);

insert into analytics.daily_sales values
(date '2026-01-30', 10),
(date '2026-01-31', 30),
(date '2026-02-01', 40);

insert into analytics.daily_takings values
(date '2026-01-30', 10),
(date '2026-01-31', 7),
(date '2026-02-01', 8);

insert into analytics.daily_views values
(date '2026-01-30', 11),
(date '2026-01-31', 7),
(date '2026-02-01', 8);

insert into analytics.first_orders values
('fr', 1),
('jp', 2);

insert into analytics.frozen_views values
(date '2026-01-30', 11),
(date '2026-01-31', 7),
(date '2026-02-01', 8);

insert into analytics.large_events values
(3, date '2026-01-31'),
(6, date '2026-02-01');

insert into analytics.monthly_deliveries values
(date '2026-01-01', 4),
(date '2026-02-01', 2);

insert into analytics.order_arrivals values
(1, timestamp '2026-01-30 08:00:00'),
(1, timestamp '2026-01-31 09:00:00'),
(2, timestamp '2026-01-30 09:00:00'),
(3, timestamp '2026-01-31 08:00:00'),
(4, timestamp '2026-02-01 09:00:00');

insert into analytics.order_events values
(1, 1, date '2026-01-30', timestamp '2026-01-30 08:00:00'),
(2, 2, date '2026-01-30', timestamp '2026-01-30 09:00:00'),
(3, 3, date '2026-01-31', timestamp '2026-01-31 08:00:00'),
(5, 2, date '2026-01-30', timestamp '2026-02-01 08:00:00'),
(6, 4, date '2026-02-01', timestamp '2026-02-01 09:00:00');

insert into analytics.order_versions values
(1, 10, 1, false, timestamp '2026-01-31 09:00:00', 1, null),
(2, 20, 1, false, timestamp '2026-01-30 09:00:00', 1, 3),
(3, 30, 1, false, timestamp '2026-01-31 08:00:00', 1, null),
(4, 40, 1, false, timestamp '2026-02-01 09:00:00', 1, null);

insert into analytics.order_versions__twice_log values
(1, 10, 1, false, timestamp '2026-01-31 09:00:00'),
(2, 20, 1, false, timestamp '2026-01-30 09:00:00'),
(2, 20, 3, true, timestamp '2026-02-01 08:00:00'),
(3, 30, 1, false, timestamp '2026-01-31 08:00:00'),
(4, 40, 1, false, timestamp '2026-02-01 09:00:00');

insert into analytics.orders values
(1, date '2026-01-30', 10, 1, false, timestamp '2026-01-31 09:00:00'),
(3, date '2026-01-31', 30, 1, false, timestamp '2026-01-31 08:00:00'),
(4, date '2026-02-01', 40, 1, false, timestamp '2026-02-01 09:00:00');

insert into analytics.orders__twice_deleted values
(2, 3, timestamp '2026-02-01 08:00:00');

insert into analytics.stock_levels values
(1, 3, date '2026-01-31', date '2026-01-31', null),
(1, 4, date '2026-01-30', date '2026-01-30', date '2026-01-31'),
(2, 1, date '2026-01-30', date '2026-01-30', date '2026-01-31');

insert into analytics.stock_levels__twice_dumps values
(timestamp '2026-01-30 00:00:00', date '2026-01-30'),
(timestamp '2026-01-31 00:00:00', date '2026-01-31'),
(timestamp '2026-02-01 00:00:00', date '2026-02-01');

insert into analytics.twice_builds values
(2, 'analytics.large_events', 1, 'unfinished', '{}', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413'),
(2, 'analytics.large_events', 2, '8869e436e45ece7806b585a3f9fac1bc', '{"read at": 1798589843, "analytics.large_events whole in UTC": 1}', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413'),
(2, 'analytics.large_events', 3, '8869e436e45ece7806b585a3f9fac1bc', '{"read at": 1798589858, "analytics.large_events whole in UTC": 2}', '17b514b4-6e6d-498d-b85b-590e598f1742'),
(2, 'analytics.large_events', 4, '8869e436e45ece7806b585a3f9fac1bc', '{"read at": 1798589881, "analytics.large_events whole in UTC": 3}', '001bfd02-7621-438a-b021-6808cd444e4e'),
(2, 'analytics.stg_order_events', 1, 'unfinished', '{}', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413'),
(2, 'analytics.stg_order_events', 2, 'fb98f354540f75b3afe11bdee07fec98', '{}', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413');

insert into analytics.twice_changes values
(2, 'analytics.daily_deliveries', 1, null, null, null),
(2, 'analytics.daily_deliveries', 2, 'received_on', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, 'analytics.daily_deliveries', 3, 'received_on', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, 'analytics.daily_large_events', 1, null, null, null),
(2, 'analytics.daily_large_events', 2, 'received_on', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, 'analytics.daily_large_events', 3, 'received_on', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, 'analytics.daily_regions', 1, null, null, null),
(2, 'analytics.daily_regions', 2, 'received_on', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, 'analytics.daily_regions', 3, 'received_on', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, 'analytics.daily_sales', 1, null, null, null),
(2, 'analytics.daily_sales', 2, 'order_date', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, 'analytics.daily_sales', 3, 'order_date', timestamp '2026-01-30 00:00:00', timestamp '2026-01-30 00:00:00'),
(2, 'analytics.daily_sales', 3, 'order_date', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, 'analytics.daily_takings', 1, null, null, null),
(2, 'analytics.daily_takings', 2, 'sales_date', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, 'analytics.daily_takings', 3, 'sales_date', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, 'analytics.daily_views', 1, null, null, null),
(2, 'analytics.daily_views', 2, 'viewed_on', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, 'analytics.daily_views', 3, 'viewed_on', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, 'analytics.first_orders', 1, null, null, null),
(2, 'analytics.frozen_views', 1, null, null, null),
(2, 'analytics.frozen_views', 2, 'viewed_on', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, 'analytics.frozen_views', 3, 'viewed_on', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, 'analytics.monthly_deliveries', 1, null, null, null),
(2, 'analytics.monthly_deliveries', 2, 'month_start', timestamp '2026-01-01 00:00:00', timestamp '2026-01-01 00:00:00'),
(2, 'analytics.monthly_deliveries', 3, 'month_start', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, 'analytics.order_arrivals', 1, null, null, null),
(2, 'analytics.order_events', 1, null, null, null),
(2, 'analytics.order_events', 2, 'order_date', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, 'analytics.order_events', 2, 'received_at', timestamp '2026-01-31 08:00:00', timestamp '2026-01-31 08:00:00'),
(2, 'analytics.order_events', 3, 'order_date', timestamp '2026-01-30 00:00:00', timestamp '2026-01-30 00:00:00'),
(2, 'analytics.order_events', 3, 'order_date', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, 'analytics.order_events', 3, 'received_at', timestamp '2026-02-01 08:00:00', timestamp '2026-02-01 09:00:00'),
(2, 'analytics.order_versions', 1, null, null, null),
(2, 'analytics.order_versions', 2, 'received_at', timestamp '2026-01-30 08:00:00', timestamp '2026-01-30 08:00:00'),
(2, 'analytics.order_versions', 2, 'received_at', timestamp '2026-01-31 08:00:00', timestamp '2026-01-31 09:00:00'),
(2, 'analytics.order_versions', 3, 'received_at', timestamp '2026-01-30 09:00:00', timestamp '2026-01-30 09:00:00'),
(2, 'analytics.order_versions', 3, 'received_at', timestamp '2026-02-01 09:00:00', timestamp '2026-02-01 09:00:00'),
(2, 'analytics.orders', 1, null, null, null),
(2, 'analytics.orders', 2, 'order_date', timestamp '2026-01-30 00:00:00', timestamp '2026-01-30 00:00:00'),
(2, 'analytics.orders', 2, 'order_date', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, 'analytics.orders', 2, 'received_at', timestamp '2026-01-30 08:00:00', timestamp '2026-01-30 08:00:00'),
(2, 'analytics.orders', 2, 'received_at', timestamp '2026-01-31 08:00:00', timestamp '2026-01-31 09:00:00'),
(2, 'analytics.orders', 3, 'order_date', timestamp '2026-01-30 00:00:00', timestamp '2026-01-30 00:00:00'),
(2, 'analytics.orders', 3, 'order_date', timestamp '2026-02-01 00:00:00', timestamp '2026-02-01 00:00:00'),
(2, 'analytics.orders', 3, 'received_at', timestamp '2026-01-30 09:00:00', timestamp '2026-01-30 09:00:00'),
(2, 'analytics.orders', 3, 'received_at', timestamp '2026-02-01 09:00:00', timestamp '2026-02-01 09:00:00'),
(2, 'analytics.stock_levels', 1, null, null, null),
(2, 'analytics.stock_levels', 2, 'counted_on', timestamp '2026-01-30 00:00:00', timestamp '2026-01-30 00:00:00'),
(2, 'analytics.stock_levels', 2, 'counted_on', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, 'analytics.stock_levels', 2, 'valid_from', timestamp '2026-01-30 00:00:00', timestamp '2026-01-30 00:00:00'),
(2, 'analytics.stock_levels', 2, 'valid_from', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00'),
(2, 'analytics.stock_levels', 2, 'valid_to', null, null),
(2, 'analytics.stock_levels', 2, 'valid_to', timestamp '2026-01-31 00:00:00', timestamp '2026-01-31 00:00:00');

insert into analytics.twice_files values
(1, 'raw', 'till', 1, 'till_2026_01_30.csv', date '2026-01-30', 27, '185009cceeb3edd2c9c85a67c59f821749b0178270a1102d21d329553ee6dca1', 'loaded', 2, 0, null, timestamptz '2026-12-30 00:17:23.167425+00:00'),
(1, 'raw', 'till', 2, 'till_2026_01_31.csv', date '2026-01-31', 21, '99065942e7c0964107e7990ce291f0fd8438b9e8cd47c5590b124e1f2963ba02', 'loaded', 1, 0, null, timestamptz '2026-12-30 00:17:38.322731+00:00'),
(1, 'raw', 'till', 3, 'till_2026_02_01.csv', date '2026-02-01', 21, '50f92d6032e1d5b920a3bf93d35faa4bd8dd5d9e748a0052386c37959dd24fbd', 'loaded', 1, 0, null, timestamptz '2026-12-30 00:18:00.582735+00:00');

insert into analytics.twice_fingerprints values
(2, 'analytics.countries whole in UTC', 1, null, ''),
(2, 'analytics.countries whole in UTC', 1, timestamp '1000-01-01 00:00:00', '690dbe54 3 41462199339203965367'),
(2, 'analytics.large_events by received_on in UTC', 1, null, ''),
(2, 'analytics.large_events by received_on in UTC', 2, timestamp '2026-01-31 00:00:00', '54d39c71 1 6422870033784671677'),
(2, 'analytics.large_events by received_on in UTC', 3, timestamp '2026-02-01 00:00:00', '54d39c71 1 12404393706714163160'),
(2, 'analytics.large_events whole in UTC', 1, null, ''),
(2, 'analytics.large_events whole in UTC', 2, timestamp '1000-01-01 00:00:00', '54d39c71 1 6422870033784671677'),
(2, 'analytics.large_events whole in UTC', 3, timestamp '1000-01-01 00:00:00', '54d39c71 2 18827263740498834837'),
(2, 'raw.till by _batch_date in UTC', 1, null, ''),
(2, 'raw.till by _batch_date in UTC', 1, timestamp '2026-01-30 00:00:00', '60221fb1 2 17460702650445751275'),
(2, 'raw.till by _batch_date in UTC', 2, timestamp '2026-01-31 00:00:00', '60221fb1 1 18116251329657631934'),
(2, 'raw.till by _batch_date in UTC', 3, timestamp '2026-02-01 00:00:00', '60221fb1 1 923906946815280990');

insert into analytics.twice_ledger values
(2, 'analytics.daily_deliveries', 1, 'model.user.daily_deliveries', '16dd3114f5cf20e8e210b8ed2aa8a032', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '814235011f0fe32b222a825504c7510d', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413', timestamptz '2026-12-30 00:17:29.892457+00:00', timestamptz '2026-12-30 00:17:29.907877+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', '14d882c5fda48e502545b548f8bb98aa', 1, timestamp '2026-01-30 00:00:00', 'fa32b3ed 12135354411643223726', 0, 0, null),
(2, 'analytics.daily_deliveries', 2, 'model.user.daily_deliveries', '16dd3114f5cf20e8e210b8ed2aa8a032', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '814235011f0fe32b222a825504c7510d', '17b514b4-6e6d-498d-b85b-590e598f1742', timestamptz '2026-12-30 00:17:44.312482+00:00', timestamptz '2026-12-30 00:17:44.348100+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', '14d882c5fda48e502545b548f8bb98aa', 2, timestamp '2026-01-31 00:00:00', 'fa32b3ed 11814710306489643465', 0, 0, null),
(2, 'analytics.daily_deliveries', 3, 'model.user.daily_deliveries', '16dd3114f5cf20e8e210b8ed2aa8a032', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '814235011f0fe32b222a825504c7510d', '001bfd02-7621-438a-b021-6808cd444e4e', timestamptz '2026-12-30 00:18:06.832083+00:00', timestamptz '2026-12-30 00:18:06.860842+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', '14d882c5fda48e502545b548f8bb98aa', 3, timestamp '2026-02-01 00:00:00', 'fa32b3ed 6246087854733522388', 0, 0, null),
(2, 'analytics.daily_deliveries', 4, 'model.user.daily_deliveries', '16dd3114f5cf20e8e210b8ed2aa8a032', false, 'accepted', timestamp '2026-01-30 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', null, 0, 0, 0, false, 'ff8dc5d3b6915cf60d7648cb0fc80c68', '010c2cd5-4d67-416e-aacb-a0e16f42c75c', timestamptz '2026-12-30 00:18:48.510064+00:00', timestamptz '2026-12-30 00:18:48.539805+00:00', null, null, null, '{}', '11295cdee2aa3868e3689ac20bd5781a', 3, null, null, 0, 0, null),
(2, 'analytics.daily_large_events', 1, 'model.user.daily_large_events', 'abd15933df41c3b0e96cdeffcb5086eb', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 0, 0, 0, 0, true, 'ed87a09d87a85dfa2fd10c949b609109', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413', timestamptz '2026-12-30 00:17:32.076407+00:00', timestamptz '2026-12-30 00:17:32.088369+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{"analytics.large_events by received_on in UTC": 1}', '6a4be5d1340575cbda8afa1278055c2b', 0, null, null, 0, 0, null),
(2, 'analytics.daily_large_events', 2, 'model.user.daily_large_events', 'abd15933df41c3b0e96cdeffcb5086eb', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'ed87a09d87a85dfa2fd10c949b609109', '17b514b4-6e6d-498d-b85b-590e598f1742', timestamptz '2026-12-30 00:17:48.228363+00:00', timestamptz '2026-12-30 00:17:48.271484+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{"analytics.large_events by received_on in UTC": 2}', '6a4be5d1340575cbda8afa1278055c2b', 1, timestamp '2026-01-31 00:00:00', '46132852 12356462556388369734', 0, 0, null),
(2, 'analytics.daily_large_events', 3, 'model.user.daily_large_events', 'abd15933df41c3b0e96cdeffcb5086eb', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'ed87a09d87a85dfa2fd10c949b609109', '001bfd02-7621-438a-b021-6808cd444e4e', timestamptz '2026-12-30 00:18:09.860040+00:00', timestamptz '2026-12-30 00:18:09.911583+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{"analytics.large_events by received_on in UTC": 3}', '6a4be5d1340575cbda8afa1278055c2b', 2, timestamp '2026-02-01 00:00:00', '46132852 3699155363355841769', 0, 0, null),
(2, 'analytics.daily_regions', 1, 'model.user.daily_regions', 'df71bbc43238f973fa5a922cfc3b9ee7', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 2, 2, 0, 0, true, '5730795596da9f1426586bdd3524e265', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413', timestamptz '2026-12-30 00:17:30.201676+00:00', timestamptz '2026-12-30 00:17:30.243531+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{"analytics.countries whole in UTC": 1}', '1181fe5a480479c992eb8e67e568d17e', 2, timestamp '2026-01-30 00:00:00', '269f3152 16973576317813379824', 0, 0, null),
(2, 'analytics.daily_regions', 2, 'model.user.daily_regions', 'df71bbc43238f973fa5a922cfc3b9ee7', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '5730795596da9f1426586bdd3524e265', '17b514b4-6e6d-498d-b85b-590e598f1742', timestamptz '2026-12-30 00:17:44.620525+00:00', timestamptz '2026-12-30 00:17:44.708401+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{"analytics.countries whole in UTC": 1}', '1181fe5a480479c992eb8e67e568d17e', 3, timestamp '2026-01-31 00:00:00', '269f3152 16337835988751237789', 0, 0, null),
(2, 'analytics.daily_regions', 3, 'model.user.daily_regions', 'df71bbc43238f973fa5a922cfc3b9ee7', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 2, 2, 0, 0, true, '5730795596da9f1426586bdd3524e265', '001bfd02-7621-438a-b021-6808cd444e4e', timestamptz '2026-12-30 00:18:07.173783+00:00', timestamptz '2026-12-30 00:18:07.212737+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{"analytics.countries whole in UTC": 1}', '1181fe5a480479c992eb8e67e568d17e', 5, timestamp '2026-02-01 00:00:00', '269f3152 12879658698614531610', 0, 0, null),
(2, 'analytics.daily_sales', 1, 'model.user.daily_sales', '6a66495ba32ca9c6f40165c221109752', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fe639f0565b4c912e8ce650aee40f5a1', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413', timestamptz '2026-12-30 00:17:32.443693+00:00', timestamptz '2026-12-30 00:17:32.470703+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{"analytics.order_events": 1, "analytics.orders": 1}', 'd306211915ac745f655efb4c0d7bd1cd', 1, timestamp '2026-01-30 00:00:00', '77f986f9 17025359239480651412', 0, 0, null),
(2, 'analytics.daily_sales', 2, 'model.user.daily_sales', '6a66495ba32ca9c6f40165c221109752', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fe639f0565b4c912e8ce650aee40f5a1', '17b514b4-6e6d-498d-b85b-590e598f1742', timestamptz '2026-12-30 00:17:48.566644+00:00', timestamptz '2026-12-30 00:17:48.619243+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{"analytics.order_events": 2, "analytics.orders": 2}', 'd306211915ac745f655efb4c0d7bd1cd', 2, timestamp '2026-01-31 00:00:00', '77f986f9 2344036087048298724', 0, 0, null),
(2, 'analytics.daily_sales', 3, 'model.user.daily_sales', '6a66495ba32ca9c6f40165c221109752', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 2, 2, 0, 1, true, 'fe639f0565b4c912e8ce650aee40f5a1', '001bfd02-7621-438a-b021-6808cd444e4e', timestamptz '2026-12-30 00:18:10.399346+00:00', timestamptz '2026-12-30 00:18:10.561085+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', '[["2026-01-30T00:00:00", "2026-01-31T00:00:00"], ["2026-02-01T00:00:00", "2026-02-02T00:00:00"]]', '{"analytics.order_events": 3, "analytics.orders": 3}', 'd306211915ac745f655efb4c0d7bd1cd', 3, timestamp '2026-01-30 00:00:00', '77f986f9 8386448296332015778', 0, 0, null),
(2, 'analytics.daily_takings', 1, 'model.user.daily_takings', 'fa53a5c96925fca8910073d3daa0a3e2', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fd76da0c0b49954c68e182fe660fe79b', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413', timestamptz '2026-12-30 00:17:28.068449+00:00', timestamptz '2026-12-30 00:17:28.354996+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{"raw.till by _batch_date in UTC": 1}', 'f05acfa0a3f3ad37d640f1e68c8ee9d2', 1, timestamp '2026-01-30 00:00:00', '9c4cd8b2 8386448296332015778', 0, 0, null),
(2, 'analytics.daily_takings', 2, 'model.user.daily_takings', 'fa53a5c96925fca8910073d3daa0a3e2', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fd76da0c0b49954c68e182fe660fe79b', '17b514b4-6e6d-498d-b85b-590e598f1742', timestamptz '2026-12-30 00:17:41.376959+00:00', timestamptz '2026-12-30 00:17:41.556245+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{"raw.till by _batch_date in UTC": 2}', 'f05acfa0a3f3ad37d640f1e68c8ee9d2', 2, timestamp '2026-01-31 00:00:00', '9c4cd8b2 18164328112718913288', 0, 0, null),
(2, 'analytics.daily_takings', 3, 'model.user.daily_takings', 'fa53a5c96925fca8910073d3daa0a3e2', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fd76da0c0b49954c68e182fe660fe79b', '001bfd02-7621-438a-b021-6808cd444e4e', timestamptz '2026-12-30 00:18:04.952531+00:00', timestamptz '2026-12-30 00:18:05.006999+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{"raw.till by _batch_date in UTC": 3}', 'f05acfa0a3f3ad37d640f1e68c8ee9d2', 3, timestamp '2026-02-01 00:00:00', '9c4cd8b2 5545338163646391890', 0, 0, null),
(2, 'analytics.daily_views', 1, 'model.user.daily_views', '4ec4eef7baf893142e88c7e19c91acab', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '45d7c84b65ae9e348c25ddab56ecd011', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413', timestamptz '2026-12-30 00:17:28.656544+00:00', timestamptz '2026-12-30 00:17:28.672994+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', 'a68653f748c54c25d4797f4a48c16814', 1, timestamp '2026-01-30 00:00:00', '500ab096 13888023471416345259', 0, 0, null),
(2, 'analytics.daily_views', 2, 'model.user.daily_views', '4ec4eef7baf893142e88c7e19c91acab', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '45d7c84b65ae9e348c25ddab56ecd011', '17b514b4-6e6d-498d-b85b-590e598f1742', timestamptz '2026-12-30 00:17:41.813650+00:00', timestamptz '2026-12-30 00:17:41.851989+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', 'a68653f748c54c25d4797f4a48c16814', 2, timestamp '2026-01-31 00:00:00', '500ab096 18164328112718913288', 0, 0, null),
(2, 'analytics.daily_views', 3, 'model.user.daily_views', '4ec4eef7baf893142e88c7e19c91acab', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '45d7c84b65ae9e348c25ddab56ecd011', '001bfd02-7621-438a-b021-6808cd444e4e', timestamptz '2026-12-30 00:18:05.227637+00:00', timestamptz '2026-12-30 00:18:05.284375+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', 'a68653f748c54c25d4797f4a48c16814', 3, timestamp '2026-02-01 00:00:00', '500ab096 5545338163646391890', 0, 0, null),
(2, 'analytics.first_orders', 1, 'model.user.first_orders', '6ba0f5de8072b0ba7169121dc88ac315', false, 'no window', null, null, 'UTC', 'delete+insert', '["country"]', 2, 2, 0, 0, true, 'aadae4b566f98dfdf03856098d7dca4f', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413', timestamptz '2026-12-30 00:17:30.391486+00:00', timestamptz '2026-12-30 00:17:30.419746+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', '[["2026-01-30T00:00:00", "2026-01-31T00:00:00"]]', '{}', 'dc4929acb5030c0fbe743fd90d364422', 2, null, '6c3fa5ec 6267205466126277066', 0, 0, null),
(2, 'analytics.first_orders', 2, 'model.user.first_orders', '6ba0f5de8072b0ba7169121dc88ac315', false, 'no window', null, null, 'UTC', 'delete+insert', '["country"]', 2, 0, 0, 0, false, 'aadae4b566f98dfdf03856098d7dca4f', '17b514b4-6e6d-498d-b85b-590e598f1742', timestamptz '2026-12-30 00:17:44.974647+00:00', timestamptz '2026-12-30 00:17:45.139070+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', '[["2026-01-31T00:00:00", "2026-02-01T00:00:00"]]', '{}', 'dc4929acb5030c0fbe743fd90d364422', 2, null, null, 0, 0, null),
(2, 'analytics.first_orders', 3, 'model.user.first_orders', '6ba0f5de8072b0ba7169121dc88ac315', false, 'no window', null, null, 'UTC', 'delete+insert', '["country"]', 2, 0, 0, 0, false, 'aadae4b566f98dfdf03856098d7dca4f', '001bfd02-7621-438a-b021-6808cd444e4e', timestamptz '2026-12-30 00:18:07.394672+00:00', timestamptz '2026-12-30 00:18:07.477259+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', '[["2026-02-01T00:00:00", "2026-02-02T00:00:00"]]', '{}', 'dc4929acb5030c0fbe743fd90d364422', 2, null, null, 0, 0, null),
(2, 'analytics.frozen_views', 1, 'model.user.frozen_views', '60e95b916bd15406d389d80c58d2ba04', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '7f1e9ded283a7dfc79d4acd58ea0293a', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413', timestamptz '2026-12-30 00:17:28.807118+00:00', timestamptz '2026-12-30 00:17:28.821491+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', 'a68653f748c54c25d4797f4a48c16814', 1, timestamp '2026-01-30 00:00:00', '500ab096 13888023471416345259', 0, 0, null),
(2, 'analytics.frozen_views', 2, 'model.user.frozen_views', '60e95b916bd15406d389d80c58d2ba04', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '7f1e9ded283a7dfc79d4acd58ea0293a', '17b514b4-6e6d-498d-b85b-590e598f1742', timestamptz '2026-12-30 00:17:42.412071+00:00', timestamptz '2026-12-30 00:17:42.442271+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', 'a68653f748c54c25d4797f4a48c16814', 2, timestamp '2026-01-31 00:00:00', '500ab096 18164328112718913288', 0, 0, null),
(2, 'analytics.frozen_views', 3, 'model.user.frozen_views', '60e95b916bd15406d389d80c58d2ba04', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '7f1e9ded283a7dfc79d4acd58ea0293a', '001bfd02-7621-438a-b021-6808cd444e4e', timestamptz '2026-12-30 00:18:05.520579+00:00', timestamptz '2026-12-30 00:18:05.603513+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', 'a68653f748c54c25d4797f4a48c16814', 3, timestamp '2026-02-01 00:00:00', '500ab096 5545338163646391890', 0, 0, null),
(2, 'analytics.monthly_deliveries', 1, 'model.user.monthly_deliveries', 'd3e718c88cc46f62acc93311aa95b93f', false, 'window', timestamp '2026-01-01 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '887de401b6f210d55f72f1488ad40d1f', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413', timestamptz '2026-12-30 00:17:31.697643+00:00', timestamptz '2026-12-30 00:17:31.722889+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{"analytics.daily_deliveries": 1}', '73483377e9f6b289312484621ae4267e', 1, timestamp '2026-01-01 00:00:00', 'b8bd68a9 6803334895469219923', 0, 0, null),
(2, 'analytics.monthly_deliveries', 2, 'model.user.monthly_deliveries', 'd3e718c88cc46f62acc93311aa95b93f', false, 'window', timestamp '2026-01-01 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 1, true, '887de401b6f210d55f72f1488ad40d1f', '17b514b4-6e6d-498d-b85b-590e598f1742', timestamptz '2026-12-30 00:17:47.442711+00:00', timestamptz '2026-12-30 00:17:47.665228+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{"analytics.daily_deliveries": 2}', '73483377e9f6b289312484621ae4267e', 1, timestamp '2026-01-01 00:00:00', 'b8bd68a9 403088441155554134', 0, 0, null),
(2, 'analytics.monthly_deliveries', 3, 'model.user.monthly_deliveries', 'd3e718c88cc46f62acc93311aa95b93f', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-03-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '887de401b6f210d55f72f1488ad40d1f', '001bfd02-7621-438a-b021-6808cd444e4e', timestamptz '2026-12-30 00:18:09.093757+00:00', timestamptz '2026-12-30 00:18:09.136165+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{"analytics.daily_deliveries": 3}', '73483377e9f6b289312484621ae4267e', 2, timestamp '2026-02-01 00:00:00', 'b8bd68a9 6246087854733522388', 0, 0, null),
(2, 'analytics.order_arrivals', 1, 'model.user.order_arrivals', '95e24e63408b398955c045148f7bc672', false, 'all history', timestamp '2026-01-30 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 5, 5, 0, 0, true, 'd6b228c89290fe0e62266b2a3a7bbb43', '2bb9991f-4a55-4adf-8d9d-c9887d105f20', timestamptz '2026-12-30 00:18:15.511403+00:00', timestamptz '2026-12-30 00:18:15.595209+00:00', null, timestamp '2026-02-02 00:00:00', '[[null, "2026-02-02T00:00:00"]]', '{}', 'b637af1ba8a67b4b9412bd75133f03c7', 5, timestamp '2026-01-30 08:00:00', 'c4f0f81b 5227137082760885474', 0, 0, null),
(2, 'analytics.order_events', 1, 'model.user.order_events', '6fa40b4bb2d1165d91ae223105dd89c2', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'merge', '["event_id"]', 2, 2, 0, 0, true, 'a47fd7348061dd1d7389fad63f190ee7', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413', timestamptz '2026-12-30 00:17:30.806297+00:00', timestamptz '2026-12-30 00:17:30.858344+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', 'e507ce3e9ca258a726426ff8412c3bed', 2, timestamp '2026-01-30 08:00:00', '8be96c13 14911999387142805548', 0, 0, null),
(2, 'analytics.order_events', 2, 'model.user.order_events', '6fa40b4bb2d1165d91ae223105dd89c2', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'merge', '["event_id"]', 2, 1, 0, 0, true, 'a47fd7348061dd1d7389fad63f190ee7', '17b514b4-6e6d-498d-b85b-590e598f1742', timestamptz '2026-12-30 00:17:45.510375+00:00', timestamptz '2026-12-30 00:17:45.656361+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', 'e507ce3e9ca258a726426ff8412c3bed', 3, timestamp '2026-01-31 08:00:00', '8be96c13 11529347480305499274', 0, 0, null),
(2, 'analytics.order_events', 3, 'model.user.order_events', '6fa40b4bb2d1165d91ae223105dd89c2', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'merge', '["event_id"]', 2, 2, 0, 0, true, 'a47fd7348061dd1d7389fad63f190ee7', '001bfd02-7621-438a-b021-6808cd444e4e', timestamptz '2026-12-30 00:18:07.821533+00:00', timestamptz '2026-12-30 00:18:07.894770+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', 'e507ce3e9ca258a726426ff8412c3bed', 5, timestamp '2026-02-01 09:00:00', '8be96c13 3057058037477674785', 0, 0, null),
(2, 'analytics.order_versions', 1, 'model.user.order_versions', 'ff95e11f7bfd4497a18206e890c2013d', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'history', '["order_id", "revision"]', 2, 2, 0, 0, true, '6264511b65bea3199706f15d33c72606', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413', timestamptz '2026-12-30 00:17:31.036399+00:00', timestamptz '2026-12-30 00:17:31.108831+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', 'f33f785b789e396877d6081a94123747', 2, timestamp '2026-01-30 08:00:00', '974e6aa6 2653034122961206693', 0, 0, null),
(2, 'analytics.order_versions', 2, 'model.user.order_versions', 'ff95e11f7bfd4497a18206e890c2013d', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'history', '["order_id", "revision"]', 2, 1, 1, 0, true, '6264511b65bea3199706f15d33c72606', '17b514b4-6e6d-498d-b85b-590e598f1742', timestamptz '2026-12-30 00:17:46.184280+00:00', timestamptz '2026-12-30 00:17:46.578575+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', 'f33f785b789e396877d6081a94123747', 3, timestamp '2026-01-31 08:00:00', '974e6aa6 16467453007267644603', 0, 0, null),
(2, 'analytics.order_versions', 3, 'model.user.order_versions', 'ff95e11f7bfd4497a18206e890c2013d', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'history', '["order_id", "revision"]', 2, 1, 1, 0, true, '6264511b65bea3199706f15d33c72606', '001bfd02-7621-438a-b021-6808cd444e4e', timestamptz '2026-12-30 00:18:08.173365+00:00', timestamptz '2026-12-30 00:18:08.428590+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', 'f33f785b789e396877d6081a94123747', 4, timestamp '2026-01-30 09:00:00', '974e6aa6 10381447248409436112', 0, 0, null),
(2, 'analytics.orders', 1, 'model.user.orders', '02aaf04a6516f96a475c833bb98e16e6', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'merge', '["order_id"]', 2, 2, 0, 0, true, 'f1ed519b05de6ec67f2b5e44b72a0fec', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413', timestamptz '2026-12-30 00:17:31.232004+00:00', timestamptz '2026-12-30 00:17:31.263511+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', '2bd34fb8cc0a334e834c39f21fa19635', 2, timestamp '2026-01-30 08:00:00', 'e9fe8878 2316888506219391131', 0, 0, null),
(2, 'analytics.orders', 2, 'model.user.orders', '02aaf04a6516f96a475c833bb98e16e6', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'merge', '["order_id"]', 2, 1, 1, 0, true, 'f1ed519b05de6ec67f2b5e44b72a0fec', '17b514b4-6e6d-498d-b85b-590e598f1742', timestamptz '2026-12-30 00:17:46.916245+00:00', timestamptz '2026-12-30 00:17:47.112679+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', '2bd34fb8cc0a334e834c39f21fa19635', 3, timestamp '2026-01-31 09:00:00', 'e9fe8878 3037789051914822556', 0, 0, null),
(2, 'analytics.orders', 3, 'model.user.orders', '02aaf04a6516f96a475c833bb98e16e6', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'merge', '["order_id"]', 2, 1, 0, 1, true, 'f1ed519b05de6ec67f2b5e44b72a0fec', '001bfd02-7621-438a-b021-6808cd444e4e', timestamptz '2026-12-30 00:18:08.730831+00:00', timestamptz '2026-12-30 00:18:08.824152+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', '2bd34fb8cc0a334e834c39f21fa19635', 3, timestamp '2026-02-01 09:00:00', 'e9fe8878 18052439009294871105', 0, 0, null),
(2, 'analytics.stock_levels', 1, 'model.user.stock_levels', 'e4a9a276d090807ce393465b4885383d', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'history', '["item", "counted_on"]', 2, 2, 0, 0, true, 'f04512f773ed79f96f2e6684e5687913', 'b0084416-fb7e-4a97-92ce-dcc93bc4d413', timestamptz '2026-12-30 00:17:29.448783+00:00', timestamptz '2026-12-30 00:17:29.703193+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', 'f3102ea8804ce1663043cf4928ac2134', 2, timestamp '2026-01-30 00:00:00', '84fe3f99 6234906234991911673', 0, 0, null),
(2, 'analytics.stock_levels', 2, 'model.user.stock_levels', 'e4a9a276d090807ce393465b4885383d', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'history', '["item", "counted_on"]', 1, 1, 2, 0, true, 'f04512f773ed79f96f2e6684e5687913', '17b514b4-6e6d-498d-b85b-590e598f1742', timestamptz '2026-12-30 00:17:42.855165+00:00', timestamptz '2026-12-30 00:17:43.819895+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', 'f3102ea8804ce1663043cf4928ac2134', 3, timestamp '2026-01-30 00:00:00', '84fe3f99 9303410903642620890', 0, 0, null),
(2, 'analytics.stock_levels', 3, 'model.user.stock_levels', 'e4a9a276d090807ce393465b4885383d', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'history', '["item", "counted_on"]', 1, 0, 0, 0, false, 'f04512f773ed79f96f2e6684e5687913', '001bfd02-7621-438a-b021-6808cd444e4e', timestamptz '2026-12-30 00:18:05.978135+00:00', timestamptz '2026-12-30 00:18:06.215546+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', 'f3102ea8804ce1663043cf4928ac2134', 3, null, null, 0, 0, null);
