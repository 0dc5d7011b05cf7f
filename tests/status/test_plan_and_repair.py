"""A corrected source and a changed seed, seen by status and plan, then mended by the printed repair."""

import shlex
from datetime import datetime
from types import SimpleNamespace

import pytest

from status.commands import Command, Status, declare_sources, files_and_rows, span_of, write_model
from support.cases import D0, D1, D2, D3, D4, D5, day, days
from support.shapes import window

pytestmark = pytest.mark.slow

EVENTS = {"d": "date", "amount": "integer"}
FROM_EVENTS = "select * from {{ twice.read(source('raw', 'events')) }} as events"
MODELS = {
    "daily": (FROM_EVENTS, {}),
    "copied": ("select * from {{ ref('daily') }}", {"materialized": "table"}),
    "copied_view": ("select * from {{ ref('copied') }}", {"materialized": "view"}),
    "after": ("select * from {{ twice.read(ref('copied_view'), 'd') }} as copied", {}),
    "priced": (
        "select d, amount * rate as amount from {{ twice.read(source('raw', 'others'), 'd') }} as others"
        " cross join {{ ref('rates') }} as rates",
        {},
    ),
}


def selected_by(command):
    words = shlex.split(command)
    return set(words[words.index("--select") + 1 : words.index("--vars")])


@pytest.fixture(scope="module")
def seen(new_project):
    project, seen = new_project(), SimpleNamespace()
    database = project.database
    database.fill("events", EVENTS, [(D1, 1), (D2, 2), (D3, 3), (D4, 4)])
    database.fill("others", EVENTS, [(D1, 1)])
    declare_sources(project, watched=["events"], unwatched=["others"])
    project.write("seeds/rates.csv", "rate\n10\n")
    for name, (sql, config) in MODELS.items():
        write_model(project, name, sql, **config)
    project.succeed("build", **days(D1, D3))

    database.sql(f"update {database.raw}.events set amount = 20 where amount = 2")
    project.write("seeds/rates.csv", "rate\n100\n")
    seen.before = files_and_rows(project)
    seen.plan = Command("plan", project, "--json", "--rows", "--exclude", "priced", twice_until=D5)
    seen.text = Command("plan", project, "--rows", "--select", "daily+", twice_until=D5)
    seen.after = files_and_rows(project)

    seen.status = Status(project, "--select", "after", "priced", "--json")
    seen.status.repair()
    seen.rows = {name: database.rows(name) for name in ("after", "priced")}
    seen.repaired = Command("plan", project, twice_resume=True, **days(D1, D3))
    return seen


def test_the_plan_has_each_batch_with_its_reason_and_rows(seen):
    batches = seen.plan.models["daily"]["batches"]
    assert (seen.plan.exit_code, list(seen.plan.models)) == (1, ["daily", "after"])
    assert [(span_of(each), each["is_certain"], each["reasons"][0]["cause"], each["rows"]) for each in batches] == [
        (window(D2), True, "input", {"inserted": 1, "updated": 0, "deleted": 1, "guard": None}),
        (window(D4), True, "missing", {"inserted": 1, "updated": 0, "deleted": 0, "guard": None}),
    ]


def test_what_depends_on_an_upstream_rebuild_is_marked(seen):
    batches = seen.plan.models["after"]["batches"]
    assert [(span_of(each), each["is_certain"]) for each in batches] == [(window(D2), False), (window(D4), True)]


def test_the_plan_in_a_terminal(seen):
    assert seen.text.stdout.splitlines()[2:9] == [
        "daily",
        f"  build  {D2}: raw.events changed",
        "           1 to insert, 0 to update, 1 to delete",
        f"  build  {D4}: it was never built",
        "           1 to insert, 0 to update, 0 to delete",
        "after",
        f"  maybe  {D2}: daily is about to be built",
    ]
    assert "3 batches to build in 2 models." in seen.text.stdout


def test_the_plan_changes_no_table_and_no_file(seen):
    assert seen.after == seen.before


