"""Installed by `dbt deps`, the repository gives its macros and none of its example."""

from datetime import date

import pytest

pytestmark = pytest.mark.slow

D1, D2 = date(2030, 1, 1), date(2030, 1, 2)

# The example has models of both these names.
ORDERS = """
{{ config(materialized='idempotent', incremental_strategy='merge', unique_key='id', event_time='seen_on') }}
select * from raw.events where {{ twice.in_window('seen_on') }}
"""
DAILY_SALES = """
{{ config(materialized='idempotent', incremental_strategy='delete+insert', event_time='seen_on') }}
select seen_on, count(*) as events from raw.events where {{ twice.in_window('seen_on') }} group by seen_on
"""


@pytest.mark.parametrize("source", ["git", "local"])
@pytest.mark.engine_neutral
def test_a_new_project_builds_a_model_of_each_strategy(new_project, repository, source, monkeypatch):
    project = new_project(install_twice=False)
    package = {"git": repository.as_uri(), "revision": "tested"} if source == "git" else {"local": str(repository)}
    project.write_yaml("packages.yml", {"packages": [package]})
    project.write("models/orders.sql", ORDERS)
    project.write("models/daily_sales.sql", DAILY_SALES)
    tested = [{"name": name, "data_tests": ["twice.idempotent"]} for name in ("orders", "daily_sales")]
    project.write_yaml("models/models.yml", {"models": tested})
    project.database.fill("events", {"id": "integer", "seen_on": "date"}, [(1, D1), (2, D1), (1, D2)])

    # `dbt deps` changes the working folder; monkeypatch puts it back.
    monkeypatch.chdir(project.folder)
    project.succeed("deps")
    outcome = project.succeed("--warn-error", "build", start_date=D1, end_date="2030-01-03")

    assert project.database.rows("orders") == [(1, D2), (2, D1)]
    assert project.database.rows("daily_sales") == [(D1, 2), (D2, 1)]
    ran = [result.node for result in outcome.results.values() if result.node.resource_type != "operation"]
    assert [node.package_name for node in ran] == ["user"] * 4

    # The example's default dates must not stand in for the user's.
    assert "run_date" in project.dbt("run", "--select", "daily_sales").message("daily_sales")
