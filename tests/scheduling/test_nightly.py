"""The nightly workflow: its own shell steps, run as GitHub runs them, and the settings that keep it safe."""

import json
import os
import subprocess
from datetime import date

import pytest
import yaml

from example.shop import new_shop
from support.project import BIN, ROOT

WORKFLOWS = {path.stem: yaml.safe_load(path.read_text()) for path in (ROOT / ".github/workflows").glob("*.yml")}
STEPS = {step.get("id"): step for step in WORKFLOWS["nightly"]["jobs"]["build"]["steps"]}
CREATED_AT = "steps.first_attempt.outputs.created_at"


def run_step(name, context, folder, **environment):
    """`context` gives the value of each `${{ expression }}` in the step's env; the rest are empty."""
    step = STEPS[name]
    for variable, expression in step["env"].items():
        environment[variable] = context.get(expression.strip("${} ").split(" || ")[0], "")
    environment = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", **environment}
    return subprocess.run(["bash", "-ec", step["run"]], cwd=folder, env=environment, capture_output=True, text=True)


@pytest.fixture
def choose_window(tmp_path):
    """Runs the step, and returns its error message and its `vars` output."""

    def choose(created_at="2026-03-21T02:17:00Z", zone="UTC", **inputs):
        output = tmp_path / "output"
        output.write_text("")
        context = {CREATED_AT: created_at, **{f"inputs.{name}": value for name, value in inputs.items()}}
        done = run_step("window", context, ROOT, GITHUB_OUTPUT=str(output), TZ=zone)
        assert bool(done.returncode) == bool(done.stderr)
        return done.stderr, output.read_text().removeprefix("vars=")

    return choose


@pytest.mark.parametrize(
    ("created_at", "zone", "run_date"),
    [
        ("2026-03-21T02:17:00Z", "UTC", "2026-03-20"),
        ("2026-03-21T02:17:00Z", "America/Chicago", "2026-03-20"),
        ("2026-03-21T23:59:59Z", "Asia/Tokyo", "2026-03-20"),
        ("2026-03-20T21:17:00-05:00", "UTC", "2026-03-20"),
        ("2026-01-01T00:00:00Z", "UTC", "2025-12-31"),
        ("2024-03-01T02:17:00Z", "UTC", "2024-02-29"),
    ],
)
def test_any_attempt_builds_the_utc_day_before_the_first(choose_window, created_at, zone, run_date):
    _, chosen = choose_window(created_at, zone)
    assert json.loads(chosen) == {"run_date": run_date}


@pytest.mark.parametrize(("resume", "extra"), [("false", {}), ("true", {"twice_resume": True})])
def test_a_range_given_by_hand_is_built_in_batches(choose_window, resume, extra):
    _, chosen = choose_window(start_date=" 2026-01-01", end_date="2026-02-01", resume=resume)
    assert json.loads(chosen) == {"start_date": "2026-01-01", "end_date": "2026-02-01", "twice_batch_days": 7, **extra}


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"start_date": "2026-01-01"}, "Give both"),
        ({"end_date": "2026-01-01"}, "Give both"),
        ({"start_date": "2026-01-02", "end_date": "2026-01-02"}, "the day after the last day"),
        ({"start_date": "2026-01-02", "end_date": "2026-01-01"}, "the day after the last day"),
        ({"start_date": "2026-02-30", "end_date": "2026-04-01"}, "start_date is '2026-02-30'"),
        ({"start_date": "2026-01-01", "end_date": "01/02/2026"}, "end_date is '01/02/2026'"),
        ({"start_date": "$(echo 2026-01-01)", "end_date": "2026-04-01"}, "start_date is '$(echo 2026-01-01)'"),
        ({"start_date": "2026-01-01\nvars={}", "end_date": "2026-04-01"}, "not a date"),
        ({"created_at": "null"}, "CREATED_AT is 'null'"),
    ],
)
def test_bad_input_stops_the_run(choose_window, inputs, message):
    error, chosen = choose_window(**inputs)
    assert message in error
    assert "Traceback" not in error
    assert chosen == ""


@pytest.mark.engines("postgres")
def test_the_build_step_builds_the_chosen_day(new_project, choose_window):
    shop = new_shop(new_project)
    shop.write("profiles.yml", (ROOT / "profiles.yml").read_text())
    (shop.folder / ".venv").symlink_to(BIN.parent)
    connection = shop.database.profile()
    context = {
        "steps.window.outputs.vars": choose_window("2026-03-21T02:17:00Z")[1],
        "vars.PGHOST": connection["host"],
        "vars.PGPORT": str(connection["port"]),
        "vars.PGDATABASE": connection["dbname"],
        "vars.PGUSER": connection["user"],
    }

    done = run_step("build", context, shop.folder, TWICE_SCHEMA=shop.database.schema)

    assert done.returncode == 0, done.stdout + done.stderr
    assert {moment.date() for (moment,) in shop.database.rows("order_events", "received_at")} == {date(2026, 3, 20)}


def test_the_build_step_names_a_missing_warehouse(tmp_path):
    done = run_step("build", {}, tmp_path)
    assert done.returncode != 0
    assert "Set the repository variable PGHOST" in done.stderr


def test_no_expression_is_pasted_into_a_script():
    jobs = [job for workflow in WORKFLOWS.values() for job in workflow["jobs"].values()]
    scripts = [step["run"] for job in jobs for step in job["steps"] if "run" in step]
    assert scripts
    assert [script for script in scripts if "${{" in script] == []


def test_nightly_runs_wait_for_each_other():
    assert WORKFLOWS["nightly"]["concurrency"] == {"group": "nightly", "cancel-in-progress": False}
