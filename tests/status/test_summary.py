"""The last lines of a run say no more than is true."""

import re
import shlex
import shutil
from datetime import date

import pytest

from status.commands import declare_sources, write_model
from support.cases import D0, D1, D5, days
from support.shapes import AMOUNTS, CATCH_UP, FIVE_DAYS

pytestmark = pytest.mark.engines("duckdb")

EVENTS = "{{ twice.read(source('raw', 'events')) }} as events"


@pytest.fixture
def project(new_project):
    project = new_project(artifacts=True)
    project.database.fill("events", AMOUNTS, FIVE_DAYS)
    declare_sources(project, watched=["events"])
    write_model(project, "daily", f"select * from {EVENTS}")
    return project


def test_a_row_before_the_first_counts_as_its_day(project):
    write_model(project, "latest", f"select * from {EVENTS}", incremental_strategy="merge", unique_key="id")
    write_model(project, "rolling", "select * from {{ twice.read(ref('daily'), before=1) }} as daily")
    write_model(project, "running", "select * from {{ twice.read(ref('daily'), before='all') }} as daily")
    write_model(project, "ahead", "select * from {{ twice.read(ref('daily'), after=1) }} as daily")
    write_model(project, "whole", "select * from (select * from {{ ref('daily') }} order by id limit 99) as daily")
    write_model(
        project,
        "ordered",
        f"select events.* from {EVENTS} left join {{{{ twice.previous({{'id': 'integer'}}) }}}} as earlier on true",
    )
    project.succeed("run", **CATCH_UP)
    project.database.fill("events", AMOUNTS, [(D0, 0, 10), *FIVE_DAYS])

    windows, models = re.search(
        r"built ([\d,]+) windows in (\d+) models", project.succeed("run", **CATCH_UP).log
    ).groups()

    assert models == "7"
    assert 7 <= int(windows.replace(",", "")) <= 7 * 6


def test_a_row_of_1970_counts_as_one_window(project):
    project.database.fill("events", AMOUNTS, [(date(1970, 1, 1), 0, 10), *FIVE_DAYS])

    assert "built 6 windows in 1 model: 6 missing." in project.succeed("run", **CATCH_UP).log


def test_it_does_not_vouch_for_the_rows_that_begin_has_passed(project):
    project.succeed("run", **CATCH_UP)
    write_model(project, "daily", f"select * from {EVENTS} where id > 1", begin=str(D5))

    assert "still stale: daily, in its rows before `begin`" in project.succeed("run", **CATCH_UP).log
    project.succeed("run-operation", "twice.accept")
    assert "Nothing is left stale" in project.succeed("run", **CATCH_UP).log


def test_it_does_not_vouch_for_dbts_incremental_or_past_a_failed_test(project):
    project.write("models/appended.sql", "{{ config(materialized='incremental') }} select * from raw.events")
    write_model(project, "after", "select * from {{ twice.read(ref('appended'), 'd') }} as appended")
    write_model(project, "unsteady", f"select d, random() as amount from {EVENTS}")
    tests = {"name": "unsteady", "data_tests": ["twice.matches_full_refresh"]}
    project.write_yaml("models/unsteady.yml", {"models": [tests]})

    first = project.succeed("run", "--select", "+after", **CATCH_UP).log
    second = project.dbt("build", "--select", "unsteady", **CATCH_UP).log

    assert "\n  cannot vouch for appended" in first
    assert "\n  did not pass: twice_matches_full_refresh_unsteady" in second
    assert "Nothing is left stale" not in first + second


def test_the_command_to_resume_keeps_defer_and_state(project, tmp_path):
    project.succeed("parse")
    shutil.copy(project.folder / "target/manifest.json", tmp_path)
    write_model(project, "daily", f"select d, nowhere from {EVENTS}")

    log = project.dbt("run", "--defer", "--state", str(tmp_path), **days(D1, D5)).log

    words = shlex.split(re.search(r"build the rest with:\n(.*)", log)[1])
    assert words[:-2] == ["dbt", "run", "--state", str(tmp_path), "--defer"]
