"""dbt 1, run in this process."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from dbt.cli import requires
from dbt.cli.main import dbtRunner

from twice.errors import CouldNotRun
from twice.loaded_files.history import FileState, file_states
from twice.profile import runtime_config
from twice.runner.base import READING, Dbt, Log
from twice.warehouse.engines import disconnect_all

Listener = Callable[[Any], None]

SILENT = (
    *("--log-level", "none", "--log-level-file", "none"),
    *("--no-write-json", "--no-partial-parse", "--no-use-colors"),
)


@dataclass
class InProcess(Dbt):
    """`credentials` take the place of the profile's, and `flags` of the environment's."""

    credentials: Any = None
    flags: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def manifest(self) -> Any:
        return self.invoke(["parse"])

    @cached_property
    def config(self) -> Any:
        return runtime_config(self.project, self.variables)

    def failed_loads(self) -> list[FileState]:
        return file_states(self.config.credentials, recent=0)

    def _list(self, arguments: Sequence[str]) -> list[str]:
        return list(self.invoke(["list", *arguments], self.manifest))

    def _run_operation(self, arguments: Sequence[str], log: Log) -> list[str]:
        errors = []

        def listen(event: Any) -> None:
            if event.info.name == "JinjaLogInfo":
                log(event.data.msg)
            elif event.info.level == "error":
                errors.append(event.info.msg)

        try:
            self.invoke(["run-operation", *arguments], self.manifest, [listen])
        finally:
            disconnect_all()
        return errors

    def invoke(self, arguments: Sequence[str], manifest: Any = None, listeners: Sequence[Listener] = ()) -> Any:
        common = self.project.traceless_arguments(self.variables, self.folder)
        with _connecting_with(self.credentials):
            outcome = dbtRunner(manifest, list(listeners)).invoke([*arguments, *common, *SILENT], **self.flags)
        if isinstance(outcome.exception, KeyboardInterrupt):
            raise outcome.exception
        if outcome.exception is not None:
            task = "build the project" if arguments[0] == "build" else READING
            raise CouldNotRun(f"dbt could not {task}.\n{outcome.exception}")
        return outcome.result


@contextmanager
def _connecting_with(credentials: Any) -> Iterator[None]:
    """Swap the credentials as dbt loads them. dbt has no option for it, and a second profile would hold a password."""
    load_profile = requires.load_profile

    def load_swapped_profile(*arguments: Any, **keywords: Any) -> Any:
        profile = load_profile(*arguments, **keywords)
        profile.credentials = credentials or profile.credentials
        return profile

    requires.load_profile = load_swapped_profile
    try:
        yield
    finally:
        requires.load_profile = load_profile
