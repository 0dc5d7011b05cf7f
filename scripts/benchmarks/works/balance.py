"""A new day of a running balance, by `twice.previous`."""

from benchmarks.bench import Bench
from benchmarks.dbt_project import TWIN, DbtProject, Model
from benchmarks.equality import Expected
from benchmarks.events import Events, Window
from benchmarks.figures import Metric, target_of
from benchmarks.nights import PAST_DAYS, Nights, nightly_events, twin_events
from benchmarks.race import Race
from benchmarks.strategies import DELETE_INSERT, read_sql

PREVIOUS = "{{ twice.previous({'account': 'bigint', 'balance': 'decimal(18, 2)'}, by='account') }}"
RUNNING_SUM = "sum(amount) over (partition by flows.account order by event_date)"


def race(bench: Bench) -> Race:
    events = nightly_events(bench, "nightly_orders")
    sources = {"balances": events, TWIN: twin_events(bench)}
    models = {name: _model(source) for name, source in sources.items()}

    def expected(schema: str, built: Window) -> list[Expected]:
        query = f"select *, {RUNNING_SUM} as balance from {_flows_sql(events, f'({events.select(built)})')}"
        return [Expected(f"{schema}.balances", query, ("event_date", "account"), ("balance",))]

    contenders = []
    for days in (PAST_DAYS // 10, PAST_DAYS):
        names = [source.name for source in sources.values()]
        project = DbtProject(bench.folder / f"balance_{days}", bench.engine, models, names)
        nights = Nights(bench, project, list(sources.values()), Window(PAST_DAYS - days, PAST_DAYS), expected)
        contenders.append(nights.contender(f"twice, {days} days stored"))
    short, long = contenders
    description = f"A new day of the balances of {events.rows_per_day:,} accounts, each with a row a day, warm."
    return Race(description, contenders, [target_of(Metric.MODEL_TIME, long.label, short.label, "at most", 1.3)])


def _model(events: Events) -> Model:
    sql = f"""
        select event_date, flows.account, cast(coalesce(balance, 0) + {RUNNING_SUM} as decimal(18, 2)) as balance
        from {_flows_sql(events, read_sql(events.name))}
        left join {PREVIOUS} as previous on flows.account = previous.account
    """
    return Model(sql, DELETE_INSERT.twice(events).config)


def _flows_sql(events: Events, rows: str) -> str:
    return f"(select event_date, id % {events.rows_per_day} as account, amount from {rows} as events) as flows"
