"""`begin`, the freeze, the guard, and rows that vanish from a merge's source."""

from datetime import date

import pytest

from support.cases import D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import (
    ALL,
    FIVE_DAYS,
    FULL_REFRESH,
    READS_SOURCE,
    READS_UPSTREAM,
    RESUME,
    UPSTREAM,
    WATCHED,
    daily,
    merged,
    versioned,
    window,
    with_amount,
    with_deletes,
)

RECENT = FIVE_DAYS[3:]
ALLOW_LOSS = {**RESUME, "twice_allow_loss": True}
CATCH_UP = {"twice_until": "2026-03-15"}
EDITED = "select d, id, amount + 1 as amount from {source}"
EDITED_ROWS = [*FIVE_DAYS[:3], (D4, 4, 11), (D5, 5, 11)]
GUARD = ("would lose 2026-03-10 to 2026-03-12 (3 stored rows)", "frozen_before", "twice accept", "twice_allow_loss")
DELETES = "select id, v from {schema}.{name}__twice_deleted"
TOTALS = "select total from {table}"
TESTS = ["idempotent", "matches_full_refresh", "no_gaps"]
EVERY_TEST = {"data_tests": [f"twice.{name}" for name in TESTS]}
# D1 to D5 are in one week. An amount of 0 cancels its row.
TOUCHED = "from {{ {declared} }} where amount > 0 and {{ twice.touched('d', by={declared}, arrived='arrived') }}"
ARRIVALS = {"d": "date", "amount": "integer", "arrived": "date"}
ON_TIME = [(D1, 1, D1), (D2, 2, D2), (D3, 3, D3)]
VISITS = [(D1, 1, 1), (D2, 2, 1), (D3, 1, 1)]
MONDAY = date(2026, 3, 9)
WEEKS, NEXT_WEEK = {"twice_until": "2026-03-23"}, date(2026, 3, 17)


def frozen(before, **more):
    return {"meta": {"twice": {"frozen_before": before}}, **more}


