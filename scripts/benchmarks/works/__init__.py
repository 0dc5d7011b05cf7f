"""Every work that is measured, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from benchmarks.bench import Bench
from benchmarks.race import Race
from benchmarks.strategies import DELETE_INSERT, MERGE
from benchmarks.works import backfill, day, growth, many_models, replace_partition, rerun


@dataclass(frozen=True)
class Work:
    race: Callable[[Bench], Race]
    engines: tuple[str, ...] = ("duckdb", "postgres")


WORKS = {
    "backfill": Work(backfill.race),
    "day-delete-insert": Work(partial(day.race, DELETE_INSERT)),
    "day-merge": Work(partial(day.race, MERGE)),
    "history-delete-insert": Work(partial(growth.history_race, DELETE_INSERT)),
    "history-merge": Work(partial(growth.history_race, MERGE)),
    "rerun-delete-insert": Work(partial(rerun.race, DELETE_INSERT), ("postgres",)),
    "rerun-merge": Work(partial(rerun.race, MERGE), ("postgres",)),
    "window-delete-insert": Work(partial(growth.window_race, DELETE_INSERT)),
    "window-merge": Work(partial(growth.window_race, MERGE)),
    "many-models": Work(many_models.race),
    "replace-partition": Work(replace_partition.race, ("trino",)),
}
