"""A dbt project on disk that has twice installed, and real dbt to run it."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import yaml
from dbt.adapters.base.impl import DEFAULT_BASE_BEHAVIOR_FLAGS
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from dbt.deprecations import reset_deprecations

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
ENVIRONMENT = {"DBT_SEND_ANONYMOUS_USAGE_STATS": "false", "DBT_USE_COLORS": "false"}

os.environ.update(ENVIRONMENT)
BASE_FLAG_COUNT = len(DEFAULT_BASE_BEHAVIOR_FLAGS)


def reset_dbt():
    """dbt keeps these for the life of its process. Each adapter adds its flags to the one list, which slows it."""
    reset_deprecations()
    del DEFAULT_BASE_BEHAVIOR_FLAGS[BASE_FLAG_COUNT:]
    DuckDBConnectionManager.close_all_connections()


@dataclass
class Outcome:
    """One dbt invocation. `results` holds dbt's result for each node, by name."""

    success: bool
    log: str
    results: dict

    def status(self, name):
        return str(self.results[name].status)

    def message(self, name):
        return self.results[name].message or ""


class Project:
    def __init__(self, folder, database, *, install_twice=True, threads=None, artifacts=False, **settings):
        """`settings` go into dbt_project.yml. dbt's JSON `artifacts` would be a sixth of a small run."""
        self.folder = folder
        self.database = database
        self.artifacts = artifacts
        self.parsed_with = {}
        if install_twice:
            settings = {**self.install_packages(), **settings}
        # The oldest dbt that is supported needs this flag for a test's `arguments`.
        flags = {"require_generic_test_arguments_property": True, **settings.get("flags", {})}
        self.write_yaml("dbt_project.yml", {"name": "user", "profile": "user", **settings, "flags": flags})
        self.write_profile(threads=threads or database.threads)

    @property
    def has_transactions(self):
        """Whether what follows a batch's write, such as a hook or the trial of new code, can undo it."""
        return self.database.engine != "trino"

    def install_packages(self):
        """As `dbt deps` would. Returns the settings that the packages need."""
        installed, engine_package = self.folder / "dbt_packages", self.database.engine_package
        unused = [] if self.artifacts else ["*.yml"]  # only the manifest has the macros' descriptions
        shutil.copytree(ROOT / "macros", installed / "twice/macros", ignore=shutil.ignore_patterns(*unused))
        shutil.copy(ROOT / "dbt_project.yml", installed / "twice")
        if version("dbt-core").startswith("1.12"):  # it refuses a package that is not declared
            sources = [{"local": str(source)} for source in (ROOT, engine_package) if source]
            self.write_yaml("packages.yml", {"packages": sources})
        if not engine_package:
            return {}
        name = yaml.safe_load((engine_package / "dbt_project.yml").read_text())["name"]
        (installed / name).symlink_to(engine_package)
        return {"dispatch": [{"macro_namespace": "twice", "search_order": [name, "twice"]}]}

    def write(self, path, text):
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def write_yaml(self, path, content):
        return self.write(path, yaml.safe_dump(content, sort_keys=False))

    def write_profile(self, name="user", **overrides):
        output = {**self.database.profile(), **overrides}
        self.write_yaml("profiles.yml", {name: {"target": "test", "outputs": {"test": output}}})

    def arguments(self, *arguments, **variables):
        folders = ["--project-dir", str(self.folder), "--profiles-dir", str(self.folder)]
        return [*arguments, *folders, *(["--vars", json.dumps(variables, default=str)] if variables else [])]

    def dbt(self, *arguments, **variables):
        """Run dbt in this process, which saves its start-up. Keyword arguments become --vars."""
        lines = []

        def listen(event):
            if event.info.level != "debug":
                lines.append(event.info.msg)

        if variables != self.parsed_with:  # dbt would load its last parse, only to discard it
            (self.folder / "target/partial_parse.msgpack").unlink(missing_ok=True)
            self.parsed_with = variables

        quiet = ["--log-level", "none", "--log-level-file", "none", *([] if self.artifacts else ["--no-write-json"])]
        try:
            run = dbtRunner(callbacks=[listen]).invoke([*self.arguments(*arguments, **variables), *quiet])
        finally:
            reset_dbt()
        results = {each.node.name: each for each in getattr(run.result, "results", []) if hasattr(each, "node")}
        return Outcome(run.success, "\n".join([*lines, str(run.exception or "")]), results)

    def succeed(self, *arguments, **variables):
        outcome = self.dbt(*arguments, **variables)
        assert outcome.success, outcome.log
        return outcome

    def start(self, program, *arguments, environment=None, **variables):
        """Start `dbt` or `twice` as a process of its own, with its output piped."""
        return subprocess.Popen(
            [program, *self.arguments(*arguments, **variables)],
            cwd=self.folder,
            env={**os.environ, **(environment or {})},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
