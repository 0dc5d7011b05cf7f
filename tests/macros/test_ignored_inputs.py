"""An input in `ignore_changes` makes nothing stale, but a rebuild must not give up what its purge took."""

from datetime import timedelta

import pytest

from support.cases import D1, D2, D3, D5, Run, as_parameters, cases_fixture, check, day
from support.shapes import ALL, CATCH_UP, FIVE_DAYS, FULL_REFRESH, daily, merged

KEYS = " union all ".join(f"select date '{each}' as d, {key} as id" for each, key, _ in FIVE_DAYS)
JOINS = """select events.d, id, amount * {{ var('rate', 1) }} as amount
    from {{ twice.read(ref('{name}_keys'), 'd') }} as events left join AMOUNTS as amounts using (id)"""
SOURCE, STAGED = "{{ {declared} }}", "{{ ref('{name}_staged') }}"
LOOKUP = "{{ twice.lookup({declared}, 'id', ['amount'], matching=ref('{name}_keys')) }}"
# What the model joins, what it ignores, and how the model between is materialized.
WAYS = {
    "source": (SOURCE, "{name}", "view"),
    "lookup": (LOOKUP, "{name}", "view"),
    "source_behind_a_view": (STAGED, "{name}", "view"),
    **{kind: (STAGED, "{name}_staged", kind) for kind in ("view", "table", "ephemeral", "incremental")},
}
EDITED = {**CATCH_UP, "rate": 2}
DOUBLED = [(each, key, 20) for each, key, _ in FIVE_DAYS]
PURGED, LANDED = FIVE_DAYS[2:], [(D5, key, amount) for _, key, amount in FIVE_DAYS]
NEXT_NIGHT = [(D5 + timedelta(1), 6, 10)]
# The first day has a dozen more rows, and the amount that the third day joins.
WITHOUT_THE_EARLY = [FIVE_DAYS[1], *FIVE_DAYS[3:]]
WITH_THE_EARLY = [*((D1, key, 10) for key in (1, 3, *range(10, 22))), *WITHOUT_THE_EARLY]
ASKS = {"error": ("may be a dimension", "twice_allow_loss: true"), "partial": True, "rows": FIVE_DAYS}


def ignoring(name, way, *runs, first=FIVE_DAYS, config=None, declared=None, **twice):
    amounts, ignored, kind = WAYS[way]
    settings = f"materialized='{kind}', incremental_strategy='delete+insert', unique_key='id'"
    staged = f"{{{{ config({settings}) }}}} select * from {SOURCE}"
    return daily(
        f"{way}_{name}",
        Run(CATCH_UP, source=first, rows=FIVE_DAYS),
        *runs,
        sql=JOINS.replace("AMOUNTS", amounts),
        config={**(config or {}), "meta": {"twice": {"ignore_changes": [ignored], **twice}}},
        models={"{name}_keys": KEYS, "{name}_staged": staged},
        declared=declared or {},
    )


CASES = [
    *(
        ignoring(
            "is_purged",
            way,
            Run(CATCH_UP, source=PURGED, rows=FIVE_DAYS, windows=[]),
            Run(CATCH_UP, FULL_REFRESH, rows=FIVE_DAYS),
            Run(EDITED, rows=[*FIVE_DAYS[:2], *DOUBLED[2:]]),
            Run(EDITED, FULL_REFRESH, source=FIVE_DAYS, rows=DOUBLED),
        )
        for way in WAYS
    ),
    *(
        ignoring(
            "changes",
            way,
            Run(CATCH_UP, source=[*DOUBLED[:2], *DOUBLED[3:], (D3, 9, 1)], rows=FIVE_DAYS, windows=[]),
            Run(CATCH_UP, FULL_REFRESH, rows=[*DOUBLED[:2], (D3, 3, None), *DOUBLED[3:]]),
        )
        for way in WAYS
    ),
    ignoring(
        "is_purged_under_a_merge",
        "source",
        Run(EDITED, source=PURGED),
        Run(EDITED, FULL_REFRESH),
        Run(EDITED, rows=[*FIVE_DAYS[:2], *DOUBLED[2:]]),
        config=merged(),
    ),
    ignoring(
        "is_empty_for_a_night",
        "source",
        Run(CATCH_UP, source=[], rows=FIVE_DAYS),
        Run(CATCH_UP, source=DOUBLED, rows=FIVE_DAYS, windows=[]),
    ),
    ignoring(
        "loses_a_row_that_a_later_day_joined",
        "source",
        Run(CATCH_UP, source=WITHOUT_THE_EARLY, rows=FIVE_DAYS, windows=[]),
        Run(CATCH_UP, FULL_REFRESH, error=("may have joined them", f"{D3} (1 stored"), partial=True, rows=FIVE_DAYS),
        Run(day(D3), ("run-operation", "twice.accept"), selected=False),
        Run(CATCH_UP, FULL_REFRESH, rows=FIVE_DAYS),
        first=WITH_THE_EARLY,
    ),
    ignoring(
        "is_purged_and_changes_within_a_lookback",
        "source",
        Run(
            {"twice_until": D5 + timedelta(2)},
            source=[*WITHOUT_THE_EARLY[:-1], DOUBLED[-1]],
            rows=[*FIVE_DAYS[:-1], DOUBLED[-1]],
        ),
        first=WITH_THE_EARLY,
        lookback=1,
    ),
    ignoring("is_purged_and_a_day_is_named", "source", Run(day(D1), source=PURGED, error=("is kept",))),
    ignoring(
        "is_purged_and_not_watched",
        "source",
        Run(CATCH_UP, FULL_REFRESH, source=PURGED, rows=FIVE_DAYS),
        declared={"config": {"meta": {"twice": {"watch": False}}}},
    ),
    ignoring(
        "holds_one_night",
        "source",
        Run(CATCH_UP, source=NEXT_NIGHT, rows=FIVE_DAYS, windows=[]),
        Run(CATCH_UP, FULL_REFRESH, **ASKS),
        Run(EDITED, **ASKS),
        Run(day(D2, twice_allow_loss=True), rows=[FIVE_DAYS[0], (D2, 2, None), *FIVE_DAYS[2:]]),
        first=LANDED,
    ),
    ignoring(
        "is_loaded_anew_and_run_by_date",
        "source",
        Run(ALL, source=[(D5 + timedelta(1), key, 20) for _, key, _ in FIVE_DAYS], rows=DOUBLED),
        first=LANDED,
    ),
    ignoring(
        "holds_one_night_by_its_event_time",
        "source",
        Run(day(D5), source=NEXT_NIGHT, error=("is kept",)),
        first=LANDED,
        declared={"config": {"event_time": "d"}},
    ),
    ignoring(
        "is_loaded_anew",
        "source",
        Run(CATCH_UP, FULL_REFRESH, source=[(D5 + timedelta(1), key, 20) for _, key, _ in FIVE_DAYS], rows=DOUBLED),
        first=LANDED,
        declared={"config": {"meta": {"twice": {"volatile": ["d"]}}}},
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.slow
@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
