"""Writers of one table wait for each other."""

from contextlib import closing
from types import SimpleNamespace

import pytest
from dbt.adapters.duckdb import environments

from faults.expectations import differences_from_oracle
from faults.pair import Pair
from faults.race import SETUPS
from faults.stages import STAGES
from faults.waiting import sessions, wait_until

pytestmark = pytest.mark.slow

FIRST, LATER, REFRESH = STAGES
WAITING_FOR_A_LOCK = "wait_event = 'advisory'"


@pytest.fixture
def pair(project):
    return Pair(project)


@pytest.mark.engines("postgres")
@pytest.mark.parametrize(
    ("setup", "stage"),
    [("defaults", REFRESH), ("repeatable_read", FIRST), ("autocommit", FIRST)],
    ids=["behind_a_full_refresh", "repeatable_read", "autocommit"],
)
def test_second_writer_waits_and_then_reads_its_source(pair, setup, stage):
    SETUPS[setup](pair.project)
    if stage is REFRESH:
        pair.run(FIRST)
    with pair.start_until_commit(stage) as holder:
        holder.wait_until_held(threads=len(pair.tables))
        with pair.start(LATER) as waiter:
            for name in pair.tables:
                waiter.wait_for(f"twice: {name}: waiting up to 3600 s for another run")
            wait_until(lambda: sessions(pair.database, WAITING_FOR_A_LOCK) == len(pair.tables))
            pair.fill_source(LATER)
            holder.release()
            assert holder.succeeds(), holder.log
            assert waiter.succeeds(), waiter.log
    pair.expect(stage)
    pair.expect(LATER)
    assert differences_from_oracle(pair.database, pair.tables) == {}


@pytest.mark.engines("postgres")
def test_wait_times_out_and_other_models_do_not_wait(pair):
    with pair.start_until_commit(FIRST, "merge") as holder:
        holder.wait_until_held()
        outcome = pair.project.dbt(*FIRST.command.arguments, **FIRST.command.vars, twice_lock_timeout=1)
        holder.release()
        assert holder.succeeds(), holder.log

    assert (outcome.status("merge"), outcome.status("replace")) == ("error", "success")
    assert "still writing analytics.merge after 1 s" in outcome.message("merge")
    assert "twice_lock_timeout" in outcome.message("merge")
    assert "twice: merge: waiting up to 1 s" in outcome.log
    assert "twice: replace: waiting" not in outcome.log
    pair.expect(FIRST)
    assert differences_from_oracle(pair.database, pair.tables) == {}


@pytest.mark.engines("postgres")
def test_kill_9_in_an_endless_statement_frees_the_lock(pair):
    endless = "select pg_advisory_xact_lock(1)"
    pair.fill_source(FIRST)
    with closing(pair.database.connect()) as gate:
        gate.cursor().execute("select pg_advisory_lock(1)")
        with pair.start(FIRST, fault=endless, places=dict.fromkeys(pair.tables, "post-hook inside")) as stuck:
            wait_until(lambda: sessions(pair.database, WAITING_FOR_A_LOCK) == len(pair.tables))
            stuck.kill()
        pair.run(FIRST, twice_lock_timeout=300)
        gate.cursor().execute("select pg_advisory_unlock(1)")
    assert differences_from_oracle(pair.database, pair.tables) == {}


@pytest.mark.engines("duckdb")
def test_held_duckdb_file_refuses_a_second_run_unless_it_retries(pair, monkeypatch, tmp_path):
    # dbt-duckdb logs nothing between its attempts, so its sleep is the only sign of one.
    refused_once, sleep = tmp_path / "refused", environments.time.sleep
    monkeypatch.setattr(environments, "time", SimpleNamespace(sleep=lambda time: (refused_once.touch(), sleep(time))))
    first = FIRST._replace(source=LATER.source)

    with pair.start_until_commit(first) as holder:
        holder.wait_until_held(threads=len(pair.tables))
        with pair.start(LATER) as impatient:
            assert not impatient.succeeds()
            assert "Could not set lock on file" in impatient.log

        refused_once.unlink(missing_ok=True)
        pair.project.write_profile(retries={"connect_attempts": 10})
        with pair.start(LATER) as patient:
            wait_until(refused_once.exists)
            holder.release()
            assert holder.succeeds(), holder.log
            assert patient.succeeds(), patient.log
    pair.expect(first)
    pair.expect(LATER)
    assert differences_from_oracle(pair.database, pair.tables) == {}
