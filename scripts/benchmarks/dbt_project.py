"""One contender's dbt project. Only twice's own have the package installed, so the peers do not pay for it."""

import json
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from zlib import crc32

import yaml

from benchmarks.command import ROOT, CommandFailed, measure
from benchmarks.engines import Engine
from benchmarks.figures import Figures, Metric

DBT = Path(sys.executable).with_name("dbt")
FLAGS = {"send_anonymous_usage_stats": False, "use_colors": False}
# A process's first model pays for compiling the macros that it calls. For a warm figure, a tiny twin runs before it.
TWIN = "a_tiny_twin"
NODE_TIMES = {
    "model": Metric.MODEL_TIME,
    "snapshot": Metric.MODEL_TIME,
    "test": Metric.TEST_TIME,
    "operation": Metric.HOOK_TIME,
}
Vars = Mapping[str, object]


@dataclass(frozen=True)
class Model:
    sql: str
    config: Mapping[str, object]
    tests: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by column


def source_sql(name: str) -> str:
    return f"{{{{ source('raw', '{name}') }}}}"


def environment_name(var: str) -> str:
    return f"DBT_TWICE_{var.removeprefix('twice_').upper()}"


def node_figures(times: Mapping[str, float]) -> Figures:
    """Sums the times of each kind of node, given in their order. The twin is kept apart."""
    figures: Figures = {}
    for unique_id, seconds in times.items():
        metric = NODE_TIMES[unique_id.partition(".")[0]]
        if TWIN in unique_id:
            if metric in figures:
                raise CommandFailed(f"dbt did not run {unique_id} first, so what ran before it was not warm.")
            metric = Metric.TWIN_TIME
        figures[metric] = figures.get(metric, 0) + seconds
    return figures


class DbtProject:
    def __init__(self, folder: Path, engine: Engine, models: Mapping[str, Model], sources: Sequence[str]) -> None:
        """The target schema has the folder's name."""
        self.folder = folder
        self.schema = folder.name
        # Only a project that calls var() is given --vars. The others get their dates from the environment.
        self.reads_vars = any("{{ var(" in model.sql for model in models.values())
        self.node_times: dict[str, float] = {}  # of the last run, by unique id
        target = {**engine.dbt_target(), "schema": self.schema, "threads": 1}
        self._write_yaml("profiles.yml", {"bench": {"target": "bench", "outputs": {"bench": target}}})
        self._write_yaml("dbt_project.yml", {"name": "bench", "profile": "bench", "flags": FLAGS})

        tables = [{"name": name, "config": {"event_time": "event_date"}} for name in sources]
        entries: dict[str, list[object]] = {"sources": [{"name": "raw", "tables": tables}]}
        for name, model in models.items():
            kind, sql = "models", model.sql
            if model.config["materialized"] == "snapshot":
                kind, sql = "snapshots", f"{{% snapshot {name} %}}{sql}{{% endsnapshot %}}"
            self._write(f"{kind}/{name}.sql", sql)
            columns = [{"name": column, "data_tests": list(tests)} for column, tests in model.tests.items()]
            entries.setdefault(kind, []).append({"name": name, "config": model.config, "columns": columns})
        self._write_yaml("models/bench.yml", entries)

        if any(model.config["materialized"] == "idempotent" for model in models.values()):
            self._install_twice()

    def _install_twice(self) -> None:
        package = self.folder / "dbt_packages" / "twice"
        shutil.copytree(ROOT / "macros", package / "macros")
        shutil.copy(ROOT / "dbt_project.yml", package)

    def parse_once(self, variables: Vars) -> None:
        """Fills dbt's parse cache for these vars."""
        if not self._target(variables).exists():
            self.parse(variables)

    def parse(self, variables: Vars) -> Figures:
        return self._invoke(["parse", "--no-partial-parse"], variables)

    def run(self, variables: Vars, *arguments: str, command: str = "run", must_fail: bool = False) -> Figures:
        figures = self._invoke([command, *arguments], variables, must_fail=must_fail)
        results = json.loads((self._target(variables) / "run_results.json").read_text())["results"]
        self.node_times = {node["unique_id"]: node["execution_time"] for node in results}
        return {**figures, **node_figures(self.node_times), Metric.NODE_TIME: sum(self.node_times.values())}

    def _invoke(self, arguments: Sequence[str], variables: Vars, *, must_fail: bool = False) -> Figures:
        command = [str(DBT), *arguments, "--target-path", str(self._target(variables))]
        if self.reads_vars:
            return measure([*command, "--vars", json.dumps(variables)], self.folder, {}, must_fail=must_fail)
        environment = {environment_name(name): str(value) for name, value in variables.items()}
        return measure(command, self.folder, environment, must_fail=must_fail)

    def _target(self, variables: Vars) -> Path:
        # Other vars would void the parse cache, so each set has its own.
        return self.folder / "target" / str(crc32(json.dumps(variables if self.reads_vars else {}).encode()))

    def _write_yaml(self, path: str, content: object) -> None:
        self._write(path, yaml.safe_dump(content))

    def _write(self, path: str, text: str) -> None:
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text)
