"""DuckDB: a database is a file that one process holds, and scratch space lies in a copy of it."""

from pathlib import Path
from typing import Any

from twice.sql import quoted
from twice.warehouse.engine import Engine
from twice.warehouse.engines.duckdb import files
from twice.warehouse.engines.duckdb.direct import DuckDBConnection
from twice.warehouse.engines.duckdb.rules import DuckDBRules
from twice.warehouse.tables import Column


class DuckDB(Engine):
    rules = DuckDBRules
    direct = DuckDBConnection
    in_use_errors = files.IN_USE
    shares_real_database = False
    location_configs = (*Engine.location_configs, "location", "plugin", "glue_register")

    def missing_file(self) -> Path | None:
        path = Path(self.credentials.path or files.MEMORY)
        return None if files.SCHEME.match(str(path)) or path.expanduser().exists() else path.absolute()

    def scratch_credentials(self, schema: str, folder: Path) -> Any:
        scratch = super().scratch_credentials(schema, folder)
        files.redirect_to_copies(scratch, folder)
        return scratch

    def has_scratch_space_in(self, database: str) -> bool:
        return database.lower() in files.copied_databases(self.credentials)

    def schema_listing(self, database: str) -> str:
        return "select distinct schema_name from information_schema.schemata"

    def summable(self, column: Column) -> str:
        return f"cast({quoted(column.name)} as double)" if "hugeint" in column.type else quoted(column.name)

    @staticmethod
    def disconnect() -> None:
        # dbt-duckdb would keep the file locked for as long as this process lives.
        files.close_all()
