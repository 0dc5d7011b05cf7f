"""What is known of one idempotent model."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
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
    grain = GRAINS.get(answer["grain"])
    counted = answer["rows"] or {"total": None, "by_window": {}}
    calendar, rows = None, {}
    if grain and answer["timeline"]:
        changes = [
            Change(datetime.fromisoformat(time), State(state), cause and Fault(cause, reason))
            for time, state, cause, reason in answer["timeline"]
        ]
        calendar = Calendar.of(grain, changes, *(_span(answer[name]) for name in ("recorded", "expected", "dates")))
        rows = {grain.number(datetime.fromisoformat(time)): count for time, count in counted["by_window"].items()}
    return Model(
        id=answer["unique_id"],
        name=name,
        relation=answer["relation"],
        upstream=answer["upstream"],
        waits_for=answer["waits_for"],
        unwatched=answer["unwatched"],
        table=Table(answer["table"]),
        state=_worst_state(calendar) if calendar else State(answer["state"]),
        fault=Fault(answer["cause"], answer["reason"]) if answer["state"] in ("stale", "held") else None,
        grain=grain,
        timezone=answer["timezone"] or usual_zone,
        calendar=calendar,
        total_rows=counted["total"],
        rows=rows,
    )


def _span(bounds: list[str] | None) -> Span | None:
    return Span(*map(datetime.fromisoformat, bounds)) if bounds else None


def _worst_state(calendar: Calendar) -> State:
    return next(state for state in reversed(State) if calendar.count(state))
