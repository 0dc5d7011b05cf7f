"""Histories that twice once got wrong, or that are too rare to be drawn."""

from datetime import date, datetime

import pytest

from dags.history import History, Model, Run, Source, Step, Timetable
from dags.play import play, report
from dags.shapes import Row
from dags.times import UTC

pytestmark = [pytest.mark.slow, pytest.mark.engines("duckdb", "postgres")]

NOW, CATCH_UP = datetime(2026, 3, 7, tzinfo=UTC), {"until": "today"}
TIMETABLE = Timetable(("UTC",), [Run(NOW, CATCH_UP, is_killed=place == 1) for place in range(5)])
ROWS = [Row(day, date(2026, 3, day), date(2026, 3, day), 10 * day) for day in (2, 3, 4)]
CORRECTED = [ROWS[0]._replace(amount=99), *ROWS[1:]]


def chain(name, kind, *steps):
    """A source, a model of this `kind` called `name`, and an idempotent model that reads it."""
    nodes = [
        Source(f"{name}_source"),
        Model(name, kind, "renamed", (f"{name}_source",)),
        Model(f"{name}_reader", "delete+insert", "daily", (name,), style="read"),
    ]
    return History(name, nodes, [Step(sources={f"{name}_source": ROWS}), *steps, *[Step()] * (4 - len(steps))])


HISTORIES = [
    # The killed run builds an edit and cannot record that. Then the edit is taken back, but only in the file.
    chain("undone_table", "table", Step(edits={"undone_table": 2}), Step(edits={"undone_table": 1})),
    chain(
        "undone_view",
        "view",
        Step(edits={"undone_view": 2}),
        Step(edits={"undone_view": 1}, unselected=["undone_view"]),
    ),
    # The reader is built from a table that is not as dbt left it.
    chain(
        "restored",
        "table",
        Step(),
        Step(sources={"restored_source": CORRECTED}),
        Step(restored=["restored"], unselected=["restored"]),
    ),
    # The table is built again as it was, so its reader has nothing to do.
    chain("emptied", "table", Step(), Step(), Step(truncated=["emptied"])),
]


def test_known_histories_match_the_oracle(project):
    trials = play(project, TIMETABLE, HISTORIES)
    assert not any(trial.findings for trial in trials), report(TIMETABLE, trials)


def test_a_table_that_is_left_out_has_not_seen_the_days_since(project):
    history = chain("behind", "table", Step(sources={"behind_source": ROWS}, unselected=["behind"]))
    history.nodes[0] = Source("behind_source", watch=None)
    history.steps[0].sources["behind_source"] = ROWS[:1]
    timetable = Timetable(("UTC",), [Run(now, CATCH_UP) for now in (NOW.replace(day=3), NOW, NOW)])
    (trial,) = play(project, timetable, [history])
    assert not trial.findings, report(timetable, [trial])
    assert trial.tally["stale: waiting"]


def test_no_gaps_knows_that_the_same_run_has_built_the_table_between(project):
    history = chain("orders", "table")
    play(project, Timetable(("UTC",), TIMETABLE.runs[:1]), [history])
    test = {"twice.no_gaps": {"arguments": {"stale": True}}}
    project.write_yaml("models/tests.yml", {"models": [{"name": "orders_reader", "data_tests": [test]}]})
    project.database.sql("update raw.orders_source set amount = 99 where id = 2")

    assert "orders_reader" in project.succeed("build", twice_until="2026-03-07").results
    assert project.database.rows("orders_reader", "id, amount") == [(2, 101), (3, 32), (4, 42)]


def test_a_purge_does_not_move_the_day_on_which_a_key_was_first_seen(project):
    visits = [*ROWS, Row(2, date(2026, 3, 5), date(2026, 3, 5), 1)]
    nodes = [Source("visits"), Model("first_visits", "merge", "first_seen", ("visits",))]
    steps = [Step(sources={"visits": visits}), Step(sources={"visits": visits[1:]}, purged={"visits": visits[:1]})]
    timetable = Timetable(("UTC",), [Run(NOW, CATCH_UP)] * 2)
    (trial,) = play(project, timetable, [History("first_seen", nodes, steps)])
    assert not trial.findings, report(timetable, [trial])
    assert trial.tally["stopped by the guard"]


def test_plan_of_an_hourly_model_has_the_whole_day_that_a_table_between_will_change(project):
    nodes = [
        Source("hours_source", "timestamp"),
        Model("hours_first", "delete+insert", "renamed", ("hours_source",), grain="hour", style="read"),
        Model("hours_between", "table", "star", ("hours_first",)),
        Model("hours_last", "delete+insert", "renamed", ("hours_between",), grain="hour", style="read"),
    ]
    row = Row(2, datetime(2026, 3, 3, 13), datetime(2026, 3, 3, 13), 10)
    steps = [
        Step(sources={"hours_source": [row]}),
        Step(sources={"hours_source": [row._replace(amount=99)]}, unselected=["hours_between"]),
        Step(),
    ]
    timetable = Timetable(("UTC",), [Run(NOW, CATCH_UP)] * 3)
    (trial,) = play(project, timetable, [History("hours", nodes, steps)])
    assert not trial.findings, report(timetable, [trial])
