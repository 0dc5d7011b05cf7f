"""The nightly workflow: its own build step, run as GitHub runs it, and the settings that keep it safe."""

import os
import subprocess
from datetime import date

import pytest
import yaml

from example.expected import expected_tables
from example.shop import stored_tables
from support.project import ROOT
from twice.init import write_project

WORKFLOWS = {path.stem: yaml.safe_load(path.read_text()) for path in (ROOT / ".github/workflows").glob("*.yml")}
STEPS = {step.get("id"): step for step in WORKFLOWS["nightly"]["jobs"]["build"]["steps"]}


def run_step(name, context, folder, **environment):
    """`context` gives the value of each `${{ expression }}` in the step's env; the rest are empty."""
    step = STEPS[name]
    for variable, value in step.get("env", {}).items():
        is_expression = value.startswith("${{")
        environment[variable] = context.get(value.strip("${} ").split(" || ")[0], "") if is_expression else value
    environment = {**os.environ, **environment}
    return subprocess.run(["bash", "-ec", step["run"]], cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.engines("postgres")
@pytest.mark.slow
def test_in_a_new_project_it_builds_the_dates_given_or_else_catches_up(database, tmp_path):
    write_project(tmp_path)
    # The example's own tests run in tests/example.
    for file in [*tmp_path.glob("models/*/*.yml"), *tmp_path.glob("tests/*")]:
        file.unlink()
    connection = database.profile()
    settings = {
        "vars.PGHOST": connection["host"],
        "vars.PGPORT": str(connection["port"]),
        "vars.PGDATABASE": connection["dbname"],
        "vars.PGUSER": connection["user"],
    }

    def build(**inputs):
        context = settings | {f"inputs.{name}": value for name, value in inputs.items()}
        return run_step("build", context, tmp_path, TWICE_SCHEMA=database.schema)

    refused = build(start_date="$(echo 2026-01-01)", end_date="2026-01-03")
    assert refused.returncode != 0
    assert "'$(echo 2026-01-01)', which is not a date" in refused.stdout

    done = build(start_date="2026-01-01", end_date="2026-01-10", resume="false")
    assert done.returncode == 0, done.stdout + done.stderr
    assert stored_tables(database) == expected_tables(received_before=date(2026, 1, 10))

    done = build()
    assert done.returncode == 0, done.stdout + done.stderr
    assert stored_tables(database) == expected_tables()


def test_the_build_step_names_a_missing_warehouse(tmp_path):
    done = run_step("build", {}, tmp_path)
    assert done.returncode != 0
    assert "Set the repository variable PGHOST" in done.stderr


def test_it_needs_no_file_that_only_this_repository_has():
    steps = WORKFLOWS["nightly"]["jobs"]["build"]["steps"]
    # setup-python fails when it is to cache pip and finds no requirements file.
    assert [step for step in steps if "cache" in step.get("with", {})] == []
    assert [word for word in ("make ", "scripts/", ".venv") for step in steps if word in step.get("run", "")] == []


def test_no_expression_is_pasted_into_a_script():
    jobs = [job for workflow in WORKFLOWS.values() for job in workflow["jobs"].values()]
    scripts = [step["run"] for job in jobs for step in job["steps"] if "run" in step]
    assert scripts
    assert [script for script in scripts if "${{" in script] == []


def test_nightly_runs_wait_for_each_other():
    assert WORKFLOWS["nightly"]["concurrency"] == {"group": "nightly", "cancel-in-progress": False}