CASES = [
    daily(
        "guard_stops_a_rebuild_after_an_edit",
        Run(ALL, source=FIVE_DAYS),
        Run(RESUME, source=RECENT, sql=EDITED, error=GUARD),
        Run(ALLOW_LOSS, rows=EDITED_ROWS[3:], says=("emptying",)),
    ),
    daily(
        "guard_stops_at_a_watched_purge",
        Run(ALL, source=FIVE_DAYS),
        Run(CATCH_UP, source=RECENT, error=GUARD),
        sql=READS_SOURCE,
        declared=WATCHED,
    ),
    daily(
        "guard_sees_through_a_hook_that_deletes",
        Run(ALL, source=FIVE_DAYS),
        Run(
            RESUME,
            source=RECENT,
            sql=EDITED,
            config={"pre_hook": "delete from {{ this }} where {{ twice.in_window('d') }}"},
            error=GUARD,
        ),
        engines=("duckdb", "postgres"),
    ),
    *(
        daily(
            f"guard_keeps_a_month_from_shrinking{label}",
            Run(ALL, source=[(d, 1, amount) for d, _, amount in FIVE_DAYS], queries={TOTALS: [(50,)]}),
            Run(RESUME, source=[(d, 1, amount) for d, _, amount in RECENT], error=("would lose",)),
            Run(ALLOW_LOSS, queries={TOTALS: [(20,)]}),
            config={"batch_size": "month", **config},
            sql="select cast(date_trunc('month', d) as date) as d, id, cast(sum(amount) as integer) as total "
            "from {{ twice.read({declared}) }} as events group by 1, 2",
            declared=WATCHED,
        )
        for label, config in [
            ("", {}),
            ("_in_a_merge", {"incremental_strategy": "merge", "unique_key": ["d", "id"]}),
            ("_in_a_history", {"incremental_strategy": "history", "unique_key": "id"}),
        ]
    ),
    daily(
        "guard_keeps_one_day_from_emptying",
        Run(ALL, source=FIVE_DAYS),
        Run(day(D1, twice_resume=True), source=RECENT, sql=EDITED, error=("would lose 2026-03-10 (1 stored row)",)),
    ),
    daily(
        "guard_keeps_one_rolling_total_from_shrinking",
        Run(day(D2), source=FIVE_DAYS, rows=[(D2, 20)]),
        Run(day(D2, twice_resume=True), source=FIVE_DAYS[1:], error=("would lose 2026-03-11 (1 stored row)",)),
        Run(day(D2, twice_resume=True, twice_allow_loss=True), rows=[(D2, 10)]),
        sql="select d, cast(sum(amount) over (order by d rows 1 preceding) as integer) as total "
        "from {{ twice.read({declared}, before=1) }} as events",
        declared=WATCHED,
    ),
    daily(
        "later_version_of_a_purged_row_is_no_loss",
        Run(ALL, source=[(D1, 1, 10), (D2, 2, 10)]),
        Run(RESUME, source=[(D2, 2, 10), (D3, 1, 11)], rows=[(D2, 2, 10), (D3, 1, 11)]),
        config={"batch_size": "month", "incremental_strategy": "merge", "unique_key": "id"},
        sql=READS_SOURCE,
        declared=WATCHED,
    ),
    *(
        daily(
            f"first_seen_{label}",
            Run(days(D1, D3), source=VISITS, rows=[(D1, 1), (D2, 2)]),
            Run(RESUME, source=later, error=("would lose 2026-03-10 (1 stored row)", "meta.twice.keep")),
            Run(RESUME, config=merged(keep="first"), rows=[(D1, 1), (D2, 2)]),
            Run(ALLOW_LOSS, config=merged(), rows=[(D2, 2), later[-1][:2]]),
            config=merged(),
            sql=f"select min(d) as d, id from {events} as events group by id",
            declared=WATCHED,
        )
        for label, events, later in [
            ("moves_to_a_built_day", "{{ {declared} }}", VISITS[1:]),
            ("returns_on_a_new_day", "{{ twice.read({declared}, before='all') }}", [VISITS[1], (D5, 1, 1)]),
        ]
    ),
    daily(
        "total_of_an_input_that_is_read_whole",
        Run(ALL, source=VISITS, rows=[(D2, 2, 1), (D3, 1, 2)]),
        Run(RESUME, source=VISITS[1:], error=("would lose",)),
        config=merged(),
        sql="select max(d) as d, id, cast(sum(amount) as integer) as total from {{ {declared} }} as events group by id",
        declared=WATCHED,
    ),
    daily(
        "late_row_does_not_explain_the_purged_days_of_its_week",
        Run({"twice_until": "2026-03-16"}, source=ON_TIME, rows=[(D1, 1), (D2, 2), (D3, 3)]),
        Run(WEEKS, source=[ON_TIME[2], (D3, 4, NEXT_WEEK)], error=("would lose 2026-03-10 to 2026-03-11",)),
        Run(WEEKS, source=[(D1, 0, NEXT_WEEK), *ON_TIME[1:]], rows=[(D2, 2), (D3, 3)]),
        config={"batch_size": "week"},
        columns=ARRIVALS,
        sql=f"select d, amount {TOUCHED}",
        declared={},
    ),
    daily(
        "late_row_does_not_explain_a_shrinking_week",
        Run(WEEKS, source=ON_TIME, rows=[(MONDAY, 6)]),
        Run(WEEKS, source=[ON_TIME[2], (D3, 4, NEXT_WEEK)], error=("would lose",)),
        Run(WEEKS, source=[(d, 0, NEXT_WEEK) for d, _, _ in ON_TIME], rows=[]),
        config={"batch_size": "week"},
        columns=ARRIVALS,
        sql=f"select cast(date_trunc('week', d) as date) as d, cast(sum(amount) as integer) as total {TOUCHED} "
        "group by 1",
        declared=WATCHED,
    ),
    daily(
        "day_that_was_asked_for_is_emptied",
        Run(ALL, source=FIVE_DAYS),
        Run(day(D1), source=RECENT, rows=FIVE_DAYS[1:], says=("emptying 2026-03-10 (1 stored row)",)),
    ),
    daily(
        "upstream_explains_an_empty_day",
        Run(ALL, source=FIVE_DAYS),
        Run(ALL, ("run", "--select", "tag:up"), selected=False, source=FIVE_DAYS[1:]),
        Run(RESUME, rows=FIVE_DAYS[1:]),
        sql=READS_UPSTREAM,
        models={"{name}_up": UPSTREAM},
    ),
    daily(
        "upstream_that_was_made_anew_explains_nothing",
        Run(ALL, source=FIVE_DAYS),
        Run(RESUME, source=RECENT, before=("drop table {schema}.{name}_up",), error=GUARD),
        sql=READS_UPSTREAM,
        models={"{name}_up": UPSTREAM},
    ),
    *(
        daily(
            f"frozen_by_{label}",
            Run(ALL, source=FIVE_DAYS),
            Run(RESUME, source=RECENT, windows=[]),
            Run(RESUME, sql=EDITED, windows=[window(D4, D5)], rows=EDITED_ROWS),
            Run(day(D1), windows=[], says=("frozen",)),
            Run(command=FULL_REFRESH, sql="select * from {source}", rows=FIVE_DAYS),
            Run(command=("test",), tests=dict.fromkeys(TESTS, "pass")),
            Run({**ALL, "twice_allow_loss": True}, rows=RECENT),
            config=frozen(before),
            sql=READS_SOURCE,
            declared=WATCHED,
            properties=EVERY_TEST,
        )
        for label, before in [("date", str(D4)), ("grains", 1)]
    ),
    daily(
        "frozen_window_that_was_never_built",
        Run(day(D1), source=FIVE_DAYS),
        Run(RESUME, source=with_amount(D1, 11), rows=FIVE_DAYS),
        config=frozen(str(D4)),
    ),
    with_deletes(
        "frozen_merge_is_refreshed",
        Run(ALL, source=[(D1, 1, 1, False), (D1, 2, 2, True), (D4, 3, 1, False), (D4, 4, 1, False)]),
        Run(
            command=FULL_REFRESH,
            source=[(D4, 3, 1, False), (D5, 2, 1, False)],
            rows=[(D1, 1, 1, False), (D4, 3, 1, False)],
            queries={DELETES: [(2, 2)]},
        ),
        config=merged(version="v", deleted="gone", frozen_before=str(D4)),
    ),
    daily(
        "nothing_before_begin",
        Run(days(D1, D3), source=FIVE_DAYS, rows=FIVE_DAYS[1:3], says=("before begin",)),
        Run(command=FULL_REFRESH, rows=FIVE_DAYS[1:]),
        Run(RESUME, windows=[]),
        config={"begin": str(D2)},
    ),
    daily(
        "new_model_with_begin",
        Run(days(D4, D5, twice_resume=True), source=FIVE_DAYS),
        Run(command=("test",), tests={"no_gaps": "fail"}, says=("2026-03-10 to 2026-03-12 was never built",)),
        Run(CATCH_UP, windows=[window(D1, D3)], rows=FIVE_DAYS),
        config={"begin": str(D1)},
        properties={"data_tests": ["twice.no_gaps"]},
    ),
    daily("new_model_without_begin", Run(days(D4, D5, twice_resume=True), source=FIVE_DAYS, says=("warning", "begin"))),
    daily(
        "new_model_catches_up_in_batches",
        Run(
            {**CATCH_UP, "twice_batch_days": 2},
            source=FIVE_DAYS,
            rows=FIVE_DAYS,
            windows=[window(D1, D2), window(D3, D4), window(D5)],
        ),
        Run(CATCH_UP, windows=[], says=("nothing to do",)),
    ),
    daily(
        "emptied_table_has_gaps",
        Run(ALL, source=FIVE_DAYS),
        Run(command=("test",), before=("delete from {table}",), tests={"no_gaps": "fail"}, says=("has 0 rows",)),
        properties={"data_tests": ["twice.no_gaps"]},
    ),
    versioned(
        "vanished_rows_are_kept_and_counted",
        Run(ALL, source=[(D1, 1, 1, "a"), (D1, 2, 1, "a")]),
        Run(day(D1), source=[(D1, 1, 1, "a")], rows=[(D1, 1, 1, "a"), (D1, 2, 1, "a")], says=("keeping 1 stored row",)),
    ),
    with_deletes(
        "vanished_rows_are_decided_again",
        Run(
            ALL,
            source=[
                *[(D1, key, 1, key in (3, 6)) for key in (2, 3, 4, 6, None)],
                *[(D2, key, 2, key in (4, 5, 6)) for key in (1, 2, 3, 4, 5, 6, None)],
                (D2, 7, 5, False),
            ],
        ),
        Run(
            day(D2),
            source=[*[(D1, key, 1, key in (3, 6)) for key in (2, 3, 4, 6, None)], (D2, 7, 4, False)],
            rows=[(D1, 2, 1, False), (D1, 4, 1, False), (D1, None, 1, False), (D2, 7, 4, False)],
            queries={DELETES: [(3, 1), (6, 1)]},
        ),
        Run(day(D2), says=("0 inserted, 0 updated, 0 deleted",)),
        config=merged(version="v", deleted="gone", vanished="delete"),
    ),
    versioned(
        "guard_covers_vanished_rows",
        Run(ALL, source=[(D1, 1, 1, "a"), (D2, 2, 1, "a")]),
        Run(RESUME, source=[(D2, 2, 1, "a")], error=("would lose 2026-03-10 (1 stored row)",)),
        config=merged(version="v", vanished="delete"),
        sql=READS_SOURCE,
        declared=WATCHED,
    ),
    daily(
        "only_the_changed_day_is_written",
        Run(ALL, source=FIVE_DAYS),
        Run(ALL, source=with_amount(D2, 11), rows=with_amount(D2, 11), says=("1 inserted, 0 updated, 1 deleted",)),
        config={"unique_key": "amount"},
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
