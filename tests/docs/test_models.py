"""The models of the manual, in one project, over two nights with late rows between. Then a customer is erased."""

import re
from types import SimpleNamespace

import pytest

from docs.pages import as_text, blocks, run_commands
from support.project import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.engines("duckdb", "postgres")]

PAGES = ["../README.md", "models.md", "recipes.md", "testing.md"]
SOURCES = {
    "raw": ["customer_changes", "product_dumps", "members", "orders", "flows", "clicks", "customers"],
    "past": ["members_snapshot"],
}
ORDERS = """
select cast(ordered_at as date) as order_date, customer_id, 10 * order_id as amount from {{ source('raw', 'orders') }}
"""
SNAPSHOT = """
{% snapshot members_snapshot %}
{{ config(target_schema='snapshots', unique_key='member_id', strategy='timestamp', updated_at='updated_at',
    hard_deletes='invalidate') }}
select * from raw.members
{% endsnapshot %}
"""
FIRST_ROWS = """
create table raw.customer_changes (
    customer_id integer, city text, updated_at timestamp, is_deleted boolean, received_at timestamp);
insert into raw.customer_changes values
    (1, 'Oslo', '2026-03-01', false, '2026-03-01'), (1, 'Oslo', '2026-03-02 12:00', false, '2026-03-02 12:00'),
    (7, 'Rome', '2026-03-01', false, '2026-03-01');
create table raw.product_dumps (product_id integer, price integer, dumped_on date);
insert into raw.product_dumps values (1, 10, '2026-03-01'), (2, 20, '2026-03-01'), (1, 10, '2026-03-02');
create table raw.members (member_id integer, tier text, updated_at timestamp);
insert into raw.members values (1, 'free', '2026-02-01'), (2, 'free', '2026-02-02'), (3, 'free', '2026-02-03'),
    (4, 'free', '2026-02-04');
create table raw.orders (order_id integer, customer_id integer, ordered_at timestamp);
insert into raw.orders values (1, 1, '2026-03-01 09:00'), (2, 1, '2026-03-01 18:00'), (3, 7, '2026-03-01 10:00'),
    (6, 8, '2026-03-02 14:59'), (7, 9, '2026-03-01 15:00'), (8, 9, '2026-03-02 15:00');
create table raw.customers (id integer, country text);
insert into raw.customers values (1, 'NO'), (7, 'IT'), (8, 'NO');
create table raw.flows (account_id integer, booked_on date, amount integer);
insert into raw.flows values (1, '2026-03-01', 60), (1, '2026-03-01', 40), (1, '2026-03-02', -30), (2, '2026-03-02', 5);
create table raw.clicks (user_id integer, clicked_at timestamp);
insert into raw.clicks values (1, '2026-03-01 08:00'), (1, '2026-03-02 23:50')
"""
BETWEEN_SNAPSHOTS = """
update raw.members set tier = 'gold', updated_at = '2026-02-10' where member_id = 1;
delete from raw.members where member_id in (2, 4)
"""
RESTORED = "insert into raw.members values (4, 'free', '2026-02-04')"
LATER_ROWS = """
insert into raw.customer_changes values
    (1, 'Bern', '2026-03-01 12:00', false, '2026-03-03'), (7, null, '2026-03-04', true, '2026-03-04');
insert into raw.product_dumps values (1, 12, '2026-03-04'), (2, 20, '2026-03-04');
update raw.members set tier = 'gold', updated_at = '2026-03-03' where member_id = 3;
insert into raw.orders values (4, 1, '2026-03-04 09:00'), (5, 7, '2026-03-04 10:00'), (9, 8, '2026-02-28 23:00');
delete from raw.orders where order_id = 7;
update raw.customers set country = 'CH' where id = 1;
update raw.flows set amount = 41 where amount = 40;
insert into raw.flows values (2, '2026-03-04', 5);
insert into raw.clicks values (1, '2026-03-03 00:05'), (1, '2026-03-03 00:35'), (1, '2026-03-03 01:06')
"""
VERSIONS = "valid_from, valid_to"
EXPECTED = {
    ("customer_history", f"customer_id, city, {VERSIONS}"): [
        "1 | Bern | 2026-03-01 12:00 | 2026-03-02 12:00",
        "1 | Oslo | 2026-03-01 | 2026-03-01 12:00",
        "1 | Oslo | 2026-03-02 12:00 | None",
        "7 | Rome | 2026-03-01 | 2026-03-04",
    ],
    ("product_history", f"product_id, price, {VERSIONS}"): [
        "1 | 10 | 2026-03-01 | 2026-03-04",
        "1 | 12 | 2026-03-04 | None",
        "2 | 20 | 2026-03-01 | 2026-03-02",
        "2 | 20 | 2026-03-04 | None",
    ],
    ("orders_with_city", "order_id, city"): [
        *["1 | Oslo", "2 | Bern", "3 | Rome", "4 | Oslo"],
        *["5 | None", "6 | None", "8 | None", "9 | None"],
    ],
    ("balances", "*"): ["1 | 2026-03-01 | 101", "1 | 2026-03-02 | 71", "2 | 2026-03-02 | 5", "2 | 2026-03-04 | 10"],
    ("sessions", "*"): [
        "1 | 2026-03-01 08:00 | 2026-03-01 08:00 | 1",
        "1 | 2026-03-02 23:50 | 2026-03-03 00:35 | 3",
        "1 | 2026-03-03 01:06 | 2026-03-03 01:06 | 1",
    ],
    ("daily_orders", "*"): ["2026-03-01 | 3", "2026-03-02 | 2", "2026-03-03 | 0", "2026-03-04 | 2"],
    ("daily_sales", "*"): ["2026-02-28 | 90", "2026-03-01 | 60", "2026-03-02 | 140", "2026-03-04 | 90"],
    ("rolling_sales", "*"): ["2026-02-28 | 90", "2026-03-01 | 150", "2026-03-02 | 290", "2026-03-04 | 380"],
    ("country_orders", "*"): [
        *["2026-02-28 | NO | 1", "2026-03-01 | CH | 2", "2026-03-01 | IT | 1", "2026-03-02 | NO | 1"],
        *["2026-03-02 | None | 1", "2026-03-04 | CH | 1", "2026-03-04 | IT | 1"],
    ],
    ("current_customers", "customer_id, city, updated_at"): ["1 | Oslo | 2026-03-02 12:00"],
    # Tokyo's day begins at 15:00 UTC.
    ("tokyo_orders", "*"): ["2026-03-01 | 3", "2026-03-02 | 2", "2026-03-03 | 1", "2026-03-04 | 2"],
    ("first_orders", "*"): [
        "1 | 2026-03-01 09:00 | 2026-03-01",
        "7 | 2026-03-01 10:00 | 2026-03-01",
        "8 | 2026-02-28 23:00 | 2026-02-01",
        "9 | 2026-03-02 15:00 | 2026-03-01",
    ],
}


