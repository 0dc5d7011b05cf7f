-- What 326b03a stored. Made by scripts/dump_release.py.
create schema analytics;

CREATE TABLE analytics.countries (
    country text,
    region text
);

CREATE TABLE analytics.daily_deliveries (
    received_on date,
    deliveries bigint
);

CREATE TABLE analytics.daily_large_events (
    received_on date,
    events bigint
);

CREATE TABLE analytics.daily_regions (
    received_on date,
    region text,
    deliveries bigint
);

CREATE TABLE analytics.daily_sales (
    order_date date,
    revenue bigint
);

CREATE TABLE analytics.daily_takings (
    sales_date date,
    takings bigint
);

CREATE TABLE analytics.daily_views (
    viewed_on date,
    views bigint
);

CREATE TABLE analytics.first_orders (
    country character varying,
    order_id integer
);

CREATE TABLE analytics.frozen_views (
    viewed_on date,
    views bigint
);

CREATE TABLE analytics.large_events (
    event_id integer,
    received_on date
);

CREATE TABLE analytics.monthly_deliveries (
    month_start date,
    deliveries numeric
);

CREATE TABLE analytics.order_arrivals (
    order_id integer,
    received_at timestamp without time zone
);

CREATE TABLE analytics.order_events (
    event_id integer,
    order_id integer,
    order_date date,
    received_at timestamp without time zone
);

CREATE TABLE analytics.order_versions (
    order_id integer,
    amount integer,
    revision integer,
    is_deleted boolean,
    received_at timestamp without time zone,
    valid_from integer,
    valid_to integer
);

CREATE TABLE analytics.order_versions__twice_log (
    order_id integer,
    amount integer,
    revision integer,
    is_deleted boolean,
    received_at timestamp without time zone
);

CREATE TABLE analytics.orders (
    order_id integer,
    order_date date,
    amount integer,
    revision integer,
    is_deleted boolean,
    received_at timestamp without time zone
);

CREATE TABLE analytics.orders__twice_deleted (
    order_id integer,
    revision integer,
    received_at timestamp without time zone
);

CREATE TABLE raw.order_events (
    event_id integer,
    order_id integer,
    order_date date,
    country character varying,
    amount integer,
    revision integer,
    is_deleted boolean,
    received_at timestamp without time zone
);

CREATE VIEW analytics.stg_order_events AS
 SELECT order_events.event_id,
    order_events.order_id,
    order_events.order_date,
    order_events.country,
    order_events.amount,
    order_events.revision,
    order_events.is_deleted,
    order_events.received_at,
    (order_events.received_at)::date AS received_on
   FROM raw.order_events;

CREATE TABLE analytics.stock_levels (
    item integer,
    units integer,
    counted_on date,
    valid_from date,
    valid_to date
);

CREATE TABLE analytics.stock_levels__twice_dumps (
    _twice_grain timestamp without time zone,
    counted_on date
);

CREATE TABLE analytics.twice_builds (
    format_version integer,
    relation character varying,
    batch_number bigint,
    sql_checksum character varying,
    upstream_batches character varying,
    invocation_id character varying
);

CREATE TABLE analytics.twice_changes (
    format_version integer,
    relation character varying,
    batch_number bigint,
    column_name character varying,
    first_hour timestamp without time zone,
    last_hour timestamp without time zone
);

CREATE TABLE analytics.twice_files (
    format_version integer NOT NULL,
    table_schema text NOT NULL,
    table_name text NOT NULL,
    attempt bigint NOT NULL,
    file_name text NOT NULL,
    batch_date date,
    size_bytes bigint,
    sha256 text,
    status text NOT NULL,
    rows_loaded bigint NOT NULL,
    rows_removed bigint NOT NULL,
    message text,
    recorded_at timestamp with time zone NOT NULL
);

CREATE TABLE analytics.twice_fingerprints (
    format_version integer,
    relation character varying,
    batch_number bigint,
    day_start timestamp without time zone,
    fingerprint character varying
);

CREATE TABLE analytics.twice_ledger (
    format_version integer,
    relation character varying,
    batch_number bigint,
    model character varying,
    table_id character varying,
    taken_over boolean,
    extent character varying,
    window_start timestamp without time zone,
    window_end timestamp without time zone,
    timezone character varying,
    strategy character varying,
    unique_key character varying,
    rows_returned bigint,
    rows_inserted bigint,
    rows_updated bigint,
    rows_deleted bigint,
    changed boolean,
    code_checksum character varying,
    invocation_id character varying,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    requested_start timestamp without time zone,
    requested_end timestamp without time zone,
    replaced character varying,
    upstream_batches character varying,
    sql_checksum character varying,
    table_rows bigint,
    witness_hour timestamp without time zone,
    witness character varying,
    altered_before bigint,
    other_writes bigint,
    verdict character varying
);

CREATE TABLE raw.page_views (
    viewed_on date,
    views integer
);

CREATE TABLE raw.stock (
    counted_on date,
    item integer,
    units integer
);

