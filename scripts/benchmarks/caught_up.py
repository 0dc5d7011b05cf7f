"""A project that has built all its history, for the works that then change a source and catch up."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from benchmarks.bench import Bench
from benchmarks.dbt_project import DbtProject, Model
from benchmarks.equality import Expected
from benchmarks.events import Events, Window
from benchmarks.figures import Figures, Metric, Ratio, Target, ratio_of, target_of
from benchmarks.floor import Statements, by_hand, digest_sql
from benchmarks.race import Contender

THREE_YEARS = 3 * 365


def years_of_events(bench: Bench, name: str) -> Events:
    return Events(name, THREE_YEARS, bench.rows(0.4 / THREE_YEARS), has_revisions=False)


class CaughtUp:
    def __init__(self, bench: Bench, schema: str, models: Mapping[str, Model], events: Events, *others: str) -> None:
        """`others` names the sources beside `events`, which the caller loads."""
        self.bench, self.engine, self.events = bench, bench.engine, events
        self.project = DbtProject(bench.folder / schema, self.engine, models, [events.name, *others])
        self.days = Window(0, events.days)
        self.is_built = False

    def change(self, *statements: str) -> None:
        """The first call builds the history before that."""
        if not self.is_built:
            self.bench.load(self.events)
            self.project.run(self.days.catch_up_vars)
            self.is_built = True
        tables = [self.events.table, *self.engine.tables(self.project.schema)]
        self.engine.run(*statements, *self.engine.settle_sql(tables))

    def add_day(self) -> Window:
        self.days = replace(self.days, end=self.days.end + 1)
        return Window(self.days.end - 1, self.days.end)

    def night(self, label: str, reset: Callable[[], object], expected: Sequence[Expected]) -> Contender:
        def run() -> Figures:
            figures = self.project.run(self.days.catch_up_vars)
            # Checked now, because a full refresh would hide a day that was left wrong.
            for each in expected:
                each.check(self.engine)
            return figures

        return Contender(f"twice, {label}", reset, run, [])

    def full_refresh(self, expected: Sequence[Expected]) -> Contender:
        def run() -> Figures:
            return self.project.run(self.days.catch_up_vars, "--full-refresh")

        return Contender("twice, full refresh", self.change, run, expected)

    def floor(self, label: str, watched: Sequence[str], writes: Statements, expected: Sequence[Expected]) -> Contender:
        digests = [digest_sql(self.engine, each) for each in watched]
        return by_hand(self.engine, label, lambda: [*digests, *writes()], expected)


def floor_of_refresh(floor: Contender, refresh: Contender) -> Ratio:
    return ratio_of(Metric.NODE_TIME, floor.label, refresh.label)


def share_of_refresh(night: Contender, refresh: Contender, bound: float) -> Target:
    return target_of(Metric.NODE_TIME, night.label, refresh.label, "at most", bound)
