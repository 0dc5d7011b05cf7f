"""One contender's dbt project. Only twice's own have the package installed, so the peers do not pay for it."""

import json
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import yaml

from benchmarks.command import ROOT, CommandFailed, measure
from benchmarks.engines import Engine
from benchmarks.figures import Figures, Metric

DBT = Path(sys.executable).with_name("dbt")
FLAGS = {"send_anonymous_usage_stats": False, "use_colors": False}
Vars = Mapping[str, object]


@dataclass(frozen=True)
class Model:
    sql: str
    config: Mapping[str, object]
    tests: Sequence[str] = ()


def source_sql(name: str) -> str:
    return f"{{{{ source('raw', '{name}') }}}}"


class DbtProject:
    def __init__(self, folder: Path, engine: Engine, models: Mapping[str, Model], sources: Sequence[str]) -> None:
        """The target schema has the folder's name."""
        self.folder = folder
        self.schema = folder.name
        (folder / "models").mkdir(parents=True)
        target = {**engine.dbt_target(), "schema": self.schema, "threads": 1}
        self._write_yaml("profiles.yml", {"bench": {"target": "bench", "outputs": {"bench": target}}})
        self._write_yaml("dbt_project.yml", {"name": "bench", "profile": "bench", "flags": FLAGS})

        tables = [{"name": name, "config": {"event_time": "event_date"}} for name in sources]
        entries = [{"name": name, "config": each.config, "data_tests": each.tests} for name, each in models.items()]
        self._write_yaml("models/bench.yml", {"sources": [{"name": "raw", "tables": tables}], "models": entries})
        for name, model in models.items():
            (folder / "models" / f"{name}.sql").write_text(model.sql)

        if any(model.config["materialized"] == "idempotent" for model in models.values()):
            package = folder / "dbt_packages" / "twice"
            shutil.copytree(ROOT / "macros", package / "macros")
            shutil.copy(ROOT / "dbt_project.yml", package)

    def parse_once(self, variables: Vars) -> None:
        """Fills dbt's parse cache for these vars."""
        if not self._target(variables).exists():
            self._invoke(["parse"], variables)

    def run(self, variables: Vars, *arguments: str, command: str = "run", timed: str | None = None) -> Figures:
        """The times are the sums over all models and tests, or those of the `timed` model, which must run last."""
        figures = self._invoke([command, *arguments], variables)
        results = json.loads((self._target(variables) / "run_results.json").read_text())["results"]
        for metric, kind in [(Metric.MODEL_TIME, "model."), (Metric.TEST_TIME, "test.")]:
            if nodes := [node for node in results if node["unique_id"].startswith(kind)]:
                if timed and timed not in nodes[-1]["unique_id"]:
                    raise CommandFailed(f"dbt ran {nodes[-1]['unique_id']} after {timed}, which is then not warm.")
                figures[metric] = sum(node["execution_time"] for node in (nodes[-1:] if timed else nodes))
        return figures

    def _invoke(self, arguments: Sequence[str], variables: Vars) -> Figures:
        options = ["--vars", json.dumps(variables), "--target-path", str(self._target(variables))]
        return measure([str(DBT), *arguments, *options], self.folder)

    def _target(self, variables: Vars) -> Path:
        # Other vars would void the parse cache, so each set has its own.
        return self.folder / "target" / str(crc32(json.dumps(variables).encode()))

    def _write_yaml(self, path: str, content: object) -> None:
        (self.folder / path).write_text(yaml.safe_dump(content))
