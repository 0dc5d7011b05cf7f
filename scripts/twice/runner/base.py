"""What the commands ask of dbt, however it is run."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from twice.errors import CouldNotRun
from twice.loaded_files.history import FileState
from twice.project import Project
from twice.warehouse.engines import is_in_use

Log = Callable[[str], None]

ANSWER = re.compile(r"twice \w+: ([\[{].*)", re.DOTALL)
# Where in the macros an error arose: dbt 1's lines, then dbt 2's.
MACRO_TRACE = re.compile(r"^\s*(> (in|called by) .*|\(in .*:\d+\)|--> .*)$", re.MULTILINE)
READING = "read the project, its profile or --vars"


@dataclass
class Dbt(ABC):
    """dbt writes only to `folder`."""

    project: Project
    variables: str
    folder: Path

    @property
    @abstractmethod
    def manifest(self) -> Any:
        """It has `macros`, `nodes` and `sources`, by their unique ids."""

    @property
    @abstractmethod
    def config(self) -> Any:
        """It has `project_name` and `credentials`."""

    @abstractmethod
    def failed_loads(self) -> list[FileState]:
        """Every file whose last attempt failed, newest first."""

    @abstractmethod
    def _list(self, arguments: Sequence[str]) -> list[str]:
        """The lines that `dbt list` prints."""

    @abstractmethod
    def _run_operation(self, arguments: Sequence[str], log: Log) -> list[str]:
        """Returns dbt's errors."""

    def selected_ids(self, select: Sequence[str], exclude: Sequence[str] = (), more: Sequence[str] = ()) -> list[str]:
        """What `dbt list` selects. `more` are further arguments for it."""
        selection = [*_repeated("--select", select), *_repeated("--exclude", exclude), *more]
        lines = self._list([*selection, "--output", "json", "--output-keys", "unique_id"])
        return [json.loads(line)["unique_id"] for line in lines]

    def require(self, macro: str) -> None:
        if f"macro.{macro}" not in self.manifest.macros:
            raise CouldNotRun(
                "The twice package is not installed in this dbt project, or is older than this command.\n"
                "Add it to packages.yml, or raise its version there, and run: dbt deps"
            )

    def ask(self, macro: str, **arguments: Any) -> Any:
        """Run one of twice's macros, and return its answer.

        The macro answers with: log('twice NAME: ' ~ tojson(a dict or list), info=true)
        """
        lines: list[str] = []
        self.operate(macro, lines.append, **arguments)
        return answer_in(lines, f"The macro {macro}")

    def operate(self, macro: str, log: Log, **arguments: Any) -> None:
        """Run one of twice's macros, and pass each line that it logs to `log`."""
        self.require(macro)
        if errors := self._run_operation([macro, "--args", json.dumps(arguments, ensure_ascii=False)], log):
            raise explained(errors)


def answer_in(lines: Sequence[str], asked: str) -> Any:
    answers = [found[1] for line in lines if (found := ANSWER.match(line))]
    if not answers:
        raise CouldNotRun(f"{asked} gave no answer.")
    return json.loads(answers[-1])


def explained(errors: Sequence[str]) -> CouldNotRun:
    error = MACRO_TRACE.sub("", "\n".join(errors)).replace("Encountered an error while running operation: ", "").strip()
    if "twice: " in error:
        return CouldNotRun(re.sub(r"\n +", "\n", error.partition("twice: ")[2]))
    if is_in_use(error):
        return CouldNotRun(f"Another process holds the database file. Close it, or wait for its run to end.\n{error}")
    return CouldNotRun(
        f"The database could not be read. Check the connection with `dbt debug`, and the role's rights.\n{error}"
    )


def _repeated(option: str, values: Sequence[str]) -> list[str]:
    return [word for value in values for word in (option, value)]
