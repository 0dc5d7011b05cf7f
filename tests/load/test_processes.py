"""Loads that run at once, wait their turn, or are killed halfway. Each is a real process."""

import os
import pty
import signal
import subprocess
import time
from contextlib import closing, suppress

import duckdb
import pytest

from support.project import BIN

pytestmark = [pytest.mark.slow, pytest.mark.engines("duckdb", "postgres")]


def numbers(start, stop):
    return "id\n" + "".join(f"{number}\n" for number in range(start, stop))


def finish(process):
    output, _ = process.communicate()
    assert process.returncode == 0, output
    return output


def test_two_first_loads_at_once_give_one_copy(inbox):
    files = [inbox.put(numbers(0, 50_000), f"{name}_20261001.csv") for name in "ab"]
    for process in [inbox.start(file) for file in files]:
        finish(process)
    assert inbox.rows("count(*), count(distinct id)") == [(50_000, 50_000)]
    assert inbox.ledger("status") == [("loaded",), ("skipped",)]


@pytest.mark.engines("duckdb")
def test_a_load_waits_for_the_database_file(inbox):
    with closing(inbox.database.connect()):
        process = inbox.start(inbox.put(numbers(0, 1)))
        assert "Waiting" in process.stdout.readline()
    finish(process)
    assert inbox.rows("id") == [("0",)]


@pytest.mark.engines("postgres")
def test_a_load_gives_up_after_its_wait(inbox):
    inbox.create("id text")
    with closing(inbox.database.connect()) as other:
        other.cursor().execute("begin; lock table raw.sales")
        assert "--wait" in inbox.load(inbox.put(numbers(0, 1)), "--wait", 0, exit_code=2)


@pytest.mark.engines("postgres")
def test_a_file_that_grows_during_its_load_fails(inbox):
    inbox.create("id text")
    file = inbox.put(numbers(0, 1))
    with closing(inbox.database.connect()) as other:
        other.cursor().execute("begin; lock table raw.sales")
        process = inbox.start(file)
        while not inbox.database.sql("select 1 from pg_locks where not granted"):
            assert process.poll() is None
            time.sleep(0.05)
        inbox.put(numbers(0, 2))
    assert "changed while it was being read" in process.communicate()[0]
    assert inbox.rows("id") == []


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT], ids=["killed", "interrupted"])
def test_a_correction_stopped_halfway_leaves_the_old_rows(inbox, stop):
    def deliver(start, stop):
        path = inbox.folder / "20261001.parquet"
        duckdb.connect().sql(f"select range % 10 as id from range({start}, {stop})").to_parquet(str(path))
        return path

    inbox.load(deliver(0, 3))
    file = deliver(0, 10_000_000)

    # On a terminal the progress bar tells when the old rows are deleted and the new ones are going in.
    screen, terminal = pty.openpty()
    command = [BIN / "twice", *inbox.project.arguments("load", file, "--into", "raw.sales")]
    environment = {**os.environ, "TERM": "xterm", "TMPDIR": str(inbox.folder)}
    process = subprocess.Popen(command, stderr=terminal, env=environment)
    os.close(terminal)
    shown = b""
    with os.fdopen(screen, "rb", buffering=0) as output:
        while shown.count(b"Loading") < 2:
            shown += output.read(4096)
        process.send_signal(stop)
        # Linux ends a terminal's output with an error.
        with suppress(OSError):
            while piece := output.read(4096):
                shown += piece
    assert process.wait() == (-stop if stop == signal.SIGKILL else 2), shown[-2000:]
    assert b"Traceback" not in shown

    assert inbox.rows("id") == [("0",), ("1",), ("2",)]
    assert inbox.ledger("status") == [("loaded",)]
    inbox.load(deliver(7, 9))
    assert inbox.rows("id") == [("7",), ("8",)]
