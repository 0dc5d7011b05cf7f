"""The macros of macros/window, called directly and compared with slow, plain Python. One dbt invocation serves all."""

import json
from datetime import datetime, timedelta, timezone
from itertools import combinations, pairwise, product
from random import Random
from zoneinfo import ZoneInfo

import duckdb
import pytest

pytestmark = pytest.mark.engines("duckdb")

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
GRAINS = ["hour", "day", "week", "month", "year"]
ALL_TIME = (datetime.min, datetime.max)
TIMES = [
    datetime(1969, 12, 31, 23, 59, 59, 999999),
    datetime(2024, 1, 1),  # a Monday, so it begins every grain
    datetime(2024, 2, 29, 12),
    datetime(2024, 12, 29, 23, 30),  # a Sunday
    datetime(2025, 1, 31),
]
# Days on which the clocks change: at night, across midnight in both directions, and by half an hour. And one with none.
CLOCK_CHANGES = [
    ("Europe/Berlin", datetime(2026, 3, 29)),
    ("Europe/Berlin", datetime(2026, 10, 25)),
    ("America/Havana", datetime(2023, 11, 5)),
    ("America/Sao_Paulo", datetime(2018, 11, 4)),
    ("Australia/Lord_Howe", datetime(2026, 4, 5)),
    ("Asia/Kathmandu", datetime(2026, 1, 1)),
]


def floor(time, grain):
    midnight = datetime(time.year, time.month, time.day)
    return {
        "hour": midnight + time.hour * HOUR,
        "day": midnight,
        "week": midnight - time.weekday() * DAY,
        "month": midnight.replace(day=1),
        "year": midnight.replace(month=1, day=1),
    }[grain]


def shift(time, grain, count):
    start, step = floor(time, grain), (HOUR if grain == "hour" else DAY) * (1 if count > 0 else -1)
    for _ in range(abs(count)):
        start += step
        while start != floor(start, grain):
            start += step
    return start


def widen(span, grain, before, after):
    return shift(span[0], grain, -before), shift(span[1] - timedelta.resolution, grain, 1 + after)


def batches(window, grain, grains_each):
    bounds = [window[0]]
    while bounds[-1] < window[1]:
        bounds.append(min(shift(bounds[-1], grain, grains_each), window[1]))
    return list(pairwise(bounds))


def days_in(spans):
    return {start + number * DAY for start, end in spans for number in range((end - start).days)}


def spans_of(days):
    starts = sorted(day for day in days if day - DAY not in days)
    return list(zip(starts, sorted(day + DAY for day in days if day + DAY not in days), strict=True))


def draw_spans(seed):
    """Up to four, in any order. They may overlap, meet, or hold each other."""
    random = Random(seed)
    starts = [datetime(2026, 3, random.randint(1, 14)) for _ in range(random.randint(0, 4))]
    return [(start, start + random.randint(1, 5) * DAY) for start in starts]


def on_clock(instant, zone):
    return instant.astimezone(ZoneInfo(zone)).replace(tzinfo=None, fold=0)


DRAWN = [draw_spans(seed) for seed in range(60)]
JOINED_PAIRS = list(pairwise(spans_of(days_in(spans)) for spans in DRAWN))
EVERY_TWO_DAYS = batches((datetime(2026, 3, 2), datetime(2026, 3, 16)), "day", 2)
# A batch of so many days holds so many grains, and never less than one.
BATCH_SIZES = {"hour": {1: 24, 2: 48}, "day": {1: 1, 7: 7}, "week": {1: 1, 20: 2}, "month": {7: 1, 90: 3}}
BATCH_SIZES["year"] = {30: 1, 730: 2}
LOCAL_SPANS = [
    (zone, span)
    for zone, day in CLOCK_CHANGES
    for span in [(day - DAY, day), (day, day + DAY), *pairwise(day + hour * HOUR for hour in range(5))]
]

