"""Each strategy, as each contender would write it."""

from abc import ABC, abstractmethod
from typing import ClassVar

from benchmarks.dbt_project import Model, source_sql
from benchmarks.events import COLUMNS, REVISED_DAYS, Events, Window, day_sql

DBT_WINDOW = "event_date >= date '{{ var('start_date') }}' and event_date < date '{{ var('end_date') }}'"


def read_sql(source: str) -> str:
    return f"{{{{ twice.read(source('raw', '{source}')) }}}}"


class Strategy(ABC):
    name: ClassVar[str]
    key: ClassVar[str]  # what dbt matches stored rows on, and so what the floor's table has an index on
    reach: ClassVar[int]  # how many days before its window a write can change

    def twice(self, events: Events) -> Model:
        config = {"materialized": "idempotent", "incremental_strategy": self.name, "event_time": "event_date"}
        return Model(f"select * from {read_sql(events.name)} as events", config)

    def dbt(self, events: Events) -> Model:
        config = {"materialized": "incremental", "incremental_strategy": self.name, "unique_key": self.key}
        return Model(f"select * from {source_sql(events.name)} where {DBT_WINDOW}", config)

    @abstractmethod
    def floor_sql(self, events: Events, table: str) -> list[str]:
        """The least that writes the last day of the events."""

    @abstractmethod
    def expected_sql(self, events: Events, window: Window) -> str: ...


class DeleteInsert(Strategy):
    name = "delete+insert"
    key = "event_date"
    reach = 0

    def floor_sql(self, events: Events, table: str) -> list[str]:
        day = events.last_day
        return [f"delete from {table} where {day.sql}", f"insert into {table} {events.select(day)}"]

    def expected_sql(self, events: Events, window: Window) -> str:
        return events.select(window)


class Merge(Strategy):
    """The floor knows how far back a revision can reach. twice is not told."""

    name = "merge"
    key = "id"
    reach = REVISED_DAYS

    def twice(self, events: Events) -> Model:
        plain = super().twice(events)
        return Model(plain.sql, {**plain.config, "unique_key": self.key, "meta": {"twice": {"version": "version"}}})

    def floor_sql(self, events: Events, table: str) -> list[str]:
        assignments = ", ".join(f"{name} = batch.{name}" for name in COLUMNS if name != self.key)
        merge = f"""
            merge into {table} as stored
            using ({events.select(events.last_day)}) as batch on stored.id = batch.id and stored.{self._recent(events)}
            when matched and batch.version >= stored.version then update set {assignments}
            when not matched then insert values ({", ".join(f"batch.{name}" for name in COLUMNS)})
        """
        return [merge]

    def expected_sql(self, events: Events, window: Window) -> str:
        # Only the days in reach are searched for revisions, which makes the check several times faster.
        first_in_reach = events.last_day.start - self.reach
        return f"""
            {events.select(Window(window.start, first_in_reach))}
            union all
            select * from ({events.select(Window(first_in_reach, window.end))}) as event
            where not exists (
                select 1 from ({events.select(events.last_day)}) as revision
                where revision.id = event.id and revision.version > event.version
            )
        """

    def _recent(self, events: Events) -> str:
        return f"event_date >= {day_sql(events.last_day.start - self.reach)}"


DELETE_INSERT: Strategy = DeleteInsert()
MERGE: Strategy = Merge()
