"""All that differs between the engines."""

import copy
from pathlib import Path
from typing import Any

from twice.errors import CouldNotRun
from twice.sql import quoted
from twice.verify import duckdb_files
from twice.verify.relations import Column


class Engine:
    """An engine on which the scratch space is a set of schemas beside the real ones."""

    shares_real_database = True
    # Configs that name a place outside the model's schema. A dot reaches into a mapping.
    location_configs: tuple[str, ...] = ("catalog_name",)

    def __init__(self, credentials: Any) -> None:
        self.credentials = credentials

    def scratch_credentials(self, schema: str, folder: Path) -> Any:
        scratch = copy.copy(self.credentials)
        scratch.schema = schema
        return scratch

    def has_scratch_space_in(self, database: str) -> bool:
        return True

    def schema_listing(self, database: str) -> str:
        return f"select schema_name from {quoted(database)}.information_schema.schemata"

    def schema_name(self, database: str, schema: str) -> str:
        return quoted(database, schema)

    def comparable(self, column: Column) -> str:
        """The column as a value that rows can be grouped by."""
        return quoted(column.name)

    def summable(self, column: Column) -> str:
        """A numeric column in a type that its total fits."""
        return quoted(column.name)

    def disconnect(self) -> None:
        """Let go of what the adapter holds between invocations."""


class Postgres(Engine):
    def has_scratch_space_in(self, database: str) -> bool:
        return bool(database.lower() == self.credentials.database.lower())

    def schema_name(self, database: str, schema: str) -> str:
        return quoted(schema)

    def comparable(self, column: Column) -> str:
        # json, xml, the geometric types and arrays of them have no equality, but every type has a text form.
        return quoted(column.name) if column.is_number else f"cast({quoted(column.name)} as text)"


class Trino(Engine):
    location_configs = (*Engine.location_configs, "storage_uri", "properties.location", "properties.external_location")

    def summable(self, column: Column) -> str:
        return f"cast({quoted(column.name)} as decimal(38, 0))" if column.type == "bigint" else quoted(column.name)


class DuckDB(Engine):
    """The scratch schemas lie in copies of the database files."""

    shares_real_database = False
    location_configs = (*Engine.location_configs, "location", "plugin", "glue_register")

    def scratch_credentials(self, schema: str, folder: Path) -> Any:
        scratch = super().scratch_credentials(schema, folder)
        duckdb_files.redirect_to_copies(scratch, folder)
        return scratch

    def has_scratch_space_in(self, database: str) -> bool:
        return database.lower() in duckdb_files.copied_databases(self.credentials)

    def schema_listing(self, database: str) -> str:
        return "select distinct schema_name from information_schema.schemata"

    def summable(self, column: Column) -> str:
        return f"cast({quoted(column.name)} as double)" if "hugeint" in column.type else quoted(column.name)

    def disconnect(self) -> None:
        duckdb_files.close_all()


ENGINES: dict[str, type[Engine]] = {"duckdb": DuckDB, "postgres": Postgres, "trino": Trino}


def engine_for(credentials: Any) -> Engine:
    if credentials.type not in ENGINES:
        raise CouldNotRun(
            f"twice verify has no scratch space for {credentials.type}. "
            f"Pass a --target of one of these types: {', '.join(ENGINES)}."
        )
    return ENGINES[credentials.type](credentials)
