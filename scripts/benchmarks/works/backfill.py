"""A year of a three-model chain, built from nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from benchmarks.bench import Bench
from benchmarks.dbt_project import DbtProject, Model, Vars, source_sql
from benchmarks.equality import Expected
from benchmarks.events import FIRST_DAY, Events, Window
from benchmarks.figures import Figures, Metric, ratio_of
from benchmarks.race import Contender, Race
from benchmarks.sqlmesh_project import SqlMeshProject
from benchmarks.strategies import TWICE_WINDOW


@dataclass(frozen=True)
class Step:
    """A model of the chain, which reads the step before it."""

    name: str
    key: tuple[str, ...]
    values: dict[str, str]
    is_grouped: bool = True

    def sql(self, parent: str, window: str) -> str:
        columns = [*self.key, *(f"{value} as {name}" for name, value in self.values.items())]
        grouping = f" group by {', '.join(self.key)}" if self.is_grouped else ""
        return f"select {', '.join(columns)} from {parent} where {window}{grouping}"


CHAIN = (
    Step(
        "orders",
        ("event_date", "id"),
        {"customer_id": "customer_id", "paid": "case when status = 'cancelled' then 0 else amount end"},
        is_grouped=False,
    ),
    Step("customer_days", ("event_date", "customer_id"), {"orders": "count(*)", "spent": "sum(paid)"}),
    Step("daily_sales", ("event_date",), {"customers": "count(*)", "revenue": "sum(spent)"}),
)


def chain_sql(source: str, refer: Callable[[str], str], window: str) -> dict[str, str]:
    parents = [source, *(refer(step.name) for step in CHAIN[:-1])]
    return {step.name: step.sql(parent, window) for step, parent in zip(CHAIN, parents, strict=True)}


class Backfill:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.engine = bench, bench.engine
        self.events = Events("year_of_events", bench.sizes.backfill_days, bench.rows(0.1 / 365))
        self.window = Window(0, self.events.days)

    def twice(self, label: str, schema: str, **variables: int) -> Contender:
        config = {"materialized": "idempotent", "incremental_strategy": "delete+insert", "event_time": "event_date"}
        models = {name: Model(sql, config) for name, sql in self._dbt_sql(TWICE_WINDOW).items()}
        return self._dbt(label, schema, models, {**self.window.vars, **variables}, is_slow=bool(variables))

    def microbatch(self, label: str, schema: str, *, is_tuned: bool = False) -> Contender:
        models = {}
        for step, sql in zip(CHAIN, self._dbt_sql("true").values(), strict=True):
            config: dict[str, object] = {
                "materialized": "incremental",
                "incremental_strategy": "microbatch",
                "event_time": "event_date",
                "batch_size": "day",
                "begin": str(FIRST_DAY),
            }
            if self.engine.name == "postgres":
                # There a batch is a merge. The key starts with the date, so one index serves it and the next model.
                config |= {"unique_key": step.key, "indexes": [{"columns": step.key}] if is_tuned else []}
            models[step.name] = Model(sql, config)
        start, end = map(str, self.window.vars.values())
        return self._dbt(label, schema, models, {}, "--event-time-start", start, "--event-time-end", end, is_slow=True)

    def sqlmesh(self, schema: str) -> Contender:
        last_day = FIRST_DAY + timedelta(self.window.end - 1)
        kind = f"kind INCREMENTAL_BY_TIME_RANGE (time_column event_date), start '{FIRST_DAY}', end '{last_day}'"
        selects = self._plain_sql(schema, "event_date between @start_date and @end_date")
        models = {name: f"MODEL (name {schema}.{name}, {kind});\n{sql}" for name, sql in selects.items()}
        project = SqlMeshProject(self.bench.folder / schema, self.engine, models)

        def reset() -> None:
            self.bench.load(self.events)
            project.reset()

        return Contender("sqlmesh", reset, project.backfill, self._expected(schema))

    def floor(self, schema: str) -> Contender:
        selects = self._plain_sql(schema, self.window.sql)
        creates = [f"create table {schema}.{name} as {sql}" for name, sql in selects.items()]

        def run() -> Figures:
            return {Metric.MODEL_TIME: self.engine.run(f"create schema {schema}", *creates)}

        return Contender("floor", partial(self._reset, schema), run, self._expected(schema))

    def _dbt(
        self, label: str, schema: str, models: dict[str, Model], variables: Vars, *arguments: str, is_slow: bool
    ) -> Contender:
        project = DbtProject(self.bench.folder / schema, self.engine, models, [self.events.name])
        # New dates in --vars void dbt's parse cache, so a user of twice has none. Microbatch's flags do not.
        run = partial(project.run, variables, *arguments, *(["--no-partial-parse"] if variables else []))

        def reset() -> None:
            self._reset(schema)
            if not variables:
                project.parse_once(variables)

        return Contender(label, reset, run, self._expected(schema), is_slow)

    def _reset(self, schema: str) -> None:
        self.bench.load(self.events)
        self.engine.run(f"drop schema if exists {schema} cascade", *self.engine.settle_sql([]))

    def _dbt_sql(self, window: str) -> dict[str, str]:
        return chain_sql(source_sql(self.events.name), lambda name: f"{{{{ ref('{name}') }}}}", window)

    def _plain_sql(self, schema: str, window: str) -> dict[str, str]:
        return chain_sql(self.events.table, lambda name: f"{schema}.{name}", window)

    def _expected(self, schema: str) -> list[Expected]:
        """Each step is checked against the one before it, and so against the source."""
        selects = self._plain_sql(schema, "true")
        return [Expected(f"{schema}.{s.name}", selects[s.name], s.key, (*s.key, *s.values)) for s in CHAIN]


def race(bench: Bench) -> Race:
    backfill = Backfill(bench)
    whole = backfill.twice("twice", "backfill_twice")
    daily = backfill.twice("twice-daily", "backfill_daily", twice_batch_days=1)
    microbatches = [backfill.microbatch("dbt, microbatch", "backfill_dbt")]
    # On DuckDB a batch already deletes by its window, and an index would only slow it.
    if bench.engine.name == "postgres":
        microbatches.append(backfill.microbatch("dbt-tuned, microbatch", "backfill_tuned", is_tuned=True))
    others = [backfill.sqlmesh("backfill_sqlmesh"), backfill.floor("backfill_floor")]

    targets = [ratio_of(Metric.COMMAND_TIME, whole.label, "sqlmesh", "at most", 1)]
    for microbatch in microbatches:
        targets.append(ratio_of(Metric.MODEL_TIME, microbatch.label, whole.label, "at least", 30))
        targets.append(ratio_of(Metric.MODEL_TIME, microbatch.label, daily.label, "at least", 2))
    events = backfill.events
    description = (
        f"{events.days} days of a three-model chain over {events.days * events.rows_per_day:,} rows, from nothing. "
        "twice-daily sets `twice_batch_days: 1`."
    )
    return Race(description, [whole, daily, *microbatches, *others], targets)
