"""A view or a table works its later days out from earlier rows, so a purge changes days that are still there."""

import pytest

from support.cases import D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check, days
from support.shapes import CATCH_UP, FIVE_DAYS, FULL_REFRESH, daily, with_amount

DAYS = [D1, D2, D3, D4, D5]
READS_STAGED = "select * from {{ twice.read(ref('{name}_staged'), 'd') }} as staged"
UP_TO_D4 = {"twice_until": str(D5)}
ASKS = ("has lost its first days", "_staged works later rows out from them", "read a daily idempotent model")

RUNNING_TOTAL = "cast(sum(amount) over (order by d) as integer)"
DAY_BEFORE = "lag(amount) over (order by d)"
TOTALS = [10, 20, 30, 40, 50]
LOOKING_BACK = {
    "total": (RUNNING_TOTAL, "", TOTALS, "2026-03-12 to 2026-03-14 (3 stored rows)"),
    "number": ("ROW_NUMBER() OVER (ORDER BY d, id DESC)", "", [1, 2, 3, 4, 5], "(3 stored rows)"),
    "lag": (DAY_BEFORE, "", [None, 10, 10, 10, 10], "2026-03-12 (1 stored row)"),
    "named_window": (
        "cast(coalesce(sum(amount) over recent, 0) as integer)",
        "window recent as (order by d rows between 1 preceding and current row)",
        [10, 20, 20, 20, 20],
        "2026-03-12 (1 stored row)",
    ),
}


def stored(values):
    return list(zip(DAYS, values, strict=False))


def select(value, rest=""):
    return f"select d, {value} as figure from {{{{ {{declared}} }}}} {rest}"


def staged(name, sql, *runs, kind="view", **models):
    models = {f"{{name}}_{label}": text for label, text in models.items()}
    models["{name}_staged"] = f"{{{{ config(materialized='{kind}') }}}} {sql}"
    return daily(name, *runs, sql=READS_STAGED, models=models, declared={})


CASES = [
    *(
        staged(
            f"{label}_in_a_{kind}",
            select(value, rest),
            Run(CATCH_UP, source=FIVE_DAYS, rows=stored(values)),
            Run(CATCH_UP, source=FIVE_DAYS[2:], error=(*ASKS, doubt)),
            Run(command=FULL_REFRESH, error=(doubt,), partial=True, rows=stored(values)),
            kind=kind,
        )
        for label, (value, rest, values, doubt) in LOOKING_BACK.items()
        for kind in ("view", "table")
        if kind == "view" or label == "total"
    ),
    staged(
        "total_below_a_table",
        "select * from {{ ref('{name}_totals') }}",
        Run(CATCH_UP, source=FIVE_DAYS, rows=stored(TOTALS)),
        Run(CATCH_UP, source=FIVE_DAYS[2:], error=("_totals works later rows out", "(3 stored rows)")),
        kind="table",
        totals=select(RUNNING_TOTAL),
    ),
    staged(
        "an_edit_does_not_answer",
        select(RUNNING_TOTAL),
        Run(CATCH_UP, source=FIVE_DAYS, rows=stored(TOTALS)),
        Run(CATCH_UP, source=FIVE_DAYS[2:], sql=READS_STAGED + " where true", error=ASKS),
    ),
    staged(
        "dates_answer",
        select(RUNNING_TOTAL),
        Run(CATCH_UP, source=FIVE_DAYS, rows=stored(TOTALS)),
        Run(CATCH_UP, source=FIVE_DAYS[2:], error=("start_date: 2026-03-12, end_date: 2026-03-15",)),
        Run(days(D3, D5), rows=stored([10, 20, 10, 20, 30])),
        Run(CATCH_UP, windows=[]),
    ),
    staged(
        "a_correction_is_carried_on",
        select(RUNNING_TOTAL),
        Run(CATCH_UP, source=FIVE_DAYS, rows=stored(TOTALS)),
        Run(CATCH_UP, source=with_amount(D3, 15), rows=stored([10, 20, 35, 45, 55])),
    ),
    staged(
        "corrected_and_new_days_are_built_beside_the_question",
        select(f"amount + coalesce({DAY_BEFORE}, 0)"),
        Run(UP_TO_D4, source=FIVE_DAYS[:4], rows=stored([10, 20, 20, 20])),
        Run(
            CATCH_UP,
            source=with_amount(D4, 15)[2:],
            error=("2026-03-12 (1 stored row)",),
            partial=True,
            rows=stored([10, 20, 20, 25, 25]),
        ),
    ),
    staged(
        "a_purge_that_changes_no_later_day",
        select("amount + coalesce(lag(amount) over (partition by id order by d), 0)"),
        Run(CATCH_UP, source=FIVE_DAYS, rows=stored([10] * 5)),
        Run(CATCH_UP, source=FIVE_DAYS[2:], rows=stored([10] * 5)),
        Run(CATCH_UP, sql=READS_STAGED.replace("*", "d, figure + 1 as figure"), rows=stored([10, 10, 11, 11, 11])),
    ),
    *(
        staged(
            f"{label}_looks_ahead",
            sql,
            Run(UP_TO_D4, source=FIVE_DAYS[:4], rows=stored(before)),
            Run(CATCH_UP, source=FIVE_DAYS[2:], rows=stored(after)),
        )
        for label, sql, before, after in [
            ("lead", select("coalesce(lead(id) over (order by d), 0)"), [2, 3, 4, 0], [2, 3, 4, 5, 0]),
            ("newest_first", select("row_number() over (order by d desc)"), [4, 3, 2, 1], [4, 3, 3, 2, 1]),
            (
                "first_copy_then_lead",
                """select d, coalesce(lead(id) over (order by d), 0) as figure from (
                    select *, row_number() over (partition by id order by d) as place from {{ {declared} }}
                ) as copies where place = 1""",
                [2, 3, 4, 0],
                [2, 3, 4, 5, 0],
            ),
        ]
    ),
    staged(
        "accepted_totals_are_kept",
        select(RUNNING_TOTAL),
        Run(CATCH_UP, source=FIVE_DAYS, rows=stored(TOTALS)),
        Run(CATCH_UP, source=FIVE_DAYS[2:], error=("twice accept",)),
        Run(command=("run-operation", "twice.accept"), selected=False),
        Run(CATCH_UP, rows=stored(TOTALS)),
        Run(command=FULL_REFRESH, rows=stored(TOTALS)),
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
