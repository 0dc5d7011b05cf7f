"""Draws event streams, and schedules of dbt commands to run over them.

The schedules of a round all pick their commands from one timetable, so that they can share dbt invocations.
"""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

DAYS = [date(2026, 2, 27) + timedelta(offset) for offset in range(4)]
SHAPES = ("merge_last", "merge_first", "merge_deletes", "replace", "replace_by_key", "touched_chain")
MEMORY_SHAPES = ("history", "history_of_dumps", "merge_of_dumps", "balance")


class Event(NamedTuple):
    id: int | None
    shop: str | None
    version: int | None
    arrived: date
    happened: date
    amount: int | None
    gone: bool | None


class Command(NamedTuple):
    first: date = DAYS[0]
    last: date = DAYS[-1]
    batch_days: int | None = None
    resume: bool = False
    full_refresh: bool = False

    @property
    def arguments(self):
        return "run", "--no-partial-parse", *(["--full-refresh"] if self.full_refresh else [])

    @property
    def vars(self):
        dates = {"start_date": self.first, "end_date": self.last + timedelta(1)}
        window = {"run_date": self.first} if self.first == self.last else dates
        if self.full_refresh:
            # A refresh is to leave a clean build, without the rows that `vanished: keep` has kept.
            window["twice_allow_loss"] = True
        return {**window, "twice_batch_days": self.batch_days, "twice_resume": self.resume}


class Failure(NamedTuple):
    batch: int
    after_writing: bool
    downstream: bool  # in a chain, which of the two models fails


class Step(NamedTuple):
    slot: int  # its command's place in the timetable
    source: tuple[Event, ...]
    failure: Failure | None


@dataclass(frozen=True)
class Design:
    """A model's config."""

    shape: str
    key: tuple[str, ...]
    keep: str
    has_version: bool
    lookback: int
    vanished: str = "keep"

    @property
    def is_merge(self):
        """Whether it decides by key, as the history strategy does too."""
        return not self.shape.startswith(("replace", "balance"))

    @property
    def is_history(self):
        return self.shape.startswith("history")

    @property
    def has_dumps(self):
        return self.shape.endswith("dumps")

    @property
    def has_deletes(self):
        return self.shape in ("merge_deletes", "touched_chain", "history")

    @property
    def event_time(self):
        return "arrived" if self.is_merge else "happened"


@dataclass(frozen=True)
class Schedule:
    design: Design
    steps: tuple[Step, ...]


# Every timetable ends with these, and every schedule with one of them.
CLOSING = (Command(resume=True), Command(batch_days=2))

days = st.sampled_from(DAYS)
ranges = st.sampled_from([(first, last) for first in DAYS for last in DAYS if first < last])


def rarely(one_in):
    return st.sampled_from([False] * (one_in - 1) + [True])


@st.composite
def timetables(draw):
    single_days = [*DAYS, draw(days)]
    commands = [
        *(Command(day, day) for day in single_days),
        Command(*draw(ranges)),
        Command(*draw(ranges), batch_days=1),
        Command(*draw(ranges), batch_days=draw(st.sampled_from([1, 2, None])), resume=True),
        Command(*draw(ranges), full_refresh=True),
    ]
    return (*draw(st.permutations(commands)), *CLOSING)


@st.composite
def designs(draw, shape):
    if shape in MEMORY_SHAPES:
        key = () if shape == "balance" else draw(st.sampled_from([("id",), ("id", "shop")]))
        has_version = shape == "history" and not draw(rarely(4))
        vanished = draw(st.sampled_from(["keep", "delete"])) if key else "keep"
        return Design(shape, key, "last", has_version, int(vanished == "keep" and draw(rarely(4))), vanished)
    keeps = {"merge_first": ["first"], "merge_deletes": ["last", "first"]}.get(shape, ["last"])
    return Design(
        shape=shape,
        key=() if shape == "replace" else draw(st.sampled_from([("id",), ("id", "shop")])),
        keep=draw(st.sampled_from(keeps)),
        has_version=not draw(rarely(5)),
        lookback=0 if shape == "touched_chain" else int(draw(rarely(4))),
    )


