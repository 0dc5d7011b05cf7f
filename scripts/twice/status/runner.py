"""dbt, run in this process."""

import json
import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

from twice.errors import CouldNotRun
from twice.project import Project

MACRO = "twice._status"
ANSWER_PREFIX = "twice status: "
# The second is Windows's wording.
FILE_IN_USE = ("Could not set lock on file", "File is already open")
MACRO_TRACE = re.compile(r"^\s*> (in|called by) .*$", re.MULTILINE)


class Dbt:
    def __init__(self, project: Project, variables: str, folder: Path) -> None:
        self._common = project.traceless_arguments(variables, folder)
        self.manifest = self._invoke(["parse"])
        if f"macro.{MACRO}" not in self.manifest.macros:
            raise CouldNotRun(
                "The twice package is not installed in this dbt project, or is older than this command.\n"
                "Add it to packages.yml, or raise its version there, and run: dbt deps"
            )

    def selected_ids(self, select: Sequence[str]) -> set[str]:
        selection = [word for value in select for word in ("--select", value)]
        lines = self._invoke(["list", *selection, "--output", "json", "--output-keys", "unique_id"], self.manifest)
        return {json.loads(line)["unique_id"] for line in lines}

    def ask_status(self, models: Sequence[str], counted: Collection[str]) -> Any:
        answers, errors = [], []

        def listen(event: Any) -> None:
            if event.info.name == "JinjaLogInfo" and event.data.msg.startswith(ANSWER_PREFIX):
                answers.append(json.loads(event.data.msg.removeprefix(ANSWER_PREFIX)))
            elif event.info.level == "error":
                errors.append(event.info.msg.removeprefix("Encountered an error while running operation: "))

        arguments = json.dumps({"models": models, "counted": sorted(counted)}, ensure_ascii=False)
        try:
            self._invoke(["run-operation", MACRO, "--args", arguments], self.manifest, [listen])
        finally:
            # dbt-duckdb would keep the file locked for as long as this process lives.
            DuckDBConnectionManager.close_all_connections()
        if not answers:
            raise CouldNotRun(_explain("\n".join(errors)))
        return answers[0]

    def _invoke(self, arguments: list[str], manifest: Any = None, listeners: Sequence[Callable[..., None]] = ()) -> Any:
        outcome = dbtRunner(manifest, list(listeners)).invoke([*arguments, *self._common])
        if isinstance(outcome.exception, KeyboardInterrupt):
            raise outcome.exception
        if outcome.exception is not None:
            raise CouldNotRun(f"dbt could not read the project, its profile or --vars.\n{outcome.exception}")
        return outcome.result


def _explain(error: str) -> str:
    error = MACRO_TRACE.sub("", error).strip()
    if "twice: " in error:
        return re.sub(r"\n +", "\n", error.partition("twice: ")[2])
    if any(sign in error for sign in FILE_IN_USE):
        return f"Another process holds the database file. Close it, or wait for its run to end.\n{error}"
    return f"The database could not be read. Check the connection with `dbt debug`, and the role's rights.\n{error}"
