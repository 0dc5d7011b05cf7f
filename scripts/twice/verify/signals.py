"""Lets a request to stop unwind the stack, so that the scratch space is always removed."""

import signal
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def interruptible() -> AbstractContextManager[None]:
    """Treat each stop signal as Ctrl-C, on which dbt cancels its queries."""
    return _handled_by(signal.default_int_handler)


def uninterruptible() -> AbstractContextManager[None]:
    return _handled_by(signal.SIG_IGN)


@contextmanager
def _handled_by(handler: Any) -> Iterator[None]:
    # A signal that is ignored already, as under nohup, stays ignored.
    heeded = [number for number in STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    previous = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, earlier_handler in previous.items():
            signal.signal(number, earlier_handler)
