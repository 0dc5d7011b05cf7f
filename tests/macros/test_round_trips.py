"""Each round trip costs milliseconds in dbt alone, which is most of a small model's time."""

from collections import Counter

import pytest
from dbt.clients.jinja import MacroGenerator

from support.cases import D1, D2, D3, day
from support.shapes import DAILY, EVENTS, merged

pytestmark = pytest.mark.engines("duckdb", "postgres")

LOGS_EACH_TRIP = """
{% macro default__twice_execute(statements, fetch) %}
    {% do log('round trip of ' ~ model.name, info=true) %}
    {% do return(twice.default__twice_execute(statements, fetch)) %}
{% endmacro %}
"""
CONFIGS = {"replaced": DAILY, "merged": merged(version="v")}


def round_trips(outcome):
    return {name: outcome.log.count(f"round trip of {name}") for name in CONFIGS}


def test_a_night_takes_few_round_trips(project):
    database = project.database
    project.write("macros/trips.sql", LOGS_EACH_TRIP)
    for name, config in CONFIGS.items():
        settings = {"materialized": "idempotent", **config}
        project.write(f"models/{name}.sql", f"{{{{ config(**{settings}) }}}} select * from {database.raw}.events")
    database.fill("events", EVENTS, [(D1, 1, 1, False), (D2, 2, 1, False)])
    project.succeed("run", **day(D1))

    # Two to inspect, one to look at the new day, two to stage, one to look again and one to write. Postgres also takes
    # a lock. A merge also decides its keys, and as the first reader of the source it asks for its columns.
    lock = database.engine == "postgres"
    assert round_trips(project.succeed("run", **day(D2))) == {"replaced": 7 + lock, "merged": 9 + lock}

    # A day that was built is also judged, and compared with the batch, or searched for rows that have vanished.
    corrected = [(D1, 1, 1, False), (D2, 2, 2, False)]
    database.fill("events", EVENTS, corrected)
    assert round_trips(project.succeed("run", **day(D2))) == {"replaced": 9 + lock, "merged": 11 + lock}
    assert [database.rows(name) for name in CONFIGS] == [corrected, corrected]


def test_a_night_audits_only_the_rows_near_its_own(project):
    """A stored row that fails, and that no new one meets, is not even looked for."""
    database = project.database
    project.write("macros/trips.sql", LOGS_EACH_TRIP)
    columns = [{"name": "id", "data_tests": ["unique"]}, {"name": "v", "data_tests": ["not_null"]}]
    project.write_yaml("models/tests.yml", {"models": [{"name": "replaced", "columns": columns}]})
    database.fill("events", EVENTS, [(D1, 1, None, False), (D1, 1, 1, False), (D2, 2, 1, False)])

    for each, audit in [(D1, False), (D2, True)]:
        settings = {"materialized": "idempotent", **DAILY, "meta": {"twice": {"audit": audit}}}
        project.write("models/replaced.sql", f"{{{{ config(**{settings}) }}}} select * from {database.raw}.events")
        outcome = project.succeed("run", **day(each))

    # A plain night, the columns of the source, the list of holds, and one for each test.
    assert round_trips(outcome)["replaced"] == 7 + (database.engine == "postgres") + 4


@pytest.mark.engines("duckdb")
def test_a_warm_model_calls_few_macros(project, monkeypatch):
    """The bounds are a little above what it takes, so that a change which adds to every night is noticed."""
    database, calls, call = project.database, Counter(), MacroGenerator.__call__

    def count(macro, *arguments, **keywords):
        calls[getattr(macro.node, "name", None)] += 1
        return call(macro, *arguments, **keywords)

    monkeypatch.setattr(MacroGenerator, "__call__", count)
    project.write("macros/trips.sql", LOGS_EACH_TRIP)
    for name in ("first", "replaced"):
        settings = {"materialized": "idempotent", **DAILY}
        project.write(f"models/{name}.sql", f"{{{{ config(**{settings}) }}}} select * from {database.raw}.events")
    database.fill("events", EVENTS, [(D1, 1, 1, False), (D2, 2, 1, False)])
    project.succeed("run", twice_until=D2)

    for most_calls, trips in [(850, 7), (480, 3)]:  # a new day, and then nothing to do
        calls.clear()
        assert round_trips(project.succeed("run", twice_until=D3))["replaced"] == trips
        assert 100 < calls["replaced"] <= most_calls
