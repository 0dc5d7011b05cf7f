"""Batches, resuming, late data and staleness."""

from datetime import date

import pytest

from support.cases import D0, D1, D2, D3, D4, D5, Case, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import (
    ALL,
    AMOUNTS,
    DAILY,
    FIVE_DAYS,
    FULL_REFRESH,
    ONLY_UPSTREAM,
    RESUME,
    UPSTREAM,
    daily,
    merged,
    window,
    with_amount,
)

pytestmark = pytest.mark.slow

BATCHED = days(D1, D5, twice_batch_days=2)
LONG_AGO = date(2025, 8, 22)
GAPS = {"data_tests": ["twice.no_gaps"]}
BOUNDED_GAPS = {"data_tests": [{"twice.no_gaps": {"arguments": {"start_date": str(D1), "end_date": "2026-03-15"}}}]}
FAILS_ON_ZERO = """
    select d, id, cast(case when amount > 0 then '10' else 'x' || cast(id as varchar) end as integer) as amount
    from {source} where {{ twice.in_window('d') }}
"""


def model(sql, **config):
    return "{{ config(**" + repr({"materialized": "idempotent", **config}) + ") }}\n" + sql


UP = "{{ ref('{name}_up') }}"


def downstream(name, stale, sql, models=None, **options):
    """D2 changes upstream, which is rebuilt alone. A resumed run must then rebuild exactly the `stale` windows."""
    return daily(
        name,
        Run(ALL, source=FIVE_DAYS),
        Run(ALL, ONLY_UPSTREAM, selected=False),
        Run(RESUME, windows=[], says=("already built",)),
        Run(ALL, ONLY_UPSTREAM, selected=False, source=with_amount(D2, 11)),
        Run(RESUME, windows=stale),
        Run(RESUME, windows=[]),
        sql=sql,
        models={"{name}_up": UPSTREAM, **(models or {})},
        **options,
    )


ORDER_EVENTS = {"d": "date", "id": "integer", "v": "integer", "ordered": "date", "amount": "integer", "gone": "boolean"}
ORDER_MODELS = {
    "{name}_events": "{{ config(materialized='KIND') }} select * from {source}",
    "{name}_orders": model(
        "select * from {source} where {{ twice.in_window('d') }}", **merged(version="v", deleted="gone")
    ),
}
TOUCHED = "{{ twice.touched('o.ordered', by=ref('{name}_events'), arrived='d', key='id', before=BEFORE) }}"
SALES = """
    select ordered, cast(sum(amount) as integer) as total
    from {{ ref('{name}_orders') }} as o where TOUCHED group by 1
"""


def sales(name, *runs, sql=SALES, before=0, events="view", **config):
    return Case(
        name,
        {**DAILY, "event_time": "ordered", **config},
        ORDER_EVENTS,
        list(runs),
        sql=sql.replace("TOUCHED", TOUCHED).replace("BEFORE", str(before)),
        models={file: text.replace("KIND", events) for file, text in ORDER_MODELS.items()},
    )


def order(arrived, key, version, ordered, amount):
    return arrived, key, version, ordered, amount, amount is None


OLD_ORDERS = [order(D1, 1, 1, LONG_AGO, 100), order(D1, 2, 1, LONG_AGO, 5), order(D1, 3, 1, D0, 7)]

BERLIN = {"twice_timezone": "Europe/Berlin"}
AFTER_MIDNIGHT = f"{D1} 23:30:00+00:00"  # which is on D2 in Berlin
INSTANT = "timestamp with time zone"


