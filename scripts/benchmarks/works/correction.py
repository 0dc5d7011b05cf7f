"""Old days of a chain's source are corrected."""

from functools import partial

from benchmarks import chain
from benchmarks.bench import Bench
from benchmarks.caught_up import CaughtUp, floor_of_refresh, share_of_refresh, years_of_events
from benchmarks.events import day_sql
from benchmarks.race import Contender, Race

SCHEMA = "corrected"


def race(bench: Bench) -> Race:
    events = years_of_events(bench, "corrected_events")
    built = CaughtUp(bench, SCHEMA, chain.twice_models(events), events)

    def corrected(label: str, days: range) -> tuple[Contender, Contender]:
        in_days = f"event_date in ({', '.join(map(day_sql, days))})"
        update = f"update {events.table} set amount = amount + 1 where {in_days}"
        expected = chain.expected(events, SCHEMA, in_days)
        writes = [statement for step in expected for statement in step.rewrite_sql()]
        floor = built.floor(f"floor, {label}", chain.tables(events, SCHEMA), lambda: writes, expected)
        return built.night(label, partial(built.change, update), expected), floor

    one_day, one_by_hand = corrected("one day", range(events.days // 3, events.days // 3 + 1))
    scattered, scattered_by_hand = corrected("every 14th day", range(7, events.days, 14))
    refresh = built.full_refresh(chain.expected(events, SCHEMA))
    ratios = [
        share_of_refresh(one_day, refresh, bench.bound(duckdb=0.1, postgres=0.15)),
        share_of_refresh(scattered, refresh, 1),
        floor_of_refresh(one_by_hand, refresh),
        floor_of_refresh(scattered_by_hand, refresh),
    ]
    description = f"Catching up after a correction, under {events.days:,} days of a chain over {events.size:,} rows."
    return Race(description, [one_day, scattered, one_by_hand, scattered_by_hand, refresh], ratios)
