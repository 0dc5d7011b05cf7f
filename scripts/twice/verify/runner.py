"""dbt, run in this process, with its artifacts kept out of the user's folders."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dbt.adapters.factory import FACTORY
from dbt.cli import requires
from dbt.cli.main import dbtRunner

from twice.errors import CouldNotRun
from twice.verify.options import Options
from twice.verify.progress import Advance
from twice.verify.signals import cancelling_on_stop

BUILD_TAG = "twice_verify"
BUILT_TYPES = ("--resource-type", "model", "--resource-type", "snapshot", "--resource-type", "seed")
# Set through the environment, any of these would hide a fault or cut the experiment short.
PLAIN_RUN = {"full_refresh": False, "empty": False, "sample": None, "fail_fast": False, "favor_state": False}


@dataclass(frozen=True)
class Build:
    """What dbt did with one node."""

    sql: str = ""
    error: str | None = None
    skipped: bool = False


class Dbt:
    """`credentials` take the place of those in the user's profile."""

    def __init__(self, options: Options, folder: Path, credentials: Any) -> None:
        self._options = options
        self._folder = folder
        self._credentials = credentials

    def parse(self) -> Any:
        return self._invoke(["parse"])

    def selected_ids(self, manifest: Any) -> list[str]:
        selection = [*_repeated("--select", self._options.select), *_repeated("--exclude", self._options.exclude)]
        arguments = ["list", *selection, *BUILT_TYPES, "--output", "json", "--output-keys", "unique_id"]
        return [json.loads(line)["unique_id"] for line in self._invoke(arguments, manifest)]

    def build(self, manifest: Any, advance: Advance) -> dict[str, Build]:
        """Build the nodes that carry BUILD_TAG. dbt compiles into the manifest, which is then spent."""

        def listen(event: Any) -> None:
            if event.info.name == "NodeFinished" and event.data.node_info.materialized != "ephemeral":
                advance(event.data.node_info.node_name)

        bounds = {
            "--event-time-start": self._options.event_time_start,
            "--event-time-end": self._options.event_time_end,
        }
        window = [word for name, value in bounds.items() if value for word in (name, value)]
        results = self._invoke(["build", "--select", f"tag:{BUILD_TAG}", *BUILT_TYPES, *window], manifest, [listen])
        for result in results:
            if result.node.resource_type == "operation" and result.status == "error":
                raise CouldNotRun(f"A hook in dbt_project.yml failed in the scratch space.\n{result.message}")
        return {result.node.unique_id: _as_build(result) for result in results}

    def _invoke(self, arguments: list[str], manifest: Any = None, listeners: Sequence[Callable[..., None]] = ()) -> Any:
        common = self._options.project.traceless_arguments(self._options.variables, self._folder)
        with _connecting_with(self._credentials), cancelling_on_stop(lambda: list(FACTORY.adapters.values())):
            outcome = dbtRunner(manifest, list(listeners)).invoke([*arguments, *common], **PLAIN_RUN)
        if outcome.exception is not None:
            raise CouldNotRun(f"dbt could not {arguments[0]} the project.\n{outcome.exception}")
        return outcome.result


@contextmanager
def _connecting_with(credentials: Any) -> Iterator[None]:
    """Swap the credentials as dbt loads them. dbt has no option for it, and a second profile would hold a password."""
    load_profile = requires.load_profile

    def load_swapped_profile(*arguments: Any, **keywords: Any) -> Any:
        profile = load_profile(*arguments, **keywords)
        profile.credentials = credentials
        return profile

    requires.load_profile = load_swapped_profile
    try:
        yield
    finally:
        requires.load_profile = load_profile


def _repeated(option: str, values: Sequence[str]) -> list[str]:
    return [word for value in values for word in (option, value)]


def _as_build(result: Any) -> Build:
    if result.status == "success":
        return Build(sql=getattr(result.node, "compiled_code", None) or result.node.raw_code)
    if result.status == "skipped":
        return Build(error="dbt skipped it, because a model that it reads failed.", skipped=True)
    return Build(error=(result.message or str(result.status)).strip())
