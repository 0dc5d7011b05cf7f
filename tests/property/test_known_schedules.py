"""Schedules that once gave a wrong table, or that are seldom drawn."""

import pytest

from property.play import play
from property.schedules import DAYS, Command, Design, Event, Failure, Schedule, Step
from support.planted import plant

pytestmark = pytest.mark.slow

D1, D2 = DAYS[:2]


def test_resume_repairs_a_day_that_was_run_for_but_never_written(project):
    design = Design("touched_chain", key=("id",), keep="last", has_version=True, lookback=0)
    on_time = Event(1, "shop", 1, arrived=D1, happened=D1, amount=10, gone=False)
    late = on_time._replace(id=2, happened=D2)
    downstream_fails = Failure(batch=0, after_writing=False, downstream=True)
    timetable = [Command(D1, D1), Command(D1, D1), Command(D2, D2), Command(D1, D2, resume=True)]
    steps = (
        Step(0, (on_time,), None),
        Step(1, (on_time, late), downstream_fails),
        Step(2, (on_time, late), None),
        Step(3, (on_time, late), None),
    )
    difference, _ = play(project, timetable, {"orders": Schedule(design, steps)})
    assert difference is None, difference
    assert project.database.rows("orders_totals") == [(D1, 1, 10), (D2, 1, 10)]


def test_a_history_whose_first_batches_are_empty(project):
    """Each batch that finds the log empty makes it anew, with its index."""
    design = Design("history", key=("id",), keep="last", has_version=True, lookback=0)
    change = Event(1, "shop", 1, arrived=DAYS[3], happened=DAYS[3], amount=10, gone=False)
    schedule = Schedule(design, (Step(0, (change,), None),))
    difference, _ = play(project, [Command(D1, DAYS[3], batch_days=1)], {"customers": schedule})
    assert difference is None, difference
    assert project.database.rows("customers", "id, valid_to") == [(1, None)]


def play_keys_on_a_second_day(project):
    """A NULL key moves to the second day. Another key is on both."""
    design = Design("replace_by_key", key=("id",), keep="last", has_version=False, lookback=0)
    null = Event(None, "shop", 1, arrived=D1, happened=D1, amount=10, gone=False)
    both = (null._replace(id=1), null._replace(id=1, happened=D2))
    schedules = {
        "moved": Schedule(design, (Step(0, (null,), None), Step(1, (null._replace(happened=D2),), None))),
        "doubled": Schedule(design, (Step(0, both, None), Step(1, both, None))),
    }
    return play(project, [Command(D1, D1), Command(D2, D2)], schedules)


def test_a_key_may_move_but_not_be_on_two_days(project):
    difference, counts = play_keys_on_a_second_day(project)
    assert difference is None, difference
    assert counts["errors: in several windows"] == 1
    assert project.database.rows("moved", "id, happened") == [(None, D2)]


@pytest.mark.engines("duckdb")
def test_planted_fault_with_null_keys_is_found(project):
    plant(project, "_plan_delete_insert", "{% set batch = dict(batch, null_keys=[]) %}")
    difference, _ = play_keys_on_a_second_day(project)
    assert (difference or "").startswith("moved: rows\n"), difference
