"""A table whose rows no counts vouch for, beside an input that begins later than it does."""

from datetime import datetime, timedelta

import pytest

from support.cases import D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check, day
from support.shapes import CATCH_UP, FIVE_DAYS, FORGET, FULL_REFRESH, UNWATCHED, daily, with_amount

REFUNDS = "{schema}.{name}_refunded"
JOINS = {
    "read": "{{ twice.read(ref('{name}_refunds'), 'd') }}",
    "joined": "{{ ref('{name}_refunds') }}",
}
NET = """select sales.d, sales.id, amount - coalesce(refund, 0) as amount
    from {{ twice.read({declared}, 'd') }} as sales left join REFUNDS as refunds on refunds.id = sales.id"""
BALANCE = """
    select d, cast(coalesce((select max(total) from {{ twice.previous({'total': 'bigint'}) }} as previous), 0)
        + sum(amount) over (order by d) as bigint) as total
    from {{ twice.read({declared}, 'd') }} as sales"""
TOTALS = [(each, 10 * key) for each, key, _ in FIVE_DAYS]
READ = "{{ twice.read({declared}, 'd') }}"
HOURS = [(f"{datetime(2026, 3, 10, 9) + timedelta(hours=hour)}+00:00",) for hour in range(30)]
IN_NEW_YORK = {**CATCH_UP, "twice_timezone": "America/New_York"}
TAKEN_OVER_BEFORE_D5 = (
    "create schema if not exists {schema}",
    "create table {table} as select * from {source} where id < 5",
    "delete from {source} where id < 5",
)

DAYS = [D1, D2, D3, D4, D5]
BUSY = [(each, 100 * each.day + key, 1) for each in DAYS for key in range(40)]
OPEN_ONES_STAY = [row for row in BUSY if row[0] >= D4 or row[1] % 100 == 0]
WITHOUT_D2 = [row for row in BUSY if row[0] != D2]
WITH_E = f"select *, d as e from {READ} as events"
PER_DAY = f"select d, cast(count(*) as integer) as n from {READ} as events group by d"
COUNTS = [(each, 40) for each in DAYS]
BACK_UP = ("create table {schema}.{name}_backup as select * from {table}", "drop table {table}")
RESTORE = ("delete from {table}", "insert into {table} select * from {schema}.{name}_backup")
ACCEPT = ("run-operation", "twice.accept")
STAGED = "select * from {{ twice.read(ref('{name}_' ~ var('twice_until')[-2:]), 'd') }} as events"
ALL_OF_IT = "select * from {{ {declared} }}"
SO_FAR = """select d, cast(sum(amount) over (order by d) as integer) as total
    from {{ twice.read({declared}, 'd', before=REACH) }} as sales"""


def per(grain):
    return f"select date_trunc('{grain}', d) as d, count(*) as n from {READ} as events group by 1"


def net(rows, *refunded):
    return [(each, key, amount - (each in refunded)) for each, key, amount in rows]


def taking_over(name, join, stored, *runs):
    """The refunds begin on the fourth day. The table has a refund on each of the `stored` days."""
    days = ", ".join(f"date '{each}'" for each in stored)
    before = (
        "create schema if not exists {schema}",
        f"create table {REFUNDS} as select date '{D4}' as d, 4 as id, 1 as refund",
        f"create table {{table}} as select d, id, amount - case when d in ({days}) then 1 else 0 end as amount "
        "from {source}",
    )
    first = Run(CATCH_UP, source=FIVE_DAYS, before=before, rows=net(FIVE_DAYS, *stored))
    models = {"{name}_refunds": f"select * from {REFUNDS}"}
    return daily(f"{join}_{name}", first, *runs, sql=NET.replace("REFUNDS", JOINS[join]), models=models, declared={})


