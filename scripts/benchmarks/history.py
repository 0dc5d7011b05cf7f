"""A contender's table with its history, to which a new day is written again and again."""

from functools import cached_property, partial

from benchmarks.bench import Bench
from benchmarks.dbt_project import TWIN, DbtProject
from benchmarks.equality import Expected
from benchmarks.events import COLUMNS, Events, Window, day_sql
from benchmarks.figures import Figures, Metric
from benchmarks.race import Contender
from benchmarks.savepoint import Savepoint
from benchmarks.strategies import Strategy

DAYS = 100
NEW_DAY = Window(DAYS, DAYS + 1)
MODEL = "orders"
TWIN_EVENTS = Events("few_events", NEW_DAY.end, 10)


class History:
    def __init__(self, bench: Bench, strategy: Strategy, tool: str) -> None:
        self.bench, self.engine, self.strategy, self.tool = bench, bench.engine, strategy, tool
        self.events = Events("events", NEW_DAY.end, bench.rows(1 / DAYS))
        self.stored = Window(0, DAYS)
        self.schema = f"{tool}_{strategy.name}".replace("+", "_")
        self.table = f"{self.schema}.{MODEL}"
        self.sources = {MODEL: self.events, TWIN: TWIN_EVENTS}
        self.ledger: Savepoint | None = None
        self.is_loaded = False

    @property
    def expected(self) -> Expected:
        query = self.strategy.expected_sql(self.events, Window(self.stored.start, NEW_DAY.end))
        return Expected(self.table, query, ("id", "version"), COLUMNS)

    @cached_property
    def project(self) -> DbtProject:
        write = {"twice": self.strategy.twice, "dbt": self.strategy.dbt}[self.tool]
        models = {name: write(events) for name, events in self.sources.items()}
        names = [events.name for events in self.sources.values()]
        return DbtProject(self.bench.folder / self.schema, self.engine, models, names)

    def contender(self, state: str) -> Contender:
        run = partial(self.write, NEW_DAY, warm=state == "warm")
        return Contender(f"{self.tool}, {state}", self.reset, run, [self.expected])

    def write(self, window: Window, *, warm: bool) -> Figures:
        selection = [] if warm else ["--select", MODEL]
        return self.project.run(window.vars, *selection)

    def write_by_hand(self) -> Figures:
        statements = self.strategy.floor_sql(self.events, self.table)
        return {Metric.MODEL_TIME: self.engine.run("begin", *statements, "commit")}

    def reset(self) -> None:
        """Puts the tables back to how they were before the new day, by rewriting only the days that it can change."""
        if not self.is_loaded:
            self._load()
        if self.tool != "floor":
            self.project.parse_once(NEW_DAY.vars)
        if self.ledger:
            self.ledger.restore()
        restored = Window(DAYS - self.strategy.reach, DAYS)
        statements = []
        for name, events in self.sources.items():
            statements += [
                f"delete from {self.schema}.{name} where event_date >= {day_sql(restored.start)}",
                f"insert into {self.schema}.{name} {events.select(restored)}",
            ]
        self.engine.run(*statements, *self.engine.settle_sql([f"{self.schema}.{name}" for name in self.sources]))

    def _load(self) -> None:
        """Every contender starts from the same plain copy of the source."""
        indexed = [self.strategy.key] if self.tool == "floor" else []
        self.engine.run(f"create schema {self.schema}")
        for name, events in self.sources.items():
            self.bench.load(events)
            table = f"{self.schema}.{name}"
            copy = f"create table {table} as {events.select(self.stored)}"
            self.engine.run(copy, *self.engine.index_sql(table, indexed))
        if self.tool == "twice":
            # Its first run takes the tables over, and makes the indexes that it wants.
            self.write(Window(self.stored.end - 1, self.stored.end), warm=True)
            # A ledger that remembered the new day would tell twice that something else has altered the table.
            tables = [table for table in self.engine.tables(self.schema) if ".twice_" in table]
            self.ledger = Savepoint(self.engine, tables)
        self.is_loaded = True
