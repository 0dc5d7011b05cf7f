"""An empty database on each engine, behind one interface."""

import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import duckdb
import psycopg2

from servers.postgres import USER, PostgresServer, postgres_server

# Memory to suit the tables, and no checkpoint in the middle of a run. Durability stays as it comes.
POSTGRES_SETTINGS = {
    "shared_buffers": "2GB",
    "work_mem": "64MB",
    "maintenance_work_mem": "512MB",
    "max_wal_size": "16GB",
    "checkpoint_timeout": "1h",
    "timezone": "UTC",
}


class Engine(ABC):
    name: ClassVar[str]
    full_size: ClassVar[int]  # the rows of a table at scale 1

    @abstractmethod
    def connect(self) -> Any:
        """A DB-API connection that commits each statement."""

    @abstractmethod
    def dbt_target(self) -> dict[str, object]: ...

    @abstractmethod
    def describe(self) -> str: ...

    def numbers(self, count: int) -> str:
        """A relation whose column `n` counts up from 0."""
        return f"generate_series(cast(0 as bigint), {count - 1}) as numbers (n)"

    def add_days(self, day: str, days: str) -> str:
        return f"{day} + cast({days} as integer)"

    def row_hash(self, alias: str) -> str:
        return f"hash({alias})"

    def index_sql(self, table: str, columns: Sequence[str]) -> list[str]:
        """An index on each of the columns, on an engine where that helps."""
        return []

    def settle_sql(self, tables: Sequence[str]) -> list[str]:
        """The upkeep that earlier writes left owing, which the next run must not pay for."""
        return []

    def create_source_sql(self, table: str, rows: str) -> list[str]:
        """Makes a table of the schema `raw`, which models read by its `event_date`."""
        create = ["create schema if not exists raw", f"create table {table} as {rows}"]
        return [*create, *self.index_sql(table, ["event_date"]), *self.settle_sql([table])]

    def tables(self, schema: str) -> list[str]:
        listing = f"select table_name from information_schema.tables where table_schema = '{schema}'"
        return [f"{schema}.{name}" for (name,) in self.rows(listing)]

    def count(self, relation: str) -> int:
        return int(self.row(f"select count(*) from {relation}")[0])

    def run(self, *statements: str) -> float:
        """Returns the seconds that the statements took. No connection outlives it, as dbt locks a DuckDB file."""
        with closing(self.connect()) as connection:
            cursor = connection.cursor()
            started = time.perf_counter()
            for statement in statements:
                cursor.execute(statement)
                if cursor.description:
                    cursor.fetchall()
            return time.perf_counter() - started

    def row(self, query: str) -> tuple[Any, ...]:
        return self.rows(query)[0]

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        with closing(self.connect()) as connection:
            cursor = connection.cursor()
            cursor.execute(query)
            return [tuple(row) for row in cursor.fetchall()]


@dataclass
class DuckDB(Engine):
    name = "duckdb"
    full_size = 50_000_000
    path: Path

    def connect(self) -> duckdb.DuckDBPyConnection:
        return duckdb.connect(str(self.path))

    def dbt_target(self) -> dict[str, object]:
        return {"type": "duckdb", "path": str(self.path)}

    def describe(self) -> str:
        return f"DuckDB {duckdb.__version__}, as it comes. It runs inside the dbt process, so its memory counts there."

    def settle_sql(self, tables: Sequence[str]) -> list[str]:
        return ["checkpoint"]


@dataclass
class Postgres(Engine):
    name = "postgres"
    full_size = 5_000_000
    server: PostgresServer

    def connect(self) -> psycopg2.extensions.connection:
        connection = psycopg2.connect(host=self.server.host, port=self.server.port, user=USER, dbname="postgres")
        connection.autocommit = True
        return connection

    def dbt_target(self) -> dict[str, object]:
        address = {"host": self.server.host, "port": self.server.port, "database": "postgres"}
        return {"type": "postgres", "user": USER, "password": "", **address}

    def describe(self) -> str:
        names = ["server_version", "fsync", "synchronous_commit", *POSTGRES_SETTINGS]
        version, *values = self.row("select " + ", ".join(f"current_setting('{name}')" for name in names))
        settings = ", ".join(f"`{name}={value}`" for name, value in zip(names[1:], values, strict=True))
        return f"PostgreSQL {version.split()[0]} on loopback, with {settings}."

    def row_hash(self, alias: str) -> str:
        return f"hash_record_extended({alias}, 0)"

    def index_sql(self, table: str, columns: Sequence[str]) -> list[str]:
        return [f"create index on {table} ({column})" for column in columns]

    def settle_sql(self, tables: Sequence[str]) -> list[str]:
        return [*(f"vacuum analyze {table}" for table in tables), "checkpoint"]


@dataclass
class Trino(Engine):
    name = "trino"
    full_size = 1_000_000
    host: str
    port: int
    catalog: str
    user: str

    def connect(self) -> Any:
        from trino.dbapi import Connection

        return Connection(host=self.host, port=self.port, user=self.user, catalog=self.catalog)

    def dbt_target(self) -> dict[str, object]:
        address = {"host": self.host, "port": self.port, "database": self.catalog}
        return {"type": "trino", "method": "none", "user": self.user, **address}

    def describe(self) -> str:
        version, nodes = self.row("select max(node_version), count(*) from system.runtime.nodes")
        return f"Trino {version} with Iceberg, {nodes} nodes on loopback."

    def numbers(self, count: int) -> str:
        # A sequence holds at most 10,000 entries.
        return f"""(
            select high * 1000 + low as n
            from unnest(sequence(0, {count // 1000})) as highs (high), unnest(sequence(0, 999)) as lows (low)
            where high * 1000 + low < {count}
        ) as numbers"""

    def add_days(self, day: str, days: str) -> str:
        return f"date_add('day', cast({days} as bigint), {day})"


@contextmanager
def start_duckdb() -> Iterator[Engine]:
    with tempfile.TemporaryDirectory(prefix="twice-duckdb-") as folder:
        yield DuckDB(Path(folder) / "warehouse.duckdb")


@contextmanager
def start_postgres() -> Iterator[Engine]:
    with postgres_server(POSTGRES_SETTINGS) as server:
        yield Postgres(server)


@contextmanager
def start_trino() -> Iterator[Engine]:
    from servers.trino import trino_server

    with trino_server() as server:
        yield Trino(server.host, server.port, server.catalog, server.user)


ENGINES: dict[str, Callable[[], AbstractContextManager[Engine]]] = {
    "duckdb": start_duckdb,
    "postgres": start_postgres,
    "trino": start_trino,
}