CREATE TABLE raw.till (
    receipt text,
    amount integer,
    _file text,
    _batch_date date
);

ALTER TABLE analytics.daily_deliveries
    ADD CONSTRAINT built_by_twice CHECK (true) NOT VALID;

ALTER TABLE analytics.daily_large_events
    ADD CONSTRAINT built_by_twice CHECK (true) NOT VALID;

ALTER TABLE analytics.daily_regions
    ADD CONSTRAINT built_by_twice CHECK (true) NOT VALID;

ALTER TABLE analytics.daily_sales
    ADD CONSTRAINT built_by_twice CHECK (true) NOT VALID;

ALTER TABLE analytics.daily_takings
    ADD CONSTRAINT built_by_twice CHECK (true) NOT VALID;

ALTER TABLE analytics.daily_views
    ADD CONSTRAINT built_by_twice CHECK (true) NOT VALID;

ALTER TABLE analytics.first_orders
    ADD CONSTRAINT built_by_twice CHECK (true) NOT VALID;

ALTER TABLE analytics.frozen_views
    ADD CONSTRAINT built_by_twice CHECK (true) NOT VALID;

ALTER TABLE analytics.monthly_deliveries
    ADD CONSTRAINT built_by_twice CHECK (true) NOT VALID;

ALTER TABLE analytics.order_arrivals
    ADD CONSTRAINT built_by_twice CHECK (true) NOT VALID;

ALTER TABLE analytics.order_events
    ADD CONSTRAINT built_by_twice CHECK (true) NOT VALID;

ALTER TABLE analytics.order_versions
    ADD CONSTRAINT built_by_twice CHECK (true) NOT VALID;

ALTER TABLE analytics.orders
    ADD CONSTRAINT built_by_twice CHECK (true) NOT VALID;

ALTER TABLE analytics.stock_levels
    ADD CONSTRAINT built_by_twice CHECK (true) NOT VALID;

CREATE INDEX twice_0829551e11e52380d169111f8751faef ON analytics.daily_sales USING btree (order_date);

CREATE INDEX twice_0fdc406fcda3cbb7fc692eee3d5a1efc ON analytics.first_orders USING btree (country);

CREATE INDEX twice_1ef0079126d0cfbd925333d5bc64123f ON analytics.frozen_views USING btree (viewed_on);

CREATE INDEX twice_33216786eabb532d9185fc894ca362e6 ON analytics.orders USING btree (order_id);

CREATE INDEX twice_5a62b0f506bda04c67b0fbce9dbe06f2 ON analytics.orders__twice_deleted USING btree (order_id);

CREATE INDEX twice_61818260ceee703fbf20972a73f9f99d ON analytics.daily_deliveries USING btree (received_on);

CREATE INDEX twice_8fa07a2bd20a75d0eb8b58852f43fc36 ON analytics.order_versions USING btree (order_id);

CREATE INDEX twice_a3cd7224d93d424afdf3858c4ba308ff ON analytics.daily_takings USING btree (sales_date);

CREATE INDEX twice_b107ec88e0f97a48362bb43759ac3c65 ON analytics.order_arrivals USING btree (received_at);

CREATE INDEX twice_builds_relation_batch_number_idx ON analytics.twice_builds USING btree (relation, batch_number);

CREATE INDEX twice_c634db4e473dac469dfa81f7d570dd27 ON analytics.monthly_deliveries USING btree (month_start);

CREATE INDEX twice_c98dab21dd7e184bcc1999c7f71e42bf ON analytics.order_versions__twice_log USING btree (order_id, revision);

CREATE INDEX twice_changes_relation_batch_number_idx ON analytics.twice_changes USING btree (relation, batch_number);

CREATE INDEX twice_d69df5c1d19229ad3a1259b72ddb8ac0 ON analytics.stock_levels USING btree (item);

CREATE INDEX twice_daa641ae4b46776a7af72a3d7e584634 ON analytics.daily_regions USING btree (received_on);

CREATE INDEX twice_e582deeb50f9a8c2614a076bf9c8c021 ON analytics.daily_large_events USING btree (received_on);

CREATE INDEX twice_f1521359d5c6e55b346be0ffe7dbdc8c ON analytics.daily_views USING btree (viewed_on);

CREATE INDEX twice_fcc4d27edd67c3ed612d55316e670ef8 ON analytics.order_events USING btree (event_id);

CREATE INDEX twice_fingerprints_relation_batch_number_idx ON analytics.twice_fingerprints USING btree (relation, batch_number);

CREATE INDEX twice_ledger_relation_batch_number_idx ON analytics.twice_ledger USING btree (relation, batch_number);