@pytest.fixture(scope="module")
def shop(new_project):
    project = new_project(vars={"twice_until": "2026-03-05"})
    database = project.database
    database.sql(FIRST_ROWS)
    snapshot = project.write("snapshots/members_snapshot.sql", SNAPSHOT)
    project.succeed("snapshot")
    database.sql(BETWEEN_SNAPSHOTS)
    project.succeed("snapshot")
    database.sql(RESTORED)
    project.succeed("snapshot")
    snapshot.unlink()

    raw, past = ({"name": name, "tables": [{"name": table} for table in tables]} for name, tables in SOURCES.items())
    project.write_yaml("models/sources.yml", {"sources": [raw, {**past, "schema": "snapshots"}]})
    project.write("models/orders.sql", ORDERS)
    project.write("models/customers.sql", "select * from {{ source('raw', 'customers') }}")
    files = {block.path: block.text for page in PAGES for block in blocks(page) if block.path}
    # models.md gives the history as the merge with another strategy.
    files["models/customer_history.sql"] = files["models/current_customers.sql"].replace("'merge'", "'history'")
    for path, text in files.items():
        project.write(path, text)
    # By the environment, so that dbt parses once.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DBT_TWICE_UNTIL", "2026-03-03")
        project.succeed("run")
    database.sql(LATER_ROWS)
    project.succeed("build")
    return SimpleNamespace(project=project, rows={key: as_text(database.rows(*key)) for key in EXPECTED})


@pytest.mark.parametrize("key", EXPECTED, ids=lambda key: key[0])
def test_rows(shop, key):
    assert shop.rows[key] == EXPECTED[key]


def test_no_model_is_left_out(shop):
    models = {path.stem for path in (shop.project.folder / "models").glob("*.sql")}
    assert models == {"orders", "customers", "member_history", *(name for name, _ in EXPECTED)}


def test_each_column_of_the_ledger_is_documented(shop):
    page = "".join((ROOT / "docs" / name).read_text() for name in ("reference.md", "internals.md"))
    columns = shop.project.database.sql(
        "select table_name, column_name from information_schema.columns where table_name like 'twice%'"
    )
    sections = {table: page.partition(f"\n### {table}\n")[2].partition("\n#")[0] for table, _ in columns}
    undocumented = {column for table, column in columns if f"`{column}`" not in sections[table]}
    # The page gives these once, for all the tables.
    assert undocumented == {"format_version", "relation", "batch_number"}


def test_a_snapshot_keeps_its_past(shop, monkeypatch):
    database = shop.project.database
    # dbt dates a hard delete by the real clock. The source has also overwritten a version that only twice has seen.
    [(deleted_at,)] = database.sql("select dbt_valid_to from snapshots.members_snapshot where member_id = 2")
    database.sql("update raw.members set tier = 'free', updated_at = '2026-03-06' where member_id = 3")
    # The snapshot would have missed an edit that leaves updated_at alone.
    database.sql("update raw.members set tier = 'edited' where member_id = 1")
    monkeypatch.setenv("DBT_TWICE_UNTIL", "2999-01-01")

    shop.project.succeed("build", "--select", "member_history")

    assert deleted_at is not None
    assert as_text(database.rows("member_history", f"member_id, tier, {VERSIONS}")) == [
        "1 | free | 2026-02-01 | 2026-02-10",
        "1 | gold | 2026-02-10 | None",
        *as_text([(2, "free", "2026-02-02", deleted_at)]),
        "3 | free | 2026-02-03 | 2026-03-03",
        "3 | free | 2026-03-06 | None",
        "3 | gold | 2026-03-03 | 2026-03-06",
        "4 | free | 2026-02-04 | None",
    ]


def test_a_customer_is_erased_by_hand(shop):
    database = shop.project.database
    deletes, commands = blocks("scheduling.md", "Erasing a customer")

    database.sql(deletes.text)
    printed = run_commands(shop.project, commands.text)

    assert re.search(r"customer_history \.* ?\[nothing to do", printed), printed
    assert len(database.rows("customer_history")) == 3
    assert [table for table in database.tables() if "Rome" in repr(database.rows(table))] == []
