"""Keys and the order of versions."""

from itertools import permutations

import pytest

from support.cases import D1, D2, D3, Case, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import DAILY, EVENTS, FULL_REFRESH, VERSIONS, daily, merged, versioned, with_deletes

COUPONS = {"d": "date", "shop": "varchar", "coupon": "varchar", "amount": "integer"}
LINES = {"d": "date", "order": "varchar", "line": "varchar", "amount": "integer"}
BY_KEY = {"merge": merged, "delete_insert": lambda key: {**DAILY, "unique_key": key}}
LIFE = [(7, 1, False), (7, 2, True), (7, 3, False)]
DELETES = "select * from {schema}.{name}__twice_deleted"
MANY = """
    select d, batch_id, amount * 100000 + a.n * 250 + b.n as n
    from {source}
    {% for alias, size in [('a', 200), ('b', 250)] %}
    cross join (values {% for n in range(size) %}({{ n }}){{ ',' if not loop.last }}{% endfor %}) as {{ alias }} (n)
    {% endfor %}
    where {{ twice.in_window('d') }}
"""
MANY_TOTALS = "select count(*), min(n), max(n) from {table}"


def in_order(name, events, expected):
    """The events arrive one a day."""
    source = [(arrival, *event) for arrival, event in zip([D1, D2, D3], events, strict=False)]
    runs = [Run(day(row[0]), source=source if row is source[0] else None) for row in source]
    runs[-1].rows = [row for row in source if row[1:] in expected]
    return with_deletes(name + "".join(str(event[1]) for event in events), *runs)


