"""Processes and threads that start together on an empty database."""

from contextlib import closing

import pytest

from faults.copies import ModelCopies
from faults.race import COMMANDS, SETUPS, differences_from_a_clean_build, race, warm_up
from faults.stages import DESIGNS, STAGES
from faults.waiting import sessions, wait_until

pytestmark = pytest.mark.slow

# Keeps a new ledger uncommitted for as long as the test holds lock 1.
HOLD_NEW_TABLES = """
    create function hold() returns event_trigger language plpgsql as $$ begin
        perform pg_advisory_xact_lock(1) from pg_event_trigger_ddl_commands()
        where object_identity like '%twice_ledger';
    end $$;
    create event trigger hold on ddl_command_end when tag in ('CREATE TABLE') execute function hold()
"""


@pytest.fixture(scope="module")
def warm(new_project):
    warm_up(new_project())


@pytest.mark.engines("postgres")
@pytest.mark.parametrize(
    "setup",
    [
        pytest.param("defaults", id="once"),
        *(
            pytest.param(setup, marks=pytest.mark.soak)
            for setup in ["defaults"] * 10 + ["repeatable_read", "autocommit"]
        ),
    ],
)
def test_eight_simultaneous_runs(project, warm, setup):
    SETUPS[setup](project)
    failures = race(project, COMMANDS)
    assert not failures, failures[0]
    assert differences_from_a_clean_build(project.database, COMMANDS) == {}


@pytest.mark.engines("postgres")
@pytest.mark.parametrize("setup", ["repeatable_read", "autocommit"])
def test_two_runs_meet_while_creating_the_ledger(project, warm, setup):
    database = project.database
    SETUPS[setup](project)
    database.sql(HOLD_NEW_TABLES)
    with closing(database.connect()) as gate:
        gate.cursor().execute("select pg_advisory_lock(1)")

        def open_gate_when_both_wait():
            wait_until(lambda: sessions(database, "wait_event_type = 'Lock'") == 2)
            gate.cursor().execute("select pg_advisory_unlock(1)")

        failures = race(project, COMMANDS[1:3], meanwhile=open_gate_when_both_wait)
    assert not failures, failures[0]
    assert differences_from_a_clean_build(database, COMMANDS[1:3]) == {}


@pytest.mark.engines("duckdb", "postgres")
def test_many_threads_create_tables_at_once(new_project):
    first, _, refresh = STAGES
    copies = ModelCopies(new_project(threads=12), dict.fromkeys(DESIGNS, 4))
    for stage in (first, refresh):
        copies.fill_source(stage)
        assert "waiting" not in copies.run_cleanly(stage).log
        assert copies.differences() == {}


@pytest.mark.engines("postgres")
def test_threads_refresh_models_that_share_a_view(new_project):
    project, names = new_project(threads=4), ["north", "east", "south", "west"]
    for name in names:
        config = "{{ config(materialized='idempotent', event_time='d') }}"
        project.write(f"models/{name}.sql", config + " select date '2026-03-10' as d from pg_sleep(0.1)")
    project.write(
        "models/everywhere.sql", " union all ".join(f"select * from {{{{ ref('{name}') }}}}" for name in names)
    )

    for _ in range(3):
        project.succeed("run", "--full-refresh")

    assert len(project.database.rows("everywhere")) == len(names)
