"""The report, the exit codes and bad input. None of it depends on the engine."""

import pytest

pytestmark = pytest.mark.engines("duckdb")

MODELS = {
    "sound": "{{ print('a model speaks') }} select {{ var('id', 1) }} as id",
    "empty": "select 1 as id where false",
    "broken": "select * from nowhere",
    "appends": """{{ config(materialized='incremental') }} select 5 as amount, '[/red] :smile:' as "[bold]" """,
    "child": "select * from {{ ref('appends') }}",
    "drifts": "{{ config(materialized='incremental', unique_key='id') }} "
    "select 1 as id, {{ 1.0001 if is_incremental() else 1 }}::double as share",
}


@pytest.fixture(scope="module")
def shop(new_project):
    project = new_project(install_twice=False)
    for name, sql in MODELS.items():
        project.write(f"models/{name}.sql", sql)
    return project


def test_the_report_gives_counts_cause_cure_and_samples(shop, verify):
    run = verify(shop, "--select", "appends+ empty")

    lines = [" ".join(line.split()) for line in run.stdout.splitlines()]
    expected = [
        "appends incremental 1 2 1 0 at fault",
        "child view 1 2 1 0 inherits",
        "empty view 0 0 0 0 not shown",
        "Likely cause: It has no unique_key, so each run adds its rows to those already there.",
        "Cure: config(incremental_strategy='delete+insert', unique_key=['<columns of the key>'])",
        "Total of amount: 5, then 10",
        "rows amount [bold]",
        "+1 5 [/red] :smile:",
        "1 at fault, 1 inherits, 1 not shown",
    ]
    assert [line for line in expected if line not in lines] == [], run.stdout
    assert "Pipeline: second run (3)" in run.stderr
    assert run.exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "verdicts", "exit_code"),
    [
        (["-s", "sound empty drifts", "--tolerance", "0.001"], ["safe", "not_shown", "safe"], 0),
        (["-s", "sound broken"], ["safe", "failed"], 2),
        (["-s", "empty"], ["not_shown"], 2),
    ],
)
def test_exit_code(shop, verify, arguments, verdicts, exit_code):
    run = verify(shop, "--json", *arguments, id=7)

    assert run.verdicts == dict(zip(arguments[1].split(), verdicts, strict=True))
    assert run.exit_code == exit_code
    if "sound" in run.models:
        assert run.models["sound"]["comparison"]["totals"][0]["first"] == "7"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--select", "nothing"], "No model, snapshot or seed is selected"),
        (["--select", "no_method:x"], "no_method"),
        (["--target", "nowhere"], "does not have a target named 'nowhere'"),
        (["--vars", "{unclosed"], "--vars"),
        (["--tolerance", "nan"], "not a fraction"),
        (["--event-time-start", "2026-01-01"], "--event-time-end"),
    ],
)
def test_bad_input_names_its_cause(shop, verify, arguments, message):
    run = verify(shop, *arguments)

    assert (run.exit_code, run.stdout) == (2, "")
    assert message in run.stderr
