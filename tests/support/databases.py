"""An empty database on each engine, behind one interface."""

import uuid
from contextlib import ExitStack, closing, contextmanager

import duckdb
import psycopg2

from servers.postgres import USER


def literal(value):
    if value is None:
        return "null"
    return "'" + str(value).replace("'", "''") + "'"


class Database:
    """`schema` is dbt's target schema, and `raw` is one for source tables.

    `engine_package` is the folder of a dbt package that adds the engine to twice, if twice lacks it.
    """

    schema = "analytics"
    raw = "raw"
    threads = 1
    connection = None
    engine_package = None

    @contextmanager
    def session(self):
        """One connection for all the statements in the block. It must end before dbt starts, which locks a file."""
        if self.connection:
            yield self.connection
            return
        with closing(self.connect()) as self.connection:
            try:
                yield self.connection
            finally:
                self.connection = None

    def sql(self, statement):
        """Run a statement, committed, and return its rows."""
        with self.session() as connection:
            cursor = connection.cursor()
            cursor.execute(statement)
            return [tuple(row) for row in cursor.fetchall()] if cursor.description else []

    def rows(self, table, columns="*"):
        """The rows of a table in the target schema, in an order that depends only on their values."""
        return sorted(self.sql(f'select {columns} from {self.schema}."{table}"'), key=repr)

    def tables(self):
        """The tables and views in the target schema."""
        listing = f"select table_name from information_schema.tables where table_schema = '{self.schema}'"
        return {name for (name,) in self.sql(listing)}

    def column_type(self, portable_type):
        return portable_type

    def value(self, value, portable_type):
        return f"cast({literal(value)} as {self.column_type(portable_type)})"

    def values(self, columns, rows):
        typed = (", ".join(self.value(*pair) for pair in zip(row, columns.values(), strict=True)) for row in rows)
        return "values " + ", ".join(f"({row})" for row in typed)

    def fill_statements(self, table, columns, rows, create=True):
        """Statements that make raw.table hold exactly these rows. `columns` maps names to types."""
        relation = f'{self.raw}."{table}"'
        definition = ", ".join(f'"{name}" {self.column_type(kind)}' for name, kind in columns.items())
        statements = [f"drop table if exists {relation}", f"create table {relation} ({definition})"]
        if not create:
            statements = [f"delete from {relation}"]
        if rows:
            statements.append(f"insert into {relation} {self.values(columns, rows)}")
        return statements

    def fill(self, table, columns, rows):
        self.run_all(self.fill_statements(table, columns, rows))

    def run_all(self, statements):
        if statements:
            self.sql(";\n".join(statements))


class DuckDB(Database):
    engine = "duckdb"
    # dbt 2 has an older DuckDB, which cannot open a file in the newest format.
    storage_version = None

    def __init__(self, folder):
        self.path = folder / "warehouse.duckdb"
        if self.storage_version:
            duckdb.connect(str(self.path), config={"storage_compatibility_version": self.storage_version}).close()
        self.sql(f"create schema {self.raw}")

    def connect(self):
        return duckdb.connect(str(self.path))

    def profile(self):
        return {"type": "duckdb", "path": str(self.path), "schema": self.schema}


class Postgres(Database):
    engine = "postgres"

    def __init__(self, server):
        self.server = server
        name, self.name = f"test_{uuid.uuid4().hex}", "postgres"
        self.sql(f"create database {name}")
        self.name = name
        self.sql(f"create schema {self.raw}")

    def connect(self):
        connection = psycopg2.connect(host=self.server.host, port=self.server.port, user=USER, dbname=self.name)
        connection.autocommit = True
        return connection

    def profile(self):
        address = {"host": self.server.host, "port": self.server.port, "dbname": self.name}
        return {"type": "postgres", "user": USER, "password": "", "schema": self.schema, **address}


class Pooled(Postgres):
    """dbt and twice reach it through PgBouncer, which moves each transaction to the next of three server connections.

    The test's own statements go straight to the server.
    """

    def __init__(self, pooler):
        super().__init__(pooler.postgres)
        self.pooler = pooler
        self.on_each_connection("select 1")

    def profile(self):
        return {**super().profile(), "host": self.pooler.host, "port": self.pooler.port}

    def connect_to_pool(self):
        return psycopg2.connect(host=self.pooler.host, port=self.pooler.port, user=USER, dbname=self.name)

    def on_each_connection(self, query):
        """The query's rows on each of the pool's server connections, as the pool's next clients would find them."""
        [(count,)] = self.sql(
            "select count(*) from pg_stat_activity"
            " where datname = current_database() and backend_type = 'client backend' and pid <> pg_backend_pid()"
        )
        answers = []
        with ExitStack() as clients:
            # An open transaction holds its server connection, so the next client gets another.
            for _ in range(max(count, 3)):
                client = clients.enter_context(closing(self.connect_to_pool()))
                clients.callback(client.rollback)
                cursor = client.cursor()
                cursor.execute(query)
                answers.append(cursor.fetchall())
        return answers


class Trino(Database):
    """Schemas of its own in the cluster's one catalog."""

    engine = "trino"
    threads = 3

    def __init__(self, server):
        self.server = server
        suffix = uuid.uuid4().hex[:8]
        self.schema, self.raw = f"analytics_{suffix}", f"raw_{suffix}"
        self.sql(f"create schema {self.raw}")

    def connect(self):
        from trino.dbapi import connect  # only `make test-trino` installs it

        server = self.server
        return connect(host=server.host, port=server.port, user=server.user, catalog=server.catalog, timezone="UTC")

    def profile(self):
        address = {"host": self.server.host, "port": self.server.port, "database": self.server.catalog}
        options = {"user": self.server.user, "schema": self.schema, "prepared_statements_enabled": False}
        return {"type": "trino", **options, **address}

    def column_type(self, portable_type):
        return portable_type.replace("timestamp", "timestamp(6)")

    def fill_statements(self, table, columns, rows, create=True):
        """One statement, since each takes a second."""
        names = ", ".join(f'"{name}"' for name in columns)
        select = f"select * from ({self.values(columns, rows or [[None] * len(columns)])}) as source ({names})"
        return [f'create or replace table {self.raw}."{table}" as {select}{"" if rows else " with no data"}']

    def run_all(self, statements):
        for statement in statements:
            self.sql(statement)
