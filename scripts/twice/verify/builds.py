"""`dbt build` in scratch space."""

from dataclasses import dataclass
from typing import Any

from dbt.adapters.factory import FACTORY

from twice.errors import CouldNotRun
from twice.runner.in_process import InProcess
from twice.signals import cancelling_on_stop
from twice.verify.options import Options
from twice.verify.progress import Advance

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


def build_tagged(dbt: InProcess, manifest: Any, options: Options, advance: Advance) -> dict[str, Build]:
    """Build the nodes that carry BUILD_TAG. dbt compiles into the manifest, which is then spent."""

    def listen(event: Any) -> None:
        if event.info.name == "NodeFinished" and event.data.node_info.materialized != "ephemeral":
            advance(event.data.node_info.node_name)

    bounds = {"--event-time-start": options.event_time_start, "--event-time-end": options.event_time_end}
    window = [word for name, value in bounds.items() if value for word in (name, value)]
    arguments = ["build", "--select", f"tag:{BUILD_TAG}", *BUILT_TYPES, *window, *options.state_arguments]
    with cancelling_on_stop(lambda: list(FACTORY.adapters.values())):
        results = dbt.invoke(arguments, manifest, [listen])
    for result in results:
        if result.node.resource_type == "operation" and result.status == "error":
            raise CouldNotRun(f"A hook in dbt_project.yml failed in the scratch space.\n{result.message}")
    return {result.node.unique_id: _as_build(result) for result in results}


def _as_build(result: Any) -> Build:
    if result.status == "success":
        return Build(sql=getattr(result.node, "compiled_code", None) or result.node.raw_code)
    if result.status == "skipped":
        return Build(error="dbt skipped it, because a model that it reads failed.", skipped=True)
    return Build(error=(result.message or str(result.status)).strip())
