"""A table whose rows no counts vouch for, beside an input that begins later than it does."""

from datetime import datetime, timedelta

import pytest

from support.cases import D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check, day
from support.shapes import CATCH_UP, FIVE_DAYS, FULL_REFRESH, UNWATCHED, daily, with_amount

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
]

seen = cases_fixture(CASES)


@pytest.mark.slow
@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
