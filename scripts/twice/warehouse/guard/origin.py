"""Who is sending a statement. dbt does not say, so this reads it from the calls that are under way."""

import inspect
from collections.abc import Iterator
from types import FrameType
from typing import Any

from dbt_common.clients.jinja import BaseMacroGenerator, render_template
from dbt_common.events.contextvars import get_node_info

from twice.warehouse.guard.rules import Origin

# These send what their caller gives them.
MESSENGERS = ("macro.dbt.statement", "macro.dbt.run_query")


def current_origin() -> Origin:
    frames = list(_frames())
    functions = {frame.f_code.co_name for frame in frames}
    macros = [call.macro.name for call in map(_macro_call, frames) if call]
    sender = _sender(frames)
    config = sender and sender.context.get("config")
    return Origin(
        node=get_node_info().get("node_name") or "",
        package=sender and sender.macro.package_name,
        header=str((config and config.get("sql_header")) or ""),
        is_hook="run_hooks" in macros or "safe_run_hooks" in functions,
        is_cancel="cancel_open" in functions,
    )


def _sender(frames: list[FrameType]) -> Any:
    for frame in frames:
        # A model's or a hook's own Jinja, whichever macro had it rendered.
        if frame.f_code is render_template.__code__:
            return None
        if (call := _macro_call(frame)) and call.macro.unique_id not in MESSENGERS:
            return call
    return None


def _macro_call(frame: FrameType) -> Any:
    return frame.f_locals["self"] if frame.f_code is BaseMacroGenerator.call_macro.__code__ else None


def _frames() -> Iterator[FrameType]:
    """From the innermost call outwards."""
    frame = inspect.currentframe()
    while frame:
        yield frame
        frame = frame.f_back