CASES = [
    *(
        Case(
            f"null_in_a_key_{strategy}",
            config(["shop", "coupon"]),
            COUPONS,
            [
                Run(day(D1), source=[(D1, "s1", None, 5), (D1, "s2", None, 1), (D1, None, None, 2), (D1, "s1", "", 3)]),
                Run(day(D2), source=[(D2, "s1", None, 8), (D2, None, None, 9), (D2, "s1", "c", 4)]),
                Run(
                    day(D2),
                    rows=[
                        (D2, "s1", None, 8),
                        (D1, "s2", None, 1),
                        (D2, None, None, 9),
                        (D1, "s1", "", 3),
                        (D2, "s1", "c", 4),
                    ],
                    says=("0 inserted, 0 updated, 0 deleted",),
                ),
            ],
        )
        for strategy, config in BY_KEY.items()
    ),
    *(
        Case(
            f"composite_key_{strategy}",
            config(["order", "line"]),
            LINES,
            [
                Run(day(D1), source=[(D1, order, line, 1) for order in "AB" for line in "xy"]),
                Run(
                    day(D2),
                    source=[(D2, "A", "x", 2), (D2, "B", "y", 2)],
                    rows=[(D2, "A", "x", 2), (D1, "A", "y", 1), (D1, "B", "x", 1), (D2, "B", "y", 2)],
                ),
            ],
        )
        for strategy, config in BY_KEY.items()
    ),
    versioned(
        "versions_on_a_first_build_and_a_refresh",
        Run(day(D1), source=[(D1, 7, 1, "new"), (D1, 7, 2, "paid")], rows=[(D1, 7, 2, "paid")]),
        Run(command=FULL_REFRESH, rows=[(D1, 7, 2, "paid")]),
    ),
    versioned(
        "versions_within_a_batch",
        Run(day(D1), source=[(D1, 7, 1, "new")]),
        Run(
            day(D2),
            source=[(D2, 7, 2, "paid"), (D2, 7, 2, "paid"), (D2, 7, 3, "sent")],
            rows=[(D2, 7, 3, "sent")],
            says=("0 inserted, 1 updated, 0 deleted",),
        ),
    ),
    Case(
        "event_delivered_twice",
        merged("event_id", keep="first"),
        {"d": "date", "event_id": "varchar", "referrer": "varchar"},
        [
            Run(day(D2), source=[(D1, "e1", None), (D1, "e1", None), (D2, "e1", None)], rows=[(D2, "e1", None)]),
            Run(day(D1), rows=[(D1, "e1", None)]),
            Run(day(D2), rows=[(D1, "e1", None)]),
        ],
    ),
    versioned(
        "tie_for_the_win",
        Run(day(D1), source=[(D1, 7, 1, "new")]),
        Run(day(D2), source=[(D2, 7, 2, "paid"), (D2, 7, 2, "void")], error=("id = 7", "meta.twice.version")),
    ),
    versioned(
        "tie_that_differs_by_case_on_a_first_build",
        Run(day(D1), source=[(D1, None, 2, "paid"), (D1, None, 2, "PAID")], error=("id = NULL",)),
    ),
    versioned(
        "tie_among_losers",
        Run(day(D1), source=[(D1, 7, 1, "a"), (D1, 7, 1, "b"), (D1, 7, 2, "c")], rows=[(D1, 7, 2, "c")]),
    ),
    versioned(
        "tie_in_a_volatile_column",
        Run(day(D1), source=[(D1, 7, 1, "a"), (D1, 7, 1, "b")], queries={"select id from {table}": [(7,)]}),
        config=merged(version="v", volatile=["status"]),
    ),
    versioned(
        "old_window_replayed",
        Run(day(D2), source=[(D1, 7, 2, "paid"), (D1, 8, 1, "new"), (D2, 7, 3, "sent")]),
        Run(day(D1), rows=[(D2, 7, 3, "sent"), (D1, 8, 1, "new")]),
    ),
    versioned(
        "equal_rank_replaces",
        Run(day(D1), source=[(D1, 7, 1, "bug")]),
        Run(day(D1), source=[(D1, 7, 1, "fixed")], rows=[(D1, 7, 1, "fixed")]),
    ),
    *(
        versioned(
            f"null_version_loses_keep_{keep}",
            Run(day(D1), source=[(D1, 7, None, "a"), (D1, 7, 1, "b"), (D1, 8, None, "c"), (D1, 9, 1, "d")]),
            Run(
                day(D2),
                source=[(D2, 8, 1, "e"), (D2, 9, None, "f")],
                rows=[(D1, 7, 1, "b"), (D2, 8, 1, "e"), (D1, 9, 1, "d")],
            ),
            config=merged(version="v", keep=keep),
        )
        for keep in ("first", "last")
    ),
    versioned(
        "version_is_a_list",
        Run(day(D1), source=[(D1, 7, 2, "a"), (D1, 7, 2, "b"), (D1, 7, 1, "z")], rows=[(D1, 7, 2, "b")]),
        Run(day(D2), source=[(D2, 7, 2, "a")], rows=[(D1, 7, 2, "b")]),
        config=merged(version=["v", "status"]),
    ),
    *(in_order("delete_then_insert_", order, [LIFE[2]]) for order in permutations(LIFE)),
    *(in_order("delete_stays_", order, []) for order in permutations(LIFE[:2])),
    with_deletes(
        "delete_is_remembered_by_key_and_rank",
        Run(day(D2), source=[(D1, None, 1, False), (D1, 8, 1, None), (D2, None, 2, True)], rows=[]),
        Run(day(D1), rows=[(D1, 8, 1, None)], queries={DELETES: [(None, 2, D2)]}),
        Run(
            day(D2), source=[(D2, None, 2, False)], rows=[(D1, 8, 1, None), (D2, None, 2, False)], queries={DELETES: []}
        ),
    ),
    with_deletes(
        "refresh_remembers_only_what_the_source_has",
        Run(day(D2), source=[(D2, 7, 2, True)]),
        Run(command=FULL_REFRESH, source=[(D2, 8, 2, True)], queries={DELETES: [(8, 2, D2)]}),
        Run(day(D1), source=[(D1, 7, 1, False), (D1, 8, 1, False)], rows=[(D1, 7, 1, False)]),
    ),
    with_deletes(
        "dropped_table_forgets_its_deletes",
        Run(day(D2), source=[(D1, 7, 1, False), (D2, 7, 2, True)]),
        Run(day(D1), before=("drop table {table}",), rows=[(D1, 7, 1, False)], queries={DELETES: []}),
    ),
    with_deletes(
        "key_changes_under_remembered_deletes",
        Run(day(D1), source=[(D1, 7, 2, True)]),
        Run(day(D2), config={"unique_key": ["id", "v"]}, error=("unique_key changed", "--full-refresh")),
    ),
    daily(
        "row_moves_to_another_day",
        Run(day(D1), source=[(D1, 7, 5), (D1, 8, 5)]),
        Run(
            day(D3),
            source=[(D3, 7, 5), (D1, 8, 5)],
            rows=[(D3, 7, 5), (D1, 8, 5)],
            says=("1 inserted, 0 updated, 1 deleted",),
        ),
        config={"unique_key": "id"},
    ),
    *(
        daily(
            f"many_rows_share_the_key_{str(key).lower()}",
            Run(day(D1), source=[(D1, key, 1)], queries={MANY_TOTALS: [(50_000, 100_000, 149_999)]}),
            Run(day(D2), source=[(D2, key, 2)], queries={MANY_TOTALS: [(50_000, 200_000, 249_999)]}),
            config={"unique_key": "batch_id"},
            columns={"d": "date", "batch_id": "integer", "amount": "integer"},
            sql=MANY,
        )
        for key in (1, None)
    ),
    versioned(
        "many_keys_hold_a_null",
        Run(day(D1), source=[(D1, None, 1)]),
        Run(day(D2), source=[(D2, None, 1)], queries={"select d, count(*) from {table} group by d": [(D2, 50_000)]}),
        config=merged(["batch_id", "n"]),
        columns={"d": "date", "batch_id": "integer", "amount": "integer"},
        sql=MANY,
    ),
    Case(
        "payment_delivered_twice",
        merged("id", keep="first"),
        {"d": "date", "id": "varchar", "amount": "integer"},
        [
            Run(day(D1), source=[(D1, "p1", 100), (D2, "p1", 100)]),
            Run(day(D2), queries={"select balance from {schema}.{name}_balance": [(900,)]}),
        ],
        models={
            "{name}_balance": """
                {{ config(materialized='idempotent', incremental_strategy='merge', unique_key='account') }}
                select 1 as account, 1000 - sum(amount) as balance from {{ ref('{name}') }}
            """
        },
    ),
    daily(
        "equal_rows_stay_as_many",
        Run(day(D1), source=[(D1, 7, 5)] * 3, rows=[(D1, 7, 5)] * 3),
        Run(day(D1), source=[(D1, 7, 5)] * 2, rows=[(D1, 7, 5)] * 2),
        Run(day(D1), rows=[(D1, 7, 5)] * 2, says=("0 inserted, 0 updated, 0 deleted",)),
    ),
    daily(
        "values_swap_between_rows",
        Run(day(D1), source=[(D1, 1, 10), (D1, 2, 20)]),
        Run(day(D1), source=[(D1, 1, 20), (D1, 2, 10)], rows=[(D1, 1, 20), (D1, 2, 10)]),
    ),
    *(
        Case(
            f"key_without_a_window_{strategy}",
            {**config("id"), "event_time": None},
            VERSIONS,
            [
                Run(source=[(D1, 7, 1, "a"), (D1, 8, 1, "b")]),
                Run(source=[(D3, 7, 2, "c")], rows=[(D3, 7, 2, "c"), (D1, 8, 1, "b")]),
                Run(day(D1), source=[(D2, 9, 1, "d")], rows=[(D3, 7, 2, "c"), (D1, 8, 1, "b"), (D2, 9, 1, "d")]),
            ],
            sql="select * from {source}",
        )
        for strategy, config in BY_KEY.items()
    ),
    Case(
        "names_in_any_case_or_reserved",
        {**merged("ORDER", version="seen at", deleted='"Is Gone"'), "event_time": "D"},
        {"d": "date", "order": "integer", "Seen At": "integer", "Is Gone": "boolean"},
        [
            Run(day(D1), source=[(D1, 1, 1, False), (D1, 2, 1, False), (D2, 1, 2, False), (D2, 2, 2, True)]),
            Run(day(D2), rows=[(D2, 1, 2, False)]),
        ],
    ),
    versioned(
        "only_listed_columns_update",
        Run(day(D1), source=[(D1, 7, 1, "new", "web"), (D2, 7, 2, "paid", "shop")]),
        Run(day(D2), rows=[(D2, 7, 2, "paid", "web")]),
        Run(day(D1), rows=[(D2, 7, 2, "paid", "web")]),
        config={"merge_update_columns": ["STATUS"]},
        columns={**VERSIONS, "origin": "varchar"},
    ),
    versioned(
        "excluded_columns_stay",
        Run(day(D1), source=[(D1, 7, 1, "new", "web"), (D2, 7, 2, "paid", "shop")]),
        Run(day(D2), rows=[(D2, 7, 2, "paid", "web")]),
        Run(day(D2), says=("0 updated",)),
        config={"merge_exclude_columns": ["origin"]},
        columns={**VERSIONS, "origin": "varchar"},
    ),
    versioned(
        "only_changed_rows_are_written",
        Run(days(D1, D2), source=[(D1, 7, 1, "a"), (D1, 8, 1, "b")]),
        Run(days(D1, D2), source=[(D1, 7, 1, "a"), (D1, 8, 1, "B")], says=("0 inserted, 1 updated, 0 deleted",)),
    ),
    with_deletes(
        "version_changes_under_remembered_deletes",
        Run(day(D2), source=[(D1, 7, 1, False, 1), (D2, 7, 2, True, 2)]),
        Run(day(D1), config=merged(version="seq", deleted="gone"), error=("ranks rows by seq", "--full-refresh")),
        columns={"d": "date", "id": "integer", "v": "integer", "gone": "boolean", "seq": "integer"},
    ),
    versioned(
        "merge_begins_and_stops_deleting",
        Run(days(D1, D3), source=[(D1, 1, 1, False), (D2, 1, 2, True)]),
        Run(days(D1, D3), config=merged(version="v", deleted="gone"), rows=[]),
        Run(day(D1), rows=[]),
        Run(days(D1, D3), config=merged(version="v"), rows=[(D2, 1, 2, True)]),
        columns=EVENTS,
    ),
    versioned(
        "edit_meets_a_vanished_row_beside_an_excluded_column",
        Run(days(D1, D3), source=[(D1, 1, 1, "a"), (D2, 1, 2, "a"), (D3, 2, 1, "c")]),
        Run(
            days(D1, D3),
            source=[(D1, 1, 1, "a"), (D3, 2, 1, "c")],
            sql="select * from {source} where id > 0",
            rows=[(D1, 1, 1, "a"), (D3, 2, 1, "c")],
        ),
        config={**merged(version="v", vanished="delete"), "merge_exclude_columns": ["status"]},
    ),
    with_deletes(
        "long_name_with_accents",
        Run(day(D2), source=[(D1, 1, 1, False), (D2, 1, 2, True)]),
        Run(day(D1), queries={'select count(*) from {schema}."' + "é" * 29 + '"': [(0,)]}),
        config={"alias": "é" * 29},
        engines=("duckdb", "postgres"),
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
