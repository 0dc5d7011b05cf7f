"""A write whose reply is lost, or that somebody cancels, stops the run and is not sent again."""

import signal
import threading

import pytest

from faults.waiting import wait_until
from on_trino.interference import add_model
from on_trino.proxy import proxied
from support.cases import D1, D2, day
from support.shapes import EVENTS

pytestmark = pytest.mark.engines("trino")

ROWS = [(D1, 1, 1, False), (D2, 2, 1, False)]
WRITES_ROWS = r'merge into \S+"daily"'


def lose_the_result(proxy, answer):
    return answer["stats"]["state"] == "FINISHED"


def kill(database, query_id):
    database.sql(f"call system.runtime.kill_query('{query_id}', 'by the test')")


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project()
    project.database.fill("events", EVENTS, ROWS)
    add_model(project, "daily", "daily")
    project.succeed("run", **day(D1))
    return project


@pytest.fixture
def shop(built):
    """D2 is still to be written."""
    built.database.sql(f"delete from {built.database.schema}.daily where d = date '{D2}'")
    return built


def recorded(database):
    return len(database.rows("twice_ledger"))


@pytest.mark.parametrize(
    ("pattern", "new_batches"), [(WRITES_ROWS, 0), (r"insert into \S+twice_ledger", 1)], ids=["rows", "ledger"]
)
def test_a_lost_reply(shop, pattern, new_batches):
    before = recorded(shop.database)
    with proxied(shop, pattern, lose_the_result) as proxy:
        outcome = shop.dbt("run", **day(D2))
    assert len(proxy.sent) == 1
    assert "may or may not take effect" in outcome.message("daily")
    assert recorded(shop.database) == before + new_batches
    assert sorted(shop.database.rows("daily")) == ROWS


def test_a_killed_query(shop):
    killed = []

    def kill_it(proxy, answer):
        if not killed:
            killed.append(kill(shop.database, proxy.query_id))

    with proxied(shop, WRITES_ROWS, kill_it) as proxy:
        outcome = shop.dbt("run", **day(D2))
    assert len(proxy.sent) == 1
    assert "was cancelled" in outcome.message("daily")
    assert shop.database.rows("daily") == ROWS[:1]


def test_ctrl_c(shop):
    before, is_running = recorded(shop.database), threading.Event()
    with (
        proxied(shop, WRITES_ROWS, lambda *_: is_running.set()) as proxy,
        shop.start("dbt", "run", **day(D2)) as dbt,
    ):
        wait_until(lambda: is_running.wait(1) or dbt.poll() is not None)
        dbt.send_signal(signal.SIGINT)
        output = dbt.communicate()[0]
    assert len(proxy.sent) == 1 and dbt.returncode != 0, output
    assert recorded(shop.database) == before, output


def test_a_lost_reply_while_cleaning_up(shop):
    with proxied(shop, "drop table if exists .*_left", lose_the_result) as proxy:
        leftover = "_twice_20200101_0000_0000000000_00000000_left"
        shop.database.sql(f"create table {shop.database.schema}.{leftover} (n integer)")
        outcome = shop.dbt("run", **day(D1, twice_resume=True))
    assert len(proxy.sent) == 1
    assert not outcome.success and "may or may not take effect" in outcome.log


def test_a_lost_reply_while_the_ledger_is_created(project):
    add_model(project, "daily", "daily")
    with proxied(project, r"create table if not exists \S+twice_digests", lose_the_result) as proxy:
        outcome = project.dbt("run", **day(D1))
    assert len(proxy.sent) == 1
    assert not outcome.success and "may or may not take effect" in outcome.log