CASES = [
    daily(
        "batches",
        Run(
            BATCHED,
            source=FIVE_DAYS,
            rows=FIVE_DAYS,
            windows=[window(D1, D2), window(D3, D4), window(D5)],
            says=("batch 1/3, 2026-03-10 to 2026-03-11: 2 inserted", "batch 3/3", "left"),
        ),
    ),
    daily(
        "batches_keep_to_the_grain",
        Run(
            days(date(2026, 1, 31), date(2026, 3, 1), twice_batch_days=1),
            source=[],
            windows=[
                window(date(2026, month, 1), date(2026, month, last)) for month, last in [(1, 31), (2, 28), (3, 31)]
            ],
        ),
        config={"batch_size": "month"},
    ),
    daily(
        "lookback_in_batches",
        Run(BATCHED, source=[], windows=[window(D0, D2), window(D3, D4), window(D5)]),
        config={"meta": {"twice": {"lookback": 1}}},
    ),
    daily(
        "too_many_batches",
        Run(days(date(1700, 1, 1), D1, twice_batch_days=1), source=[], error=("limit is 100,000", "twice_batch_days")),
    ),
    daily(
        "middle_batch_fails",
        Run(BATCHED, source=with_amount(D3, 0), error=("x3",), partial=True, windows=[window(D1, D2)]),
        Run(command=("test",), tests={"no_gaps": "fail"}, says=("2026-03-12 to 2026-03-14 was never built",)),
        Run({**BATCHED, "twice_resume": True}, source=FIVE_DAYS, windows=[window(D3, D4), window(D5)]),
        Run(command=("test",), tests={"no_gaps": "pass"}, rows=[(each, number, 10) for each, number, _ in FIVE_DAYS]),
        sql=FAILS_ON_ZERO,
        properties=BOUNDED_GAPS,
    ),
    daily(
        "skipped_day",
        Run(day(D1), source=FIVE_DAYS),
        Run(day(D3)),
        Run(command=("test",), tests={"no_gaps": "fail"}, says=("2026-03-11 was never built", "end_date: 2026-03-12")),
        Run(RESUME, source=[], windows=[window(D2), window(D4, D5)]),
        Run(command=("test",), tests={"no_gaps": "pass"}),
        properties=GAPS,
    ),
    daily(
        "changed_code_is_stale",
        Run(ALL, source=FIVE_DAYS),
        Run(day(D3), sql="select d, id, amount + 1 as amount from {source}"),
        Run(RESUME, windows=[window(D1, D2), window(D4, D5)]),
    ),
    daily(
        "dropped_table_starts_anew",
        Run(ALL, source=FIVE_DAYS),
        Run(day(D3), before=("drop table {table}",)),
        Run(RESUME, windows=[window(D1, D2), window(D4, D5)], rows=FIVE_DAYS),
        Run(
            RESUME,
            before=("drop table {table}", "create table {table} as select * from {source} where 1 = 0"),
            windows=[window(D1, D5)],
            rows=FIVE_DAYS,
        ),
    ),
    daily(
        "all_history_ends_with_its_last_row",
        Run(command=FULL_REFRESH, source=FIVE_DAYS[1:3]),
        Run(RESUME, source=FIVE_DAYS[1:], windows=[window(D4, D5)], rows=FIVE_DAYS[1:]),
    ),
    daily(
        "month_in_progress_is_not_finished",
        Run(day(D1), source=FIVE_DAYS[:1]),
        Run(RESUME, source=FIVE_DAYS, rows=FIVE_DAYS),
        Run(RESUME, windows=[]),
        config={"batch_size": "month"},
    ),
    Case(
        "no_window_resumes_only_the_same_dates",
        {"unique_key": "id"},
        AMOUNTS,
        [Run(day(D1), source=[]), Run(RESUME, source=FIVE_DAYS, rows=FIVE_DAYS), Run(RESUME, windows=[])],
        sql="select * from {source}",
    ),
    downstream("stale_day", [window(D2)], f"select * from {UP} where {{{{ twice.in_window('d') }}}}"),
    downstream("stale_rolling", [window(D2, D4)], f"select * from {UP} where {{{{ twice.in_window('d', before=2) }}}}"),
    downstream("stale_unfiltered", [window(D2)], f"select * from {UP}"),
    downstream(
        "stale_month",
        [window(date(2026, 3, 1), date(2026, 3, 31))],
        f"select * from {UP} where {{{{ twice.in_window('d') }}}}",
        config={"batch_size": "month"},
    ),
    downstream(
        "stale_through_a_view_that_renames",
        [window(D2)],
        "select happened as d, id from {{ ref('{name}_cte') }}",
        {
            "{name}_view": f"select d as happened, id from {UP}",
            "{name}_cte": "{{ config(materialized='ephemeral') }} select * from {{ ref('{name}_view') }} "
            "where {{ twice.in_window('happened') }}",
        },
    ),
    downstream(
        "stale_by_another_date_column",
        [window(D3)],
        f"select due as d, id from {UP} where {{{{ twice.in_window('due') }}}}",
        {
            "{name}_up": model(
                "select *, cast(d + interval '1' day as date) as due from {source} where {{ twice.in_window('d') }}",
                **merged(),
                tags="up",
            )
        },
    ),
    downstream(
        "stale_when_the_filter_is_shifted",
        [window(D1, D5)],
        f"select * from {UP} where {{{{ twice.in_window(\"d + interval '0' day\") }}}}",
    ),
    daily(
        "unchanged_full_refresh_makes_nothing_stale",
        Run(ALL, source=FIVE_DAYS),
        Run(command=(*FULL_REFRESH, "--select", "tag:up"), selected=False),
        Run(RESUME, windows=[]),
        sql=f"select * from {UP} where {{{{ twice.in_window('d') }}}}",
        models={"{name}_up": UPSTREAM},
    ),
    *(
        sales(
            f"late_changes_by_{events}",
            Run(day(D1), source=OLD_ORDERS, rows=[(LONG_AGO, 105), (D0, 7)]),
            Run(day(D2), source=[*OLD_ORDERS, order(D2, 1, 2, LONG_AGO, 40)], rows=[(LONG_AGO, 45), (D0, 7)]),
            Run(
                day(D3),
                source=[
                    *OLD_ORDERS,
                    order(D2, 1, 2, LONG_AGO, 40),
                    order(D3, 1, 3, D0, 40),
                    order(D3, 2, 2, None, None),
                ],
                rows=[(D0, 47)],
            ),
            Run(day(D4), rows=[(D0, 47)], windows=[window(D4)]),
            Run(RESUME, windows=[window(D5)]),
            events=events,
        )
        for events in ("view", "ephemeral")
    ),
    sales(
        "late_change_of_a_null_key",
        Run(day(D1), source=[order(D1, None, 1, LONG_AGO, 5), order(D2, None, 2, D0, 5)], rows=[(LONG_AGO, 5)]),
        Run(day(D2), rows=[(D0, 5)]),
    ),
    daily(
        "zoned_instant_touches_its_day",
        Run(day(D5, **BERLIN), source=[(AFTER_MIDNIGHT, 1, D5)], queries={"select id from {table}": [(1,)]}),
        columns={"d": INSTANT, "id": "integer", "arrived": "date"},
        sql="select * from {source} where {{ twice.touched('d', by=ref('{name}_events'), arrived='arrived') }}",
        models={"{name}_events": "select * from {source}"},
    ),
    daily(
        "zoned_instant_makes_its_day_stale",
        Run({**ALL, **BERLIN}, source=[]),
        Run(
            {**ALL, **BERLIN},
            ("run", "--select", "tag:up"),
            selected=False,
            source=[(AFTER_MIDNIGHT, 1), (f"{D4} 12:00:00+00:00", 2)],
        ),
        Run({**RESUME, **BERLIN}, windows=[window(D2), window(D4)]),
        columns={"d": INSTANT, "id": "integer"},
        sql=f"select * from {UP} where {{{{ twice.in_window('d') }}}}",
        models={"{name}_up": UPSTREAM},
    ),
    daily(
        "zoned_instant_ends_all_history",
        Run(BERLIN, source=[(AFTER_MIDNIGHT, 1)], windows=[window(D2)]),
        columns={"d": INSTANT, "id": "integer"},
    ),
    sales(
        "late_change_rebuilds_its_month",
        Run(day(D1), source=[order(D1, 1, 1, LONG_AGO, 5), order(D1, 2, 1, date(2025, 8, 1), 2)]),
        Run(day(date(2026, 4, 1)), source=[order(date(2026, 4, 1), 1, 2, LONG_AGO, 1)], rows=[(date(2025, 8, 1), 3)]),
        sql=SALES.replace("select ordered", "select cast(date_trunc('month', ordered) as date) as ordered"),
        batch_size="month",
    ),
    sales(
        "late_change_rolls_forward",
        Run(day(D1), source=[order(D1, key, 1, date(2025, 8, key), 1) for key in (1, 2, 3, 4)]),
        Run(
            day(D2),
            source=[order(D2, 2, 2, date(2025, 8, 2), 10)],
            rows=[(date(2025, 8, key), total) for key, total in [(1, 1), (2, 11), (3, 11), (4, 2)]],
        ),
        sql="select ordered, cast(sum(amount) over (order by ordered rows 1 preceding) as integer) as total "
        "from {{ ref('{name}_orders') }} as o where TOUCHED",
        before=1,
    ),
    downstream(
        "stale_through_a_table",
        [window(D2)],
        "select * from {{ ref('{name}_table') }} where {{ twice.in_window('d') }}",
        {"{name}_table": "{{ config(materialized='table') }} select * from " + UP},
    ),
    downstream(
        "stale_by_a_joined_dimension",
        [window(D1, D5)],
        "select sold as d, amount from {{ ref('{name}_sales') }} join " + UP + " using (id) "
        "where {{ twice.in_window('sold') }}",
        {"{name}_sales": "select d as sold, 2 as id from {source}"},
    ),
    downstream(
        "stale_when_the_filter_is_coarser_than_the_grain",
        [window(D1, D5)],
        "select * from " + UP + """ where {{ twice.in_window("date_trunc('week', d)") }}""",
    ),
    downstream(
        "stale_through_a_cast",
        [window(D2)],
        "select * from " + UP + """ where {{ twice.in_window("cast(date_trunc('day', d) as date)") }}""",
    ),
    daily(
        "resume_builds_whole_grains",
        Run(ALL, source=FIVE_DAYS),
        Run(day(D3), config={"batch_size": "day"}),
        Run(RESUME, config={"batch_size": "week"}, windows=[window(D0, date(2026, 3, 15))]),
        config={"batch_size": "week"},
    ),
    sales(
        "resume_follows_a_late_change_to_an_old_day",
        Run(day(D1), source=OLD_ORDERS),
        Run(
            day(D1),
            ("run", "--select", "+resume_follows_a_late_change_to_an_old_day_orders"),
            selected=False,
            source=[*OLD_ORDERS, order(D1, 4, 1, date(2025, 1, 1), 1), order(D1, 5, 1, LONG_AGO, 1)],
        ),
        Run(day(D1, twice_resume=True), rows=[(LONG_AGO, 106), (D0, 7), (date(2025, 1, 1), 1)]),
        Run(day(D1, twice_resume=True), windows=[]),
    ),
    sales(
        "bounds_beside_touched",
        Run(day(D1), source=OLD_ORDERS, error=("beside twice.touched",)),
        sql=SALES.replace("TOUCHED", "TOUCHED and d < {{ twice.window_end() }}"),
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
