"""A pull request's schema, made by `dbt clone`, in a project small enough for Trino."""

import shutil

import pytest

from on_trino.interference import add_model
from support.cases import D1, D2, D3, day
from support.shapes import EVENTS, WATCHED

pytestmark = pytest.mark.engines("trino")

ROWS = [(D1, 1, 3, True), (D1, 2, 1, False)]
# The first is older than the delete that production remembers.
ARRIVALS = [(D2, 1, 2, False), (D2, 3, 1, False)]


def test_a_clone_goes_on_from_production(new_project):
    project = new_project(artifacts=True)
    database = project.database
    source = {"name": "raw", "schema": database.raw, "tables": [{"name": "events", **WATCHED}]}
    project.write_yaml("models/sources.yml", {"sources": [source]})
    add_model(project, "daily", "daily", "{{ source('raw', 'events') }}")
    add_model(project, "merge", "merge", "{{ ref('daily') }}")
    add_model(project, "only_read", "daily", "{{ source('raw', 'events') }}")
    add_model(project, "reader", "daily", "{{ ref('only_read') }}")
    database.fill("events", EVENTS, ROWS + ARRIVALS)
    project.succeed("run", **day(D1))
    shutil.copytree(project.folder / "target", project.folder / "production")
    batches = database.rows("twice_ledger")

    pull_request = f"{database.schema}_pr"
    project.write_profile(schema=pull_request, threads=database.threads)
    project.succeed("clone", "--state", str(project.folder / "production"))
    project.succeed("run", "--exclude", "only_read", start_date=D1, end_date=D3, twice_resume=True)

    assert database.sql(f"select id from {pull_request}.merge order by 1") == [(2,), (3,)]
    assert database.sql(f"select * from {pull_request}.reader order by id") == ROWS
    # Production's batch still counts, so only the new day is built.
    starts = f"select date(window_start) from {pull_request}.twice_ledger where relation like '%.daily'"
    assert database.sql(f"{starts} order by batch_number") == [(D1,), (D2,)]
    assert database.rows("twice_ledger") == batches
    assert database.rows("daily") == ROWS
