"""A contender whose every run builds the next day, as nightly runs do, so that nothing has to be put back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from benchmarks.bench import Bench, Source
from benchmarks.dbt_project import DbtProject
from benchmarks.equality import Expected
from benchmarks.events import Events, Window
from benchmarks.figures import Figures
from benchmarks.race import Contender

PAST_DAYS = 400
ROWS_PER_DAY = 6_000


def nightly_events(bench: Bench, name: str) -> Events:
    """A past, and a day for each run. The last day, which has revisions, is never reached."""
    return Events(name, PAST_DAYS + bench.sizes.laps + 1, bench.scaled(ROWS_PER_DAY))


def twin_events(bench: Bench) -> Events:
    return replace(nightly_events(bench, "nightly_few"), rows_per_day=10)


@dataclass
class Nights:
    bench: Bench
    project: DbtProject
    sources: Sequence[Source]
    built: Window  # at first, the past that is built before any timing
    expected: Callable[[str, Window], Sequence[Expected]]  # for a schema and the days that it holds
    command: str = "run"
    has_past: bool = False

    @property
    def last_day(self) -> Window:
        return Window(self.built.end - 1, self.built.end)

    def contender(self, label: str) -> Contender:
        return Contender(label, self.prepare, self.run, self.builds())

    def prepare(self) -> None:
        if not self.has_past:
            self.bench.load(*self.sources)
            self.project.run(self.built.vars, command=self.command)
            self.has_past = True
        engine = self.bench.engine
        engine.run(*engine.settle_sql(engine.tables(self.project.schema)))

    def run(self) -> Figures:
        day = Window(self.built.end, self.built.end + 1)
        self.built = Window(self.built.start, day.end)
        return self.project.run(day.vars, command=self.command)

    def builds(self) -> Iterator[Expected]:
        yield from self.expected(self.project.schema, self.built)
