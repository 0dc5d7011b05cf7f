"""The diffs of docs/migrating.md, applied to tables that dbt's own strategies built, and the page's trap."""

from types import SimpleNamespace

import pytest

from docs.pages import as_text, blocks

# dbt's microbatch needs a unique_key on Postgres, which the page's model does without.
pytestmark = [pytest.mark.slow, pytest.mark.engines("duckdb")]

ORDERS = """
create table raw.orders (order_id integer, customer_id integer, order_date date, amount integer);
insert into raw.orders values (1, 1, '2026-03-01', 20), (2, 2, '2026-03-01', 5), (3, 1, '2026-03-02', 30)
"""


def side(diff, without):
    return "\n".join(line[1:] for line in diff.splitlines() if not line.startswith(without))


@pytest.fixture(scope="module")
def moved(new_project):
    project = new_project(vars={"twice_until": "2026-03-04"})
    project.database.sql(ORDERS)
    project.write("models/orders.sql", "{{ config(event_time='order_date') }} select * from raw.orders")
    page = blocks("migrating.md")
    for path, language, text in page:
        if language == "diff":
            project.write(path, side(text, without="+"))
    project.succeed("run", "--event-time-start", "2026-03-01", "--event-time-end", "2026-03-03")

    project.database.sql("insert into raw.orders values (4, 2, '2026-03-02', 1), (5, 1, '2026-03-03', 40)")
    for path, language, text in page:
        if path:
            project.write(path, side(text, without="-") if language == "diff" else text)
    with pytest.MonkeyPatch.context() as patch:
        # A day at a time, as nights would build it.
        patch.setenv("DBT_TWICE_BATCH_DAYS", "1")
        return SimpleNamespace(database=project.database, build=project.dbt("build"))


@pytest.mark.parametrize(
    ("model", "rows"),
    [
        ("daily_sales", ["2026-03-01 | 25", "2026-03-02 | 31", "2026-03-03 | 40"]),
        ("large_orders", ["1 | 2026-03-01 | 20", "3 | 2026-03-02 | 30", "5 | 2026-03-03 | 40"]),
    ],
)
def test_a_plain_build_takes_the_table_over(moved, model, rows):
    assert moved.build.status(model) == "success", moved.build.log
    assert as_text(moved.database.rows(model)) == rows


def test_the_build_catches_the_trap(moved):
    assert "depend on how its days are batched" in moved.build.message("sales_to_date")