def test_status_says_what_a_window_waits_for_and_what_it_cannot_see(seen):
    assert seen.status.ranges("after", "stale", "waiting") == [window(D2)]
    assert [each["reason"] for each in seen.status.models["priced"]["ranges"]] == [
        "rates has changed since it was built"
    ]
    assert seen.status.report["unwatched"] == ["raw.others"]


def test_the_repair_builds_what_the_selected_models_wait_for(seen):
    assert set().union(*map(selected_by, seen.status.report["repair_commands"])) == {*MODELS, "rates"}
    assert seen.rows == {"after": [(D1, 1), (D2, 20), (D3, 3)], "priced": [(D1, 100)]}
    assert (seen.repaired.exit_code, seen.repaired.stdout.splitlines()[-1]) == (0, "Nothing to do.")


def test_accept_counts_stale_windows_as_built_within_the_dates(project):
    database = project.database
    database.fill("events", EVENTS, [(D1, 1), (D2, 2)])
    declare_sources(project, watched=["events"])
    write_model(project, "daily", FROM_EVENTS)
    write_model(project, "other", FROM_EVENTS)
    project.succeed("run", **days(D1, D2))
    database.sql(f"update {database.raw}.events set amount = 0")

    accepted = Command("accept", project, "--select", "daily", **day(D1))
    plan = Command("plan", project, "--json", "--rows", twice_until=D3)

    assert (accepted.exit_code, accepted.stdout.startswith(f"daily: accepted {D1}")) == (0, True), accepted.stderr
    assert database.rows("daily") == [(D1, 1), (D2, 2)]
    batches = {name: model["batches"] for name, model in plan.models.items()}
    assert {name: list(map(span_of, each)) for name, each in batches.items()} == {
        "daily": [window(D2)],
        "other": [window(D1, D2)],
    }
    assert batches["daily"][0]["rows"] == {"inserted": 1, "updated": 0, "deleted": 1, "guard": None}


@pytest.mark.engines("duckdb")
def test_a_night_that_never_ran_shows_and_a_plain_build_mends_it(new_project):
    project = new_project(vars={"twice_until": str(D4), "start_date": "2001-01-01"})
    project.database.fill("events", EVENTS, [(D0, 0), (D1, 1), (D2, 2), (D3, 3)])
    write_model(project, "daily", "select * from raw.events where {{ twice.in_window('d') }}", begin=str(D1))
    project.succeed("run", twice_run_date=D2)

    seen, one_day = Status(project, "--json"), Status(project, "--json", twice_run_date=D3)

    assert seen.ranges("daily", "missing") == [window(D1), window(D3)]
    assert [shlex.split(each) for each in seen.report["repair_commands"]] == [project.arguments("dbt", "build")]
    # The project's own start_date is left alone.
    assert one_day.report["repair_commands"][0].endswith(
        f"'{{twice_start_date: {D3}, twice_end_date: {D4}, twice_resume: true}}'"
    )
    seen.repair()
    assert project.database.rows("daily") == [(D1, 1), (D2, 2), (D3, 3)]


@pytest.mark.engines("duckdb")
def test_new_code_is_run_for_the_time_before_the_first_row_too(project):
    project.database.fill("events", EVENTS, [(D1, 1), (D3, 3)])
    write_model(project, "daily", "select * from raw.events where amount > 1")
    total = "select 1 as id, sum(amount) as amount from {{ ref('daily') }}"
    write_model(project, "total", total, event_time=None, unique_key="id")
    project.succeed("run")
    write_model(project, "daily", "select * from raw.events")

    seen = Status(project, "--json", "--select", "total")
    seen.repair()

    assert (seen.models["total"]["cause"], seen.models["total"]["reason"]) == ("waiting", "daily is stale")
    assert project.database.rows("total") == [(1, 4)]
    assert Status(project, "--json").ranges("daily", "built") == [(datetime(2026, 3, 10), datetime(2026, 3, 13))]
