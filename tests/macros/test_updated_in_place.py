"""Updates take most rows from a source's oldest days, as a purge would, but those rows only move on."""

from datetime import timedelta

import pytest

from support.cases import D0, Case, Run, as_parameters, cases_fixture, check
from support.shapes import FULL_REFRESH

COLUMNS = {"updated_at": "date", "id": "integer", "ordered_on": "date", "amount": "integer"}
DAYS = [D0 + timedelta(number) for number in range(6)]
READ = "{{ twice.read({declared}, 'updated_at') }} as orders"
ITEMS = "updated_at, id, ordered_on, amount * {{ var('rate', 1) }} as amount"
LOOKUP = "{{ twice.lookup(ref('{name}_ids'), 'id', matching={declared}) }} as ids"
IDS = {"{name}_ids": "select distinct id from (values (0), (1), (2)) as ids (id)"}
KEYED = {"event_time": "updated_at", "unique_key": "id"}
MERGED = {**KEYED, "incremental_strategy": "merge"}
MODELS = {
    "distinct": (MERGED, f"select distinct {ITEMS} from {READ}"),
    "looked_up": (MERGED, f"select {ITEMS} from {READ} left join {LOOKUP} using (id)"),
    "replaced": (KEYED, f"select {ITEMS} from {READ}"),
}
RUNNING = """select updated_at, id, cast(sum(amount) over (partition by id order by updated_at) as integer) as amount
    from {{ twice.read({declared}, 'updated_at', before='all') }} as orders"""
AMOUNTS, DELETES, TENS = "select amount from {table}", "select id from {schema}.{name}__twice_deleted", [(10,)] * 3
STARVED = {"error": ("neither kept nor built",), "partial": True, "queries": {AMOUNTS: TENS}}
TOTALS = """select ordered_on, cast(sum(amount) as integer) as amount from {{ {declared} }}
    where {{ twice.touched('ordered_on', by={declared}, arrived='updated_at') }} group by 1"""


def orders(night, rate=1):
    """Of each day's three orders, two are updated two days later."""
    rows = []
    for number, ordered_on in enumerate(DAYS[:night]):
        is_updated = number + 2 < night
        rows.append((ordered_on, 3 * number, ordered_on, 10 * rate))
        for key in (3 * number + 1, 3 * number + 2):
            rows.append((ordered_on + timedelta(2 * is_updated), key, ordered_on, (10 + is_updated) * rate))
    return rows


def totals(night):
    return [(day, sum(row[3] for row in orders(night) if row[2] == day)) for day in DAYS[:night]]


def landed(number, key, amount=10):
    return DAYS[number], key, DAYS[number], amount


def until(night, **variables):
    return {"twice_until": str(DAYS[night]), **variables}


def case(name, config, sql, *runs):
    return Case(name, config, COLUMNS, list(runs), sql, models=IDS, declared={})


PURGED = [row for row in orders(4) if row[0] > DAYS[0]]
CASES = [
    *(
        case(
            f"edit_reaches_every_day_{name}",
            config,
            sql,
            *(Run(until(night), source=orders(night), never_says=("keeping",)) for night in (2, 3, 4)),
            Run(until(4, rate=2), rows=orders(4, rate=2)),
        )
        for name, (config, sql) in MODELS.items()
    ),
    *(
        case(
            f"purge_beside_updates_{name}",
            config,
            sql,
            Run(until(2), source=orders(2)),
            Run(until(4), source=PURGED, rows=orders(4), says=("keeping",)),
        )
        for name, (config, sql) in MODELS.items()
    ),
    case(
        "later_row_lands_past_the_run",
        *MODELS["replaced"],
        Run(until(1), source=[landed(0, 1)]),
        Run(until(2), source=[landed(2, 1, 11)], rows=[landed(0, 1)]),
    ),
    case(
        "later_row_sums_up_a_purged_one",
        MERGED,
        RUNNING,
        Run(until(1), source=[landed(0, 1), landed(0, 2), landed(0, 3)]),
        Run(until(2), source=[landed(0, 3), landed(1, 1), landed(1, 2)], **STARVED),
        Run(until(2), **STARVED),
    ),
    case(
        "later_row_has_a_lower_version",
        {**MERGED, "meta": {"twice": {"version": "amount"}}},
        MODELS["distinct"][1],
        Run(until(1), source=[landed(0, 1), landed(0, 2), landed(0, 3)]),
        Run(until(2), FULL_REFRESH, source=[landed(0, 3), landed(1, 1, 9), landed(1, 2, 9)], queries={AMOUNTS: TENS}),
    ),
    case(
        "purged_delete_is_remembered",
        {**MERGED, "meta": {"twice": {"deleted": "gone"}}},
        f"select distinct *, amount = 0 as gone from {READ}",
        Run(until(1), source=[landed(0, 1, 0), landed(0, 2, 0), landed(0, 3)]),
        Run(until(1), FULL_REFRESH, source=[landed(0, 3)], queries={DELETES: [(1,), (2,)]}),
    ),
    case(
        "purged_change_has_a_later_one",
        {**KEYED, "incremental_strategy": "history", "meta": {"twice": {"vanished": "delete"}}},
        f"select distinct {ITEMS} from {READ}",
        Run(until(2), source=[*(landed(number, key) for number in (0, 1) for key in (1, 2)), landed(0, 3)]),
        Run(until(2), source=[landed(0, 3), landed(1, 1), landed(1, 2)], queries={AMOUNTS: [(10,)] * 5}),
    ),
    case(
        "arrivals_move_on",
        {"event_time": "ordered_on"},
        TOTALS,
        *(Run(until(night), source=orders(night), rows=totals(night)) for night in (2, 3, 4)),
    ),
    case(
        "late_row_takes_the_place_of_a_landed_one",
        {"event_time": "ordered_on"},
        TOTALS,
        Run(until(1), source=[(DAYS[0], 1, DAYS[0], 10)]),
        Run(until(2), source=[(DAYS[1], 2, DAYS[0], 1), landed(1, 3)], rows=[(DAYS[0], 10), (DAYS[1], 10)]),
    ),
    case(
        "arrivals_are_purged",
        {"event_time": "ordered_on"},
        TOTALS,
        Run(until(3), source=orders(3)),
        Run(until(4), source=PURGED, queries={"select count(*) from {table} where amount >= 30": [(4,)]}),
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.slow
@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
