"""One model's windows and their states. A window is its number in the model's grain."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from typing import NamedTuple

from twice.status.periods import Period, Span


class State(Enum):
    BUILT = "built"
    STALE = "stale"
    MISSING = "missing"


class Stretch(NamedTuple):
    """Consecutive windows in one state."""

    windows: range
    state: State


@dataclass(frozen=True)
class Calendar:
    """`timeline` covers all time, and `shown` is the part of it that is reported."""

    grain: Period
    timeline: Sequence[Stretch]
    recorded: range | None
    shown: range

    @classmethod
    def of(
        cls, grain: Period, turns: Sequence[tuple[datetime, State]], recorded: Span | None, dates: Span | None
    ) -> "Calendar":
        timeline = _whole_windows(grain, turns)
        windows = recorded and grain.numbers(recorded)
        if windows and timeline[0].state is State.BUILT and timeline[1].state is State.STALE:
            # A build of all history also vouches for the time before its first row, where rows may have come since.
            windows = range(min(windows.start, timeline[1].windows.start), windows.stop)
        shown = grain.numbers(dates) if dates else windows
        assert shown, "the macro gives a timeline only with dates or recorded windows"
        return cls(grain, timeline, windows, shown)

    @property
    def stretches(self) -> list[Stretch]:
        clipped = (Stretch(overlap(windows, self.shown), state) for windows, state in self.timeline)
        return [stretch for stretch in clipped if stretch.windows]

    def count(self, state: State) -> int:
        return sum(len(stretch.windows) for stretch in self.stretches if stretch.state is state)

    def at(self, window: int) -> Stretch:
        return self.timeline[bisect_right(self.timeline, window, key=lambda stretch: stretch.windows.start) - 1]


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def _whole_windows(grain: Period, turns: Sequence[tuple[datetime, State]]) -> list[Stretch]:
    """After a change of batch_size the state can turn inside a window, which then counts as stale."""
    states: dict[int, State] = {}
    for time, state in turns:
        window = grain.number(time)
        if grain.start(window) == time:
            states[window] = state
        else:
            states[window], states[window + 1] = State.STALE, state

    starts: list[int] = []
    for window, state in states.items():
        if not starts or states[starts[-1]] is not state:
            starts.append(window)
    stops = [*starts[1:], grain.number(datetime.max) + 1]
    return [Stretch(range(start, stop), states[start]) for start, stop in zip(starts, stops, strict=True)]
