"""One model's windows and their states. A window is its number in the model's grain."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum
from typing import NamedTuple

from twice.periods import Period, Span


class State(Enum):
    """From best to worst."""

    BUILT = "built"
    KEPT = "kept"
    OPEN = "open"
    STALE = "stale"
    MISSING = "missing"
    HELD = "held"

    @property
    def needs_building(self) -> bool:
        return self in (State.STALE, State.MISSING, State.HELD)


class Fault(NamedTuple):
    """Why something is stale, kept or held: a word for programs, and the reason for people."""

    cause: str
    reason: str


PARTLY_BUILT = Fault("partial", "only a part of it was built")


class Change(NamedTuple):
    """The state from this time on."""

    time: datetime
    state: State
    fault: Fault | None


class Stretch(NamedTuple):
    """Consecutive windows in one state and, if that is stale, kept or held, for one reason."""

    windows: range
    state: State
    fault: Fault | None


@dataclass(frozen=True)
class Calendar:
    """`timeline` covers all time, and `shown` is the part of it that is reported."""

    grain: Period
    timeline: Sequence[Stretch]
    recorded: range | None
    shown: range
    has_dates: bool

    @classmethod
    def of(
        cls, grain: Period, changes: Sequence[Change], recorded: Span | None, expected: Span | None, dates: Span | None
    ) -> "Calendar":
        timeline = _whole_windows(grain, changes)
        # A build of all history also vouches for the time before its first row, where rows may have come since.
        stale = [each.windows.start for each in timeline[1:] if each.state is State.STALE]

        def windows(span: Span) -> range:
            numbers = grain.numbers(span)
            return range(min([numbers.start, *stale]), numbers.stop)

        usual = expected or recorded
        shown = grain.numbers(dates) if dates else usual and windows(usual)
        assert shown, "a calendar needs dates, or expected or recorded windows"
        return cls(grain, timeline, recorded and windows(recorded), shown, has_dates=dates is not None)

    def with_all_stale(self) -> "Calendar":
        ranges = [self.shown, *(each.windows for each in self.timeline if each.state is State.STALE)]
        return replace(self, shown=range(min(each.start for each in ranges), max(each.stop for each in ranges)))

    def with_stale_past(self) -> "Calendar":
        """New code may find rows before the first one that a build of all history found."""
        past = self.timeline[0]
        if self.has_dates or past.state is not State.STALE:
            return self
        return replace(self, shown=range(past.windows.start, self.shown.stop))

    @property
    def stretches(self) -> list[Stretch]:
        clipped = (each._replace(windows=overlap(each.windows, self.shown)) for each in self.timeline)
        return [stretch for stretch in clipped if stretch.windows]

    def ranges_by_reason(self, state: State) -> dict[str | None, list[range]]:
        ranges: dict[str | None, list[range]] = {}
        for each in self.stretches:
            if each.state is state:
                ranges.setdefault(each.fault.reason if each.fault else None, []).append(each.windows)
        return ranges

    def describe(self, ranges: Sequence[range], most: int) -> str:
        more = f", and {len(ranges) - most:,} more" if len(ranges) > most else ""
        return ", ".join(map(self.grain.describe, ranges[:most])) + more

    def count(self, state: State) -> int:
        return sum(len(stretch.windows) for stretch in self.stretches if stretch.state is state)

    def at(self, window: int) -> Stretch:
        return self.timeline[bisect_right(self.timeline, window, key=lambda stretch: stretch.windows.start) - 1]


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def _whole_windows(grain: Period, changes: Sequence[Change]) -> list[Stretch]:
    """After a change of batch_size the state can change inside a window, which then counts as stale."""
    states: dict[int, tuple[State, Fault | None]] = {}
    before: Fault | None = None
    for time, state, fault in changes:
        window = grain.number(time)
        if grain.start(window) == time:
            states[window] = state, fault
        else:
            so_far = states[window][1] if window in states else before
            states[window], states[window + 1] = (State.STALE, so_far or fault or PARTLY_BUILT), (state, fault)
        before = fault

    starts: list[int] = []
    for window, now in states.items():
        if not starts or states[starts[-1]] != now:
            starts.append(window)
    stops = [*starts[1:], grain.number(datetime.max) + 1]
    return [Stretch(range(start, stop), *states[start]) for start, stop in zip(starts, stops, strict=True)]
