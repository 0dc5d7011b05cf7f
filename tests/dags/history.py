"""A history as plain data: a DAG, and what happens to it before and during each run of a timetable."""

from dataclasses import dataclass, field
from datetime import datetime

from dags.shapes import SHAPES, Row
from dags.times import parse_span, start_of, wall_clock

GRAINS_A_DAY = {"hour": 24, "day": 1, "week": 1, "month": 1}


@dataclass(frozen=True)
class Source:
    """Its `habit` is keeps, purges, lands (it holds the last load only) or overwrites (it has one row for a key)."""

    name: str
    time_type: str = "date"
    habit: str = "keeps"
    has_event_time: bool = True
    times = ("happened", "arrived")
    kind = "source"
    inputs = ()
    is_idempotent = False


@dataclass(frozen=True)
class Model:
    """`kind` is view, table, ephemeral, delete+insert, merge or history.

    `style` is how it takes its window: by read, in_window or touched, `outside` the whole query, or not at all.
    `zone` is a place in the timetable's zones. Reading instants takes `spare_grains`, for the day when clocks change.
    A merge or a history `sums` the rows of one key and time, unless its source has no two such.
    One that `carries` makes running totals of those sums, by twice.previous.
    One that `looks_up` reads its second input by twice.lookup. A post-hook adds `bonus` to the amounts that it builds.
    """

    name: str
    kind: str
    shape: str
    inputs: tuple[str, ...]
    times: tuple[str, str] = Source.times
    grain: str = "day"
    style: str | None = None
    zone: int = 0
    sums: bool = True
    spare_grains: int = 0
    looks_up: bool = False
    bonus: int = 0
    carries: bool = False

    @property
    def is_idempotent(self):
        return self.kind == "delete+insert" or self.has_key

    @property
    def has_key(self):
        return self.kind in ("merge", "history")

    @property
    def reaches(self):
        """For each input, the Reach in grains that the model declares, or None."""
        shape = SHAPES[self.shape]
        fits = shape.grain in (None, self.grain) or (shape.grain == "day" and self.grain != "hour")
        return [
            reach._replace(before=self._in_grains(reach.before), after=self._in_grains(reach.after))
            if reach and fits and self.style in ("read", "in_window")
            else None
            for reach in (shape.a, shape.b)[: len(self.inputs)]
        ]

    def _in_grains(self, days):
        return days if days in (0, "all") else days * GRAINS_A_DAY[self.grain] + self.spare_grains


@dataclass
class Step:
    """`sources` has the new rows of those that change, and `purged` the rows that retention took from each.

    `edits` gives models another number in their SQL, and `restored` tables go back to what they held a run earlier.
    `tampered` ones have their last days updated by hand, and sources in `holed` have lost a busy day from the middle.
    The run then leaves out the `unselected` models, and fails in the `crashing` ones.
    """

    sources: dict[str, list[Row]] = field(default_factory=dict)
    purged: dict[str, list[Row]] = field(default_factory=dict)
    edits: dict[str, int] = field(default_factory=dict)
    commented: list[str] = field(default_factory=list)
    truncated: list[str] = field(default_factory=list)
    restored: list[str] = field(default_factory=list)
    tampered: list[str] = field(default_factory=list)
    holed: list[str] = field(default_factory=list)
    unselected: list[str] = field(default_factory=list)
    crashing: list[str] = field(default_factory=list)


@dataclass
class History:
    """`nodes` has parents first, and there is one step for each run."""

    name: str
    nodes: list[Source | Model]
    steps: list[Step]


@dataclass(frozen=True)
class Run:
    """`variables` are twice's, without their prefix. A killed run dies between its last model and dbt's hooks.

    `twice status` and `twice plan` go before an inspected run, and `dbt retry` follows a retried one.
    """

    now: datetime
    variables: dict
    is_refresh: bool = False
    is_killed: bool = False
    is_retried: bool = False
    is_inspected: bool = False

    def span(self, zone):
        """The times that it asks for."""
        if self.is_refresh:
            return datetime.min, datetime.max
        end = self.variables.get("until") or self.variables["end_date"]
        if end in ("today", "now"):
            end = start_of(wall_clock(self.now, zone), "day" if end == "today" else "hour")
        return parse_span(str(self.variables.get("start_date", "")), str(end))


@dataclass(frozen=True)
class Timetable:
    """Each run is one invocation for each zone, in order. The last one catches up."""

    zones: tuple[str, ...]
    runs: list[Run]
