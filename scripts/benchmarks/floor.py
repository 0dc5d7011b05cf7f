"""A work's floor: hand-written SQL, without dbt, that hashes the days which twice must watch and writes what changed.

It works on twice's tables once twice has run, and leaves the same rows in them. It compares and records nothing.
"""

from collections.abc import Callable, Iterable, Sequence

from benchmarks.engines import Engine
from benchmarks.equality import Expected
from benchmarks.figures import Figures, Metric
from benchmarks.race import Contender

Statements = Callable[[], Sequence[str]]


def by_hand(
    engine: Engine, label: str, statements: Statements, builds: Iterable[Expected], undo: Statements = list
) -> Contender:
    """`undo` takes out what `statements` add, and is not timed."""

    def run() -> Figures:
        seconds = engine.run("begin", *statements(), "commit")
        return dict.fromkeys([Metric.MODEL_TIME, Metric.NODE_TIME, Metric.COMMAND_TIME], seconds)

    return Contender(label, lambda: engine.run(*undo(), *engine.settle_sql([])), run, builds)


def digest_sql(engine: Engine, table: str, where: str = "true") -> str:
    return f"select event_date, count(*), sum({engine.row_hash('seen')}) from {table} as seen where {where} group by 1"
