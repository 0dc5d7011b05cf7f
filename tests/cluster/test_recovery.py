"""Trino has no locks or transactions: races and crashes must heal by running again."""

import time

import pytest

from support.cases import D1, D2, day
from support.shapes import DAILY, EVENTS, merged

pytestmark = pytest.mark.engines("trino")

CONFIGS = {"daily": DAILY, "merge": merged(version="v", deleted="gone")}
BOOKKEEPING = {"twice_ledger", "twice_changes", "twice_code"}
# The second delivery of D1 deletes key 1, brings back key 2, changes key 3 and adds key 4.
FIRST = [(D1, 1, 1, False), (D1, 2, 1, True), (D1, 3, 1, False)]
SECOND = [(D1, 1, 2, True), (D1, 2, 2, False), (D1, 3, 2, False), (D1, 4, 1, False)]
# Runs the macro `interfere` before each statement that writes to a real table.
INTERCEPT = """
{% macro trino__twice_execute(statements, fetch) %}
    {% for statement in statements if model.resource_type == 'model' %}
        {% set sql = modules.re.sub('^/[*].*?[*]/', '', statement) | trim %}
        {% if modules.re.match('(merge into|insert into|create table|comment on) ', sql) %}
            {% set writes = model.setdefault('writes', []) %}
            {% do writes.append(sql) if sql not in writes %}
            {% do interfere(sql, writes.index(sql)) %}
        {% endif %}
    {% endfor %}
    {% do return(twice.trino__twice_execute(statements, fetch)) %}
{% endmacro %}
{% macro interfere(sql, place) %} BODY {% endmacro %}
"""
FAIL_AT_PLACE = """
    {% if place == var('places', {}).get(model.name) %}{% do adapter.execute("select fail('injected')") %}{% endif %}
"""
MEET_BEFORE_MERGING = """
    {% if var('meet', false) and sql.startswith('merge into') and not model.get('has_met') %}
        {% do model.update(has_met=true) %}
        {% do run_query('create table RAW.arrived_' ~ var('meet') ~ ' (n integer)') %}
        {% for _ in range(2000) %}
            {% if run_query("show tables from RAW like 'arrived%'") | length == 2 %}{% break %}{% endif %}
        {% endfor %}
    {% endif %}
"""


def expected(strategy, events):
    return sorted((row for row in events if strategy == "daily" or not row[3]), key=repr)


def add_model(project, name, strategy, source=None):
    config = {"materialized": "idempotent", **CONFIGS[strategy]}
    source = source or f"{project.database.raw}.events"
    project.write(f"models/{name}.sql", f"{{{{ config(**{config}) }}}} select * from {source}")


def interfere(project, body):
    project.write("macros/intercept.sql", INTERCEPT.replace("BODY", body).replace("RAW", project.database.raw))


def wait_until(condition):
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_a_failure_before_each_write_heals(project):
    """A first build of a merge makes six writes and of delete+insert five; a later run, five and three."""
    database = project.database
    interfere(project, FAIL_AT_PLACE)
    strategies = {
        f"{strategy}_{n}": strategy for strategy, count in [("merge", 5), ("daily", 4)] for n in range(1, count + 1)
    }
    for name, strategy in strategies.items():
        add_model(project, name, strategy)

    previous = None
    for events, writes in [(FIRST, {"merge": 6, "daily": 5}), (SECOND, {"merge": 5, "daily": 3})]:
        database.fill("events", EVENTS, events)
        places = {name: int(name[-1]) for name, strategy in strategies.items() if int(name[-1]) < writes[strategy]}
        ledger_before = database.rows("twice_ledger", "relation, batch_number") if previous else []
        failed = project.dbt("run", places=places, **day(D1))
        recorded = {
            name for name, _ in set(database.rows("twice_ledger", "relation, batch_number")) - set(ledger_before)
        }
        tables = database.tables()
        assert not [name for name in tables if name.startswith("_twice")]
        for name in places:
            assert "injected" in failed.message(name)
            rows, new = database.rows(name) if name in tables else None, expected(strategies[name], events)
            old = previous and expected(strategies[name], previous)
            assert rows in ([new] if f"{database.schema}.{name}" in recorded else [old, new]), name

        project.succeed("run", "--select", *places, **day(D1))
        for name, strategy in strategies.items():
            assert database.rows(name) == expected(strategy, events), name
            if strategy == "merge":
                assert database.rows(f"{name}__twice_deleted", "id, v") == [row[1:3] for row in events if row[3]], name
        previous = events


@pytest.mark.parametrize("strategy", CONFIGS)
def test_two_runs_of_one_window_at_once(project, strategy):
    database = project.database
    arrivals = [(D2, 5, 1, False), (D2, 6, 1, False)]
    database.fill("events", EVENTS, FIRST + arrivals)
    add_model(project, "events", strategy)
    interfere(project, MEET_BEFORE_MERGING)
    project.succeed("run", **day(D1))

    runs = [project.start("dbt", "run", "--target-path", name, meet=name, **day(D2)) for name in ("a", "b")]
    outputs = [run.communicate()[0] for run in runs]

    assert [run.returncode for run in runs] == [0, 0], outputs
    assert "met another writer" in "".join(outputs)
    assert database.rows("events") == expected(strategy, FIRST + arrivals)
    partitions = database.sql(f'select count(*) from {database.schema}."events$partitions"')
    assert partitions == [(2,)]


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
    assert [name for name in database.tables() if name.startswith("_twice")]
    wait_until(lambda: not database.sql(merging))
    per_day = f"select d, count(*), count(distinct id) from {database.schema}.events group by 1 order by 1"
    old, new = [(D1, 500_000, 500_000)], [(D1, 500_000, 500_000), (D2, 500_000, 500_000)]
    assert database.sql(per_day) in (old, new)

    project.succeed("run", **day(D2))

    assert database.sql(per_day) == new
    assert database.tables() == {"events", *BOOKKEEPING}
