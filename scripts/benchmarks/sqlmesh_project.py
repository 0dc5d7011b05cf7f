"""A SQLMesh project, run from SQLMesh's own environment."""

from collections.abc import Mapping
from pathlib import Path

import yaml

from benchmarks.command import ROOT, CommandFailed, measure
from benchmarks.engines import Engine
from benchmarks.figures import Figures

ENVIRONMENT = ROOT / ".venv-sqlmesh"
STATE_TABLES = ("_snapshots", "_environments", "_intervals")


def sqlmesh_version() -> str | None:
    found = next(ENVIRONMENT.glob("lib/*/site-packages/sqlmesh-*.dist-info"), None)
    return found.stem.removeprefix("sqlmesh-") if found else None


class SqlMeshProject:
    def __init__(self, folder: Path, engine: Engine, models: Mapping[str, str]) -> None:
        """The models belong in the schema that has the folder's name."""
        self.folder = folder
        self.engine = engine
        self.has_state = False
        connection = {"database" if name == "path" else name: value for name, value in engine.dbt_target().items()}
        config = {
            "gateways": {"bench": {"connection": connection}},
            "model_defaults": {"dialect": engine.name},
            "disable_anonymized_analytics": True,
        }
        (folder / "models").mkdir(parents=True)
        (folder / "config.yaml").write_text(yaml.safe_dump(config))
        for name, sql in models.items():
            (folder / "models" / f"{name}.sql").write_text(sql)

    def reset(self) -> None:
        """Leaves nothing built. SQLMesh's state tables stay, because a user pays for creating them only once."""
        if not self.has_state:
            self._invoke("migrate")
            self.has_state = True
        self.engine.run(
            *(f"drop schema if exists {prefix}{self.folder.name} cascade" for prefix in ("", "sqlmesh__")),
            *(f"delete from sqlmesh.{table}" for table in STATE_TABLES),
            *self.engine.settle_sql([]),
        )

    def backfill(self) -> Figures:
        return self._invoke("plan", "--auto-apply", "--no-prompts")

    def _invoke(self, *arguments: str) -> Figures:
        if not sqlmesh_version():
            raise CommandFailed("SQLMesh is not installed. Run: make .venv-sqlmesh/.installed")
        program = ENVIRONMENT / "bin" / "sqlmesh"
        return measure([str(program), *arguments], self.folder, SQLMESH_HOME=str(self.folder / "home"))
