"""Changes that come from outside a run: seeds, loaded files, another target, a crashed server, and `accept`."""

import pytest
from click.testing import CliRunner

from servers.postgres import postgres_server
from support.cases import D1, D2, D3, days
from support.databases import Postgres
from support.project import Project
from support.shapes import ALL, AMOUNTS, FIVE_DAYS, RESUME, with_amount
from twice.cli import main

pytestmark = pytest.mark.slow

CONFIG = "{{ config(materialized='idempotent', event_time='d') }}"


def reading(relation, column="d", select="*"):
    return f"{CONFIG} select {select} from {{{{ twice.read({relation}, '{column}') }}}} as events"


@pytest.mark.engines("duckdb", "postgres")
@pytest.mark.engine_neutral
def test_a_changed_seed_and_a_replaced_file_make_their_day_stale(project):
    def load(day, amount):
        file = project.write(f"sales_{day}.csv", f"amount\n{amount}\n")
        arguments = project.arguments("load", str(file), "--into", "raw.sales", "--type", "amount=integer")
        assert CliRunner().invoke(main, arguments).exit_code == 0

    load(D1, 10)
    load(D2, 20)
    project.write("seeds/rates.csv", f"d,rate\n{D1},1\n{D2},2\n")
    project.write_yaml("models/raw.yml", {"sources": [{"name": "raw", "tables": [{"name": "sales"}]}]})
    project.write("models/sales.sql", reading("source('raw', 'sales')", "_batch_date", "_batch_date as d, amount"))
    project.write("models/daily_rates.sql", reading("ref('rates')"))
    project.succeed("build", **days(D1, D2))

    load(D1, 11)
    project.write("seeds/rates.csv", f"d,rate\n{D1},1\n{D2},3\n")
    project.succeed("build", **days(D1, D2, twice_resume=True))

    assert project.database.rows("sales") == [(D1, 11), (D2, 20)]
    assert project.database.rows("daily_rates") == [(D1, 1), (D2, 3)]
    rebuilt = "select relation, cast(window_start as date) from analytics.twice_ledger where batch_number = 2"
    assert sorted(project.database.sql(rebuilt)) == [("analytics.daily_rates", D2), ("analytics.sales", D1)]


@pytest.mark.engine_neutral
def test_another_target_writes_the_upstream_table(project):
    database = project.database
    database.fill("events", AMOUNTS, FIVE_DAYS)
    project.write(
        "macros/schemas.sql",
        "{% macro generate_schema_name(custom, node) %}{{ custom or target.schema }}{% endmacro %}",
    )
    shared = f"{{{{ config(schema='{database.schema}_shared') }}}} select * from {database.raw}.events"
    project.write("models/events.sql", CONFIG + shared)
    project.write("models/sales.sql", reading("ref('events')"))
    project.succeed("run", **ALL)

    database.fill("events", AMOUNTS, with_amount(D3, 99))
    project.write_profile(schema=f"{database.schema}_other")
    project.succeed("run", "--select", "events", **ALL)
    project.write_profile()
    project.succeed("run", "--select", "sales", **RESUME)

    assert database.rows("sales") == with_amount(D3, 99)
    assert "already built" in project.succeed("run", "--select", "sales", **RESUME).message("sales")


@pytest.mark.engines("postgres")
def test_an_unlogged_table_is_built_again_after_a_crash(engine, tmp_path):
    with postgres_server() as server:
        project = Project(tmp_path, Postgres(server))
        project.database.fill("events", AMOUNTS, FIVE_DAYS)
        project.write("models/sales.sql", CONFIG + "{{ config(unlogged=true) }} select * from raw.events")
        project.succeed("run", **ALL)

        server.control("restart")
        assert project.database.rows("sales") == []

        project.succeed("run", **RESUME)
        assert project.database.rows("sales") == FIVE_DAYS


@pytest.mark.engine_neutral
def test_accept_counts_stale_and_inherited_windows_as_built_and_writes_no_row(project):
    database = project.database
    database.fill("events", AMOUNTS, FIVE_DAYS)
    edited = f"{CONFIG} select d, id, amount + 1 as amount from {database.raw}.events"
    project.write("models/sales.sql", f"{CONFIG} select * from {database.raw}.events")
    project.succeed("run", **ALL)
    database.sql(f"create table {database.schema}.inherited as select * from {database.raw}.events")
    project.write("models/sales.sql", edited)
    project.write("models/inherited.sql", edited)

    project.succeed("run-operation", "twice.accept", **days(D1, D3))
    assert database.rows("sales") == database.rows("inherited") == FIVE_DAYS
    assert database.rows("twice_ledger", "extent").count(("accepted",)) == 2

    project.succeed("run", **RESUME)
    expected = [(each, key, 10 if each <= D3 else 11) for each, key, _ in FIVE_DAYS]
    assert database.rows("sales") == database.rows("inherited") == expected
