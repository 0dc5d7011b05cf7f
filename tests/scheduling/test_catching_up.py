"""Where a run gets its dates, how it reads the clock, and what it does when there is nothing to do."""

import time
from contextlib import closing
from datetime import date, datetime, timedelta, timezone

import pytest
import time_machine

from status.commands import write_model
from support.cases import D1, D2, D3, D4, D5


@pytest.fixture
def new_daily(new_project):
    """A project whose one model has a row for each day."""

    def make(more_sql="", **settings):
        project = new_project(**settings)
        project.database.fill("events", {"d": "date"}, [(d,) for d in (D1, D2, D3, D4, D5)])
        sql = f"select d{more_sql} from {project.database.raw}.events where {{{{ twice.in_window('d') }}}}"
        write_model(project, "daily", sql, begin=str(D1))
        return project

    return make


def built_days(project):
    return [d for (d,) in project.database.rows("daily", "d")]


def parsed_at(project):
    """dbt writes its parse cache anew whenever it cannot use it as it is."""
    return (project.folder / "target/partial_parse.msgpack").stat().st_mtime_ns


@pytest.mark.engine_neutral
def test_the_command_line_beats_the_environment_which_beats_the_project(new_daily, monkeypatch):
    project = new_daily(vars={"twice_until": str(D2), "run_date": str(D2)})
    project.succeed("run")
    assert built_days(project) == [D1]
    first_parse = parsed_at(project)

    monkeypatch.setenv("DBT_TWICE_RUN_DATE", str(D4))
    project.succeed("run")
    assert built_days(project) == [D1, D4]
    assert parsed_at(project) == first_parse

    monkeypatch.setenv("DBT_TWICE_RUN_DATE", str(D5))
    project.succeed("run", twice_until=D3)
    assert built_days(project) == [D1, D2, D4]
    assert parsed_at(project) != first_parse

    project.succeed("run", run_date=D5, twice_run_date=D3)
    assert built_days(project) == [D1, D2, D3, D4]


@pytest.mark.parametrize(
    ("variables", "environment", "message"),
    [
        ({"twice_until": "tomorrow"}, {}, "twice_until is 'tomorrow'"),
        ({"twice_until": "today", "run_date": D1}, {}, "given together, on the command line"),
        ({}, {"DBT_TWICE_UNTIL": "today", "DBT_TWICE_RUN_DATE": str(D1)}, "given together, in the environment"),
    ],
    ids=["tomorrow", "both as vars", "both in the environment"],
)
@pytest.mark.engine_neutral
def test_bad_input_shows_a_right_command_and_writes_nothing(new_daily, monkeypatch, variables, environment, message):
    project = new_daily()
    project.write("models/plain.sql", "select 1 as id")
    for name, value in environment.items():
        monkeypatch.setenv(name, value)

    outcome = project.dbt("build", **variables)

    assert not outcome.success
    assert message in outcome.log
    assert "dbt build --vars '{twice_until: today}'" in outcome.log
    assert project.database.tables() == set()


def test_with_nothing_to_do_it_says_so_and_still_tests_a_real_window(new_daily):
    project = new_daily(more_sql=", random() as luck", vars={"twice_until": str(D3)})
    project.write_yaml("models/tests.yml", {"models": [{"name": "daily", "data_tests": ["twice.idempotent"]}]})
    project.succeed("run")
    before = project.database.rows("daily")

    outcome = project.dbt("build")

    assert outcome.message("daily") == "nothing to do"
    assert [line for line in outcome.log.splitlines() if "twice: daily" in line and "idempotent" not in line] == []
    assert "twice: built no window.\n  did not pass: twice_idempotent_daily_" in outcome.log
    assert project.database.rows("daily") == before
    # On a window with no rows, the test could not notice random().
    assert [str(each.status) for each in outcome.results.values() if each.node.resource_type == "test"] == ["fail"]


