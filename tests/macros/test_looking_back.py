"""A view or a table works its later days out from earlier rows, so a purge changes days that are still there."""

import pytest

from support.cases import D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check, days
from support.shapes import CATCH_UP, FIVE_DAYS, FULL_REFRESH, daily, with_amount

DAYS = [D1, D2, D3, D4, D5]
READS_STAGED = "select * from {{ twice.read(ref('{name}_staged'), 'd') }} as staged"
UP_TO_D4 = {"twice_until": str(D5)}
ASKS = ("has lost its first days", "_staged works later rows out from them", "read a daily idempotent model")
LAST_TWO = "2026-03-13 to 2026-03-14 (2 stored rows)"

RUNNING_TOTAL = "cast(sum(amount) over (order by d) as integer)"
WITH_DAY_BEFORE = "amount + coalesce(lag(amount) over (order by d), 0)"
TOTALS = [10, 20, 30, 40, 50]
COPIES = "(select *, row_number() over (partition by id order by d) as place from {{ {declared} }}) as copies"
COUNTRIES = "{schema}.{name}_countries"
FEES = "{schema}.{name}_fees"


def stored(values):
    return list(zip(DAYS, values, strict=False))


def select(value, rest="", rows="{{ {declared} }}"):
    return f"select d, {value} as figure from {rows} {rest}"


def staged(name, view, *runs, kind="view", sql=READS_STAGED, **models):
    models = {f"{{name}}_{label}": text for label, text in models.items()}
    models["{name}_staged"] = f"{{{{ config(materialized='{kind}') }}}} {view}"
    return daily(name, *runs, sql=sql, models=models, declared={})


def first_build(values):
    return Run(CATCH_UP, source=FIVE_DAYS, rows=stored(values))


FAR_REACHING = {
    "total": (select(RUNNING_TOTAL), TOTALS),
    "number": (select("ROW_NUMBER() OVER (ORDER BY d, id DESC)", "where 1 = 1"), [1, 2, 3, 4, 5]),
    "number_of_first_copies": (select("rank() over (order by d)", "where place = 1", COPIES), [1, 2, 3, 4, 5]),
    "named_window": (select("count(*) over so_far", "window so_far as (order by d)"), [1, 2, 3, 4, 5]),
    "framed_window": (
        select("count(*) over (so_far rows unbounded preceding)", "window so_far as (order by d)"),
        [1, 2, 3, 4, 5],
    ),
}
# Each is built without its last day, and again after a purge of its first two.
LOOKING_AHEAD = {
    "lead": (select("coalesce(lead(id) over (order by d), 0)"), [2, 3, 4, 0], [2, 3, 4, 5, 0]),
    "newest_first": (select("row_number() over (order by d desc)"), [4, 3, 2, 1], [4, 3, 3, 2, 1]),
    "frame": (
        select("count(*) over (order by d rows between current row and unbounded following)"),
        [4, 3, 2, 1],
        [4, 3, 3, 2, 1],
    ),
    "lead_of_first_copies": (
        select("coalesce(lead(id) over (order by d), 0)", "where place = 1", COPIES),
        [2, 3, 4, 0],
        [2, 3, 4, 5, 0],
    ),
}

