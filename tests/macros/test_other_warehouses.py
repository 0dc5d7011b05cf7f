"""An adapter that twice was not tested on is refused, even one that inherits Postgres's macros, as Redshift's does."""

import pytest

from support.cases import D1, day

pytestmark = pytest.mark.engines("postgres")

ADAPTER = """
from pathlib import Path

from dbt.adapters.base import AdapterPlugin
from dbt.adapters.postgres import PostgresAdapter, PostgresConnectionManager, PostgresCredentials


class Credentials(PostgresCredentials):
    type = "otherhouse"


class Connections(PostgresConnectionManager):
    TYPE = "otherhouse"


class OtherhouseAdapter(PostgresAdapter):
    ConnectionManager = Connections


Plugin = AdapterPlugin(OtherhouseAdapter, Credentials, str(Path(__file__).parent), dependencies=["postgres"])
"""


def test_only_the_idempotent_models_are_refused(project):
    package = "plugins/dbt/adapters/otherhouse"
    project.write(f"{package}/impl.py", ADAPTER)
    project.write(f"{package}/__init__.py", "from .impl import Plugin")
    project.write(f"{package}/__version__.py", "version = '1.0.0'")
    project.write_yaml(f"{package}/dbt_project.yml", {"name": "dbt_otherhouse"})
    project.write_profile(type="otherhouse")
    project.write("models/plain.sql", "select 1 as id")
    project.write("models/sales.sql", "{{ config(materialized='idempotent', unique_key='id') }} select 1 as id")

    process = project.start("dbt", "run", environment={"PYTHONPATH": str(project.folder / "plugins")}, **day(D1))
    output, _ = process.communicate()

    assert process.returncode == 1, output
    assert "model sales: the idempotent materialization does not support otherhouse" in output
    assert project.database.tables() == {"plain"}
