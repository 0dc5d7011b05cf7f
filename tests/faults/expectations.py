"""What must be true of a database after any run, however it ended, as triples (what, expected, found)."""

from collections import Counter

from faults.waiting import sessions, wait_until
from property.scheduled_model import read_ledger
from support.ledger import LEDGER_TABLES


def unmet(expectations):
    return {what: {"expected": expected, "found": found} for what, expected, found in expectations if expected != found}


def differences_from_oracle(database, tables, views=()):
    """`tables` maps each model's name to the oracle's table."""
    built = {name: table for name, table in tables.items() if table.stored is not None}
    with database.session():
        released = unmet(everything_is_released(database)) if database.engine == "postgres" else {}
        return released | unmet(tables_match(database, built, views)) | unmet(ledger_matches(database, built))


def tables_match(database, built, views):
    logs = {f"{name}__twice_log": table for name, table in built.items() if table.design.is_history}
    deletes = {
        f"{name}__twice_deleted": table for name, table in built.items() if table.design.shape == "merge_deletes"
    }
    yield "tables", {*LEDGER_TABLES, *built, *logs, *deletes, *views}, database.tables()
    for name, table in built.items():
        yield f"{name}: rows", table.rows(), Counter(database.rows(name))
    for name, table in logs.items():
        yield f"{name}: changes", Counter(table.stored), Counter(database.rows(name))
    for name, table in deletes.items():
        remembered = Counter((row.id, row.version) for row in table.stored if row.gone)
        yield f"{name}: remembered deletes", remembered, Counter(database.rows(name, "id, version"))


def ledger_matches(database, built):
    entries, sizes = read_ledger(database)
    yield "ledger", {name: table.ledger for name, table in built.items()}, entries
    yield "rows according to the ledger", Counter({name: table.rows().total() for name, table in built.items()}), sizes

    batches = database.rows("twice_ledger", "relation, batch_number")
    entries = database.rows("twice_digests", "distinct relation, entry")
    yield "entries of digests", batches, entries


def everything_is_released(database):
    wait_until(lambda: not sessions(database, "application_name = 'dbt'"))
    this_database = "(select oid from pg_database where datname = current_database())"
    yield (
        "locks",
        [],
        database.sql(f"select * from pg_locks where locktype = 'advisory' and database = {this_database}"),
    )
    yield "temporary tables", [], database.sql("select relname from pg_class where relpersistence = 't'")
