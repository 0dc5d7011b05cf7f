"""Trino has no transactions: a crash must heal by running again."""

import re

import pytest

from faults.waiting import wait_until
from on_trino.interference import FIRST, SECOND, add_model, expected, interfere
from support.cases import D1, D2, day
from support.ledger import LEDGER_TABLES
from support.shapes import EVENTS

pytestmark = pytest.mark.engines("trino")

FAIL_AT_PLACE = """
    {% if place == var('places', {}).get(model.name) %}{% do adapter.execute("select fail('injected')") %}{% endif %}
"""
REFRESHED = [(D1, 3, 3, True), (D2, 4, 2, False), (D2, 5, 1, False)]
# A first build, a later run and a full refresh: the source, dbt's options, and how many writes each strategy makes.
STAGES = [
    (FIRST, (), {"merge": 5, "daily": 4}),
    (SECOND, (), {"merge": 5, "daily": 3}),
    (REFRESHED, ("--full-refresh",), {"merge": 5, "daily": 4}),
]


@pytest.mark.parametrize("strategy", ["daily", "merge"])
def test_a_failure_between_any_two_writes_heals(project, strategy):
    database = project.database
    interfere(project, FAIL_AT_PLACE)
    names = {f"{strategy}_{place}": place for place in range(1, STAGES[0][-1][strategy] + 1)}
    for name in names:
        add_model(project, name, strategy)

    previous, variables = None, day(D1, twice_batch_days=1, twice_allow_loss=True)
    for events, options, writes in STAGES:
        database.fill("events", EVENTS, events)
        places = [name for name, place in names.items() if place < writes[strategy]]
        ledger_before = database.rows("twice_ledger", "relation, batch_number") if previous else []
        failed = project.dbt("run", *options, places=names, **variables)
        assert {name for name in names if failed.status(name) == "error"} == set(places), failed.log
        recorded = {
            name for name, _ in set(database.rows("twice_ledger", "relation, batch_number")) - set(ledger_before)
        }
        tables = database.tables()
        assert not [name for name in tables if name.startswith("tmp_twice")]
        for name in places:
            assert re.search("injected|not sent again", failed.message(name))
            rows, new = database.rows(name) if name in tables else None, expected(strategy, events)
            old = previous and expected(strategy, previous)
            assert rows in ([new] if f"{database.schema}.{name}" in recorded else [old, new]), name

        project.succeed("run", *options, "--select", *places, **variables)
        for name in names:
            assert database.rows(name) == expected(strategy, events), name
            if strategy == "merge":
                assert database.rows(f"{name}__twice_deleted", "id, v") == [row[1:3] for row in events if row[3]], name
        previous = events


# The runs, each with the source and the versions (id, v, valid_from, valid_to) that it must leave, and its writes.
HISTORY = [
    (day(D1), FIRST, [(1, 1, 1, None), (3, 1, 1, None)], 5),
    (day(D1), SECOND, [(1, 1, 1, 2), (2, 2, 2, None), (3, 1, 1, None), (4, 1, 1, None)], 4),
]
DUMPS = [
    (day(D2), [(D2, 1, 1, False)], [(1, 1, D2, None)], 5),
    (day(D1), [(D1, 1, 1, False), (D1, 2, 1, False)], [(1, 1, D1, None), (2, 1, D1, D2)], 4),
]


@pytest.mark.parametrize(("strategy", "stages"), [("history", HISTORY), ("dumps", DUMPS)], ids=["changes", "dumps"])
def test_a_failure_between_any_two_writes_of_a_history_heals(project, strategy, stages):
    database = project.database
    interfere(project, FAIL_AT_PLACE)
    names = {f"{strategy}_{place}": place for place in range(1, 6)}
    for name in names:
        add_model(project, name, strategy)

    for variables, events, versions, writes in stages:
        database.fill("events", EVENTS, events)
        places = [name for name, place in names.items() if place < writes]
        failed = project.dbt("run", places=names, **variables)
        assert [name for name in names if failed.status(name) == "error"] == places, failed.log
        project.succeed("run", "--select", *places, **variables)
        for name in names:
            assert database.rows(name, "id, v, valid_from, valid_to") == versions, name


def test_a_killed_worker_and_a_killed_dbt(project, trino):
    database = project.database
    many = """(select date '{}' as d, a * 500 + b as id
        from unnest(sequence(0, 999)) as t (a), unnest(sequence(0, 499)) as u (b))"""
    add_model(project, "events", "daily", many.format(D1))
    project.succeed("run", **day(D1))
    add_model(project, "events", "daily", many.format(D2))
    merging = f"""select 1 from system.runtime.queries
        where state = 'RUNNING' and query like '%merge ' || 'into%{database.schema}%'"""

    with project.start("dbt", "run", **day(D2)) as dbt:
        wait_until(lambda: dbt.poll() is not None or database.sql(merging))
        assert dbt.poll() is None, dbt.stdout.read()
        trino.kill("worker")
        dbt.kill()
    trino.start("worker")
    trino.wait_until_ready()
    assert [name for name in database.tables() if name.startswith("tmp_twice")]
    wait_until(lambda: not database.sql(merging))
    per_day = f"select d, count(*), count(distinct id) from {database.schema}.events group by 1 order by 1"
    old, new = [(D1, 500_000, 500_000)], [(D1, 500_000, 500_000), (D2, 500_000, 500_000)]
    assert database.sql(per_day) in (old, new)

    project.succeed("run", **day(D2))

    assert database.sql(per_day) == new
    assert database.tables() == {"events", *LEDGER_TABLES}
