"""dbt in a process of its own, which a test can hold at a line of its log, let go, or kill."""

import multiprocessing
import signal
import threading

from dbt.cli.main import dbtRunner

from faults.waiting import PATIENCE

PAUSED = "paused by the test"


class Background:
    """Each of dbt's threads stops at a log line that starts with `hold_at`, until `release`.

    The process is forked, which saves dbt's start-up. Start it while this one has no DuckDB file open.
    """

    def __init__(self, project, *arguments, hold_at=PAUSED, **variables):
        context = multiprocessing.get_context("fork")
        self.pipe, theirs = context.Pipe()
        self.lines, self.hold_at = [], hold_at
        command = [*project.arguments(*arguments, **variables), "--log-level", "none", "--log-level-file", "none"]
        # The static parser has a pool of threads, which a fork would inherit dead.
        command += ["--no-static-parser", "--no-write-json"]
        self.process = context.Process(target=run_dbt, args=(command, theirs, hold_at))
        self.process.start()
        theirs.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.join()
        self.pipe.close()

    @property
    def log(self):
        return "\n".join(self.lines)

    def read_line(self):
        assert self.pipe.poll(PATIENCE), f"dbt fell silent:\n{self.log}"
        try:
            self.lines.append(self.pipe.recv())
        except (EOFError, ConnectionResetError):
            return False
        return True

    def wait_for(self, start, count=1):
        while sum(line.startswith(start) for line in self.lines) < count:
            assert self.read_line(), f"dbt ended before it said {start!r}:\n{self.log}"
            assert " ERROR creating " not in self.lines[-1], self.log

    def wait_until_held(self, threads=1):
        self.wait_for(self.hold_at, threads)

    def release(self):
        self.pipe.send(None)

    def kill(self):
        self.process.kill()
        self.process.join()
        assert self.process.exitcode == -signal.SIGKILL, self.log

    def succeeds(self):
        while self.read_line():
            pass
        self.process.join()
        return self.process.exitcode == 0


def run_dbt(command, pipe, hold_at):
    sending = threading.Lock()

    def say(line):
        with sending:
            pipe.send(line)

    def listen(event):
        if event.info.level != "debug":
            say(event.info.msg)
            if event.info.msg.startswith(hold_at) and not pipe.poll(PATIENCE):
                raise SystemExit("never released")

    run = dbtRunner(callbacks=[listen]).invoke(command)
    say(str(run.exception or ""))
    raise SystemExit(0 if run.success else 1)
