"""The commands of the manual, as they are written, on a project that has the README's model."""

import re
import shutil

import pytest

from docs.pages import as_text, blocks, run_commands
from support.project import ROOT

ORDERS = """
create table raw.orders as
select cast(day as date) as order_date, 10 as amount
from generate_series(date '2026-01-01', date '2026-03-04', interval 1 day) as days (day)
"""
PLAYED = ["Status", "Plan", "Accept", "Backfills", "Schedulers", "Pull requests"]


def commands(page, heading):
    return next(block.text for block in blocks(page, heading) if block.language == "sh")


@pytest.mark.slow
@pytest.mark.engines("duckdb")
def test_the_commands_do_what_the_pages_say(new_project, monkeypatch):
    project = new_project(vars={"twice_until": "2026-03-01"}, artifacts=True)
    database = project.database
    monkeypatch.chdir(project.folder)
    database.sql(ORDERS)
    project.write("models/orders.sql", "{{ config(materialized='table') }} select * from raw.orders")
    [model] = [block for block in blocks("../README.md") if block.path]
    project.write(model.path, model.text)

    def play(heading, exit_code=0):
        return run_commands(project, commands("scheduling.md", heading), exit_code)

    run_commands(project, "DBT_TWICE_UNTIL=2026-02-27 " + commands("scheduling.md", None))
    database.sql("update raw.orders set amount = 11 where order_date = '2026-01-13'")
    project.succeed("run", "--select", "orders")
    _, shown = blocks("scheduling.md", "Status")
    assert shown.text in play("Status", exit_code=1)
    assert "2026-01-13: orders changed" in play("Plan", exit_code=1)
    assert "2026-01-13" in play("Accept")
    assert "batch 2/2" in play("Backfills")
    assert "2026-03-01 to 2026-03-02" in play("Schedulers")
    production = as_text(database.rows("daily_sales"))
    assert "2026-01-13 | 10" in production
    assert production[-2:] == ["2026-03-03 | 10", "2026-03-04 | 10"]

    assert "2 safe" in run_commands(project, commands("testing.md", "twice verify"))

    shutil.copytree("target", "prod")
    project.write_profile(schema="pull_request")
    project.write(model.path, model.text.replace("sum(amount)", "2 * sum(amount)"))
    play("Pull requests")
    assert database.sql("select revenue from pull_request.daily_sales where order_date = '2026-01-13'") == [(22,)]
    assert as_text(database.rows("daily_sales")) == production


def test_each_block_is_a_file_or_is_played():
    """Files are built by test_models.py and test_migrating.py, and erasing is played by the first."""
    played = [
        blocks("scheduling.md")[0],
        *(block for heading in [*PLAYED, "Erasing a customer"] for block in blocks("scheduling.md", heading)),
        *blocks("testing.md", "twice verify"),
    ]
    # These have tests of their own: test_tutorial.py, tests/load/test_walk_through.py and tests/other_engine.
    pages = {path.name for path in (ROOT / "docs").glob("*.md")} - {"tutorial.md", "loading-files.md", "engines.md"}
    with_files = {"models.md", "recipes.md", "testing.md", "migrating.md"}
    unplayed = [
        (page, block.text)
        for page in pages
        for block in blocks(page)
        if block not in played and not (block.path and page in with_files)
    ]
    assert unplayed == []


def test_each_make_target_and_test_file_that_is_named_exists():
    text = "".join(path.read_text() for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")])
    rules = "".join(path.read_text() for path in [ROOT / "Makefile", *(ROOT / "make").glob("*.mk")])
    assert set(re.findall(r"(?:`|\$ )make ([\w-]+)", text)) <= set(re.findall(r"(?m)^([\w-]+):", rules))
    assert [path for path in re.findall(r"`(\w+/test_\w+\.py)`", text) if not (ROOT / "tests" / path).exists()] == []
