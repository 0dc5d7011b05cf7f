"""Histories that twice once got wrong, or that are too rare to be drawn."""

from datetime import date, datetime

import pytest

from dags.history import History, Model, Run, Source, Step, Timetable
from dags.play import play, report
from dags.shapes import Row
from dags.times import UTC

pytestmark = [pytest.mark.slow, pytest.mark.engines("duckdb", "postgres")]

NOW, CATCH_UP = datetime(2026, 3, 7, tzinfo=UTC), {"until": "today"}
RUNS = [Run(NOW.replace(day=5), CATCH_UP), Run(NOW, CATCH_UP, is_killed=True)]
TIMETABLE = Timetable(("UTC",), [*RUNS, *[Run(NOW, CATCH_UP, is_inspected=True)] * 2])
ROWS = [Row(day, date(2026, 3, day), date(2026, 3, day), 10 * day) for day in (2, 3, 4)]
CORRECTED = [ROWS[0]._replace(amount=99), *ROWS[1:]]
LATER = Row(5, date(2026, 3, 5), date(2026, 3, 5), 50)
AT_ONE = Row(2, datetime(2026, 3, 3, 13), datetime(2026, 3, 3, 13), 10)


def chain(name, kind, *steps):
    """A source, a model of this `kind` called `name`, and an idempotent model that reads it."""
    nodes = [
        Source(f"{name}_source"),
        Model(name, kind, "renamed", (f"{name}_source",)),
        Model(f"{name}_reader", "delete+insert", "daily", (name,), style="read"),
    ]
    return History(name, nodes, [Step(sources={f"{name}_source": ROWS}), *steps, *[Step()] * (3 - len(steps))])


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
        Step(sources={"restored_source": CORRECTED}),
        Step(restored=["restored"], unselected=["restored"]),
    ),
    # The table is built again as it was, so its reader has nothing to do.
    chain("emptied", "table", Step(), Step(), Step(truncated=["emptied"])),
    # A model that has got all its rows back is no longer taken to purge.
    History(
        "refilled",
        [
            Source("refilled_source"),
            Model("refilled", "delete+insert", "star", ("refilled_source",), style="read"),
            Model("refilled_reader", "delete+insert", "daily", ("refilled",), style="read"),
        ],
        [Step(sources={"refilled_source": ROWS}), Step(truncated=["refilled"]), Step(), Step(edits={"refilled": 2})],
    ),
    # The plan cannot be sure of a reader whose view changed only because the model behind it was edited by hand.
    History(
        "mended",
        [
            Source("mended_source", time_type="timestamp"),
            Model("mended", "delete+insert", "star", ("mended_source",), style="read"),
            Model("mended_view", "view", "day_earlier", ("mended",)),
            Model("mended_reader", "delete+insert", "star", ("mended_view",), style="read"),
        ],
        [
            Step(sources={"mended_source": [AT_ONE._replace(t=datetime(2026, 3, 6, 13))]}),
            *[Step()] * 2,
            Step(tampered=["mended"]),
        ],
    ),
    # A table that is left out has not seen the days since.
    chain("behind", "table", Step(sources={"behind_source": [*ROWS, LATER]}, unselected=["behind"])),
    # The same, where the trail of its days is lost in a view behind that table.
    History(
        "lost",
        [
            Source("lost_source"),
            Model("lost_view", "view", "running_total", ("lost_source",)),
            Model("lost_table", "table", "star", ("lost_view",)),
            Model("lost_reader", "delete+insert", "renamed", ("lost_table",), style="read"),
        ],
        [
            Step(sources={"lost_source": ROWS}),
            Step(sources={"lost_source": CORRECTED}, unselected=["lost_table"]),
            Step(),
            Step(),
        ],
    ),
    # The plan of an hourly model has the whole day that a table between will change.
    History(
        "hours",
        [
            Source("hours_source", "timestamp"),
            Model("hours_first", "delete+insert", "renamed", ("hours_source",), grain="hour", style="read"),
            Model("hours_between", "table", "star", ("hours_first",)),
            Model("hours_last", "delete+insert", "renamed", ("hours_between",), grain="hour", style="read"),
        ],
        [
            Step(sources={"hours_source": [AT_ONE]}),
            Step(sources={"hours_source": [AT_ONE._replace(amount=99)]}, unselected=["hours_between"]),
            Step(),
            Step(),
        ],
    ),
]


def test_known_histories_match_the_oracle(project):
    trials = play(project, TIMETABLE, HISTORIES)
    assert not any(trial.findings for trial in trials), report(TIMETABLE, trials)
    assert {trial.history.name: trial for trial in trials}["behind"].tally["stale: waiting"]


def test_no_gaps_knows_that_the_same_run_has_built_the_table_between(project):
    history = chain("orders", "table")
    play(project, Timetable(("UTC",), RUNS[:1]), [history])
    test = {"twice.no_gaps": {"arguments": {"stale": True}}}
    project.write_yaml("models/tests.yml", {"models": [{"name": "orders_reader", "data_tests": [test]}]})
    project.database.sql("update raw.orders_source set amount = 99 where id = 2")

    assert "orders_reader" in project.succeed("build", twice_until="2026-03-07").results
    assert project.database.rows("orders_reader", "id, amount") == [(2, 101), (3, 32), (4, 42)]
