"""One old day of a chain's source is corrected."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from benchmarks import chain
from benchmarks.bench import Bench
from benchmarks.dbt_project import DbtProject, Vars
from benchmarks.engines import Engine
from benchmarks.events import Events, Window
from benchmarks.figures import Figures, Metric, Target, target_of
from benchmarks.race import Contender, Race
from benchmarks.rows_written import rows_written

THREE_YEARS = 3 * 365
# The most that a resumed run may cost, as a share of a full refresh.
BOUNDS = {"rows": {"duckdb": 1 / 8, "postgres": 1 / 3}, "loaded_at": {"duckdb": 1 / 10, "postgres": 1 / 10}}


@dataclass(frozen=True)
class LoadedEvents(Events):
    def rows_sql(self, engine: Engine) -> str:
        return f"select *, cast(event_date as timestamp) as loaded_at from ({super().rows_sql(engine)}) as events"


class CorrectedChain:
    def __init__(self, bench: Bench, schema: str, events: LoadedEvents, source_config: Mapping[str, object]) -> None:
        self.bench, self.engine, self.schema, self.events = bench, bench.engine, schema, events
        self.all_days, self.old_day = Window(0, events.days), Window(events.days // 3, events.days // 3 + 1)
        models = chain.twice_models(events)
        self.project = DbtProject(bench.folder / schema, self.engine, models, [events.name], source_config)
        self.tables = [f"{schema}.{name}" for name in models]
        self.expected = chain.expected(events, schema)
        self.is_built = False

    def prepare(self) -> None:
        if not self.is_built:
            self.bench.load(self.events)
            self.project.run(self.all_days.catch_up_vars)
            self.is_built = True
        self.engine.run(*self.engine.settle_sql([self.events.table, *self.tables]))

    def correct(self) -> None:
        self.prepare()
        change = "amount = amount + 1, loaded_at = loaded_at + interval '1' day"
        update = f"update {self.events.table} set {change} where {self.old_day.sql}"
        self.engine.run(update, *self.engine.settle_sql([self.events.table]))

    def mend(self, variables: Vars) -> Figures:
        before = rows_written(self.engine, self.tables)
        figures = self.project.run(variables)
        written = rows_written(self.engine, self.tables) - before
        # Checked now, because a full refresh would hide a day that was left wrong.
        for expected in chain.expected(self.events, self.schema, self.old_day.sql):
            expected.check(self.engine)
        day_rows = sum(self.engine.count(f"{table} where {self.old_day.sql}") for table in self.tables)
        return {**figures, Metric.ROWS_WRITTEN: written, Metric.DAY_REWRITE: 2 * day_rows}

    def describe(self) -> str:
        days = self.events.days
        rows = days * self.events.rows_per_day
        return f"{days:,} days of a three-model chain over {rows:,} rows, after one old day was corrected."


def resume_race(watch: str, bench: Bench) -> Race:
    events = LoadedEvents("years_of_events", THREE_YEARS, bench.rows(0.4 / THREE_YEARS))
    source_config = {"loaded_at_field": "loaded_at", "meta": {"twice": {"watch": watch}}}
    built = CorrectedChain(bench, f"watch_{watch}", events, source_config)
    catch_up = built.all_days.catch_up_vars
    resumed = Contender("twice, resumed", built.correct, partial(built.mend, catch_up), built.expected)
    refresh = partial(built.project.run, catch_up, "--full-refresh")
    refreshed = Contender("twice, full refresh", built.prepare, refresh, built.expected)
    targets = [
        target_of(Metric.MODEL_TIME, resumed.label, refreshed.label, "at most", BOUNDS[watch][bench.engine.name]),
        _writes_only_the_day(resumed),
    ]
    description = f"{built.describe()} The source has `watch: {watch}`. Both runs are cold, and take digests."
    return Race(description, [resumed, refreshed], targets)


def rerun_race(bench: Bench) -> Race:
    # Only rows are counted, so few will do.
    events = LoadedEvents("corrected_year", bench.sizes.backfill_days, bench.rows(0.01 / 365))
    built = CorrectedChain(bench, "year_rerun", events, {})
    run = partial(built.mend, built.all_days.vars)
    rerun = Contender("twice, rerun", built.correct, run, built.expected, is_slow=True)
    return Race(f"{built.describe()} All are built again by date.", [rerun], [_writes_only_the_day(rerun)])


def _writes_only_the_day(contender: Contender) -> Target:
    return Target((contender.label, Metric.ROWS_WRITTEN), (contender.label, Metric.DAY_REWRITE), "at most", 1)
