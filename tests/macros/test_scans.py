"""A night scans each table once, whoever reads it, and says so if it has to work out all history in vain."""

import re
from datetime import timedelta

import pytest

from support.cases import D0, D1, D2, D3, D4, D5
from support.shapes import AMOUNTS, DAILY, FIVE_DAYS, merged, with_amount

pytestmark = pytest.mark.engines("duckdb", "postgres")

LOGS_EACH_STATEMENT = """
{% macro default__twice_execute(statements, fetch) %}
    {% do log(statements | join(';'), info=true) %}
    {% do return(twice.default__twice_execute(statements, fetch)) %}
{% endmacro %}
"""
CONTRACT = {
    "config": {"contract": {"enforced": True}, "on_schema_change": "fail"},
    "columns": [{"name": name, "data_type": kind} for name, kind in reversed(AMOUNTS.items())],
}
UPSTREAMS = {"replaced": DAILY, "merged": merged(), "contracted": DAILY}


def write_model(project, name, config, relation):
    settings = {"materialized": "idempotent", **config}
    read = f"select d, id, amount from {relation} where {{{{ twice.in_window('d') }}}}"
    project.write(f"models/{name}.sql", f"{{{{ config(**{settings}) }}}} {read}")


def whole_scans(outcome, table):
    return len(re.findall(rf'"{table}" as looked_at(?! where)', outcome.log))


def test_a_table_is_scanned_once_for_itself_and_its_readers(project):
    database = project.database
    project.write("macros/statements.sql", LOGS_EACH_STATEMENT)
    project.write_yaml("models/contract.yml", {"models": [{"name": "contracted", **CONTRACT}]})
    for name, config in UPSTREAMS.items():
        write_model(project, name, config, f"{database.raw}.events")
        write_model(project, f"{name}_reader", DAILY, f"{{{{ ref('{name}') }}}}")
    database.fill("events", AMOUNTS, FIVE_DAYS)
    project.succeed("run", twice_until=D5)

    def night(rows):
        database.fill("events", AMOUNTS, rows)
        outcome = project.succeed("run", twice_until=D5 + timedelta(1))
        assert [database.rows(f"{name}_reader") for name in UPSTREAMS] == [rows] * len(UPSTREAMS)
        return outcome, [whole_scans(outcome, name) for name in ("events", *UPSTREAMS)]

    assert night(FIVE_DAYS)[1] == [1, 1, 1, 1]

    # An update by key may reach any day, so the reader of a merge then looks for itself.
    moved = [(D1, 1, 10), (D2, 2, 99), (D4, 3, 10), (D4, 4, 10), (D5, 5, 10)]
    assert night(moved)[1] == [1, 1, 2, 1]

    outcome, scans = night(moved)
    assert scans == [1, 1, 1, 1] and "built no window" in outcome.log

    # The upstream model mends an edit by hand before its reader goes by its digests.
    database.sql(f"update {database.schema}.replaced set d = '{D3}' where id = 4")
    assert night(moved)[0].message("replaced_reader") == "nothing to do"


def test_a_loader_that_rewrites_every_row_is_named(project):
    database = project.database
    columns, history = {**AMOUNTS, "load_id": "integer"}, [(D0 - timedelta(n), -n, 10) for n in range(9)] + FIVE_DAYS
    write_model(project, "orders", DAILY, f"{database.raw}.events")

    def night(rows, load_id):
        database.fill("events", columns, [(*row, load_id) for row in rows])
        return "list that in its meta.twice.volatile" in project.succeed("run", twice_until=D5).log

    corrected = history[:9] + with_amount(D2, 20)
    assert [night(history, 1), night(history, 2), night(corrected, 2)] == [False, True, False]
