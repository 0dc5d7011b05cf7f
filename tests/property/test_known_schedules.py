"""Schedules that once gave a wrong table."""

import pytest

from property.play import play
from property.schedules import DAYS, Command, Design, Event, Failure, Schedule, Step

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
