"""However the 90 days are cut up and ordered, the tables end as one clean build leaves them.

test_build.py shows that the clean build equals `expected_tables()`. Here a month's end, the empty day and a day of
late changes run alone, and the rest in longer windows. TWICE_EVERY_DAY=1 runs every day alone, slowly.
"""

import os
import random
from datetime import date, timedelta
from itertools import pairwise

import pytest

from example.expected import expected_tables
from example.shop import new_shop, stored_tables

pytestmark = pytest.mark.slow

START, END = date(2026, 1, 1), date(2026, 4, 1)
TROUBLED_DAYS = [date(2026, 1, 31), date(2026, 2, 15), date(2026, 3, 20)]
EVERY_DAY = [START + timedelta(days=offset) for offset in range((END - START).days)]
SINGLE_DAYS = EVERY_DAY if os.environ.get("TWICE_EVERY_DAY") == "1" else TROUBLED_DAYS
WINDOWS = list(pairwise(sorted({START, END, *SINGLE_DAYS, *(day + timedelta(days=1) for day in SINGLE_DAYS)})))
SEEDS = ["raw_order_events", "raw_customer_events", "raw_payments"]


@pytest.fixture
def shop(new_project):
    """The seeds and the staging views, and no marts yet."""
    shop = new_shop(new_project)
    # No dbt test runs here, and every change of --vars would parse them all again.
    for file in [*shop.folder.glob("models/*/*.yml"), *shop.folder.glob("tests/example_sql/*")]:
        file.unlink()
    shop.succeed("build", "--select", "+staging")
    return shop


def run(shop, start, end, **variables):
    shop.succeed("run", "--select", "marts", start_date=start, end_date=end, **variables)


def settled_tables(shop, end=END):
    """A customer's move makes earlier days of city_activity stale, which dates alone do not rebuild."""
    shop.succeed("run", "--select", "city_activity", start_date=START, end_date=end, twice_resume=True)
    return stored_tables(shop.database)


@pytest.mark.engine_neutral
def test_in_order(shop):
    run(shop, START, END, twice_batch_days=1 if SINGLE_DAYS == EVERY_DAY else 13)
    assert stored_tables(shop.database) == expected_tables()


@pytest.mark.engines("duckdb")
def test_in_reverse(shop):
    for window in reversed(WINDOWS):
        run(shop, *window)
    assert settled_tables(shop) == expected_tables()


def test_shuffled_with_repeats(shop):
    dice = random.Random(3)
    overlapping = (date(2026, 1, 25), date(2026, 2, 20))
    windows = [*WINDOWS, *dice.sample(WINDOWS, len(WINDOWS) // 4), overlapping]
    dice.shuffle(windows)
    for window in windows:
        run(shop, *window)
    assert settled_tables(shop) == expected_tables()


@pytest.mark.engine_neutral
def test_right_after_every_run_as_the_data_arrives(shop):
    database = shop.database
    seeds = {f"{database.schema}.{name}": f"{database.raw}.{name}" for name in SEEDS}
    for seed, queue in seeds.items():
        database.run_all([f"create table {queue} as select * from {seed}", f"delete from {seed}"])

    for start, end in WINDOWS:
        arrived = f"received_at >= date '{start}' and received_at < date '{end}'"
        database.run_all([f"insert into {seed} select * from {queue} where {arrived}" for seed, queue in seeds.items()])
        run(shop, start, end)
        assert settled_tables(shop, end) == expected_tables(received_before=end), f"after the window from {start}"