CASES = [
    *(
        staged(
            f"{label}_in_a_{kind}",
            view,
            first_build(values),
            Run(CATCH_UP, source=FIVE_DAYS[2:], error=(*ASKS, LAST_TWO)),
            Run(command=FULL_REFRESH, error=(LAST_TWO,), partial=True, rows=stored(values)),
            kind=kind,
        )
        for label, (view, values) in FAR_REACHING.items()
        for kind in ("view", "table")
        if kind == "view" or label == "total"
    ),
    staged(
        "total_below_a_table",
        "select * from {{ ref('{name}_totals') }}",
        first_build(TOTALS),
        Run(CATCH_UP, source=FIVE_DAYS[2:], error=("_totals works later rows out", LAST_TWO)),
        kind="table",
        totals=select(RUNNING_TOTAL),
    ),
    staged(
        "total_is_joined_back",
        "select facts.d, figure from {{ {declared} }} as facts join (TOTALS) as totals on totals.d = facts.d".replace(
            "TOTALS", select(RUNNING_TOTAL)
        ),
        first_build(TOTALS),
        Run(CATCH_UP, source=FIVE_DAYS[2:], error=("has lost its first days", "(3 stored rows)")),
    ),
    staged(
        "total_of_a_table_of_dbts",
        select(RUNNING_TOTAL),
        Run(
            CATCH_UP, source=FIVE_DAYS, sql="select * from {{ ref('{name}_staged') }}", config={"materialized": "table"}
        ),
        Run(
            CATCH_UP,
            source=FIVE_DAYS[2:],
            sql=READS_STAGED,
            config={"materialized": "idempotent"},
            error=(*ASKS, LAST_TWO),
            partial=True,
            rows=stored(TOTALS),
        ),
    ),
    staged(
        "an_edit_does_not_answer",
        select(RUNNING_TOTAL),
        first_build(TOTALS),
        Run(CATCH_UP, source=FIVE_DAYS[2:], sql=READS_STAGED + " where true", error=ASKS),
    ),
    daily(
        "an_edit_does_not_answer_for_the_models_own_total",
        Run(CATCH_UP, source=FIVE_DAYS, sql=select(RUNNING_TOTAL), rows=stored(TOTALS)),
        Run(
            CATCH_UP,
            source=FIVE_DAYS[2:],
            sql=select(RUNNING_TOTAL, "where true"),
            error=("has lost its first days", "(3 stored rows)"),
        ),
        declared={},
    ),
    staged(
        "total_of_another_input_beside_such_a_view",
        select("id", "where place = 1", COPIES),
        Run(
            CATCH_UP,
            source=FIVE_DAYS,
            before=("create schema if not exists {schema}", f"create table {FEES} as select * from {{source}}"),
            rows=stored(TOTALS),
        ),
        Run(
            CATCH_UP, before=(f"delete from {FEES} where id < 3",), error=("has lost its first days", "(3 stored rows)")
        ),
        sql=f"""select staged.d, totals.figure
            from {{{{ twice.read(ref('{{name}}_staged'), 'd') }}}} as staged
            join (select * from {FEES} where {{{{ twice.in_window('d') }}}}) as fees on fees.d = staged.d
            join ({select(RUNNING_TOTAL, rows=FEES)}) as totals on totals.d = staged.d""",
    ),
    staged(
        "dates_answer",
        select(RUNNING_TOTAL),
        first_build(TOTALS),
        Run(CATCH_UP, source=FIVE_DAYS[2:], error=("start_date: 2026-03-13, end_date: 2026-03-15",)),
        Run(days(D4, D5), rows=stored([10, 20, 30, 20, 30])),
        Run(CATCH_UP, windows=[]),
    ),
    staged(
        "accept_answers",
        select(RUNNING_TOTAL),
        first_build(TOTALS),
        Run(CATCH_UP, source=FIVE_DAYS[2:], error=("twice accept",)),
        Run(command=("run-operation", "twice.accept"), selected=False),
        Run(CATCH_UP, rows=stored(TOTALS)),
        Run(command=FULL_REFRESH, rows=stored(TOTALS)),
    ),
    staged(
        "a_correction_is_carried_on",
        select(RUNNING_TOTAL),
        first_build(TOTALS),
        Run(CATCH_UP, source=with_amount(D3, 15), rows=stored([10, 20, 35, 45, 55])),
    ),
    staged(
        "an_old_correction_explains_nothing",
        select(RUNNING_TOTAL),
        Run(UP_TO_D4, source=FIVE_DAYS[:4]),
        Run(CATCH_UP, source=[*FIVE_DAYS[:2], (D3, 33, 10), *FIVE_DAYS[3:]], rows=stored(TOTALS)),
        Run(CATCH_UP, source=[(D2, 2, 10), (D3, 33, 10), *FIVE_DAYS[3:]], error=(LAST_TWO,), partial=True),
    ),
    staged(
        "the_day_after_a_purge_keeps_its_lag",
        select(WITH_DAY_BEFORE),
        Run(UP_TO_D4, source=FIVE_DAYS[:4], rows=stored([10, 20, 20, 20])),
        Run(CATCH_UP, source=with_amount(D4, 15)[2:], rows=stored([10, 20, 20, 25, 25])),
        Run(command=FULL_REFRESH, rows=stored([10, 20, 20, 25, 25])),
    ),
    staged(
        "the_day_after_a_purge_gains_no_second_copy",
        select("id", "where place = 1", COPIES),
        Run(CATCH_UP, source=[*FIVE_DAYS, (D3, 2, 10)], rows=stored([1, 2, 3, 4, 5])),
        Run(CATCH_UP, source=[*FIVE_DAYS[2:], (D3, 2, 10)], rows=stored([1, 2, 3, 4, 5])),
    ),
    staged(
        "a_purge_that_changes_no_later_day",
        select("amount + coalesce(lag(amount) over (partition by id order by d), 0)"),
        first_build([10] * 5),
        Run(CATCH_UP, source=FIVE_DAYS[2:], rows=stored([10] * 5)),
        Run(CATCH_UP, sql=READS_STAGED.replace("*", "d, figure + 1 as figure"), rows=stored([10, 10, 11, 11, 11])),
    ),
    *(
        staged(
            f"dimension_beside_{label}",
            select(f"rate * row_number() over ({window})", f"cross join {COUNTRIES}"),
            Run(
                CATCH_UP,
                source=FIVE_DAYS,
                before=("create schema if not exists {schema}", f"create table {COUNTRIES} as select 1 as rate"),
            ),
            Run(
                CATCH_UP,
                source=FIVE_DAYS[2:],
                before=(f"update {COUNTRIES} set rate = 2",),
                rows=stored([1, 1, 2, 2, 2]),
            ),
        )
        for label, window in [
            ("line_numbers", "partition by id order by amount"),
            ("days", "partition by d order by d"),
        ]
    ),
    *(
        staged(
            f"{label}_looks_ahead",
            view,
            Run(UP_TO_D4, source=FIVE_DAYS[:4], rows=stored(before)),
            Run(CATCH_UP, source=FIVE_DAYS[2:], rows=stored(after)),
        )
        for label, (view, before, after) in LOOKING_AHEAD.items()
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.slow
@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