# For each macro, pairs of its arguments and its result.
CALLS = {
    "_shift": [
        *((arguments, shift(*arguments)) for arguments in product(TIMES, GRAINS, [-13, -1, 0, 1, 13])),
        *(((end, grain, count), end) for end in ALL_TIME for grain in GRAINS for count in (-1, 1)),
        *(((TIMES[1], grain, -(10**8)), datetime.min) for grain in GRAINS),
        *(((TIMES[1], grain, 10**8), datetime.max) for grain in GRAINS),
    ],
    "_widen": [
        *(
            ((span, grain, *more), widen(span, grain, *more))
            for span, grain, more in product(combinations(TIMES[:4], 2), GRAINS, [(0, 0), (2, 1)])
        ),
        *(((ALL_TIME, grain, 1, 1), ALL_TIME) for grain in GRAINS),
    ],
    "_batches": [
        (("sales", window, grain, days), batches(window, grain, size))
        for grain in GRAINS
        for days, size in BATCH_SIZES[grain].items()
        for count in (0, 1, size, size + 1, 3 * size - 1)
        for window in [(floor(TIMES[3], grain), shift(TIMES[3], grain, count))]
    ],
    "_join_spans": [((spans,), spans_of(days_in(spans))) for spans in DRAWN],
    "_overlaps": [
        *(((a, b), spans_of(days_in(a) & days_in(b))) for a, b in JOINED_PAIRS),
        # Batches that meet stay apart.
        *(
            ((EVERY_TWO_DAYS, b), [part for each in EVERY_TWO_DAYS for part in spans_of(days_in([each]) & days_in(b))])
            for _, b in JOINED_PAIRS[:15]
        ),
        ((EVERY_TWO_DAYS, [ALL_TIME]), EVERY_TWO_DAYS),
    ],
    "_without_spans": [((a, b), spans_of(days_in(a) - days_in(b))) for a, b in JOINED_PAIRS],
    "_parse_time": [
        (("run_date", instant.isoformat(), zone), on_clock(instant, zone))
        for zone, day in CLOCK_CHANGES
        for instant in [(day + hours * HOUR).replace(tzinfo=timezone(-2.5 * HOUR)) for hours in (-11, -2, -1, 2)]
    ],
}
PREDICATES = [("instant", [span], zone) for zone, span in LOCAL_SPANS]

CALL_EACH = """
    {%% set results = [] %%}
    {%% for arguments in %(arguments)s %%}{%% do results.append(twice.%(macro)s(*arguments)) %%}{%% endfor %%}
    {%% do log('%(macro)s returned ' ~ tojson(results), info=true) %%}
"""


def as_json(value):
    """To the macros a time is a text, as Python prints it."""
    return json.dumps(value, default=str)


@pytest.fixture(scope="module")
def results(new_project):
    """By macro."""
    calls = {macro: [arguments for arguments, _ in pairs] for macro, pairs in CALLS.items()}
    calls["_in_spans_sql"] = PREDICATES
    body = "".join(CALL_EACH % {"macro": macro, "arguments": as_json(each)} for macro, each in calls.items())
    project = new_project()
    project.write("macros/call_all.sql", "{% macro call_all() %}" + body + "{% endmacro %}")
    lines = (line.partition(" returned ") for line in project.succeed("run-operation", "call_all").log.splitlines())
    return {macro: json.loads(text) for macro, _, text in lines if macro in calls}


@pytest.mark.parametrize("macro", CALLS)
def test_macro_agrees_with_python(results, macro):
    for (arguments, expected), found in zip(CALLS[macro], results[macro], strict=True):
        assert as_json(found) == as_json(expected), arguments


def test_a_predicate_selects_the_instants_that_the_zones_clock_shows_in_its_span(results):
    with duckdb.connect() as connection:
        for (zone, (start, end)), predicate in zip(LOCAL_SPANS, results["_in_spans_sql"], strict=True):
            middle = int(start.replace(tzinfo=timezone.utc).timestamp())
            seconds = range(middle - 2 * 86400, middle + 2 * 86400, 900)
            expected = [(s,) for s in seconds if start <= on_clock(datetime.fromtimestamp(s, timezone.utc), zone) < end]

            connection.execute(f"set timezone = '{zone}'")
            instants = f"select range as second, to_timestamp(range) as instant from {seconds}"
            found = connection.execute(f"select second from ({instants}) where {predicate} order by 1").fetchall()
            assert found == expected, (zone, start, end, predicate)
