"""A new day that is 1% of the table."""

from benchmarks.bench import Bench
from benchmarks.figures import Metric, Ratio, ratio_of, target_of
from benchmarks.history import DAYS, History
from benchmarks.race import Contender, Race
from benchmarks.strategies import Strategy


def race(strategy: Strategy, bench: Bench) -> Race:
    twice, dbt, floor = (History(bench, strategy, tool) for tool in ("twice", "dbt", "floor"))
    bounds = {"cold": bench.bound(duckdb=1.8, postgres=0.9), "warm": bench.bound(duckdb=1.1, postgres=0.36)}
    contenders = []
    ratios: list[Ratio] = []
    for state, bound in bounds.items():
        contenders += [twice.contender(state), dbt.contender(state)]
        ratios.append(target_of(Metric.MODEL_TIME, f"twice, {state}", f"dbt, {state}", "at most", bound))
        ratios.append(ratio_of(Metric.MODEL_TIME, f"twice, {state}", "floor"))
    ratios.append(ratio_of(Metric.MODEL_TIME, "floor", "dbt, warm"))

    contenders.append(Contender("floor", floor.reset, floor.write_by_hand, [floor.expected]))
    rows = floor.events.rows_per_day
    description = (
        f"A new day of {rows:,} rows into {rows * DAYS:,}, by {strategy.name}. "
        "A cold model is the first of its dbt process, and a warm one follows a tiny model of the same kind."
    )
    return Race(description, contenders, ratios)
