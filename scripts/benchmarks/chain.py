"""A chain of three models: orders, their sums by customer and day, and the sums of those by day."""

from dataclasses import dataclass

from benchmarks.dbt_project import Model
from benchmarks.equality import Expected
from benchmarks.events import Events
from benchmarks.strategies import DELETE_INSERT


@dataclass(frozen=True)
class Step:
    """A model of the chain, which reads the step before it."""

    name: str
    key: tuple[str, ...]
    values: dict[str, str]
    is_grouped: bool = True

    def sql(self, rows: str) -> str:
        columns = [*self.key, *(f"{value} as {name}" for name, value in self.values.items())]
        grouping = f" group by {', '.join(self.key)}" if self.is_grouped else ""
        return f"select {', '.join(columns)} from {rows}{grouping}"


CHAIN = (
    Step(
        "orders",
        ("event_date", "id"),
        {"customer_id": "customer_id", "paid": "case when status = 'cancelled' then 0 else amount end"},
        is_grouped=False,
    ),
    Step("customer_days", ("event_date", "customer_id"), {"orders": "count(*)", "spent": "sum(paid)"}),
    Step("daily_sales", ("event_date",), {"customers": "count(*)", "revenue": "sum(spent)"}),
)


def dbt_sql(events: Events, read: str) -> dict[str, str]:
    """`read` is a format, which makes a `from` clause of a call to ref() or source()."""
    parents = [f"source('raw', '{events.name}')", *(f"ref('{step.name}')" for step in CHAIN[:-1])]
    return {step.name: step.sql(read.format(parent)) for step, parent in zip(CHAIN, parents, strict=True)}


def twice_models(events: Events) -> dict[str, Model]:
    config = DELETE_INSERT.twice(events).config
    return {name: Model(sql, config) for name, sql in dbt_sql(events, "{{{{ twice.read({}) }}}} as parent").items()}


def tables(events: Events, schema: str) -> list[str]:
    return [events.table, *(f"{schema}.{step.name}" for step in CHAIN)]


def expected(events: Events, schema: str, window: str = "true") -> list[Expected]:
    """Each step is checked against the one before it, and so against the source."""
    parents = tables(events, schema)[:-1]
    return [
        Expected(
            f"{schema}.{step.name}", step.sql(f"{parent} where {window}"), step.key, (*step.key, *step.values), window
        )
        for step, parent in zip(CHAIN, parents, strict=True)
    ]