@pytest.mark.engine_neutral
def test_the_summary_names_what_is_still_stale(new_daily):
    project = new_daily(vars={"twice_until": str(D3)})
    project.write("models/copied.sql", "{{ config(materialized='table') }} select * from {{ ref('daily') }}")
    write_model(project, "after", "select * from {{ twice.read(ref('copied'), 'd') }} as copied")
    project.succeed("run")
    project.database.fill("events", {"d": "date"}, [(D1,), (D1,), (D2,)])
    project.succeed("run", "--select", "daily", run_date=D1)

    outcome = project.succeed("run", "--exclude", "copied")

    assert "still stale: after, because daily changed after copied was built" in outcome.log


def utc(text):
    return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=timezone.utc)


# New York's clocks go forward on 8 March at 07:00 UTC, and back on 1 November at 06:00 UTC.
# Each run has its start in UTC, twice_until, the local time that it means, and that time in UTC.
RUNS = [
    ("03-08 04:59", "today", "03-07 00:00", "03-07 05:00"),
    ("03-08 04:59", "now", "03-07 23:00", "03-08 04:00"),
    ("03-08 05:01", "today", "03-08 00:00", "03-08 05:00"),
    ("03-08 07:30", "now", "03-08 03:00", "03-08 07:00"),
    ("03-09 04:01", "today", "03-09 00:00", "03-09 04:00"),
    # The hour from 01:00 comes twice, and has not ended.
    ("11-01 06:30", "now", "11-01 01:00", "11-01 05:00"),
    ("11-02 05:01", "today", "11-02 00:00", "11-02 05:00"),
]


def test_today_and_now_around_midnight_and_when_the_clocks_change(new_project, monkeypatch):
    project = new_project(vars={"twice_timezone": "America/New_York"})
    starts = [utc("03-07 00:30"), utc("10-31 00:30")]
    instants = [start + timedelta(hours=hours) for start in starts for hours in range(60)]
    rows = [(number, str(instant)) for number, instant in enumerate(instants)]
    project.database.fill("events", {"id": "integer", "d": "timestamp with time zone"}, rows)
    sql = f"select * from {project.database.raw}.events where {{{{ twice.in_window('d') }}}}"
    write_model(project, "hourly", sql, batch_size="hour")

    parses = set()
    for started_at, word, local, until in RUNS:
        monkeypatch.setenv("DBT_TWICE_UNTIL", word)
        with time_machine.travel(utc(started_at)):
            outcome = project.succeed("run")
        assert f"catching up to 2026-{local} America/New_York" in outcome.log
        built = {number for (number,) in project.database.rows("hourly", "id")}
        assert built == {number for number, instant in enumerate(instants) if instant < utc(until)}, started_at
        parses.add(parsed_at(project))
    assert len(parses) == 1


@pytest.mark.engines("postgres")
@pytest.mark.slow
def test_two_catch_ups_started_at_once_build_each_window_once(new_project):
    # Both runs wait at this lock, which the test holds until they have arrived.
    project = new_project(**{"on-run-start": "select pg_advisory_xact_lock_shared(1)"})
    database, days = project.database, [date(2026, 3, day) for day in range(1, 9)]
    database.fill("events", {"d": "date"}, [(d,) for d in days])
    sql = "select d from raw.events cross join pg_sleep(0.2) where {{ twice.in_window('d') }}"
    write_model(project, "daily", sql, begin=str(days[0]))
    environment = {"DBT_TWICE_UNTIL": "2026-03-09", "DBT_TWICE_BATCH_DAYS": "1"}

    with closing(database.connect()) as gate:
        gate.cursor().execute("select pg_advisory_lock(1)")
        runs = [project.start("dbt", "build", "--target-path", name, environment=environment) for name in "ab"]
        waiting = "select count(*) from pg_stat_activity where datname = current_database() and wait_event = 'advisory'"
        while database.sql(waiting) != [(2,)] and all(run.poll() is None for run in runs):
            time.sleep(0.2)
    logs = [run.communicate(timeout=300)[0] for run in runs]

    assert [run.returncode for run in runs] == [0, 0], logs
    assert built_days(project) == days
    assert sorted(start.date() for (start,) in database.rows("twice_ledger", "window_start")) == days
