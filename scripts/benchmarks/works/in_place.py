"""A merge whose source is updated in place, so that rows leave every old day for the new one."""

from benchmarks.bench import Bench
from benchmarks.caught_up import CaughtUp, floor_of_refresh, share_of_refresh, years_of_events
from benchmarks.equality import Expected
from benchmarks.events import COLUMNS, day_sql
from benchmarks.race import Race
from benchmarks.strategies import MERGE


def race(bench: Bench) -> Race:
    events = years_of_events(bench, "updated_events")
    built = CaughtUp(bench, "in_place", {"orders": MERGE.twice(events)}, events)
    expected = [Expected("in_place.orders", f"select * from {events.table}", ("id",), COLUMNS)]

    def update() -> None:
        built.change()
        day = built.add_day().start
        change = f"event_date = {day_sql(day)}, version = version + 1, amount = amount + 1"
        built.change(f"update {events.table} set {change} where id % 100 = {day % 100}")

    def write_sql() -> list[str]:
        values = ", ".join(f"{name} = batch.{name}" for name in COLUMNS if name != "id")
        batch = f"select * from {events.table} where event_date = {day_sql(built.days.end - 1)}"
        return [f"update in_place.orders as stored set {values} from ({batch}) as batch where stored.id = batch.id"]

    floor = built.floor("floor", [events.table, "in_place.orders"], write_sql, expected)
    night, refresh = built.night("a night", update, expected), built.full_refresh(expected)
    description = f"A merge of {events.size:,} keys, of which 1%, from all {events.days:,} days, move to the new day."
    ratios = [share_of_refresh(night, refresh, 0.7), floor_of_refresh(floor, refresh)]
    return Race(description, [night, floor, refresh], ratios)
