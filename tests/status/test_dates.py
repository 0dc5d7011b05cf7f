"""Which dates a calendar and its repair cover."""

import shlex
from datetime import date, datetime

import pytest

from status.commands import Status, write_model
from support.cases import D1, D2, D3, D4, D5, day, days
from support.shapes import window

pytestmark = pytest.mark.slow

FROM_EVENTS = "select * from raw.events where {{ twice.in_window('d') }}"


@pytest.mark.engines("duckdb")
def test_the_repair_of_one_selected_day_carries_on_downstream(new_project):
    project = new_project(vars={"start_date": "2020-01-01", "end_date": "2020-02-01"})
    outputs = {"dev": {**project.database.profile(), "schema": "elsewhere"}, "live": project.database.profile()}
    project.write_yaml("profiles.yml", {"user": {"target": "dev", "outputs": outputs}})
    live = ("--target", "live")
    project.database.fill("events", {"d": "date"}, [(D1,), (D2,), (D3,), (D4,)])
    write_model(project, "daily", FROM_EVENTS + "{% do var('note') %}")
    write_model(project, "rolling", "select * from {{ ref('daily') }} where {{ twice.in_window('d', before=2) }}")
    project.succeed("run", *live, "--select", "daily", **day(D1, note="x"))
    project.succeed("run", *live, "--select", "rolling", **days(D1, D5, note="x"))

    asked = Status(project, "--json", *live, "--select", "daily", **day(D2, note='it\'s $HOME, "too"'))
    assert list(asked.models) == ["daily"]
    assert (asked.ranges("daily", "missing"), asked.ranges("daily", "built")) == ([window(D2)], [])
    asked.repair()

    # The project's default dates neither narrow nor widen the calendars.
    repaired = Status(project, "--json", *live, note="x")
    assert repaired.exit_code == 0, repaired.stdout
    assert (repaired.ranges("daily", "built"), repaired.ranges("rolling", "built")) == (
        [window(D1, D2)],
        [window(D1, D5)],
    )
    assert project.database.rows("rolling") == [(D1,), (D2,)]


def test_hours_are_counted_and_repaired_in_the_zone_that_built_them(project, tmp_path):
    zone = {"twice_timezone": "Asia/Kolkata"}
    instants = [("2026-03-09 18:45:00+00",), ("2026-03-09 19:15:00+00",), ("2026-03-09 19:45:00+00",)]
    project.database.fill("events", {"d": "timestamp with time zone"}, instants)
    write_model(project, "hourly", FROM_EVENTS, batch_size="hour")
    project.succeed("run", start_date="2026-03-10 00:00", end_date="2026-03-10 01:00", **zone)
    project.succeed("run", start_date="2026-03-10 02:00", end_date="2026-03-10 03:00", **zone)

    seen = Status(project, "--json", "--html", str(tmp_path / "page.html"))
    assert seen.ranges("hourly", "missing") == [(datetime(2026, 3, 10, 1), datetime(2026, 3, 10, 2))]
    assert 'title="2026-03-10 00:00: built, 2 rows"' in (tmp_path / "page.html").read_text(encoding="utf-8")
    seen.repair()

    repaired = Status(project)
    assert repaired.exit_code == 0
    assert repaired.stdout.splitlines()[:3] == [
        "hourly  built  3 hours, 2026-03-10 00:00 to 2026-03-10 02:00, Asia/Kolkata",
        "              00          06          12          18",
        "  2026-03-10  ■ ■ ■",
    ]
    assert len(project.database.rows("hourly", "1")) == len(instants)


def test_with_no_ledger_it_creates_none_and_guesses_no_dates_for_a_table_with_rows(new_project):
    project = new_project(vars={"run_date": "2026-03-10"})
    project.database.run_all(["create schema analytics", "create table analytics.inherited as select 1 as d"])
    write_model(project, "inherited", FROM_EVENTS)
    write_model(project, "new", FROM_EVENTS)

    seen = Status(project, "--json")
    assert seen.exit_code == 1, seen.stderr
    assert {name: model["table"] for name, model in seen.models.items()} == {
        "inherited": "untracked",
        "new": "never_built",
    }
    assert [shlex.split(command)[-2:] for command in seen.report["repair_commands"]] == [["--select", "new"]]
    assert "twice has built none of them" in Status(project).stdout
    assert project.database.tables() == {"inherited"}


@pytest.mark.engines("duckdb")
def test_a_long_history_is_folded_and_begins_with_rows_that_came_before_its_first(project):
    project.database.fill("events", {"d": "date"}, [(date(1990, 1, 31),), (date(2020, 3, 1),)])
    write_model(project, "daily", FROM_EVENTS)
    write_model(project, "copy", "select * from {{ ref('daily') }} where {{ twice.in_window('d') }}")
    project.succeed("run")
    project.database.sql("insert into raw.events values (date '1990-01-02')")
    project.succeed("run", "--select", "daily", **day(date(1990, 1, 2)))

    assert Status(project, "--select", "copy").stdout.splitlines()[2:7] == [
        "  1990-01       ~" + " ■" * 29,
        "              1990-02 to 2020-02: all built",
        "  2020-03     ■",
        "  1 stale: 1990-01-02",
        "    because daily changed",
    ]
