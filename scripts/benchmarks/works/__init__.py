"""Every work that is measured, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from benchmarks.bench import Bench
from benchmarks.race import Race
from benchmarks.strategies import DELETE_INSERT, MERGE
from benchmarks.works import (
    audit,
    backfill,
    balance,
    correction,
    day,
    in_place,
    joins,
    lookup,
    many_models,
    quiet,
    replace_partition,
    snapshot,
)


@dataclass(frozen=True)
class Work:
    race: Callable[[Bench], Race]
    engines: tuple[str, ...] = ("duckdb", "postgres")


WORKS = {
    "many-models-all": Work(many_models.all_race),
    "many-models-idle": Work(many_models.idle_race),
    "joins": Work(joins.race),
    "day-delete-insert": Work(partial(day.race, DELETE_INSERT)),
    "day-merge": Work(partial(day.race, MERGE)),
    "parse": Work(many_models.parse_race, ("duckdb",)),
    "correction": Work(correction.race),
    "in-place": Work(in_place.race),
    "backfill": Work(backfill.race),
    "snapshot": Work(snapshot.race),
    "balance": Work(balance.race),
    "quiet": Work(quiet.race),
    "lookup": Work(lookup.race),
    "audit-day": Work(audit.day_race),
    "audit-backfill": Work(audit.backfill_race),
    "replace-partition": Work(replace_partition.race, ("trino",)),
}
