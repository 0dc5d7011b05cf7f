"""Facts joined to a dimension by `twice.lookup`, on a night when every row of the dimension changes."""

from dataclasses import replace

from benchmarks.bench import Bench
from benchmarks.caught_up import CaughtUp, floor_of_refresh, share_of_refresh, years_of_events
from benchmarks.dbt_project import Model
from benchmarks.equality import Expected
from benchmarks.events import day_sql
from benchmarks.figures import Figures, Metric, Ratio, Target
from benchmarks.race import Race
from benchmarks.strategies import DELETE_INSERT, read_sql

CUSTOMERS = 100_000
ACTIVE_DAYS = 90
JOIN = """
    select facts.event_date, facts.id, facts.amount, buyers.country
    from {} as facts
    left join {} as buyers on facts.customer_id = buyers.id
"""
LOOKUP = """{{ twice.lookup(
    source('raw', 'buyers'), 'id', columns=['country'], matching=source('raw', 'facts'), by='customer_id'
) }}"""


def race(bench: Bench) -> Race:
    engine, keys = bench.engine, bench.scaled(CUSTOMERS)
    facts = years_of_events(bench, "facts")
    active = keys * ACTIVE_DAYS // facts.days + 1
    facts = replace(facts, customer=f"floor(n * 1.0 * {keys} / {facts.size}) + n * 7919 % 1000003 % {active}")
    model = Model(JOIN.format(read_sql(facts.name), LOOKUP), DELETE_INSERT.twice(facts).config)
    built = CaughtUp(bench, "looked_up", {"sales": model}, facts, "buyers")
    columns = ("event_date", "amount", "country")
    expected = [Expected("looked_up.sales", JOIN.format(facts.table, "raw.buyers"), ("id",), columns)]
    corrected = keys // 2

    def buyers_sql(first: int, count: int) -> str:
        return f"select {first} + n as id, 'country ' || n % 50 as country, 0 as logins from {engine.numbers(count)}"

    engine.run("create schema if not exists raw", f"create table raw.buyers as {buyers_sql(0, keys + active)}")

    def change() -> None:
        built.change()
        day, known, newcomers = built.add_day().start, engine.count("raw.buyers"), keys // 100 + 1
        built.change(
            f"insert into raw.buyers {buyers_sql(known, newcomers)}",
            "update raw.buyers set logins = logins + 1",
            f"update raw.buyers set country = 'moved on day {day}' where id = {corrected}",
            f"""insert into {facts.table}
                select {day_sql(day)}, {day * facts.rows_per_day} + n, 1, {known} + n % {newcomers}, 1, 'placed'
                from {engine.numbers(facts.rows_per_day)}""",
        )

    night, refresh = built.night("a night", change, expected), built.full_refresh(expected)
    computed = "select coalesce(sum(rows_returned), 0) from looked_up.twice_ledger"

    def run_and_count() -> Figures:
        [before] = engine.row(computed)
        figures = night.run()
        [after] = engine.row(computed)
        [days] = engine.row(f"select count(distinct event_date) from {facts.table} where customer_id = {corrected}")
        stored = sum(engine.count(table) for table in engine.tables("looked_up") if table != "looked_up.sales")
        return {
            **figures,
            Metric.DAYS_BUILT: int(after - before) / facts.rows_per_day,
            Metric.DAYS_REACHED: days + 1,
            Metric.ROWS_STORED: stored,
            Metric.DAYS_AND_KEYS: built.days.end + engine.count("raw.buyers"),
        }

    def write_sql() -> list[str]:
        days = engine.rows(f"select distinct event_date from {facts.table} where customer_id = {corrected}")
        listed = ", ".join([day_sql(built.days.end - 1), *(f"date '{day}'" for (day,) in days)])
        reached = f"event_date in ({listed})"
        return replace(expected[0], query=f"{expected[0].query} where {reached}", where=reached).rewrite_sql()

    looked_up = f"(select event_date, country from ({expected[0].query}) as joined)"
    floor = built.floor("floor", [facts.table, looked_up, "looked_up.sales"], write_sql, expected)
    ratios = [
        share_of_refresh(night, refresh, 0.25),
        floor_of_refresh(floor, refresh),
        Target((night.label, Metric.DAYS_BUILT), (night.label, Metric.DAYS_REACHED), "at most", 1),
        Ratio((night.label, Metric.ROWS_STORED), (night.label, Metric.DAYS_AND_KEYS)),
    ]
    description = (
        f"{facts.size:,} facts of {facts.days:,} days, each given the country of one of about {keys:,} customers, who "
        f"each buy for {ACTIVE_DAYS} days. The night has a new day, 1% new customers, an unread column changed in "
        "every row, and one country corrected."
    )
    return Race(description, [replace(night, run=run_and_count), floor, refresh], ratios)
