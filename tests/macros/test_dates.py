"""Dates as people type them into --vars. No engine takes part in reading them, so one engine is enough."""

from datetime import date, datetime

import pytest

from support.shapes import window

pytestmark = pytest.mark.engines("duckdb")

MODEL = """{{ config(materialized='idempotent', event_time='d') }}
    select {{ twice.window_start() }} as d {% if flags.WHICH == 'run' %} where false {% endif %}"""
OCTOBER_1 = window(date(2026, 10, 1))
DEFAULT_RANGE = {"start_date": date(2026, 1, 1), "end_date": date(2026, 2, 1)}


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(vars=DEFAULT_RANGE)
    project.write("models/sales.sql", MODEL)
    project.write("models/before_sales.sql", "{{ config(materialized='table') }} select 1 as one")
    return project


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ("{}", window(date(2026, 1, 1), date(2026, 1, 31))),
        ("{run_date: 2026-10-01}", OCTOBER_1),
        ("{run_date: 20261001}", OCTOBER_1),
        ("{run_date: \"{{ env_var('NO_SUCH_DAY', '2026-10-01') }}\"}", OCTOBER_1),
        ("{start_date: ' 2026/10/1 ', end_date: '20261002'}", OCTOBER_1),
        ("{start_date: 2026-10-01T00:00:00Z, end_date: '2026-10-02 00:00:00.000'}", OCTOBER_1),
        ("{start_date: '2026-09-30T19:00-05:00', end_date: 2026-10-02 02:00:00+02:00}", OCTOBER_1),
        ("{start_date: '2026-10-01T23:00', end_date: '2026-10-01T23:00:00.000001'}", OCTOBER_1),
        ("{run_date: '2026-09-30T20:00:00+0000', twice_timezone: Asia/Tokyo}", OCTOBER_1),
    ],
)
def test_accepted(project, variables, expected):
    project.succeed("run", "--select", "sales", "--vars", variables)
    latest = "select window_start, window_end from analytics.twice_ledger order by batch_number desc limit 1"
    assert project.database.sql(latest) == [expected]


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ("{run_date: 01/02/2026}", ["'01/02/2026'", "year first", "--vars '{run_date: 2026-10-01}'"]),
        ("{run_date: '2026-02-29'}", ["'2026-02-29'", "not a date"]),
        ("{run_date: '2026-10-01T25:00'}", ["not a date"]),
        ("{run_date: '2026-13-01'}", ["not a date"]),
        ("{run_date: '0026-10-01'}", ["not a date"]),
        ("{run_date: ''}", ["run_date is ''"]),
        ('{run_date: "2026-10-01\'; drop table sales; --"}', ["drop table sales", "not a date"]),
        ("{start_date: 2026-10-01, end_date: 2026-10-01}", ["'2026-10-01'", "empty range", "Use run_date"]),
        ("{start_date: 2026-10-02, end_date: 2026-10-01}", ["'2026-10-02'", "reverse"]),
        ("{start_date: 2026-01-15}", ["half a range"]),
        ("{run_date: 2026-10-01, end_date: 2026-10-02}", ["one day or one range"]),
        ("{twice_timezone: Berlin}", ["'Berlin'", "Europe/Berlin"]),
        ("{twice_batch_days: 0}", ["twice_batch_days is '0'"]),
        ("{twice_resume: maybe}", ["true or false"]),
        ("{twice_batch_day: 7}", ["no var twice_batch_day", "twice_batch_days"]),
    ],
)
def test_refused_before_anything_is_written(project, variables, words):
    outcome = project.dbt("build", "--vars", variables)
    assert not outcome.success
    assert [word for word in words if word not in outcome.log] == []
    assert "Traceback" not in outcome.log
    assert "before_sales" not in project.database.tables()


def test_compiled_sql_runs_as_it_stands(project):
    for variables, start in [({"run_date": "2026-10-01"}, OCTOBER_1[0]), ({}, datetime(2026, 1, 1))]:
        compiled = project.succeed("compile", **variables).results["sales"].node.compiled_code
        assert project.database.sql(compiled) == [(start,)]
