"""A project of many small models, where the fixed cost of a model is all that counts."""

from dataclasses import replace
from functools import cache, cached_property, partial

from benchmarks.bench import Bench
from benchmarks.dbt_project import DbtProject, Vars
from benchmarks.equality import Expected
from benchmarks.events import COLUMNS, Events, Window
from benchmarks.figures import Metric, Ratio, ratio_of, target_of
from benchmarks.floor import by_hand, digest_sql
from benchmarks.race import Contender, Race
from benchmarks.savepoint import Savepoint
from benchmarks.strategies import DELETE_INSERT, MERGE, Strategy

EVENTS = Events("small_events", days=10, rows_per_day=100)
STORED = Window(0, EVENTS.last_day.start)


class SmallModels:
    def __init__(self, bench: Bench, tool: str) -> None:
        self.bench, self.tool = bench, tool
        self.project = _project(bench, f"many_{tool}", tool)

    @cached_property
    def stored(self) -> Savepoint:
        self.bench.load(EVENTS)
        self.project.run(self._vars(STORED))
        return Savepoint(self.bench.engine, self.bench.engine.tables(self.project.schema))

    def new_day(self) -> Contender:
        # Every run has the same date, where a new one would void the parse cache.
        parsing = ["--no-partial-parse"] if self.project.reads_vars else []
        run = partial(self.project.run, self._vars(EVENTS.last_day), *parsing)
        return Contender(self.tool, lambda: self.stored.restore(), run, self._with_new_day())

    def idle(self, variables: Vars) -> Contender:
        def reset() -> None:
            self.stored.restore()
            self.project.parse_once(variables)

        builds = [self._holds(name, EVENTS.select(STORED)) for name in _strategies(self.bench)]
        return Contender(self.tool, reset, partial(self.project.run, variables), builds)

    def floor(self, *, writes: bool) -> Contender:
        engine = self.bench.engine
        statements = [digest_sql(engine, EVENTS.table)]
        for name, strategy in _strategies(self.bench).items():
            table = f"{self.project.schema}.{name}"
            statements += [digest_sql(engine, table), *(strategy.floor_sql(EVENTS, table) if writes else [])]
        builds = self._with_new_day() if writes else []
        return replace(by_hand(engine, "floor", lambda: statements, builds), reset=lambda: self.stored.restore())

    def _with_new_day(self) -> list[Expected]:
        strategies, days = _strategies(self.bench), Window(0, EVENTS.days)
        return [self._holds(name, strategy.expected_sql(EVENTS, days)) for name, strategy in strategies.items()]

    def _vars(self, window: Window) -> Vars:
        return window.catch_up_vars if self.tool == "twice" else window.vars

    def _holds(self, name: str, query: str) -> Expected:
        return Expected(f"{self.project.schema}.{name}", query, ("id", "version"), COLUMNS)


def all_race(bench: Bench) -> Race:
    twice, dbt = _both(bench)
    contenders = [twice.floor(writes=True), twice.new_day(), dbt.new_day()]
    ratios = _ratios(bench.bound(duckdb=1.1, postgres=1))
    description = (
        f"A new day of {EVENTS.rows_per_day} rows into each of {bench.sizes.models} models, "
        "half by delete+insert and half by merge. "
        "twice catches up. dbt takes its dates from `--vars`, and so parses the project again."
    )
    return Race(description, contenders, ratios)


def idle_race(bench: Bench) -> Race:
    twice, dbt = _both(bench)
    no_days = Window(STORED.end, STORED.end)
    contenders = [twice.floor(writes=False), twice.idle(STORED.catch_up_vars), dbt.idle(no_days.vars)]
    targets = _ratios(bench.bound(duckdb=0.9, postgres=0.7))
    description = (
        f"{bench.sizes.models} models over one source. twice catches up with nothing to do, and dbt "
        "runs with no new rows. Both keep their parse cache."
    )
    return Race(description, contenders, targets)


def parse_race(bench: Bench) -> Race:
    projects = {
        "dbt": _project(bench, "parse_without", "dbt"),
        "twice": _project(bench, "parse_with", "twice"),
    }
    contenders = [Contender(label, lambda: None, partial(p.parse, STORED.vars), []) for label, p in projects.items()]
    ratios = [target_of(Metric.COMMAND_TIME, "twice", "dbt", "at most", 1.3)]
    description = f"`dbt parse` of {bench.sizes.models} models with no parse cache, without the package and with it."
    return Race(description, contenders, ratios)


def _ratios(bound: float) -> list[Ratio]:
    return [
        target_of(Metric.COMMAND_TIME, "twice", "dbt", "at most", bound),
        ratio_of(Metric.NODE_TIME, "twice", "dbt"),
        ratio_of(Metric.COMMAND_TIME, "floor", "dbt"),
    ]


@cache
def _both(bench: Bench) -> tuple[SmallModels, SmallModels]:
    """The races share their projects, because building one costs as much as a run."""
    return SmallModels(bench, "twice"), SmallModels(bench, "dbt")


def _strategies(bench: Bench) -> dict[str, Strategy]:
    return {f"model_{n:03}": MERGE if n % 2 else DELETE_INSERT for n in range(bench.sizes.models)}


def _project(bench: Bench, schema: str, tool: str) -> DbtProject:
    models = {name: (s.twice if tool == "twice" else s.dbt)(EVENTS) for name, s in _strategies(bench).items()}
    return DbtProject(bench.folder / schema, bench.engine, models, [EVENTS.name])
