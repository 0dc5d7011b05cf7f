"""A tool's command, run and measured as a process of its own."""

import os
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from benchmarks import stopwatch
from benchmarks.figures import Figures, Metric

ROOT = Path(__file__).parents[2]
# Settings in the caller's environment that would redirect a tool or slow its start.
IGNORED_VARIABLES = ("DBT_", "PYTHONDONTWRITEBYTECODE")


class CommandFailed(Exception):
    pass


def measure(command: Sequence[str], folder: Path, variables: Mapping[str, str], *, must_fail: bool = False) -> Figures:
    environment = {name: value for name, value in os.environ.items() if not name.startswith(IGNORED_VARIABLES)}
    done = subprocess.run(
        [sys.executable, "-I", "-S", stopwatch.__file__, *command],
        cwd=folder,
        env={**environment, **variables},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if bool(done.returncode) != must_fail:
        last_lines = "\n".join(done.stderr.splitlines()[-40:])
        raise CommandFailed(f"{shlex.join(command)} ended with {done.returncode}:\n{last_lines}")
    seconds, memory = map(float, done.stdout.split())
    return {Metric.COMMAND_TIME: seconds, Metric.PEAK_MEMORY: memory}
