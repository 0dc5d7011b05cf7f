"""Dates, timestamps and instants as the oracle sees them. A span is (start, end) on a wall clock, the end excluded."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
UTC = ZoneInfo("UTC")


def as_timestamp(value):
    return value if isinstance(value, datetime) else datetime.combine(value, time())


def wall_clock(value, zone):
    value = as_timestamp(value)
    return value.astimezone(ZoneInfo(zone)).replace(tzinfo=None) if value.tzinfo else value


def day_of(value, zone):
    return wall_clock(value, zone).date()


def stored_as(kind, wall, zone):
    """A time on the zone's clock, as a column of this type holds it."""
    if kind == "timestamptz":
        return wall.replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
    return wall.date() if kind == "date" else wall


def start_of(wall, grain):
    if grain == "hour":
        return wall.replace(minute=0, second=0, microsecond=0)
    days_in = {"day": 0, "week": wall.weekday(), "month": wall.day - 1}[grain]
    return as_timestamp(date(wall.year, wall.month, wall.day) - days_in * DAY)


def grains_after(wall, grain, count):
    """The start of the window that is `count` after the one of `wall`."""
    for _ in range(count):
        wall = start_of(wall, grain) + {"hour": HOUR, "day": DAY, "week": 7 * DAY, "month": 31 * DAY}[grain]
    return start_of(wall, grain)


def parse_span(start, end):
    return (
        datetime.fromisoformat(start) if start else datetime.min,
        datetime.fromisoformat(end) if end else datetime.max,
    )


def is_within(wall, spans):
    return any(start <= wall < end for start, end in spans)


def without(spans, others):
    for first, last in others:
        parts = [part for start, end in spans for part in [(start, min(end, first)), (max(start, last), end)]]
        spans = [(start, end) for start, end in parts if start < end]
    return spans
