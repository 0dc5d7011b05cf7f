"""`twice load` against each engine's own bulk load of the same CSV file.

Run it with: PYTHONPATH=scripts python -m benchmarks.load

Each run is a process of its own that fills an empty table in a new database, timed from start to exit. The two ways
alternate, and the medians are compared. Every run must leave the same rows.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import click
import duckdb
import psycopg2

from servers.postgres import USER, PostgresServer, postgres_server

ENGINES = ("duckdb", "postgres")
BYTES_PER_ROW = 119
COLUMNS = {
    "order_id": ("bigint", "range"),
    "customer": ("text", "lpad((hash(range) % 1000000)::varchar, 8, '0')"),
    "order_date": ("date", "date '2026-01-01' + (range % 365)::integer"),
    "paid_at": ("timestamp", "timestamp '2026-01-01' + to_seconds(range * 3)"),
    "quantity": ("integer", "1 + range % 20"),
    "amount": ("decimal(12,2)", "(hash(range) % 100000)::decimal(12, 0) * 0.01"),
    "status": ("text", "['placed', 'shipped', 'returned'][1 + range % 3]"),
    "note": ("text", "'Leave at door, ref. ' || md5(range::varchar)"),
}
NAMES = ", ".join(COLUMNS)
CREATE = (
    f"create schema raw; create table raw.sales ({', '.join(f'{name} {kind}' for name, (kind, _) in COLUMNS.items())})"
)
ADD_OWN_COLUMNS = "alter table raw.sales add column _file text; alter table raw.sales add column _batch_date date"

STOPWATCH = [sys.executable, "-I", "-S", str(Path(__file__).with_name("stopwatch.py"))]


class Database(Protocol):
    @property
    def profile(self) -> dict[str, Any]: ...

    @property
    def checksum(self) -> str: ...

    def empty(self) -> None: ...

    def sql(self, statement: str) -> list[tuple[Any, ...]]: ...

    def bulk_load(self, file: Path) -> list[str]: ...


@dataclass
class DuckDB:
    path: Path
    checksum = f"sum(md5_number_upper(concat_ws('|', {NAMES})))"

    @property
    def profile(self) -> dict[str, Any]:
        return {"type": "duckdb", "path": str(self.path)}

    def empty(self) -> None:
        self.path.unlink(missing_ok=True)

    def sql(self, statement: str) -> list[tuple[Any, ...]]:
        with closing(duckdb.connect(self.path)) as connection:
            return connection.execute(statement).fetchall()

    def bulk_load(self, file: Path) -> list[str]:
        program = "import duckdb, sys; db = duckdb.connect(sys.argv[1]); db.execute(sys.argv[2]); db.close()"
        return [sys.executable, "-c", program, str(self.path), f"copy raw.sales from '{file}' (header)"]


@dataclass
class Postgres:
    server: PostgresServer
    checksum = f"sum(hashtextextended(concat_ws('|', {NAMES}), 0))"

    @property
    def address(self) -> dict[str, Any]:
        return {"host": self.server.host, "port": self.server.port, "user": USER, "dbname": "postgres"}

    @property
    def profile(self) -> dict[str, Any]:
        return {"type": "postgres", "password": "", "schema": "raw", **self.address}

    def empty(self) -> None:
        self.sql("drop schema if exists raw cascade")
        self.sql("checkpoint")

    def sql(self, statement: str) -> list[tuple[Any, ...]]:
        with closing(psycopg2.connect(**self.address)) as connection:
            connection.autocommit = True
            cursor = connection.cursor()
            cursor.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def bulk_load(self, file: Path) -> list[str]:
        connection = " ".join(f"{name}={value}" for name, value in self.address.items())
        copy = rf"\copy raw.sales from '{file}' (format csv, header)"
        return [str(self.server.programs / "psql"), "--no-psqlrc", connection, "--command", copy]


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mebibytes: float
    contents: tuple[Any, ...]


def measure(database: Database, set_up: str, command: list[str]) -> Run:
    database.empty()
    database.sql(set_up)
    report = subprocess.run([*STOPWATCH, *command], capture_output=True, text=True)
    if report.returncode:
        raise click.ClickException(f"{command[0]} failed:\n{report.stderr}")
    seconds, peak_mebibytes = map(float, report.stdout.split())
    [contents] = database.sql(f"select count(*), sum(amount), {database.checksum} from raw.sales")
    return Run(seconds, peak_mebibytes, contents)


def write_file(path: Path, rows: int) -> None:
    values = ", ".join(f"{value} as {name}" for name, (_, value) in COLUMNS.items())
    with closing(duckdb.connect()) as connection:
        connection.execute(f"copy (select {values} from range({rows})) to '{path}' (header)")


def twice_load(database: Database, file: Path) -> list[str]:
    folder = file.parent
    (folder / "dbt_project.yml").write_text(json.dumps({"name": "benchmark", "profile": "benchmark"}))
    (folder / "profiles.yml").write_text(json.dumps({"benchmark": {"target": "t", "outputs": {"t": database.profile}}}))
    folders = ["--project-dir", str(folder), "--profiles-dir", str(folder)]
    return [str(Path(sys.executable).parent / "twice"), "load", str(file), "--into", "raw.sales", *folders]


@contextmanager
def new_database(engine: str, folder: Path) -> Iterator[Database]:
    if engine == "duckdb":
        yield DuckDB(folder / "benchmark.duckdb")
    else:
        # Autovacuum would work on one run's table during the next.
        with postgres_server({"autovacuum": "off"}) as server:
            yield Postgres(server)


def compare(engine: str, database: Database, file: Path, rows: int, runs: int) -> None:
    bulk, twice = [], []
    for _ in range(runs):
        bulk.append(measure(database, CREATE, database.bulk_load(file)))
        twice.append(measure(database, f"{CREATE}; {ADD_OWN_COLUMNS}", twice_load(database, file)))
    contents = {run.contents for run in bulk + twice}
    if len(contents) != 1 or bulk[0].contents[0] != rows:
        raise click.ClickException(f"The loads on {engine} left different rows: {contents}")

    medians = []
    for name, results in ("bulk load", bulk), ("twice load", twice):
        medians.append(statistics.median(run.seconds for run in results))
        each = ", ".join(f"{run.seconds:.1f}" for run in results)
        peak = max(run.peak_mebibytes for run in results)
        click.echo(f"{engine:<9}{name:<11}{medians[-1]:6.1f} s ({each}), peak memory {peak:.0f} MiB")
    click.echo(f"{engine:<9}{'ratio':<11}{medians[1] / medians[0]:6.2f}")


@click.command(help=__doc__)
@click.option("--megabytes", default=1000, show_default=True, help="The size of the file, roughly.")
@click.option("--runs", default=3, show_default=True, help="How often each way is timed.")
@click.option("--engine", "engines", multiple=True, type=click.Choice(ENGINES), default=ENGINES)
def main(megabytes: int, runs: int, engines: tuple[str, ...]) -> None:
    rows = megabytes * 1_000_000 // BYTES_PER_ROW
    with tempfile.TemporaryDirectory(prefix="twice-benchmark-") as folder:
        file = Path(folder) / "sales_2026_10_01.csv"
        write_file(file, rows)
        click.echo(f"{rows:,} rows, {file.stat().st_size / 1e6:,.0f} MB, {os.cpu_count()} cores")
        for engine in engines:
            with new_database(engine, Path(folder)) as database:
                compare(engine, database, file, rows, runs)


if __name__ == "__main__":
    main()
