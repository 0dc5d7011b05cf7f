import json
import tempfile

import pytest
from click.testing import CliRunner

from twice.cli import main


class Run:
    """One `twice verify`, in this process, which saves importing dbt again."""

    def __init__(self, project, *arguments, environment=None, **variables):
        arguments = project.arguments("verify", *arguments, **variables)
        result = CliRunner().invoke(main, arguments, env=environment, catch_exceptions=False)
        self.exit_code, self.stdout, self.stderr = result.exit_code, result.stdout, result.stderr

    @property
    def models(self):
        assert self.stdout, self.stderr
        return {model["name"]: model for model in json.loads(self.stdout)["models"]}

    @property
    def verdicts(self):
        return {name: model["verdict"] for name, model in self.models.items()}


@pytest.fixture(scope="session")
def verify():
    return Run


@pytest.fixture
def temporary_folder(database, tmp_path, monkeypatch):
    """An empty folder in place of the system's temporary one. `database` starts its server before the swap."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    return tmp_path


@pytest.fixture(scope="session")
def everything_in():
    """A project's files, schemas, tables and rows, to compare before and after."""

    def read(project):
        database = project.database
        schemas = {name for (name,) in database.sql("select schema_name from information_schema.schemata")}
        schemas = {name for name in schemas if not name.startswith(("pg_", "information_schema"))}
        if database.engine == "trino":  # its one catalog also holds the schemas of other tests
            suffix = database.schema.split("_")[-1]
            schemas = {name for name in schemas if suffix in name or not name.startswith(("analytics_", "raw_"))}
        tables = database.sql("select table_schema, table_name from information_schema.tables")
        return {
            "files": {path: path.is_file() and path.read_bytes() for path in project.folder.rglob("*")},
            "schemas": schemas,
            "rows": {
                (schema, name): sorted(database.sql(f'select * from "{schema}"."{name}"'), key=repr)
                for schema, name in tables
                if schema in schemas
            },
        }

    return read
