"""What is known of one idempotent model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from itertools import chain, groupby
from typing import Any

from twice.periods import GRAINS, Period, Span
from twice.status.windows import Calendar, Change, Fault, State


class Table(Enum):
    TRACKED = "tracked"
    NEVER_BUILT = "never_built"
    DROPPED = "dropped"
    UNTRACKED = "untracked"


TABLE_NOTES = {
    Table.NEVER_BUILT: "It was never built.",
    Table.DROPPED: "Its table was dropped or replaced after twice built it.",
    Table.UNTRACKED: "Its table has rows, but twice has built none of them.",
}


@dataclass(frozen=True)
class Model:
    """`grain` is None without an event_time, and `calendar` also when neither the ledger nor the vars give dates.

    With no calendar, `fault` says why it is stale or held. It `waits_for` the inputs that are out of date themselves.
    """

    id: str
    name: str
    relation: str
    upstream: list[str]
    waits_for: list[str]
    unwatched: list[str]
    table: Table
    state: State
    fault: Fault | None
    grain: Period | None
    timezone: str
    calendar: Calendar | None
    total_rows: int | None
    rows: Mapping[int, int]

    @property
    def needs_dates(self) -> bool:
        """A run with no dates would refuse the table, and only the user knows which of its rows may be replaced."""
        return self.table is Table.UNTRACKED and self.grain is not None and self.calendar is None

    @property
    def extent(self) -> str:
        if self.calendar is None:
            return "no windows yet" if self.grain else "whole table"
        grain, shown = self.calendar.grain, self.calendar.shown
        zone = "" if self.timezone == "UTC" else f", {self.timezone}"
        return f"{grain.count(len(shown))}, {grain.describe(shown)}{zone}"

    @property
    def note(self) -> str:
        note = TABLE_NOTES.get(self.table, "")
        if self.needs_dates:
            note += " A build with twice_until takes them over."
        return note


def read_model(answer: Mapping[str, Any], name: str, usual_zone: str) -> Model:
    """From what twice._model_status returns."""
    grain, table, changes = GRAINS.get(answer["grain"]), Table(answer["table"]), _changes(answer["timeline"])
    counted = answer["rows"] or {"total": None, "by_window": {}}
    calendar = _calendar(answer, grain, changes) if grain else None
    state, fault = (_worst_state(calendar), None) if calendar else _state_of_whole(table, changes)
    by_window = counted["by_window"].items()
    return Model(
        id=answer["unique_id"],
        name=name,
        relation=answer["relation"],
        upstream=list(dict.fromkeys(answer["upstream"])),
        waits_for=list(dict.fromkeys(chain.from_iterable(answer["waits_for"]))),
        unwatched=answer["unwatched"],
        table=table,
        state=state,
        fault=fault,
        grain=grain,
        timezone=answer["timezone"] or usual_zone,
        calendar=calendar,
        total_rows=counted["total"],
        rows={calendar.grain.number(datetime.fromisoformat(time)): rows for time, rows in by_window}
        if calendar
        else {},
    )


def _changes(timeline: Sequence[Sequence[Any]]) -> list[Change]:
    """From the beginning of time, which is missing where it lies before `begin`."""
    changes = [
        Change(datetime.fromisoformat(time), State(state), cause and Fault(cause, reason))
        for time, state, cause, reason in timeline
    ]
    if changes[0].time > datetime.min:
        changes.insert(0, Change(datetime.min, State.MISSING, None))
    return [next(same) for _, same in groupby(changes, key=lambda change: (change.state, change.fault))]


def _calendar(answer: Mapping[str, Any], grain: Period, changes: Sequence[Change]) -> Calendar | None:
    begin, until = (answer[name] and datetime.fromisoformat(answer[name]) for name in ("begin", "until"))
    # A day that is held belongs in the calendar, although no batch has recorded it.
    held = [time for time in map(datetime.fromisoformat, chain(*answer["holds"])) if datetime.min < time < datetime.max]
    times = [*map(datetime.fromisoformat, answer["recorded"] or []), *held]
    recorded = _span(min(times), max(times)) if times else None
    # The windows that should exist, where `begin` or twice_until says more than the ledger.
    start, ends = begin or (recorded and recorded.start), [end for end in (until, recorded and recorded.end) if end]
    expected = _span(start, max(ends)) if start and ends and (begin or until) else None
    dates = Span(*map(datetime.fromisoformat, answer["dates"])) if answer["dates"] else None
    recorded, dates = (span and _span(max(span.start, begin or span.start), span.end) for span in (recorded, dates))
    return Calendar.of(grain, changes, recorded, expected, dates) if dates or expected or recorded else None


def _span(start: datetime, end: datetime) -> Span | None:
    return Span(start, end) if start < end else None


def _state_of_whole(table: Table, changes: Sequence[Change]) -> tuple[State, Fault | None]:
    for state in (State.HELD, State.STALE) if table is Table.TRACKED else (State.HELD,):
        for change in changes:
            if change.state is state:
                return state, change.fault
    return (State.BUILT if table is Table.TRACKED else State.MISSING), None


def _worst_state(calendar: Calendar) -> State:
    return next(state for state in reversed(State) if calendar.count(state))
