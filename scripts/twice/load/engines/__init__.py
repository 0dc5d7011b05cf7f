"""The databases that files can be loaded into. Only this package knows an engine's name."""

from typing import Any

from twice.errors import CouldNotRun
from twice.load.engines.duckdb import DuckDB
from twice.load.engines.postgres import Postgres
from twice.load.engines.warehouse import Warehouse

ENGINES: dict[str, type[Warehouse]] = {"duckdb": DuckDB, "postgres": Postgres}


def engine_for(credentials: Any) -> type[Warehouse]:
    if credentials.type not in ENGINES:
        raise CouldNotRun(
            f"twice load is not supported on {credentials.type}. "
            f"Choose a {' or '.join(ENGINES)} target with --target, or load the files with that engine's own tools."
        )
    return ENGINES[credentials.type]
