"""Sources that are reloaded, emptied for a moment, or purged while rows still arrive."""

from datetime import date, datetime, timedelta

import pytest

from support.cases import D0, D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import AMOUNTS, CATCH_UP, FULL_REFRESH, daily

TIMES = {"d": "timestamp", "id": "integer"}
PER_DAY = "select CUT as d, cast(count(*) as integer) as total from {source} group by 1"
WITHOUT_STAMP = "select d, id, amount from {source}"
UNTIL_NOON = {"twice_until": "2026-03-10T12:00"}


def at(each, hour, minute=0):
    return datetime.fromordinal(each.toordinal()) + timedelta(hours=hour, minutes=minute)


def hours(each, first, end):
    return [(at(each, hour), each.day * 100 + hour) for hour in range(first, end)]


def busy(*some):
    return [(each, each.day * 100 + key, 10) for each in some for key in range(12)]


def corrected(rows, key):
    return [(each, number, 99 if number == key else amount) for each, number, amount in rows]


def stamped(rows, stamp):
    return [(*row, stamp(row)) for row in rows]


def without_ids(rows):
    return [(time, 1) for time, _ in rows]


TWO_DAYS = hours(D1, 0, 24) + hours(D2, 0, 24)
FEBRUARY = hours(date(2026, 2, 10), 0, 24) + hours(date(2026, 2, 11), 0, 24)
LATE_ROWS = [(at(D1, 23, 30), 98), (at(D1, 23, 45), 99)]
BUSY = busy(D1, D2, D3, D4, D5)
ONE_ERASED = [row for row in BUSY if row[1] != 1205]
RESTAMPED = {
    "updated_at": (lambda row: at(D1, row[1] % 100), lambda row: at(D1, row[1] % 100 or 20)),
    "imported_at": (lambda row: at(D1, 1), lambda row: at(D5, 2)),
    "refunded_at": (lambda row: None, lambda row: at(D1, 1) if row[1] == 1000 else None),
}

CASES = [
    *(
        daily(
            f"late_rows_hide_no_purge_{label}",
            Run(CATCH_UP, source=[(time.date(), time, key) for time, key in TWO_DAYS]),
            Run(
                variables,
                source=[(time.date(), time, key) for time, key in TWO_DAYS[1:] + LATE_ROWS],
                rows=[(D1, 24), (D2, 24)],
            ),
            columns={"on_day": "date", **TIMES},
            sql=PER_DAY.replace("CUT", cut),
        )
        for label, cut, variables in [("by_time", "cast(d as date)", CATCH_UP), ("by_date", "on_day", days(D1, D2))]
    ),
    *(
        daily(
            f"landing_table_is_replaced_within_a_day_by_{label}",
            Run({"twice_until": "2026-03-10T04:00"}, source=hours(D1, 0, 4)),
            Run(UNTIL_NOON, source=hours(D1, 4, end), error=("neither kept nor built", "an hourly idempotent model")),
            columns=TIMES,
        )
        for label, end in [("more", 12), ("as_many", 8), ("fewer", 5)]
    ),
    *(
        daily(
            f"first_row_is_corrected_{label}",
            Run(CATCH_UP, source=TWO_DAYS),
            Run(variables, source=source, rows=source),
            columns=TIMES,
        )
        for label, source, variables in [
            ("in_its_time", [(at(D1, 0, 30), 1000), *TWO_DAYS[1:]], CATCH_UP),
            ("on_a_later_day", [*TWO_DAYS[:24], (at(D2, 0, 30), 99), *TWO_DAYS[25:]], day(D2)),
        ]
    ),
    *(
        daily(
            f"new_{name}_is_no_purge",
            Run(CATCH_UP, source=stamped(busy(D1), before)),
            Run(CATCH_UP, source=stamped(corrected(busy(D1), 1000), after), rows=corrected(busy(D1), 1000)),
            columns={**AMOUNTS, name: "timestamp"},
            sql=WITHOUT_STAMP,
        )
        for name, (before, after) in RESTAMPED.items()
    ),
    daily(
        "stray_row_before_the_first_dates_hides_no_purge",
        Run(days(D1, D2), source=TWO_DAYS),
        Run(CATCH_UP, source=hours(D0, 3, 4) + TWO_DAYS[18:], rows=TWO_DAYS),
        columns=TIMES,
    ),
    daily(
        "stray_row_is_all_that_a_purge_leaves",
        Run(days(D1, D2), source=TWO_DAYS),
        Run(CATCH_UP, source=hours(D0, 3, 4), rows=TWO_DAYS),
        columns=TIMES,
    ),
    daily(
        "small_first_day_is_corrected_after_an_older_row",
        Run(days(D1, D2), source=hours(D0, 3, 4) + TWO_DAYS[20:]),
        Run(CATCH_UP, source=hours(D0, 3, 4) + TWO_DAYS[24:], rows=TWO_DAYS[24:]),
        columns=TIMES,
    ),
    daily(
        "readings_that_all_look_alike_have_not_moved",
        Run({"twice_until": "2026-03-11T06:00"}, source=without_ids(TWO_DAYS[:30])),
        Run(CATCH_UP, source=without_ids(TWO_DAYS[18:]), rows=without_ids(TWO_DAYS)),
        columns=TIMES,
    ),
    daily(
        "source_comes_back_without_one_row",
        Run(CATCH_UP, source=BUSY),
        Run(CATCH_UP, source=[], rows=BUSY),
        Run(CATCH_UP, source=ONE_ERASED, rows=ONE_ERASED),
    ),
    daily(
        "refresh_asks_nothing_about_days_before_the_first",
        Run(days(D1, D5), source=BUSY),
        Run(command=FULL_REFRESH, source=busy(D2, D3, D4, D5), rows=BUSY),
        Run(CATCH_UP, windows=[]),
        sql="select * from {{ twice.read({declared}, 'd', after=1) }} as events",
        declared={},
    ),
    daily(
        "month_that_was_rebuilt_by_an_early_date_is_not_filling",
        Run(CATCH_UP, source=FEBRUARY),
        Run(day(FEBRUARY[0][0].date())),
        Run(CATCH_UP, source=FEBRUARY[30:], rows=[(date(2026, 2, 1), len(FEBRUARY))]),
        columns=TIMES,
        sql=PER_DAY.replace("CUT", "cast(date_trunc('month', d) as date)"),
        config={"batch_size": "month"},
    ),
    daily(
        "refresh_has_built_a_last_day_that_returns_no_row",
        Run(CATCH_UP, FULL_REFRESH, source=busy(D4, D5), rows=busy(D4)),
        Run({"twice_until": "2026-03-16"}, source=busy(D5 + timedelta(1)), rows=busy(D4, D5 + timedelta(1))),
        sql=f"select * from {{{{ twice.read({{declared}}, 'd') }}}} as events where d <> date '{D5}'",
        declared={},
    ),
    daily(
        "a_later_begin_gives_up_no_kept_day",
        Run(CATCH_UP, source=BUSY),
        Run(CATCH_UP, source=busy(D3, D4, D5)),
        Run(command=FULL_REFRESH, config={"begin": str(D3)}, rows=BUSY),
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.slow
@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
