"""Windows that are neither built nor out of date."""

from datetime import date, datetime, time, timedelta

from status.commands import Command, Status, declare_sources, write_model
from support.cases import D1, D2, D3, D4, days
from support.shapes import AMOUNTS, CATCH_UP, FIVE_DAYS, window

FROM_EVENTS = "select * from {{ twice.read(source('raw', 'events')) }} as events"


def test_purged_and_accepted_days_are_kept(project):
    database = project.database
    busy = [*FIVE_DAYS, *((D4, key, 1) for key in range(10, 21))]
    database.fill("events", AMOUNTS, busy)
    declare_sources(project, watched=["events"])
    write_model(project, "daily", FROM_EVENTS)
    project.succeed("run", **CATCH_UP)
    database.fill("events", AMOUNTS, [row for row in busy if row[0] not in (D1, D4)])

    plan = Command("plan", project, "--json", **days(D1, D1))
    assert "is kept" in plan.models["daily"]["batches"][0]["reasons"][0]["reason"]
    assert Command("accept", project, **days(D4, D4)).exit_code == 0
    project.succeed("run", "--full-refresh")

    seen = Status(project, "--json", **CATCH_UP)
    assert (seen.exit_code, seen.ranges("daily", "kept")) == (0, [window(D1), window(D4)])
    assert window(D2, D3) in seen.ranges("daily", "built")
    assert sorted(database.rows("daily")) == sorted(busy)


def test_accepting_a_row_of_a_later_month_builds_no_day_that_is_to_come(project):
    database, today = project.database, date.today()
    database.fill("events", AMOUNTS, [(today - timedelta(5), 1, 1), (today + timedelta(200), 2, 1)])
    database.sql(f"create schema if not exists {database.schema}")
    database.sql(f"create table {database.schema}.daily as select * from {database.raw}.events")
    declare_sources(project, watched=["events"])
    write_model(project, "daily", FROM_EVENTS)

    assert Command("accept", project).exit_code == 0

    seen = Status(project, "--json", twice_until=today + timedelta(300))
    assert max(end for _, end in seen.ranges("daily", "built")) <= datetime.combine(today + timedelta(1), time())
    assert seen.ranges("daily", "open")


def test_a_plan_counts_no_rows_through_a_view_that_is_not_built(project):
    busy = [*FIVE_DAYS, *((D4, key, 1) for key in range(10, 21))]
    project.database.fill("events", AMOUNTS, busy)
    declare_sources(project, watched=["events"])
    write_model(project, "daily", FROM_EVENTS)
    project.succeed("run", **CATCH_UP)
    project.database.fill("events", AMOUNTS, [row for row in busy if row[0] != D4])
    project.write("models/staged.sql", "select * from {{ source('raw', 'events') }}")
    write_model(project, "daily", "select * from {{ twice.read(ref('staged'), 'd') }} as events")

    batches = Command("plan", project, "--json", "--rows", **CATCH_UP).models["daily"]["batches"]

    assert batches and [each["rows"] for each in batches] == [None] * len(batches)
