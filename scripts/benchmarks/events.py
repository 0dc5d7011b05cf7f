"""The source rows: the same on every engine, and made inside it."""

from dataclasses import dataclass
from datetime import date, timedelta

from benchmarks.engines import Engine

# Far enough back that the longest source has ended: twice does not count a day as built before it is over.
FIRST_DAY = date(2021, 1, 1)
COLUMNS = ("event_date", "id", "version", "customer_id", "amount", "status")
# One in five of the last day's events revises a key from this many days before it, or fewer.
REVISED_DAYS = 3


def day_sql(number: int) -> str:
    return f"date '{FIRST_DAY + timedelta(number)}'"


@dataclass(frozen=True)
class Window:
    """Days counted from the first, with the end excluded."""

    start: int
    end: int

    @property
    def vars(self) -> dict[str, object]:
        return {"start_date": str(FIRST_DAY + timedelta(self.start)), "end_date": str(FIRST_DAY + timedelta(self.end))}

    @property
    def catch_up_vars(self) -> dict[str, object]:
        return {"twice_until": self.vars["end_date"]}

    @property
    def sql(self) -> str:
        return f"event_date >= {day_sql(self.start)} and event_date < {day_sql(self.end)}"


@dataclass(frozen=True)
class Events:
    """A source table, stored in time order, in which ids rise with time."""

    name: str
    days: int
    rows_per_day: int
    has_revisions: bool = True
    customer: str | None = None  # SQL for the customer of row `n`. By default each buys five times a day

    @property
    def size(self) -> int:
        return self.days * self.rows_per_day

    @property
    def table(self) -> str:
        return f"raw.{self.name}"

    @property
    def last_day(self) -> Window:
        return Window(self.days - 1, self.days)

    def select(self, window: Window) -> str:
        return f"select * from {self.table} where {window.sql}"

    def load_sql(self, engine: Engine) -> list[str]:
        return engine.create_source_sql(self.table, self.rows_sql(engine))

    def rows_sql(self, engine: Engine) -> str:
        per_day = self.rows_per_day
        is_revision = f"{self.has_revisions} and n >= {self.last_day.start * per_day} and n % 5 = 0"
        customer = self.customer or f"n * 7919 % 1000003 % {per_day // 5 + 1}"
        return f"""
            select
                {engine.add_days(day_sql(0), f"(n - n % {per_day}) / {per_day}")} as event_date,
                case when {is_revision} then n - {per_day} * (1 + n % {REVISED_DAYS}) else n end as id,
                case when {is_revision} then 2 else 1 end as version,
                cast({customer} as integer) as customer_id,
                cast(n * 104729 % 50021 * 0.01 as decimal(12, 2)) as amount,
                cast(case n % 7 when 0 then 'cancelled' when 1 then 'placed' else 'shipped' end as varchar) as status
            from {engine.numbers(self.size)}
        """
