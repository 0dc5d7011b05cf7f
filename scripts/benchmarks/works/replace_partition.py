"""Replacing one day of a partitioned Iceberg table on Trino."""

from dataclasses import replace
from functools import cache

from benchmarks.bench import Bench
from benchmarks.dbt_project import DbtProject, Model
from benchmarks.engines import Trino
from benchmarks.equality import Expected
from benchmarks.events import COLUMNS, Events, Window
from benchmarks.figures import Figures, Metric, Target, ratio_of
from benchmarks.race import Contender, Race
from benchmarks.strategies import DELETE_INSERT
from benchmarks.trino_statistics import query_ids, rows_scanned

DAYS = 10


def race(bench: Bench) -> Race:
    events = Events("events", DAYS, bench.rows(1 / DAYS))
    plain = DELETE_INSERT.dbt(events)
    partitioned = replace(plain, config={**plain.config, "properties": {"partitioning": "ARRAY['event_date']"}})
    contenders = [
        _contender(bench, events, "twice", DELETE_INSERT.twice(events)),
        _contender(bench, events, "dbt", partitioned),
    ]
    targets = [
        ratio_of(Metric.MODEL_TIME, "twice", "dbt", "at most", 1.5),
        Target(("twice", Metric.LARGEST_SCAN), ("twice", Metric.WINDOW_ROWS), "at most", 1),
    ]
    description = (
        f"{events.rows_per_day:,} of {events.rows_per_day * DAYS:,} rows replaced by delete+insert, in tables "
        "partitioned by day. The rows read come from Trino's query statistics."
    )
    return Race(description, contenders, targets)


def _contender(bench: Bench, events: Events, tool: str, model: Model) -> Contender:
    engine = bench.engine
    assert isinstance(engine, Trino)
    project = DbtProject(bench.folder / f"replace_{tool}", engine, {"orders": model}, [events.name])
    table, day, all_days = f"{project.schema}.orders", events.last_day, Window(0, DAYS)

    @cache
    def build_once() -> None:
        bench.load(events)
        project.run(all_days.vars)
        project.parse_once(day.vars)

    def reset() -> None:
        build_once()
        # Every stored row of the day differs from the source's, so no contender can skip the write.
        outdated = ", ".join("'outdated'" if name == "status" else name for name in COLUMNS)
        engine.run(
            f"delete from {table} where {day.sql}",
            f"insert into {table} select {outdated} from {events.table} where {day.sql}",
        )

    def run() -> Figures:
        earlier = query_ids(engine)
        figures = project.run(day.vars)
        scans = [rows for query in query_ids(engine) - earlier for rows in rows_scanned(engine, query, table)]
        if not scans:
            raise LookupError(f"Trino's query statistics show no scan of {table}, so they prove nothing.")
        reads = {Metric.ROWS_READ: sum(scans), Metric.LARGEST_SCAN: max(scans), Metric.WINDOW_ROWS: events.rows_per_day}
        return {**figures, **reads}

    return Contender(tool, reset, run, [Expected(table, events.select(all_days), ("id", "version"), COLUMNS)])
