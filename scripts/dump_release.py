"""Builds the project in tests/upgrade with a released commit, and keeps what it stored as SQL.

PYTHONPATH=scripts:tests .venv/bin/python scripts/dump_release.py 59adeea duckdb postgres trino
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date, datetime, timezone
from pathlib import Path
from typing import Any

from servers.postgres import USER, postgres_server
from servers.trino import TrinoServer, trino_server
from support.databases import DuckDB, Postgres, Trino, literal
from support.project import ROOT, Project
from upgrade import dumps, shop


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("release", choices=shop.RELEASES, help="the commit")
    parser.add_argument("engines", nargs="+", choices=DEFINITIONS)
    parser.add_argument("--trino-port", type=int, help="use the Trino that already listens on this loopback port")
    options = parser.parse_args()

    for engine in options.engines:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="twice-dump-")))
            project = Project(folder, new_database(engine, folder, options.trino_port, stack), install_twice=False)
            build(project, options.release, install(options.release, folder))
            file = dumps.dump_file(options.release, engine)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"-- What {options.release} stored. Made by scripts/dump_release.py.\n{dump(project)}")
            print(f"Wrote {file}")


def new_database(engine: str, folder: Path, trino_port: int | None, stack: ExitStack) -> Any:
    if engine == "duckdb":
        return DuckDB(folder)
    if engine == "postgres":
        return Postgres(stack.enter_context(postgres_server()))
    return Trino(TrinoServer(home=folder, port=trino_port) if trino_port else stack.enter_context(trino_server()))


def install(release: str, folder: Path) -> Path:
    package = folder / "dbt_packages" / "twice"
    package.mkdir(parents=True)
    archive = subprocess.check_output(["git", "archive", release, "dbt_project.yml", "macros", "scripts"], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=package, check=True)
    return package


def build(project: Any, release: str, package: Path) -> None:
    """Three nights. One model is added on the last, and built over all history."""

    def twice(arguments: list[str]) -> None:
        command = [sys.executable, "-c", "from twice.cli import main; main()", *arguments]
        subprocess.run(command, env={**os.environ, "PYTHONPATH": str(package / "scripts")}, check=True)

    shop.copy_files(project, release)
    project.succeed("seed")
    for day in shop.BUILT_DAYS:
        shop.deliver(project, day, release)
        if shop.has_loader(project.database):
            twice(shop.load_arguments(project, day))
        project.succeed("run", "--exclude", "order_arrivals", run_date=day)
    project.succeed("run", "--select", "order_arrivals")
    if release == shop.FORMAT_2:
        # An edit makes its windows stale, and its user vouches for them.
        model = project.folder / "models" / "daily_deliveries.sql"
        model.write_text(f"{model.read_text()}having count(*) > 0\n")
        twice(project.arguments("accept", "--select", "daily_deliveries"))


def dump(project: Any) -> str:
    database = project.database
    with database.session():
        statements = [f"create schema {database.schema}", *DEFINITIONS[database.engine](database), *inserts(database)]
    text = dumps.SEPARATOR.join(each.strip().removesuffix(";") for each in statements)
    for placeholder, name in dumps.own_names(database).items():
        text = text.replace(name, placeholder)
    return f"{text};\n"


def duckdb_definitions(database: Any) -> Iterator[str]:
    tables = "select schema_name || '.' || table_name, sql, comment from duckdb_tables() order by 1"
    for table, definition, comment in database.sql(tables):
        yield definition
        if comment is not None:
            yield f"comment on table {table} is {literal(comment)}"
    for listing in ("duckdb_indexes()", "duckdb_views() where not internal"):
        yield from (definition for (definition,) in database.sql(f"select sql from {listing} order by 1"))


def postgres_definitions(database: Any) -> Iterator[str]:
    server = database.server
    address = f"postgresql://{USER}@{server.host}:{server.port}/{database.name}"
    text = subprocess.check_output([server.programs / "pg_dump", "--schema-only", "--no-owner", address], text=True)
    text = re.sub(r"(?m)^(--|\\|SET |SELECT |CREATE SCHEMA ).*\n", "", text)
    yield from filter(str.strip, text.split(";\n"))


def trino_definitions(database: Any) -> Iterator[str]:
    for schema in (database.raw, database.schema):
        listing = f"select table_type, table_name from information_schema.tables where table_schema = '{schema}'"
        for kind, name in sorted(database.sql(listing)):
            ((definition,),) = database.sql(f"show create {kind.removeprefix('BASE ')} {schema}.{name}")
            yield re.sub(r",\n *location = '.*'", "", definition)


DEFINITIONS = {"duckdb": duckdb_definitions, "postgres": postgres_definitions, "trino": trino_definitions}


def inserts(database: Any) -> Iterator[str]:
    for schema in (database.raw, database.schema):
        for table in dumps.columns_of(database, schema):
            rows = database.sql(f"select * from {schema}.{table}")
            lines = sorted(f"({', '.join(constant(value, database.engine) for value in row)})" for row in rows)
            if lines:
                yield f"insert into {schema}.{table} values\n" + ",\n".join(lines)


def constant(value: object, engine: str) -> str:
    if isinstance(value, datetime) and value.tzinfo:
        return f"{'timestamp' if engine == 'trino' else 'timestamptz'} '{value.astimezone(timezone.utc)}'"
    if isinstance(value, date):
        return f"{'timestamp' if isinstance(value, datetime) else 'date'} '{value}'"
    return str(literal(value)) if value is None or isinstance(value, str) else str(value).lower()


if __name__ == "__main__":
    main()
