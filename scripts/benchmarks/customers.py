"""Customers of whom another 1% change each day, as daily dumps."""

from dataclasses import dataclass

from benchmarks.engines import Engine
from benchmarks.equality import Expected
from benchmarks.events import Window, day_sql

COLUMNS = ("id", "updated_at", "email", "city", "credit")
# A customer appears on the first day, and changes once: on the day whose number ends its id.
CHANGE_DAY = "id % 100"


@dataclass(frozen=True)
class Customers:
    """A source table, which has every customer on every day."""

    name: str
    days: int
    keys: int

    def load_sql(self, engine: Engine) -> list[str]:
        return engine.create_source_sql(f"raw.{self.name}", self._rows_sql(engine, self.days, is_dumps=True))

    def history(self, engine: Engine, schema: str, built: Window) -> list[Expected]:
        versions = f"""
            select *, updated_at as valid_from, lead(updated_at) over (partition by id order by updated_at) as valid_to
            from ({self._rows_sql(engine, built.end, is_dumps=False)}) as changes
        """
        return [Expected(f"{schema}.customers", versions, ("id", "updated_at"), (*COLUMNS, "valid_from", "valid_to"))]

    def _rows_sql(self, engine: Engine, days: int, *, is_dumps: bool) -> str:
        """Without `is_dumps`, a day has only those who changed."""
        if is_dumps:
            places = f"select (n - n % {self.keys}) / {self.keys} as day_number, n % {self.keys} as id"
            places += f" from {engine.numbers(days * self.keys)}"
        else:
            ids = f"(select n as id from {engine.numbers(self.keys)}) as ids"
            places = f"select 0 as day_number, id from {ids} union all select {CHANGE_DAY}, id from {ids}"
            places += f" where {CHANGE_DAY} between 1 and {days - 1} order by day_number, id"
        return f"""
            select
                {engine.add_days(day_sql(0), "day_number")} as event_date,
                id,
                cast({engine.add_days(day_sql(0), "changed_on")} as timestamp) as updated_at,
                'customer' || id || '@example.com' as email,
                'city ' || (id * 7919 + changed_on) % 1009 as city,
                cast((id * 104729 + changed_on) % 50021 * 0.01 as decimal(12, 2)) as credit
            from (
                select *, case when {CHANGE_DAY} <= day_number then {CHANGE_DAY} else 0 end as changed_on
                from ({places}) as places
            ) as states
        """
