"""The report's queries on Trino, in a project small enough for it."""

import pytest

from status.commands import Status, write_model
from support.cases import D1, D2, D3, day
from support.shapes import window

pytestmark = pytest.mark.engines("trino")


def test_missing_and_stale_windows(project):
    database = project.database
    database.fill("events", {"d": "date"}, [(D1,), (D2,), (D3,)])
    write_model(project, "daily", f"select * from {database.raw}.events")
    write_model(project, "after", "select * from {{ ref('daily') }}")
    project.succeed("run", **day(D1))
    database.fill("events", {"d": "date"}, [(D1,), (D1,), (D2,), (D3,)])
    project.succeed("run", "--select", "daily", **day(D1))
    project.succeed("run", "--select", "daily", **day(D3))

    seen = Status(project, "--json")

    assert seen.exit_code == 1
    assert seen.ranges("daily", "missing") == [window(D2)]
    assert seen.ranges("after", "stale") == [window(D1)]
