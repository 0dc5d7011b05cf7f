"""Replacing one day of a partitioned Iceberg table on Trino."""

from dataclasses import replace
from functools import cache, partial

from benchmarks.bench import Bench
from benchmarks.dbt_project import DbtProject, Model
from benchmarks.engines import Engine
from benchmarks.equality import Expected
from benchmarks.events import COLUMNS, Events, Window, day_sql
from benchmarks.figures import Metric, ratio_of, target_of
from benchmarks.race import Contender, Race
from benchmarks.strategies import DELETE_INSERT

DAYS = 10


def race(bench: Bench) -> Race:
    events = Events("events", DAYS, bench.rows(1 / DAYS))
    plain = DELETE_INSERT.dbt(events)
    partitioned = replace(plain, config={**plain.config, "properties": {"partitioning": "ARRAY['event_date']"}})
    contenders = [
        _contender(bench, events, "twice", DELETE_INSERT.twice(events)),
        _contender(bench, events, "dbt", partitioned),
        _floor(bench, events),
    ]
    ratios = [
        target_of(Metric.MODEL_TIME, "twice", "floor", "at most", 1.7),
        ratio_of(Metric.MODEL_TIME, "twice", "dbt"),
    ]
    description = (
        f"{events.rows_per_day:,} of {events.rows_per_day * DAYS:,} rows replaced by delete+insert, in tables "
        "partitioned by day. The floor is hand-written SQL, without "
        "dbt, that keeps twice's promises: an exact comparison, one commit, and a ledger."
    )
    return Race(description, contenders, ratios)


def _contender(bench: Bench, events: Events, tool: str, model: Model) -> Contender:
    engine = bench.engine
    project = DbtProject(bench.folder / f"replace_{tool}", engine, {"orders": model}, [events.name])
    table, day = f"{project.schema}.orders", events.last_day

    @cache
    def build_once() -> None:
        bench.load(events)
        project.run(Window(0, DAYS).vars)
        project.parse_once(day.vars)

    def reset() -> None:
        build_once()
        _outdate_last_day(engine, events, table)

    return Contender(tool, reset, partial(project.run, day.vars), [_expected(events, table)])


def _floor(bench: Bench, events: Events) -> Contender:
    engine, day = bench.engine, events.last_day
    table, batch, ledger, changes = (f"replace_floor.{name}" for name in ("orders", "batch", "ledger", "changes"))
    columns, nulls = ", ".join(COLUMNS), ", ".join(["null"] * len(COLUMNS))
    # As an equality, this would make the join a cross join, which takes minutes.
    in_day = f"stored.event_date >= {day_sql(day.start)} and stored.event_date < {day_sql(day.end)}"
    statements = [
        f"select max(day) from {ledger}",
        f"create table {batch} as {events.select(day)}",
        f"""insert into {changes}
            select distinct event_date
            from (select *, 1 as side from {batch} union all select *, -1 from {table} where {day.sql})
            group by {columns}
            having sum(side) <> 0""",
        f"""merge into {table} as stored
            using (select {day_sql(day.start)}, {nulls} union all select null, * from {batch}) as batch (day, {columns})
            on stored.event_date = batch.day and {in_day}
            when matched then delete
            when not matched and batch.day is null then insert values ({", ".join(f"batch.{c}" for c in COLUMNS)})""",
        f"insert into {ledger} values {day_sql(day.start)}",
        f"drop table {batch}",
    ]

    def reset() -> None:
        bench.load(events)
        engine.run(
            "create schema if not exists replace_floor",
            f"create table if not exists {table} with (partitioning = array['event_date']) as table {events.table}",
            *(f"create table if not exists {name} (day date)" for name in (ledger, changes)),
        )
        _outdate_last_day(engine, events, table)

    return Contender("floor", reset, lambda: {Metric.MODEL_TIME: engine.run(*statements)}, [_expected(events, table)])


def _outdate_last_day(engine: Engine, events: Events, table: str) -> None:
    """Every stored row of the day then differs from the source's, so no contender can skip the write."""
    outdated = ", ".join("'outdated'" if name == "status" else name for name in COLUMNS)
    engine.run(
        f"delete from {table} where {events.last_day.sql}",
        f"insert into {table} select {outdated} from {events.table} where {events.last_day.sql}",
    )


def _expected(events: Events, table: str) -> Expected:
    return Expected(table, events.select(Window(0, DAYS)), ("id", "version"), COLUMNS)