CASES = [
    *(
        case
        for join in JOINS
        for case in [
            taking_over(
                "refunds_begin_later",
                join,
                [D4],
                Run(CATCH_UP, windows=[]),
                Run(CATCH_UP, source=with_amount(D2, 99), rows=net(with_amount(D2, 99), D4)),
            ),
            taking_over(
                "refunds_were_purged",
                join,
                [D2, D4],
                Run(CATCH_UP, source=with_amount(D3, 99), rows=net(with_amount(D3, 99), D2, D4)),
                Run(command=FULL_REFRESH, rows=net(with_amount(D3, 99), D2, D4)),
            ),
            taking_over("first_day_lacks_its_refund", join, [D1, D4], Run(CATCH_UP, rows=net(FIVE_DAYS, D1, D4))),
        ]
    ),
    *(
        daily(
            f"new_{label}_is_no_purge",
            Run(CATCH_UP, source=HOURS, sql=per("day")),
            Run(variables, **edit, error=("(1 stored row)", "If the rows should go"), partial=True),
            columns={"d": "timestamp with time zone"},
            declared={},
        )
        for label, variables, edit in [
            ("zone", IN_NEW_YORK, {}),
            ("grain", CATCH_UP, {"sql": per("hour"), "config": {"batch_size": "hour"}}),
        ]
    ),
    daily(
        "new_grain_beside_a_purge_keeps_it",
        Run(CATCH_UP, source=HOURS, sql=per("day")),
        Run(CATCH_UP, source=HOURS[15:], sql=per("hour"), config={"batch_size": "hour"}, says=("keeping",)),
        columns={"d": "timestamp with time zone"},
        declared={},
    ),
    daily(
        "purge_that_left_open_orders_is_asked_about",
        Run(CATCH_UP, source=BUSY),
        Run(CATCH_UP, source=OPEN_ONES_STAY, before=FORGET, error=("few rows of its first",), partial=True),
        Run(command=ACCEPT, selected=False),
        Run(CATCH_UP, sql=PER_DAY + " having true", rows=COUNTS),
        sql=PER_DAY,
        declared={},
    ),
    daily(
        "quiet_first_days_that_are_the_same",
        Run(CATCH_UP, source=OPEN_ONES_STAY),
        Run(CATCH_UP, before=FORGET, rows=OPEN_ONES_STAY),
    ),
    daily(
        "backup_is_restored_after_a_refill",
        Run(CATCH_UP, source=BUSY),
        Run(CATCH_UP, source=BUSY[90:], before=BACK_UP, rows=[(D3, 30), *COUNTS[3:]]),
        Run(CATCH_UP, before=RESTORE, error=("no rows of some stored days", "twice accept"), partial=True, rows=COUNTS),
        Run(command=ACCEPT, selected=False),
        Run(command=ACCEPT, selected=False),
        Run(CATCH_UP, sql=PER_DAY + " having true", rows=COUNTS),
        sql=PER_DAY,
        declared={},
    ),
    *(
        daily(
            f"union_{kind}_is_put_in_on_the_night_of_a_purge",
            Run({"twice_until": D5}, source=FIVE_DAYS[:4]),
            Run(CATCH_UP, source=FIVE_DAYS[2:], rows=FIVE_DAYS),
            Run(CATCH_UP, rows=FIVE_DAYS, windows=[]),
            sql=STAGED,
            models={
                "{name}_14": ALL_OF_IT,
                "{name}_15": f"{{{{ config(materialized='{kind}') }}}} {ALL_OF_IT} union all {ALL_OF_IT} where false",
            },
            declared={},
        )
        for kind in ("view", "table")
    ),
    *(
        daily(
            f"new_day_needs_purged_days_{label}",
            Run({"twice_until": D5}, source=FIVE_DAYS[:4]),
            Run(CATCH_UP, source=FIVE_DAYS[2:], before=FORGET, error=("neither kept",), partial=True, rows=TOTALS[:4]),
            sql=SO_FAR.replace("REACH", reach),
            declared={},
        )
        for label, reach in [("all", "'all'"), ("some", "4")]
    ),
    daily(
        "month_that_was_refused_keeps_no_later_day",
        Run({"twice_until": D4}, source=FIVE_DAYS[:3]),
        Run(
            {"twice_until": D5},
            source=FIVE_DAYS[1:4],
            config={"batch_size": "month"},
            error=("neither kept nor built",),
            partial=True,
        ),
        Run(CATCH_UP, source=FIVE_DAYS[1:], config={"batch_size": "day"}, rows=FIVE_DAYS),
    ),
    daily(
        "landing_table_is_kept_after_a_run_by_date",
        Run(day(D5), source=FIVE_DAYS, before=TAKEN_OVER_BEFORE_D5),
        Run(CATCH_UP, rows=FIVE_DAYS),
    ),
    daily(
        "balance_goes_on_from_kept_days",
        Run(
            CATCH_UP,
            source=FIVE_DAYS,
            before=(
                "create schema if not exists {schema}",
                "create table {table} as select d, cast(10 * id as bigint) as total from {source} where id < 5",
                "delete from {source} where id < 3",
            ),
            rows=TOTALS,
        ),
        Run(CATCH_UP, windows=[]),
        Run(CATCH_UP, source=with_amount(D5, 15)[2:], rows=[*TOTALS[:4], (D5, 55)]),
        Run(command=("test",), tests={"matches_full_refresh": "pass"}),
        Run(command=("test",), source=FIVE_DAYS[2:], tests={"matches_full_refresh": "fail"}),
        sql=BALANCE,
        properties={"data_tests": ["twice.matches_full_refresh"]},
        declared={},
    ),
    daily(
        "balance_does_not_adopt_an_edit_by_hand",
        Run(CATCH_UP, source=FIVE_DAYS),
        Run(day(D5), before=(f"update {{table}} set total = 0 where d = date '{D2}'",)),
        Run(CATCH_UP, rows=TOTALS),
        sql=BALANCE,
        declared=UNWATCHED,
    ),
    daily(
        "lost_day_is_asked_about_under_a_new_event_time",
        Run(CATCH_UP, source=BUSY),
        Run(CATCH_UP, FULL_REFRESH, source=WITHOUT_D2, config={"event_time": "e"}, sql=WITH_E, error=("stored",)),
        sql=f"select * from {READ} as events",
        declared={},
    ),
    daily(
        "lost_day_is_asked_about_in_a_model_that_reads_the_date_var",
        *(Run(day(each), source=BUSY) for each in (D1, D2, D3)),
        Run(day(D2, twice_resume=True), source=WITHOUT_D2, error=("40 stored rows",), partial=True),
        sql="select * from {source} where d = date '{{ var('run_date', '2026-01-01') }}'",
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.slow
@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