CREATE INDEX till__batch_date_idx ON raw.till USING brin (_batch_date);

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
(2, 'analytics.large_events', 1, 'unfinished', '{}', 'd8c9fc10-07b8-4817-a0b5-785cb5979182'),
(2, 'analytics.large_events', 2, '8869e436e45ece7806b585a3f9fac1bc', '{"read at": 1798589948, "analytics.large_events whole in UTC": 1}', 'd8c9fc10-07b8-4817-a0b5-785cb5979182'),
(2, 'analytics.large_events', 3, '8869e436e45ece7806b585a3f9fac1bc', '{"read at": 1798589968, "analytics.large_events whole in UTC": 2}', 'f52eaa58-babd-4768-b926-7d91fe67d326'),
(2, 'analytics.large_events', 4, '8869e436e45ece7806b585a3f9fac1bc', '{"read at": 1798589987, "analytics.large_events whole in UTC": 3}', 'd8dc1531-37e6-405b-a896-cf884f59fc32'),
(2, 'analytics.stg_order_events', 1, 'unfinished', '{}', 'd8c9fc10-07b8-4817-a0b5-785cb5979182'),
(2, 'analytics.stg_order_events', 2, 'fb98f354540f75b3afe11bdee07fec98', '{}', 'd8c9fc10-07b8-4817-a0b5-785cb5979182');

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
(1, 'raw', 'till', 1, 'till_2026_01_30.csv', date '2026-01-30', 27, '185009cceeb3edd2c9c85a67c59f821749b0178270a1102d21d329553ee6dca1', 'loaded', 2, 0, null, timestamptz '2026-12-30 00:19:07.163845+00:00'),
(1, 'raw', 'till', 2, 'till_2026_01_31.csv', date '2026-01-31', 21, '99065942e7c0964107e7990ce291f0fd8438b9e8cd47c5590b124e1f2963ba02', 'loaded', 1, 0, null, timestamptz '2026-12-30 00:19:27.143274+00:00'),
(1, 'raw', 'till', 3, 'till_2026_02_01.csv', date '2026-02-01', 21, '50f92d6032e1d5b920a3bf93d35faa4bd8dd5d9e748a0052386c37959dd24fbd', 'loaded', 1, 0, null, timestamptz '2026-12-30 00:19:46.469438+00:00');

insert into analytics.twice_fingerprints values
(2, 'analytics.countries whole in UTC', 1, null, ''),
(2, 'analytics.countries whole in UTC', 1, timestamp '1000-01-01 00:00:00', 'b13eb1eb 3 13144076302018626758'),
(2, 'analytics.large_events by received_on in UTC', 1, null, ''),
(2, 'analytics.large_events by received_on in UTC', 2, timestamp '2026-01-31 00:00:00', 'f2fb8c3c 1 5042885247472711792'),
(2, 'analytics.large_events by received_on in UTC', 3, timestamp '2026-02-01 00:00:00', 'f2fb8c3c 1 -6113630997611450479'),
(2, 'analytics.large_events whole in UTC', 1, null, ''),
(2, 'analytics.large_events whole in UTC', 2, timestamp '1000-01-01 00:00:00', 'f2fb8c3c 1 5042885247472711792'),
(2, 'analytics.large_events whole in UTC', 3, timestamp '1000-01-01 00:00:00', 'f2fb8c3c 2 -1070745750138738687'),
(2, 'raw.till by _batch_date in UTC', 1, null, ''),
(2, 'raw.till by _batch_date in UTC', 1, timestamp '2026-01-30 00:00:00', '42b4a518 2 7688675227153846846'),
(2, 'raw.till by _batch_date in UTC', 2, timestamp '2026-01-31 00:00:00', '42b4a518 1 1648900095582112825'),
(2, 'raw.till by _batch_date in UTC', 3, timestamp '2026-02-01 00:00:00', '42b4a518 1 -5622158118447485646');

