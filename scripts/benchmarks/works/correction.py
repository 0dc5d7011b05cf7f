"""Old days of a chain's source are corrected."""

from functools import partial

from benchmarks import chain
from benchmarks.bench import Bench
from benchmarks.caught_up import CaughtUp, share_of_refresh, years_of_events
from benchmarks.events import day_sql
from benchmarks.race import Contender, Race

SCHEMA = "corrected"


def race(bench: Bench) -> Race:
    events = years_of_events(bench, "corrected_events")
    built = CaughtUp(bench, SCHEMA, chain.twice_models(events), events)

    def corrected(label: str, days: range) -> Contender:
        in_days = f"event_date in ({', '.join(map(day_sql, days))})"
        update = f"update {events.table} set amount = amount + 1 where {in_days}"
        return built.night(label, partial(built.change, update), chain.expected(events, SCHEMA, in_days))

    one_day = corrected("one day", range(events.days // 3, events.days // 3 + 1))
    scattered = corrected("every 14th day", range(7, events.days, 14))
    refresh = built.full_refresh(chain.expected(events, SCHEMA))
    targets = [
        share_of_refresh(one_day, refresh, bench.bound(duckdb=0.1, postgres=0.15)),
        share_of_refresh(scattered, refresh, 1),
    ]
    description = f"Catching up after a correction, under {events.days:,} days of a chain over {events.size:,} rows."
    return Race(description, [one_day, scattered, refresh], targets)
