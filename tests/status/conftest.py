import json
import shlex
from datetime import datetime

import pytest
from click.testing import CliRunner

from twice.cli import main


class Status:
    """One `twice status`, in this process, which saves importing dbt again."""

    def __init__(self, project, *arguments, **variables):
        result = CliRunner().invoke(main, project.arguments("status", *arguments, **variables), catch_exceptions=False)
        self.project = project
        self.exit_code, self.stdout, self.stderr = result.exit_code, result.stdout, result.stderr

    @property
    def report(self):
        assert self.stdout, self.stderr
        return json.loads(self.stdout)

    @property
    def models(self):
        return {model["name"]: model for model in self.report["models"]}

    def ranges(self, name, state):
        ranges = (each for each in self.models[name]["ranges"] if each["state"] == state)
        return [(datetime.fromisoformat(each["start"]), datetime.fromisoformat(each["end"])) for each in ranges]

    def repair(self):
        for command in self.report["repair_commands"]:
            program, *arguments = shlex.split(command)
            assert program == "dbt"
            self.project.succeed(*arguments)


@pytest.fixture(scope="session")
def status():
    return Status


@pytest.fixture(scope="session")
def write_model():
    def write(project, name, sql, **config):
        config = {"materialized": "idempotent", "event_time": "d", **config}
        project.write(f"models/{name}.sql", "{{ config(**" + repr(config) + ") }}\n" + sql)

    return write
