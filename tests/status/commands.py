"""The `twice` commands, run in this process, which saves importing dbt again."""

import json
import shlex
from datetime import datetime

from click.testing import CliRunner

from twice.cli import main


class Command:
    def __init__(self, name, project, *arguments, **variables):
        result = CliRunner().invoke(main, project.arguments(name, *arguments, **variables), catch_exceptions=False)
        self.project = project
        self.exit_code, self.stdout, self.stderr = result.exit_code, result.stdout, result.stderr

    @property
    def report(self):
        assert self.stdout, self.stderr
        return json.loads(self.stdout)

    @property
    def models(self):
        return {model["name"]: model for model in self.report["models"]}


class Status(Command):
    def __init__(self, project, *arguments, **variables):
        super().__init__("status", project, *arguments, **variables)

    def ranges(self, name, state, cause=None):
        ranges = (each for each in self.models[name]["ranges"] if each["state"] == state)
        return [span_of(each) for each in ranges if cause in (None, each.get("cause"))]

    def repair(self):
        for command in self.report["repair_commands"]:
            program, *arguments = shlex.split(command)
            assert program == "dbt"
            self.project.succeed(*arguments)


def span_of(bounds):
    return tuple(bounds[name] and datetime.fromisoformat(bounds[name]) for name in ("start", "end"))


def write_model(project, name, sql, **config):
    config = {"materialized": "idempotent", "event_time": "d", **config}
    project.write(f"models/{name}.sql", "{{ config(**" + repr(config) + ") }}\n" + sql)


def declare_sources(project, watched, unwatched=()):
    tables = [{"name": name, "config": {"event_time": "d"}} for name in watched]
    tables += [{"name": name, "config": {"meta": {"twice": {"watch": False}}}} for name in unwatched]
    source = {"name": "raw", "schema": project.database.raw, "tables": tables}
    project.write_yaml("models/sources.yml", {"sources": [source]})


def files_and_rows(project):
    database = project.database
    with database.session():
        tables = {name: database.rows(name) for name in database.tables()}
    return tables, {path: path.is_file() and path.read_bytes() for path in project.folder.rglob("*")}
