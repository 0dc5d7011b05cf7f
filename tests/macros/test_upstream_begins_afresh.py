"""An idempotent model begins again after its source was purged, so it lacks days that its readers have."""

import pytest

from support.cases import D2, D5, Run, as_parameters, cases_fixture, check
from support.shapes import CATCH_UP, FIVE_DAYS, daily, with_amount

UP_TO_D4 = {"twice_until": str(D5)}
IS_LAST_NIGHT = "var('twice_until') == '2026-03-15'"
READS_BETWEEN = "select * from {{ twice.read(ref('{name}_between'), 'd') }} as events"
UP = "{{ ref('{name}_up') }}"
BETWEEN = {
    "view": "select * from INPUT",
    "table": "{{ config(materialized='table') }} select * from INPUT",
    "dedup": """select d, id, amount
        from (select *, row_number() over (partition by id order by d desc) as age from INPUT) as ranked
        where age = 1""",
}


def upstream(more=""):
    return f"{{{{ config(materialized='idempotent', event_time='d'{more}) }}}} select * from {{{{ {{declared}} }}}}"


def at_last(new, old):
    return f"{{% if {IS_LAST_NIGHT} %}}{new}{{% else %}}{old}{{% endif %}}"


def chain(name, kind, reads, models, *runs):
    models = {**models, "{name}_between": BETWEEN[kind].replace("INPUT", reads)}
    return daily(f"{name}_{kind}", *runs, sql=READS_BETWEEN, models=models, declared={})


NEW_UP = {"{name}_up": upstream(f", enabled={IS_LAST_NIGHT}")}
# What the model between reads, the other models, and the statements before the last night.
BEGINNINGS = {
    "emptied": (UP, {"{name}_up": upstream()}, ("delete from {schema}.{name}_up",)),
    "aliased": (UP, {"{name}_up": upstream(", alias='{name}_' ~ var('twice_until')[-2:]")}, ()),
    "renamed": (at_last(UP, "{{ ref('{name}_old') }}"), {**NEW_UP, "{name}_old": upstream()}, ()),
    "put_in": (at_last(UP, "{{ {declared} }}"), NEW_UP, ()),
}

CASES = [
    *(
        chain(
            label,
            kind,
            reads,
            models,
            Run(UP_TO_D4, source=FIVE_DAYS[:4], rows=FIVE_DAYS[:4]),
            Run(CATCH_UP, source=FIVE_DAYS[2:], before=before, rows=FIVE_DAYS),
            Run(CATCH_UP, source=with_amount(D5, 7)[2:], rows=with_amount(D5, 7)),
        )
        for label, (reads, models, before) in BEGINNINGS.items()
        for kind in BETWEEN
    ),
    *(
        chain(
            "filter_on_first_days",
            kind,
            UP,
            {"{name}_up": upstream() + " where " + at_last(f"d > date '{D2}'", "true")},
            Run(UP_TO_D4, source=FIVE_DAYS[:4], rows=FIVE_DAYS[:4]),
            Run(CATCH_UP, source=FIVE_DAYS, rows=FIVE_DAYS[2:]),
        )
        for kind in BETWEEN
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
