"""A new day of models that do more than copy rows, where a bad query plan would show."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from benchmarks.bench import Bench
from benchmarks.dbt_project import TWIN, DbtProject, Model, source_sql
from benchmarks.equality import Expected
from benchmarks.events import Events, Window
from benchmarks.figures import Figures, Metric, ratio_of, target_of
from benchmarks.floor import by_hand, digest_sql
from benchmarks.nights import PAST_DAYS, Nights, nightly_events, twin_events
from benchmarks.race import Contender, Race
from benchmarks.strategies import DBT_WINDOW, DELETE_INSERT, read_sql

# The plans depend on the sources' long past. The tables need less of one.
STORED = Window(PAST_DAYS - 40, PAST_DAYS)


@dataclass(frozen=True)
class Query:
    metric: Metric
    key: tuple[str, ...]
    values: tuple[str, ...]
    template: str

    def sql(self, orders: str, payments: str) -> str:
        return self.template.format(orders=orders, payments=payments)


QUERIES = {
    "joined": Query(
        Metric.JOIN_TIME,
        ("event_date", "id"),
        ("status", "paid"),
        """
        select orders.event_date, orders.id, orders.status, payments.amount as paid
        from {orders} as orders
        inner join {payments} as payments on orders.id = payments.id and orders.event_date = payments.event_date
        """,
    ),
    "ranked": Query(
        Metric.WINDOW_FUNCTION_TIME,
        ("event_date", "id"),
        ("place", "spent"),
        """
        select event_date, id, row_number() over so_far as place, sum(amount) over so_far as spent
        from {orders} as orders
        window so_far as (partition by event_date, customer_id order by id)
        """,
    ),
    "stepwise": Query(
        Metric.CTE_CHAIN_TIME,
        ("event_date", "id"),
        ("orders", "paid"),
        """
        with kept as (select * from {orders} as orders where status <> 'cancelled'),
        ordered as (select event_date, customer_id, count(*) as orders from kept group by 1, 2),
        paid as (select event_date, customer_id, sum(amount) as paid from {payments} as payments group by 1, 2),
        totals as (select * from ordered left join paid using (event_date, customer_id))
        select event_date, id, orders, paid from kept inner join totals using (event_date, customer_id)
        """,
    ),
}


def race(bench: Bench) -> Race:
    orders, payments = (nightly_events(bench, name) for name in ("nightly_orders", "nightly_payments"))
    few = twin_events(bench)
    sources = [orders, payments, few]

    def expected(schema: str, built: Window) -> list[Expected]:
        rows = [f"({events.select(built)})" for events in (orders, payments)]
        return [
            Expected(f"{schema}.{name}", query.sql(*rows), query.key, query.values) for name, query in QUERIES.items()
        ]

    def nights(tool: str, twin: Model, read: Callable[[str], str]) -> Nights:
        tables = read(orders.name), read(payments.name)
        models = {TWIN: twin, **{name: replace(twin, sql=each.sql(*tables)) for name, each in QUERIES.items()}}
        project = DbtProject(bench.folder / f"joins_{tool}", bench.engine, models, [each.name for each in sources])
        return Nights(bench, project, sources, STORED, expected)

    twice = nights("twice", DELETE_INSERT.twice(few), read_sql)
    dbt = nights("dbt", DELETE_INSERT.dbt(few), lambda name: f"(select * from {source_sql(name)} where {DBT_WINDOW})")
    contenders = [_timing_each_model("twice", twice), _timing_each_model("dbt", dbt), _floor(twice, [orders, payments])]
    bound = bench.bound(duckdb=1.3, postgres=1.1)
    metrics = [Metric.MODEL_TIME, *(query.metric for query in QUERIES.values())]
    description = (
        "A new day of a join, a window function and a chain of CTEs, by delete+insert, warm. The two sources have "
        f"{orders.rows_per_day:,} rows a day for {PAST_DAYS} days. The tables hold {STORED.end - STORED.start} days."
    )
    targets = [target_of(metric, "twice", "dbt", "at most", bound) for metric in metrics]
    return Race(description, contenders, [*targets, ratio_of(Metric.MODEL_TIME, "floor", "dbt")])


def _timing_each_model(label: str, nights: Nights) -> Contender:
    def run() -> Figures:
        figures, times = nights.run(), nights.project.node_times
        return {**figures, **{query.metric: times[f"model.bench.{name}"] for name, query in QUERIES.items()}}

    return replace(nights.contender(label), run=run)


def _floor(nights: Nights, sources: list[Events]) -> Contender:
    engine, schema = nights.bench.engine, nights.project.schema

    def write_sql() -> list[str]:
        day = nights.last_day
        statements = [digest_sql(engine, events.table, day.sql) for events in sources]
        for model in nights.expected(schema, day):
            statements += [f"insert into {model.table} {model.query}", digest_sql(engine, model.table, day.sql)]
        return statements

    def undo_sql() -> list[str]:
        return [f"delete from {schema}.{name} where {nights.last_day.sql}" for name in QUERIES]

    return by_hand(engine, "floor", write_sql, nights.builds(), undo_sql)
