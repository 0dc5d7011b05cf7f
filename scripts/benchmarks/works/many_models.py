"""A project of many small models, where the fixed cost of a model is all that counts."""

from collections.abc import Collection
from functools import cache, cached_property, partial

from benchmarks.bench import Bench
from benchmarks.dbt_project import DbtProject, Vars
from benchmarks.equality import Expected
from benchmarks.events import COLUMNS, Events, Window
from benchmarks.figures import Metric, ratio_of, target_of
from benchmarks.race import Contender, Race
from benchmarks.savepoint import Savepoint
from benchmarks.strategies import DELETE_INSERT, MERGE, Strategy

EVENTS = Events("small_events", days=10, rows_per_day=100)
STORED = Window(0, EVENTS.last_day.start)
BY_DATES = "twice takes the date from the environment. dbt takes it from `--vars`, and so parses the project again."


class SmallModels:
    def __init__(self, bench: Bench, tool: str) -> None:
        self.bench, self.tool = bench, tool
        self.project = _project(bench, f"many_{tool}", tool)

    @cached_property
    def stored(self) -> Savepoint:
        self.bench.load(EVENTS)
        self.project.run(STORED.vars)
        return Savepoint(self.bench.engine, self.bench.engine.tables(self.project.schema))

    def new_day(self, names: Collection[str], *selection: str) -> Contender:
        # Every run has the same date, where a new one would void the parse cache.
        parsing = ["--no-partial-parse"] if self.project.reads_vars else []
        run = partial(self.project.run, EVENTS.last_day.vars, *selection, *parsing)
        strategies = _strategies(self.bench)
        builds = [self._holds(name, strategies[name].expected_sql(EVENTS, Window(0, EVENTS.days))) for name in names]
        return Contender(self.tool, lambda: self.stored.restore(), run, builds)

    def idle(self, variables: Vars) -> Contender:
        def reset() -> None:
            self.stored.restore()
            self.project.parse_once(variables)

        builds = [self._holds(name, EVENTS.select(STORED)) for name in _strategies(self.bench)]
        return Contender(self.tool, reset, partial(self.project.run, variables), builds)

    def _holds(self, name: str, query: str) -> Expected:
        return Expected(f"{self.project.schema}.{name}", query, ("id", "version"), COLUMNS)


def one_race(bench: Bench) -> Race:
    name = next(iter(_strategies(bench)))
    contenders = [each.new_day([name], "--select", name) for each in _both(bench)]
    description = f"A new day of {EVENTS.rows_per_day} rows into one of {bench.sizes.models} models. {BY_DATES}"
    return Race(description, contenders, [target_of(Metric.COMMAND_TIME, "twice", "dbt", "at most", 0.75)])


def all_race(bench: Bench) -> Race:
    contenders = [each.new_day(_strategies(bench)) for each in _both(bench)]
    ratios = [target_of(Metric.COMMAND_TIME, "twice", "dbt", "at most", 1), ratio_of(Metric.MODEL_TIME, "twice", "dbt")]
    description = (
        f"A new day of {EVENTS.rows_per_day} rows into each of {bench.sizes.models} models, "
        f"half by delete+insert and half by merge. {BY_DATES}"
    )
    return Race(description, contenders, ratios)


def idle_race(bench: Bench) -> Race:
    twice, dbt = _both(bench)
    contenders = [twice.idle(STORED.catch_up_vars), dbt.idle(Window(STORED.end, STORED.end).vars)]
    targets = [target_of(metric, "twice", "dbt", "at most", 0.7) for metric in (Metric.COMMAND_TIME, Metric.MODEL_TIME)]
    description = (
        f"{bench.sizes.models} models over one source. twice catches up with nothing to do, and dbt "
        "runs with no new rows. Both keep their parse cache."
    )
    return Race(description, contenders, targets)


def parse_race(bench: Bench) -> Race:
    projects = {
        "dbt": _project(bench, "parse_without", "dbt"),
        "twice, only installed": _project(bench, "parse_installed", "dbt"),
        "twice, in every model": _project(bench, "parse_used", "twice"),
    }
    projects["twice, only installed"].install_twice()
    contenders = [Contender(label, lambda: None, partial(p.parse, STORED.vars), []) for label, p in projects.items()]
    ratios = [ratio_of(Metric.COMMAND_TIME, label, "dbt") for label in projects if label != "dbt"]
    description = f"`dbt parse` of {bench.sizes.models} models with no parse cache, without the package and with it."
    return Race(description, contenders, ratios)


@cache
def _both(bench: Bench) -> tuple[SmallModels, SmallModels]:
    """The races share their projects, because building one costs as much as a run."""
    return SmallModels(bench, "twice"), SmallModels(bench, "dbt")


def _strategies(bench: Bench) -> dict[str, Strategy]:
    return {f"model_{n:03}": MERGE if n % 2 else DELETE_INSERT for n in range(bench.sizes.models)}


def _project(bench: Bench, schema: str, tool: str) -> DbtProject:
    models = {name: (s.twice if tool == "twice" else s.dbt)(EVENTS) for name, s in _strategies(bench).items()}
    return DbtProject(bench.folder / schema, bench.engine, models, [EVENTS.name])
