"""With no event_time and no version, the last row that is written wins. So windows must be written in their order."""

from datetime import date

import pytest

from support.cases import D1, D2, D4, D5, Case, Run, as_parameters, cases_fixture, check, day
from support.shapes import AMOUNTS, CATCH_UP

ACCEPT = ("run-operation", "twice.accept")
EVENTS = "{{ twice.read({declared}, 'd') }} as events"
LATEST = f"""select id, amount from (
    select *, row_number() over (partition by id order by d desc) as age from {EVENTS}
) as ranked where age = 1"""
CHANGES = [(D1, 9, 90), (D2, 1, 10), (D2, 2, 20), (D4, 1, 11), (D5, 3, 30)]
CORRECT = "update {source} set amount = 21 where id = 2"
ROWS, CORRECTED = ([(9, 90), (1, 11), (2, amount), (3, 30)] for amount in (20, 21))
# This fails for the batch of the fourth day, in a run that has the second as its date.
FAILS_LATE = """{% if invocation_args_dict.get('vars', {}).get('run_date') and '03-14' in twice.window_end() %}
    {{ exceptions.raise_compiler_error('died') }} {% endif %}"""


def upsert(name, strategy, *runs, sql=LATEST):
    config = {"incremental_strategy": strategy, "unique_key": "id"}
    return Case(f"{name}_{strategy.replace('+', '_')}", config, AMOUNTS, list(runs), sql, declared={})


def cases(strategy):
    built = Run(CATCH_UP, source=CHANGES, rows=ROWS)
    idle = Run(CATCH_UP, windows=[])
    return [
        upsert("old_day_is_corrected", strategy, built, Run(CATCH_UP, before=(CORRECT,), rows=CORRECTED), idle),
        upsert("old_day_is_run_again", strategy, built, Run(day(D2), before=(CORRECT,), rows=CORRECTED), idle),
        upsert(
            "rows_after_the_last_day_wait",
            strategy,
            Run(CATCH_UP, source=[*CHANGES, (date(2099, 1, 1), 1, 12)], rows=ROWS),
            Run(CATCH_UP, before=(CORRECT,), rows=CORRECTED),
        ),
        upsert(
            "old_day_is_accepted",
            strategy,
            built,
            Run(command=ACCEPT, selected=False, before=(CORRECT,)),
            Run(CATCH_UP, rows=ROWS, windows=[]),
        ),
        upsert(
            "later_day_was_built_first",
            strategy,
            Run(day(D4), source=CHANGES),
            Run(day(D2), rows=[(1, 11), (2, 20)]),
        ),
        upsert(
            "run_dies_before_the_later_day",
            strategy,
            Run({"twice_run_date": D4}, source=CHANGES),
            Run(day(D2), error=("died",), partial=True, rows=[(1, 10), (2, 20)]),
            Run({"twice_run_date": D4, "twice_resume": True}, rows=[(1, 11), (2, 20)]),
            sql=LATEST + FAILS_LATE,
        ),
        upsert(
            "each_day_has_its_own_count",
            strategy,
            Run(CATCH_UP, source=[(D1, 1, 10), (D2, 1, 10)], error=("how its days are batched", "n."), partial=True),
            sql=f"select id, count(*) as n from {EVENTS} group by id",
        ),
    ]


CASES = [*cases("delete+insert"), *cases("merge")]

seen = cases_fixture(CASES)


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
