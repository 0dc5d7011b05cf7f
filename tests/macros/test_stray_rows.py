"""A model that is read by one time and dated by another would cut its late rows off."""

from datetime import timedelta

import pytest

from support.cases import D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check
from support.shapes import CATCH_UP, FULL_REFRESH, daily, merged

COLUMNS = {"d": "date", "arrived": "date", "id": "integer"}
ON_TIME = [(each, each, number) for number, each in enumerate([D1, D2, D3, D4, D5])]
LATE = [*ON_TIME, (D4, D5, 9)]
BY_ARRIVAL = "select * from {{ twice.read({declared}, 'arrived') }} as events"
COUNTED = BY_ARRIVAL.replace("*", "d, count(*) as events") + " group by d"
JOINED = BY_ARRIVAL.replace("*", "events.*") + f" left join ({BY_ARRIVAL}) as others on events.id = -1 - others.id"
UNITED = BY_ARRIVAL.replace("arrived", "d") + " where id < 3 union all " + BY_ARRIVAL
AGAIN = {"source": [*ON_TIME, (D4, D5, 3)], "rows": [(d, key) for d, _, key in ON_TIME]}
REFUSED = {"error": (f"1 row of {D4} only while it builds other days", "Read it by d")}
EARLY_ON, OF_D2 = [*ON_TIME, (D2, D3, 9)], {"error": (f"1 row of {D2} only while",)}
FLOATS = {**COLUMNS, "id": "double precision"}
SUMMED = BY_ARRIVAL.replace("*", "d, sum(id) as total") + " group by d"
BALANCE = COUNTED.replace(
    "count(*) as events",
    "coalesce((select total from {{ twice.previous({'total': 'bigint'}) }} as last), 0)"
    " + cast(sum(count(*)) over (order by d) as bigint) as total",
)


def floats(*late_rows):
    large = [(d, arrived, 2e6) for d, arrived, _ in ON_TIME]
    return [Run({"twice_until": D5}, source=large), Run(CATCH_UP, source=[*large, *late_rows], **REFUSED)]


def reading(more):
    return BY_ARRIVAL.replace("'arrived'", f"'arrived', {more}")


def late(name, *last_runs, sql=BY_ARRIVAL, config=None, source=LATE, **expected):
    runs = Run({"twice_until": D5}, source=ON_TIME), Run(CATCH_UP, source=source, **expected), *last_runs
    return daily(name, *runs, sql=sql, config=config, columns=COLUMNS, declared={})


CASES = [
    late("copied", Run(CATCH_UP, sql=BY_ARRIVAL.replace("arrived", "d"), rows=LATE), **REFUSED),
    late("merged", config=merged(), **REFUSED),
    late("within_a_lookback", config={"meta": {"twice": {"lookback": 2}}}, **REFUSED),
    late(
        "read_far_enough_beside_a_lookback",
        sql=reading("after=1"),
        config={"meta": {"twice": {"lookback": 2}}},
        rows=LATE,
    ),
    late("counted", sql=COUNTED, **REFUSED),
    late("in_a_union", sql=UNITED, source=[*ON_TIME, (D2, D5, 9)], error=("Read it by d",), partial=True),
    late("joined_to_another_read", sql=JOINED, **REFUSED),
    late("left_out_by_the_model", sql=BY_ARRIVAL + " where d = arrived", rows=ON_TIME),
    late("dated_by_arrival", config={"event_time": "arrived"}, rows=LATE),
    late("read_for_a_day_more", sql=reading("after=1"), rows=LATE),
    late("later_than_it_is_read_for", sql=reading("after=1"), source=[*ON_TIME, (D2, D5, 9)], error=("Read it by d",)),
    late("read_for_earlier_days", sql=reading("before=3"), **REFUSED),
    late(
        "ignored_beside_a_random_column",
        sql=reading("after=1").replace("*", "d, count(*) filter (where arrived = d) as events, random() as r")
        + " group by d",
        source=[*ON_TIME, (D2, D5, 9)],
    ),
    late("delivered_again", sql=BY_ARRIVAL.replace("*", "distinct d, id"), **AGAIN),
    late("delivered_again_and_merged", sql=BY_ARRIVAL.replace("*", "d, id"), config=merged(), **AGAIN),
    late("in_a_balance", sql=BALANCE, **REFUSED),
    *(
        daily(name, *runs, sql=sql, columns=columns, declared={})
        for name, sql, columns, runs in [
            ("in_a_first_build", BY_ARRIVAL, COLUMNS, [Run(CATCH_UP, source=EARLY_ON, **OF_D2)]),
            ("in_a_full_refresh", BY_ARRIVAL, COLUMNS, [Run(CATCH_UP, FULL_REFRESH, source=EARLY_ON, **OF_D2)]),
            ("small_beside_its_day", SUMMED, FLOATS, floats((D4, D5, 0.01))),
            ("two_that_cancel", SUMMED, FLOATS, floats((D4, D5, 50), (D2, D5, -50))),
        ]
    ),
    daily(
        "balance_beside_a_read_with_an_unused_time",
        Run(CATCH_UP, source=[*ON_TIME, (D4, D2, 9)], rows=[(d, key + 1) for d, _, key in ON_TIME]),
        sql=BALANCE.replace("'arrived'", "'d'").replace(
            " group by", f" where d = arrived and arrived in (select arrived from ({BY_ARRIVAL}) as others) group by"
        ),
        columns=COLUMNS,
        declared={},
    ),
    daily(
        "ignored_in_many_days",
        Run(CATCH_UP, source=[*ON_TIME, *((D1 - timedelta(n), D2, n) for n in range(12))], rows=ON_TIME),
        sql=BY_ARRIVAL + " where d = arrived",
        columns=COLUMNS,
        declared={},
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