insert into analytics.twice_ledger values
(2, 'analytics.daily_deliveries', 1, 'model.user.daily_deliveries', '16dd3114f5cf20e8e210b8ed2aa8a032', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '814235011f0fe32b222a825504c7510d', 'd8c9fc10-07b8-4817-a0b5-785cb5979182', timestamptz '2026-12-30 00:19:14.732810+00:00', timestamptz '2026-12-30 00:19:14.741638+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', '14d882c5fda48e502545b548f8bb98aa', 1, timestamp '2026-01-30 00:00:00', 'fa32b3ed -8162654519176393058', 0, 0, null),
(2, 'analytics.daily_deliveries', 2, 'model.user.daily_deliveries', '16dd3114f5cf20e8e210b8ed2aa8a032', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '814235011f0fe32b222a825504c7510d', 'f52eaa58-babd-4768-b926-7d91fe67d326', timestamptz '2026-12-30 00:19:33.707965+00:00', timestamptz '2026-12-30 00:19:33.732389+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', '14d882c5fda48e502545b548f8bb98aa', 2, timestamp '2026-01-31 00:00:00', 'fa32b3ed 7445596318980204424', 0, 0, null),
(2, 'analytics.daily_deliveries', 3, 'model.user.daily_deliveries', '16dd3114f5cf20e8e210b8ed2aa8a032', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '814235011f0fe32b222a825504c7510d', 'd8dc1531-37e6-405b-a896-cf884f59fc32', timestamptz '2026-12-30 00:19:53.753670+00:00', timestamptz '2026-12-30 00:19:53.790774+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', '14d882c5fda48e502545b548f8bb98aa', 3, timestamp '2026-02-01 00:00:00', 'fa32b3ed 5380226478517404565', 0, 0, null),
(2, 'analytics.daily_deliveries', 4, 'model.user.daily_deliveries', '16dd3114f5cf20e8e210b8ed2aa8a032', false, 'accepted', timestamp '2026-01-30 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', null, 0, 0, 0, false, 'ff8dc5d3b6915cf60d7648cb0fc80c68', '2ee47619-2ff3-4520-a240-ed08475339a3', timestamptz '2026-12-30 00:20:20.691602+00:00', timestamptz '2026-12-30 00:20:20.713537+00:00', null, null, null, '{}', '11295cdee2aa3868e3689ac20bd5781a', 3, null, null, 0, 0, null),
(2, 'analytics.daily_large_events', 1, 'model.user.daily_large_events', 'abd15933df41c3b0e96cdeffcb5086eb', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 0, 0, 0, 0, true, 'ed87a09d87a85dfa2fd10c949b609109', 'd8c9fc10-07b8-4817-a0b5-785cb5979182', timestamptz '2026-12-30 00:19:17.028604+00:00', timestamptz '2026-12-30 00:19:17.044109+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{"analytics.large_events by received_on in UTC": 1}', '6a4be5d1340575cbda8afa1278055c2b', 0, null, null, 0, 0, null),
(2, 'analytics.daily_large_events', 2, 'model.user.daily_large_events', 'abd15933df41c3b0e96cdeffcb5086eb', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'ed87a09d87a85dfa2fd10c949b609109', 'f52eaa58-babd-4768-b926-7d91fe67d326', timestamptz '2026-12-30 00:19:36.416927+00:00', timestamptz '2026-12-30 00:19:36.442248+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{"analytics.large_events by received_on in UTC": 2}', '6a4be5d1340575cbda8afa1278055c2b', 1, timestamp '2026-01-31 00:00:00', '46132852 4342477015361933969', 0, 0, null),
(2, 'analytics.daily_large_events', 3, 'model.user.daily_large_events', 'abd15933df41c3b0e96cdeffcb5086eb', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'ed87a09d87a85dfa2fd10c949b609109', 'd8dc1531-37e6-405b-a896-cf884f59fc32', timestamptz '2026-12-30 00:19:56.574576+00:00', timestamptz '2026-12-30 00:19:56.636353+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{"analytics.large_events by received_on in UTC": 3}', '6a4be5d1340575cbda8afa1278055c2b', 2, timestamp '2026-02-01 00:00:00', '46132852 7868656299870886288', 0, 0, null),
(2, 'analytics.daily_regions', 1, 'model.user.daily_regions', 'df71bbc43238f973fa5a922cfc3b9ee7', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 2, 2, 0, 0, true, '5730795596da9f1426586bdd3524e265', 'd8c9fc10-07b8-4817-a0b5-785cb5979182', timestamptz '2026-12-30 00:19:14.977598+00:00', timestamptz '2026-12-30 00:19:14.992260+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{"analytics.countries whole in UTC": 1}', '1181fe5a480479c992eb8e67e568d17e', 2, timestamp '2026-01-30 00:00:00', '7386edbc 2047090580795408333', 0, 0, null),
(2, 'analytics.daily_regions', 2, 'model.user.daily_regions', 'df71bbc43238f973fa5a922cfc3b9ee7', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '5730795596da9f1426586bdd3524e265', 'f52eaa58-babd-4768-b926-7d91fe67d326', timestamptz '2026-12-30 00:19:34.070348+00:00', timestamptz '2026-12-30 00:19:34.103148+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{"analytics.countries whole in UTC": 1}', '1181fe5a480479c992eb8e67e568d17e', 3, timestamp '2026-01-31 00:00:00', '7386edbc -4945675057482836882', 0, 0, null),
(2, 'analytics.daily_regions', 3, 'model.user.daily_regions', 'df71bbc43238f973fa5a922cfc3b9ee7', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 2, 2, 0, 0, true, '5730795596da9f1426586bdd3524e265', 'd8dc1531-37e6-405b-a896-cf884f59fc32', timestamptz '2026-12-30 00:19:54.224071+00:00', timestamptz '2026-12-30 00:19:54.274488+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{"analytics.countries whole in UTC": 1}', '1181fe5a480479c992eb8e67e568d17e', 5, timestamp '2026-02-01 00:00:00', '7386edbc 4600552273688144957', 0, 0, null),
(2, 'analytics.daily_sales', 1, 'model.user.daily_sales', '6a66495ba32ca9c6f40165c221109752', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fe639f0565b4c912e8ce650aee40f5a1', 'd8c9fc10-07b8-4817-a0b5-785cb5979182', timestamptz '2026-12-30 00:19:17.338335+00:00', timestamptz '2026-12-30 00:19:17.358483+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{"analytics.order_events": 1, "analytics.orders": 1}', 'd306211915ac745f655efb4c0d7bd1cd', 1, timestamp '2026-01-30 00:00:00', '45eaeff7 6794924549593552409', 0, 0, null),
(2, 'analytics.daily_sales', 2, 'model.user.daily_sales', '6a66495ba32ca9c6f40165c221109752', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fe639f0565b4c912e8ce650aee40f5a1', 'f52eaa58-babd-4768-b926-7d91fe67d326', timestamptz '2026-12-30 00:19:36.725307+00:00', timestamptz '2026-12-30 00:19:36.750851+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{"analytics.order_events": 2, "analytics.orders": 2}', 'd306211915ac745f655efb4c0d7bd1cd', 2, timestamp '2026-01-31 00:00:00', '45eaeff7 -2282470192036230192', 0, 0, null),
(2, 'analytics.daily_sales', 3, 'model.user.daily_sales', '6a66495ba32ca9c6f40165c221109752', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 2, 2, 0, 1, true, 'fe639f0565b4c912e8ce650aee40f5a1', 'd8dc1531-37e6-405b-a896-cf884f59fc32', timestamptz '2026-12-30 00:19:56.934675+00:00', timestamptz '2026-12-30 00:19:57.026499+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', '[["2026-01-30T00:00:00", "2026-01-31T00:00:00"], ["2026-02-01T00:00:00", "2026-02-02T00:00:00"]]', '{"analytics.order_events": 3, "analytics.orders": 3}', 'd306211915ac745f655efb4c0d7bd1cd', 3, timestamp '2026-01-30 00:00:00', '45eaeff7 -5866737693776705725', 0, 0, null),
(2, 'analytics.daily_takings', 1, 'model.user.daily_takings', 'fa53a5c96925fca8910073d3daa0a3e2', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fd76da0c0b49954c68e182fe660fe79b', 'd8c9fc10-07b8-4817-a0b5-785cb5979182', timestamptz '2026-12-30 00:19:12.940639+00:00', timestamptz '2026-12-30 00:19:12.959293+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{"raw.till by _batch_date in UTC": 1}', 'f05acfa0a3f3ad37d640f1e68c8ee9d2', 1, timestamp '2026-01-30 00:00:00', 'cd6f0e84 -5866737693776705725', 0, 0, null),
(2, 'analytics.daily_takings', 2, 'model.user.daily_takings', 'fa53a5c96925fca8910073d3daa0a3e2', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fd76da0c0b49954c68e182fe660fe79b', 'f52eaa58-babd-4768-b926-7d91fe67d326', timestamptz '2026-12-30 00:19:32.016059+00:00', timestamptz '2026-12-30 00:19:32.054132+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{"raw.till by _batch_date in UTC": 2}', 'f05acfa0a3f3ad37d640f1e68c8ee9d2', 2, timestamp '2026-01-31 00:00:00', 'cd6f0e84 -828468570182118746', 0, 0, null),
(2, 'analytics.daily_takings', 3, 'model.user.daily_takings', 'fa53a5c96925fca8910073d3daa0a3e2', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, 'fd76da0c0b49954c68e182fe660fe79b', 'd8dc1531-37e6-405b-a896-cf884f59fc32', timestamptz '2026-12-30 00:19:51.576647+00:00', timestamptz '2026-12-30 00:19:51.614697+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{"raw.till by _batch_date in UTC": 3}', 'f05acfa0a3f3ad37d640f1e68c8ee9d2', 3, timestamp '2026-02-01 00:00:00', 'cd6f0e84 5138642572755688305', 0, 0, null),
(2, 'analytics.daily_views', 1, 'model.user.daily_views', '4ec4eef7baf893142e88c7e19c91acab', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '45d7c84b65ae9e348c25ddab56ecd011', 'd8c9fc10-07b8-4817-a0b5-785cb5979182', timestamptz '2026-12-30 00:19:13.322152+00:00', timestamptz '2026-12-30 00:19:13.343313+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', 'a68653f748c54c25d4797f4a48c16814', 1, timestamp '2026-01-30 00:00:00', '3755f8e5 2121657490782494395', 0, 0, null),
(2, 'analytics.daily_views', 2, 'model.user.daily_views', '4ec4eef7baf893142e88c7e19c91acab', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '45d7c84b65ae9e348c25ddab56ecd011', 'f52eaa58-babd-4768-b926-7d91fe67d326', timestamptz '2026-12-30 00:19:32.312324+00:00', timestamptz '2026-12-30 00:19:32.333432+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', 'a68653f748c54c25d4797f4a48c16814', 2, timestamp '2026-01-31 00:00:00', '3755f8e5 -828468570182118746', 0, 0, null),
(2, 'analytics.daily_views', 3, 'model.user.daily_views', '4ec4eef7baf893142e88c7e19c91acab', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '45d7c84b65ae9e348c25ddab56ecd011', 'd8dc1531-37e6-405b-a896-cf884f59fc32', timestamptz '2026-12-30 00:19:51.915689+00:00', timestamptz '2026-12-30 00:19:51.951359+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', 'a68653f748c54c25d4797f4a48c16814', 3, timestamp '2026-02-01 00:00:00', '3755f8e5 5138642572755688305', 0, 0, null),
(2, 'analytics.first_orders', 1, 'model.user.first_orders', '6ba0f5de8072b0ba7169121dc88ac315', false, 'no window', null, null, 'UTC', 'delete+insert', '["country"]', 2, 2, 0, 0, true, 'aadae4b566f98dfdf03856098d7dca4f', 'd8c9fc10-07b8-4817-a0b5-785cb5979182', timestamptz '2026-12-30 00:19:15.225135+00:00', timestamptz '2026-12-30 00:19:15.232675+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', '[["2026-01-30T00:00:00", "2026-01-31T00:00:00"]]', '{}', 'dc4929acb5030c0fbe743fd90d364422', 2, null, '682851c5 -3230657084883385941', 0, 0, null),
(2, 'analytics.first_orders', 2, 'model.user.first_orders', '6ba0f5de8072b0ba7169121dc88ac315', false, 'no window', null, null, 'UTC', 'delete+insert', '["country"]', 2, 0, 0, 0, false, 'aadae4b566f98dfdf03856098d7dca4f', 'f52eaa58-babd-4768-b926-7d91fe67d326', timestamptz '2026-12-30 00:19:34.313575+00:00', timestamptz '2026-12-30 00:19:34.352530+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', '[["2026-01-31T00:00:00", "2026-02-01T00:00:00"]]', '{}', 'dc4929acb5030c0fbe743fd90d364422', 2, null, null, 0, 0, null),
(2, 'analytics.first_orders', 3, 'model.user.first_orders', '6ba0f5de8072b0ba7169121dc88ac315', false, 'no window', null, null, 'UTC', 'delete+insert', '["country"]', 2, 0, 0, 0, false, 'aadae4b566f98dfdf03856098d7dca4f', 'd8dc1531-37e6-405b-a896-cf884f59fc32', timestamptz '2026-12-30 00:19:54.527457+00:00', timestamptz '2026-12-30 00:19:54.592751+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', '[["2026-02-01T00:00:00", "2026-02-02T00:00:00"]]', '{}', 'dc4929acb5030c0fbe743fd90d364422', 2, null, null, 0, 0, null),
(2, 'analytics.frozen_views', 1, 'model.user.frozen_views', '60e95b916bd15406d389d80c58d2ba04', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '7f1e9ded283a7dfc79d4acd58ea0293a', 'd8c9fc10-07b8-4817-a0b5-785cb5979182', timestamptz '2026-12-30 00:19:13.655585+00:00', timestamptz '2026-12-30 00:19:13.667228+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', 'a68653f748c54c25d4797f4a48c16814', 1, timestamp '2026-01-30 00:00:00', '3755f8e5 2121657490782494395', 0, 0, null),
(2, 'analytics.frozen_views', 2, 'model.user.frozen_views', '60e95b916bd15406d389d80c58d2ba04', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '7f1e9ded283a7dfc79d4acd58ea0293a', 'f52eaa58-babd-4768-b926-7d91fe67d326', timestamptz '2026-12-30 00:19:32.579708+00:00', timestamptz '2026-12-30 00:19:32.602217+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', 'a68653f748c54c25d4797f4a48c16814', 2, timestamp '2026-01-31 00:00:00', '3755f8e5 -828468570182118746', 0, 0, null),
(2, 'analytics.frozen_views', 3, 'model.user.frozen_views', '60e95b916bd15406d389d80c58d2ba04', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '7f1e9ded283a7dfc79d4acd58ea0293a', 'd8dc1531-37e6-405b-a896-cf884f59fc32', timestamptz '2026-12-30 00:19:52.476346+00:00', timestamptz '2026-12-30 00:19:52.507351+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', 'a68653f748c54c25d4797f4a48c16814', 3, timestamp '2026-02-01 00:00:00', '3755f8e5 5138642572755688305', 0, 0, null),
(2, 'analytics.monthly_deliveries', 1, 'model.user.monthly_deliveries', 'd3e718c88cc46f62acc93311aa95b93f', false, 'window', timestamp '2026-01-01 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '887de401b6f210d55f72f1488ad40d1f', 'd8c9fc10-07b8-4817-a0b5-785cb5979182', timestamptz '2026-12-30 00:19:16.346003+00:00', timestamptz '2026-12-30 00:19:16.355733+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{"analytics.daily_deliveries": 1}', '73483377e9f6b289312484621ae4267e', 1, timestamp '2026-01-01 00:00:00', 'd6db059f 5592774151310066818', 0, 0, null),
(2, 'analytics.monthly_deliveries', 2, 'model.user.monthly_deliveries', 'd3e718c88cc46f62acc93311aa95b93f', false, 'window', timestamp '2026-01-01 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 1, true, '887de401b6f210d55f72f1488ad40d1f', 'f52eaa58-babd-4768-b926-7d91fe67d326', timestamptz '2026-12-30 00:19:35.985542+00:00', timestamptz '2026-12-30 00:19:36.047710+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{"analytics.daily_deliveries": 2}', '73483377e9f6b289312484621ae4267e', 1, timestamp '2026-01-01 00:00:00', 'd6db059f -5217233671248572294', 0, 0, null),
(2, 'analytics.monthly_deliveries', 3, 'model.user.monthly_deliveries', 'd3e718c88cc46f62acc93311aa95b93f', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-03-01 00:00:00', 'UTC', 'delete+insert', '[]', 1, 1, 0, 0, true, '887de401b6f210d55f72f1488ad40d1f', 'd8dc1531-37e6-405b-a896-cf884f59fc32', timestamptz '2026-12-30 00:19:56.252985+00:00', timestamptz '2026-12-30 00:19:56.275901+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{"analytics.daily_deliveries": 3}', '73483377e9f6b289312484621ae4267e', 2, timestamp '2026-02-01 00:00:00', 'd6db059f 5380226478517404565', 0, 0, null),
(2, 'analytics.order_arrivals', 1, 'model.user.order_arrivals', '95e24e63408b398955c045148f7bc672', false, 'all history', timestamp '2026-01-30 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'delete+insert', '[]', 5, 5, 0, 0, true, 'd6b228c89290fe0e62266b2a3a7bbb43', '27fecea1-6a7c-4cde-89fe-36c60cee8e6f', timestamptz '2026-12-30 00:20:00.501444+00:00', timestamptz '2026-12-30 00:20:00.515702+00:00', null, timestamp '2026-02-02 00:00:00', '[[null, "2026-02-02T00:00:00"]]', '{}', 'b637af1ba8a67b4b9412bd75133f03c7', 5, timestamp '2026-01-30 08:00:00', '12f105a6 -6862715503921935937', 0, 0, null),
(2, 'analytics.order_events', 1, 'model.user.order_events', '6fa40b4bb2d1165d91ae223105dd89c2', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'merge', '["event_id"]', 2, 2, 0, 0, true, 'a47fd7348061dd1d7389fad63f190ee7', 'd8c9fc10-07b8-4817-a0b5-785cb5979182', timestamptz '2026-12-30 00:19:15.623492+00:00', timestamptz '2026-12-30 00:19:15.633805+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', 'e507ce3e9ca258a726426ff8412c3bed', 2, timestamp '2026-01-30 08:00:00', '62c6f19e -6825342401443610836', 0, 0, null),
(2, 'analytics.order_events', 2, 'model.user.order_events', '6fa40b4bb2d1165d91ae223105dd89c2', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'merge', '["event_id"]', 2, 1, 0, 0, true, 'a47fd7348061dd1d7389fad63f190ee7', 'f52eaa58-babd-4768-b926-7d91fe67d326', timestamptz '2026-12-30 00:19:34.722141+00:00', timestamptz '2026-12-30 00:19:34.774694+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', 'e507ce3e9ca258a726426ff8412c3bed', 3, timestamp '2026-01-31 08:00:00', '62c6f19e -2920784754466143174', 0, 0, null),
(2, 'analytics.order_events', 3, 'model.user.order_events', '6fa40b4bb2d1165d91ae223105dd89c2', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'merge', '["event_id"]', 2, 2, 0, 0, true, 'a47fd7348061dd1d7389fad63f190ee7', 'd8dc1531-37e6-405b-a896-cf884f59fc32', timestamptz '2026-12-30 00:19:55.034550+00:00', timestamptz '2026-12-30 00:19:55.067265+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', 'e507ce3e9ca258a726426ff8412c3bed', 5, timestamp '2026-02-01 08:00:00', '62c6f19e 7501921222198417905', 0, 0, null),
(2, 'analytics.order_versions', 1, 'model.user.order_versions', 'ff95e11f7bfd4497a18206e890c2013d', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'history', '["order_id", "revision"]', 2, 2, 0, 0, true, '6264511b65bea3199706f15d33c72606', 'd8c9fc10-07b8-4817-a0b5-785cb5979182', timestamptz '2026-12-30 00:19:15.815466+00:00', timestamptz '2026-12-30 00:19:15.838471+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', 'f33f785b789e396877d6081a94123747', 2, timestamp '2026-01-30 08:00:00', 'eb3557b9 7150407501550888506', 0, 0, null),
(2, 'analytics.order_versions', 2, 'model.user.order_versions', 'ff95e11f7bfd4497a18206e890c2013d', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'history', '["order_id", "revision"]', 2, 1, 1, 0, true, '6264511b65bea3199706f15d33c72606', 'f52eaa58-babd-4768-b926-7d91fe67d326', timestamptz '2026-12-30 00:19:34.970170+00:00', timestamptz '2026-12-30 00:19:35.112216+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', 'f33f785b789e396877d6081a94123747', 3, timestamp '2026-01-31 09:00:00', 'eb3557b9 7076505212253161214', 0, 0, null),
(2, 'analytics.order_versions', 3, 'model.user.order_versions', 'ff95e11f7bfd4497a18206e890c2013d', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'history', '["order_id", "revision"]', 2, 1, 1, 0, true, '6264511b65bea3199706f15d33c72606', 'd8dc1531-37e6-405b-a896-cf884f59fc32', timestamptz '2026-12-30 00:19:55.611619+00:00', timestamptz '2026-12-30 00:19:55.775718+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', 'f33f785b789e396877d6081a94123747', 4, timestamp '2026-01-30 09:00:00', 'eb3557b9 -4182954525507045822', 0, 0, null),
(2, 'analytics.orders', 1, 'model.user.orders', '02aaf04a6516f96a475c833bb98e16e6', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'merge', '["order_id"]', 2, 2, 0, 0, true, 'f1ed519b05de6ec67f2b5e44b72a0fec', 'd8c9fc10-07b8-4817-a0b5-785cb5979182', timestamptz '2026-12-30 00:19:16.111088+00:00', timestamptz '2026-12-30 00:19:16.125169+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', '2bd34fb8cc0a334e834c39f21fa19635', 2, timestamp '2026-01-30 08:00:00', '5bbfdc26 -4899082254100907918', 0, 0, null),
(2, 'analytics.orders', 2, 'model.user.orders', '02aaf04a6516f96a475c833bb98e16e6', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'merge', '["order_id"]', 2, 1, 1, 0, true, 'f1ed519b05de6ec67f2b5e44b72a0fec', 'f52eaa58-babd-4768-b926-7d91fe67d326', timestamptz '2026-12-30 00:19:35.455943+00:00', timestamptz '2026-12-30 00:19:35.783069+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', '2bd34fb8cc0a334e834c39f21fa19635', 3, timestamp '2026-01-31 09:00:00', '5bbfdc26 -4810872980963573371', 0, 0, null),
(2, 'analytics.orders', 3, 'model.user.orders', '02aaf04a6516f96a475c833bb98e16e6', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'merge', '["order_id"]', 2, 1, 0, 1, true, 'f1ed519b05de6ec67f2b5e44b72a0fec', 'd8dc1531-37e6-405b-a896-cf884f59fc32', timestamptz '2026-12-30 00:19:56.010001+00:00', timestamptz '2026-12-30 00:19:56.056130+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', '2bd34fb8cc0a334e834c39f21fa19635', 3, timestamp '2026-02-01 09:00:00', '5bbfdc26 4266471277760888778', 0, 0, null),
(2, 'analytics.stock_levels', 1, 'model.user.stock_levels', 'e4a9a276d090807ce393465b4885383d', false, 'window', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', 'UTC', 'history', '["item", "counted_on"]', 2, 2, 0, 0, true, 'f04512f773ed79f96f2e6684e5687913', 'd8c9fc10-07b8-4817-a0b5-785cb5979182', timestamptz '2026-12-30 00:19:14.138681+00:00', timestamptz '2026-12-30 00:19:14.194329+00:00', timestamp '2026-01-30 00:00:00', timestamp '2026-01-31 00:00:00', null, '{}', 'f3102ea8804ce1663043cf4928ac2134', 2, timestamp '2026-01-30 00:00:00', '84fe3f99 287978148754716383', 0, 0, null),
(2, 'analytics.stock_levels', 2, 'model.user.stock_levels', 'e4a9a276d090807ce393465b4885383d', false, 'window', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', 'UTC', 'history', '["item", "counted_on"]', 1, 1, 2, 0, true, 'f04512f773ed79f96f2e6684e5687913', 'f52eaa58-babd-4768-b926-7d91fe67d326', timestamptz '2026-12-30 00:19:33.229744+00:00', timestamptz '2026-12-30 00:19:33.394325+00:00', timestamp '2026-01-31 00:00:00', timestamp '2026-02-01 00:00:00', null, '{}', 'f3102ea8804ce1663043cf4928ac2134', 3, timestamp '2026-01-30 00:00:00', '84fe3f99 301914203909280392', 0, 0, null),
(2, 'analytics.stock_levels', 3, 'model.user.stock_levels', 'e4a9a276d090807ce393465b4885383d', false, 'window', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', 'UTC', 'history', '["item", "counted_on"]', 1, 0, 0, 0, false, 'f04512f773ed79f96f2e6684e5687913', 'd8dc1531-37e6-405b-a896-cf884f59fc32', timestamptz '2026-12-30 00:19:53.098505+00:00', timestamptz '2026-12-30 00:19:53.365830+00:00', timestamp '2026-02-01 00:00:00', timestamp '2026-02-02 00:00:00', null, '{}', 'f3102ea8804ce1663043cf4928ac2134', 3, null, null, 0, 0, null);