@st.composite
def streams(draw, design):
    """Few keys and few days, so that events meet."""
    events = st.builds(
        Event,
        id=st.sampled_from([None, 1, 2]),
        shop=st.sampled_from([None, ""]),
        version=st.sampled_from([1, 2, 3, None]),
        arrived=days,
        happened=days,
        amount=st.sampled_from([1, 10, 0, None]),
        gone=st.sampled_from([False, True, None]),
    )

    if design.is_history:
        # Changes that alter nothing must be common, and each needs a time.
        events = events.map(
            lambda event: event._replace(
                version=(event.version or 4) if design.has_version else 1,
                shop=event.shop if "shop" in design.key else None,
                happened=DAYS[0],
                amount=event.amount or None,
                gone=event.gone if design.has_deletes else False,
            )
        )

    def place(event):
        return *(getattr(event, name) for name in design.key), event.arrived, design.has_version and event.version

    stream = draw(st.lists(events, min_size=6, max_size=14, unique_by=place if design.is_merge else None))
    for event in draw(st.lists(st.sampled_from(stream), min_size=1, max_size=3)):
        redelivered = event._replace(arrived=draw(days))
        stream.append(event if place(redelivered) in map(place, stream) else redelivered)
    if draw(rarely(8)):
        stream.append(draw(st.sampled_from(stream))._replace(amount=99))  # for a merge, a tie
    return stream


@st.composite
def sources(draw, stream, count):
    """What the source holds at each of `count` steps: the whole stream, or a changing part of it."""
    if draw(st.booleans()):
        return [tuple(stream)] * count
    moments = st.integers(1, count - 1)
    is_append_only = draw(st.booleans())
    lives = []
    for event in stream:
        appears = draw(moments) if draw(rarely(3)) else 0
        vanishes = draw(moments) if not is_append_only and draw(rarely(3)) else count
        lives.append((event, appears, vanishes))
        if appears < vanishes < count and draw(st.booleans()):
            corrected = event._replace(happened=draw(days), gone=draw(st.booleans()))
            lives.append((corrected, vanishes, count))
    return [tuple(event for event, start, end in lives if start <= step < end) for step in range(count)]


def with_keys_on_one_day(design, source, turn):
    """Of the days that a key has, `turn` picks one. So keys move as it changes."""
    keys = [tuple(getattr(event, name) for name in design.key) for event in source]
    places = {key: sorted({e.happened for e, k in zip(source, keys, strict=True) if k == key}) for key in keys}
    return tuple(e for e, key in zip(source, keys, strict=True) if e.happened == places[key][turn % len(places[key])])


@st.composite
def schedules(draw, shape, timetable):
    design = draw(designs(shape))
    resume_all, run_all = range(len(timetable) - len(CLOSING), len(timetable))
    slots = sorted(draw(st.sets(st.sampled_from(range(resume_all)), min_size=2, max_size=4)))
    held = draw(sources(draw(streams(design)), len(slots) + 1))
    if shape == "replace_by_key" and not draw(rarely(4)):
        held = [with_keys_on_one_day(design, source, turn) for turn, source in enumerate(held)]

    steps = []
    for slot, source in zip(slots, held, strict=False):
        batch = st.integers(0, 1 if timetable[slot].batch_days else 0)
        failure = draw(st.builds(Failure, batch, st.booleans(), st.booleans())) if draw(rarely(4)) else None
        steps.append(Step(slot, source, failure))
    # A resume cannot know that a source changed, but it must know that an upstream model did.
    closing = resume_all if len(set(held)) == 1 or shape == "touched_chain" else run_all
    return Schedule(design, (*steps, Step(closing, held[-1], None)))


def examples(strategy, count, number):
    """`count` different values, the same for the same `number`."""
    drawn = {}

    @seed(number)
    @settings(
        max_examples=10 + count * 8,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def collect(value):
        drawn[value] = None

    collect()
    # Hypothesis begins with the simplest values, and follows many a value with near copies of it.
    spread = list(drawn)[:: -max(1, len(drawn) // (count + 1))][:count]
    assert len(spread) == count
    return spread


def draw_round(number, per_shape, shapes=SHAPES):
    """A timetable, and schedules for it by name."""
    (timetable,) = examples(timetables(), 1, number)
    return timetable, {
        f"{shape}_{index}": schedule
        for place, shape in enumerate(shapes)
        for index, schedule in enumerate(examples(schedules(shape, timetable), per_shape, number * len(SHAPES) + place))
    }
