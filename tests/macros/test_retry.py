"""`dbt retry` does all that the failed command would have done. It tells macros of no selected nodes."""

import shutil

import pytest

from status.commands import write_model
from support.cases import D1, D2, day, days
from support.shapes import AMOUNTS, CATCH_UP, FIVE_DAYS

pytestmark = pytest.mark.slow

TABLE = "{{ config(materialized='table') }} "
WINDOW = "where {{ twice.in_window('d') }}"


@pytest.fixture
def shop(new_project):
    shop = new_project(artifacts=True)
    shop.database.fill("events", AMOUNTS, FIVE_DAYS)
    return shop


def retry(project):
    """In a process of its own, because one that has run dbt before remembers the earlier selection."""
    with project.start("dbt", "retry") as dbt:
        return dbt.communicate()[0], dbt.returncode


def test_a_pre_hook_does_not_reach_production_through_a_clone(shop):
    database = shop.database
    staged = f"{TABLE} select * from {database.raw}.events"
    shop.write("models/staged.sql", staged)
    hook = "{% if load_relation(this) %} delete from {{ this }} " + WINDOW + " {% endif %}"
    write_model(shop, "sales", "select * from {{ ref('staged') }} " + WINDOW, pre_hook=hook)
    shop.succeed("run", **CATCH_UP)
    state = ("--state", str(shutil.copytree(shop.folder / "target", shop.folder / "production")))
    pull_request = f"{database.schema}_pr"
    shop.write_profile(schema=pull_request, threads=database.threads)
    shop.succeed("clone", *state)
    shop.write("models/staged.sql", f"{staged} where misspelt")
    assert not shop.dbt("build", "--defer", *state, **days(D1, D2)).success

    shop.write("models/staged.sql", staged)
    log, exit_code = retry(shop)

    assert exit_code == 0, log
    assert database.rows("sales") == FIVE_DAYS
    assert database.sql(f"select * from {pull_request}.sales order by d") == FIVE_DAYS


@pytest.mark.engine_neutral
def test_a_table_over_a_window_is_refused_again(shop):
    events = f"select * from {shop.database.raw}.events {WINDOW}"
    shop.write("models/one_window.sql", "{{ config(materialized='ephemeral') }} " + events)
    shop.write("models/whole.sql", TABLE + "select * from {{ ref('one_window') }}")
    write_model(shop, "sales", "select * from {{ ref('one_window') }}")
    assert not shop.dbt("run", **day(D1)).success

    log, exit_code = retry(shop)

    assert exit_code != 0 and "one_window" in log, log
    assert "whole" not in shop.database.tables()


@pytest.mark.engines("duckdb")
def test_a_mended_view_and_a_volatile_stamp_rebuild_nothing(shop):
    view = f"select * from {shop.database.raw}.events"
    shop.write("models/staged.sql", view)
    sql = "select *, '{{ modules.datetime.datetime.now() }}' as stamp from {{ ref('staged') }} " + WINDOW
    write_model(shop, "sales", sql, meta={"twice": {"volatile": ["stamp"]}})
    shop.succeed("run", **CATCH_UP)
    shop.write("models/staged.sql", f"{view} where misspelt")
    assert not shop.dbt("run", **CATCH_UP).success

    shop.write("models/staged.sql", view)
    log, exit_code = retry(shop)

    assert exit_code == 0 and "nothing to do" in log, log
