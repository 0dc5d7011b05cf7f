"""A project of many small models, where the fixed cost of a model is all that counts."""

from functools import partial

from benchmarks.bench import Bench
from benchmarks.dbt_project import DbtProject, Model
from benchmarks.equality import Expected
from benchmarks.events import COLUMNS, Events, Window
from benchmarks.figures import Metric, ratio_of
from benchmarks.race import Contender, Race
from benchmarks.strategies import DELETE_INSERT, MERGE, Strategy

EVENTS = Events("small_events", days=10, rows_per_day=100)


def race(bench: Bench) -> Race:
    strategies = {f"model_{n:03}": MERGE if n % 2 else DELETE_INSERT for n in range(bench.sizes.models)}
    contenders = [
        _contender(bench, "twice", strategies, {name: each.twice(EVENTS) for name, each in strategies.items()}),
        _contender(bench, "dbt", strategies, {name: each.dbt(EVENTS) for name, each in strategies.items()}),
    ]
    targets = [ratio_of(metric, "twice", "dbt", "at most", 1.25) for metric in (Metric.MODEL_TIME, Metric.COMMAND_TIME)]
    description = (
        f"A new day of {EVENTS.rows_per_day} rows into each of {len(strategies)} models, "
        "half by delete+insert and half by merge. The command includes a full parse, as a new date causes."
    )
    return Race(description, contenders, targets)


def _contender(bench: Bench, tool: str, strategies: dict[str, Strategy], models: dict[str, Model]) -> Contender:
    project = DbtProject(bench.folder / f"many_{tool}", bench.engine, models, [EVENTS.name])
    tables = {f"{project.schema}.{name}": strategy for name, strategy in strategies.items()}

    def reset() -> None:
        bench.load(EVENTS)
        bench.engine.run(f"drop schema if exists {project.schema} cascade")
        project.run(Window(0, EVENTS.last_day.start).vars)
        bench.engine.run(*bench.engine.settle_sql(list(tables)))

    builds = [
        Expected(table, strategy.expected_sql(EVENTS, Window(0, EVENTS.days)), ("id", "version"), COLUMNS)
        for table, strategy in tables.items()
    ]
    run = partial(project.run, EVENTS.last_day.vars, "--no-partial-parse")
    return Contender(tool, reset, run, builds, is_slow=True)
