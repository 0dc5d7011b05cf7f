"""What watching costs: a night with nothing to do, as the source grows."""

from benchmarks.bench import Bench
from benchmarks.caught_up import CaughtUp
from benchmarks.dbt_project import Model
from benchmarks.equality import Expected
from benchmarks.events import Events
from benchmarks.figures import Metric, ratio_of, target_of
from benchmarks.race import Contender, Race
from benchmarks.strategies import DELETE_INSERT, read_sql

DAYS = 365
TOTALS = "select event_date, count(*) as orders, sum(amount) as revenue from {} as events group by event_date"
# Two runs of one command do not peak at quite the same size.
SAME_MEMORY = 1.02


def race(bench: Bench) -> Race:
    sources = [Events(name, DAYS, bench.rows(share / DAYS)) for name, share in [("usual", 0.1), ("tenfold", 1)]]
    usual, tenfold = (_contender(bench, events) for events in sources)
    memory = ratio_of(Metric.PEAK_MEMORY, tenfold.label, usual.label)
    # DuckDB's own buffers are in dbt's process, so only another engine shows dbt's memory.
    if bench.engine.name != "duckdb":
        memory = target_of(Metric.PEAK_MEMORY, tenfold.label, usual.label, "at most", SAME_MEMORY)
    targets = [target_of(Metric.NODE_TIME, tenfold.label, usual.label, "at most", 10), memory]
    return Race(f"Catching up with nothing to do, for the daily totals of {DAYS} days.", [usual, tenfold], targets)


def _contender(bench: Bench, events: Events) -> Contender:
    schema = f"quiet_{events.name}"
    model = Model(TOTALS.format(read_sql(events.name)), DELETE_INSERT.twice(events).config)
    built = CaughtUp(bench, schema, {"totals": model}, events)
    expected = Expected(f"{schema}.totals", TOTALS.format(events.table), ("event_date",), ("orders", "revenue"))
    return built.night(f"{events.size:,} rows", built.change, [expected])
