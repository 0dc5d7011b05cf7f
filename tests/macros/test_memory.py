"""Models with a memory: type 2 history, full dumps, and twice.previous."""

import pytest

from support.cases import D1, D2, D3, D4, D5, Case, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import ALL, CATCH_UP, FORGET, FULL_REFRESH, READS_SOURCE, RESUME, WATCHED, daily, window

CHANGES = {"d": "date", "id": "integer", "v": "integer", "city": "varchar", "gone": "boolean"}
DUMPS = {"d": "date", "id": "integer", "city": "varchar"}
VERSIONS = "select id, city, valid_from, valid_to from {table}"
TESTS = ["idempotent", "order_independent", "matches_full_refresh", "no_gaps"]
EVERY_TEST = {"data_tests": [f"twice.{name}" for name in TESTS]}
ALL_PASS = dict.fromkeys(TESTS, "pass")
UNCHANGED = ("0 inserted, 0 updated, 0 deleted",)


def config(strategy="history", **twice):
    return {"incremental_strategy": strategy, "event_time": "d", "unique_key": "id", "meta": {"twice": twice}}


def history(name, *runs, twice=None, **options):
    return Case(name, config(version="v", deleted="gone", **(twice or {})), CHANGES, list(runs), **options)


def dumps(name, *runs, strategy="history", twice=None, **options):
    return Case(name, config(strategy, dumps=True, **(twice or {})), DUMPS, list(runs), **options)


def versions(*rows):
    return {VERSIONS: sorted(rows, key=repr)}


def change(arrived, key, at, city=None):
    return arrived, key, at, city, city is None


SPLIT = [change(D1, None, 1, "A"), change(D2, None, 3, "A"), change(D3, None, 2, "B")]
A_B_A = versions((None, "A", 1, 2), (None, "B", 2, 3), (None, "A", 3, None))
# Key 1 moves and moves back, key 2 is absent for a day, and there is no dump of D4.
COPIES = [
    *[(D1, 1, "A"), (D1, 2, "X"), (D1, None, "N")],
    *[(D2, 1, "B"), (D2, None, "N")],
    *[(D3, 1, "A"), (D3, 2, "X"), (D3, None, "N")],
    *[(D5, 1, "A"), (D5, 2, "X")],
]
OF_COPIES = versions(
    (1, "A", D1, D2), (1, "B", D2, D3), (1, "A", D3, None), (2, "X", D1, D2), (2, "X", D3, None), (None, "N", D1, D5)
)
WITHOUT_D2 = [row for row in COPIES if row[0] != D2]
STEADY = versions((1, "A", D1, None), (2, "X", D1, None), (None, "N", D1, D5))

BALANCE = """
    select flows.d, flows.id,
        cast(coalesce(previous.balance, 0) + sum(flows.amount) over (partition by flows.id order by flows.d) as bigint)
            as balance
    from {{ twice.read({declared}) }} as flows
    left join {{ twice.previous({'id': 'integer', 'balance': 'bigint'}, by='id') }} as previous
        on flows.id = previous.id
"""
FLOWS = [(D1, 1, 10), (D1, 2, 5), (D2, 1, 10), (D3, 1, 10), (D4, 2, 5)]
BALANCES = [(D1, 1, 10), (D1, 2, 5), (D2, 1, 20), (D3, 1, 30), (D4, 2, 10)]
CORRECTED_FLOWS = [(D1, 1, 11), *FLOWS[1:]]
CORRECTED = [(d, key, balance + (key == 1)) for d, key, balance in BALANCES]


def balance(name, *runs, sql=BALANCE, **options):
    return daily(name, *runs, sql=sql, declared=WATCHED, **options)


CASES = [
    history(
        "late_change_splits_a_version",
        Run(day(D1), source=SPLIT),
        Run(day(D2), source=SPLIT[1:], queries=versions((None, "A", 1, None)), says=UNCHANGED),
        Run(day(D3), source=SPLIT[2:], queries=A_B_A),
        Run(ALL, source=SPLIT, queries=A_B_A, says=UNCHANGED),
        Run(command=("test",), tests=ALL_PASS),
        Run(command=FULL_REFRESH, queries=A_B_A),
        properties=EVERY_TEST,
    ),
    history(
        "delete_closes_and_a_change_reopens",
        Run(day(D3), source=[change(D1, 7, 1, "A"), change(D2, 7, 2), change(D3, 7, 4, "A"), change(D2, 8, 1)]),
        Run(day(D2)),
        Run(day(D1), queries=versions((7, "A", 1, 2), (7, "A", 4, None))),
    ),
    history(
        "later_arrival_wins_an_instant",
        Run(day(D2), source=[change(D1, 7, 1, "A"), change(D2, 7, 1, "B")]),
        Run(day(D1), queries=versions((7, "B", 1, None))),
    ),
    history(
        "vanished_change_is_undone",
        Run(ALL, source=SPLIT),
        Run(day(D3), source=SPLIT[:2], queries=versions((None, "A", 1, None))),
        twice={"vanished": "delete"},
    ),
    history(
        "history_gains_a_column",
        Run(day(D1), source=SPLIT, sql="select d, id, v, gone from {source}"),
        Run(ALL, sql="select * from {source}", config={"on_schema_change": "append_new_columns"}, queries=A_B_A),
    ),
    history(
        "history_with_a_contract",
        Run(day(D1), source=SPLIT),
        Run(ALL, queries=A_B_A),
        properties={
            "config": {"contract": {"enforced": True}},
            "columns": [
                {"name": name, "data_type": kind}
                for name, kind in {**CHANGES, "valid_from": "integer", "valid_to": "integer"}.items()
            ],
        },
    ),
    history(
        "null_effective_time",
        Run(day(D1), source=SPLIT),
        Run(day(D2), source=[change(D2, 7, None, "A")], error=("v is NULL for the key id = 7",)),
    ),
    history(
        "returns_valid_from",
        Run(day(D1), source=SPLIT, error=("column valid_from",)),
        sql="select *, d as valid_from from {source}",
    ),
    history(
        "log_is_lost",
        Run(day(D1), source=SPLIT),
        Run(day(D2), before=("drop table {schema}.{name}__twice_log",), error=("__twice_log", "--full-refresh")),
    ),
    history(
        "history_outlives_its_ledger",
        Run(ALL, source=SPLIT[:2]),
        Run(ALL, source=SPLIT, before=FORGET, queries=A_B_A),
    ),
    history(
        "log_of_another_table",
        Run(ALL, source=SPLIT[:2]),
        Run(ALL, before=(*FORGET, "update {table} set city = 'Z'"), error=("does not say how they came about",)),
    ),
    history(
        "version_added_by_hand_to_an_empty_day",
        Run(CATCH_UP, source=SPLIT),
        Run(CATCH_UP, before=(f"insert into {{table}} (d, id, valid_from) values (date '{D4}', 9, 1)",), queries=A_B_A),
    ),
    dumps(
        "dumps_outlive_their_ledger",
        Run(ALL, source=COPIES[:5]),
        Run(ALL, source=COPIES, before=FORGET, queries=OF_COPIES),
    ),
    dumps(
        "history_asks_about_a_lost_dump",
        Run(CATCH_UP, source=COPIES),
        Run(CATCH_UP, source=WITHOUT_D2, error=("a dump", str(D2)), partial=True, queries=OF_COPIES),
        Run(day(D2, twice_allow_loss=True), queries=STEADY),
        Run(CATCH_UP, windows=[]),
    ),
    dumps(
        "merge_asks_about_its_lost_dump",
        Run(CATCH_UP, source=COPIES),
        Run(CATCH_UP, source=COPIES[:-2], error=("its dump", str(D5)), partial=True, rows=COPIES[-2:]),
        Run(day(D5, twice_allow_loss=True), rows=COPIES[5:8]),
        Run(CATCH_UP, windows=[]),
        strategy="merge",
    ),
    *(
        dumps(
            f"dumps_in_the_order_{''.join(str(each.day) for each in order)}",
            Run(day(order[0]), source=COPIES),
            *(Run(day(each)) for each in order[1:]),
            Run(ALL, queries=OF_COPIES, says=UNCHANGED),
        )
        for order in [(D1, D2, D3, D5), (D5, D3, D2, D1), (D3, D1, D5, D2)]
    ),
    dumps(
        "dumps_pass_the_tests",
        Run(ALL, ("build",), source=COPIES, queries=OF_COPIES, tests=ALL_PASS),
        properties=EVERY_TEST,
    ),
    dumps(
        "corrected_dump_replaces_its_day",
        Run(ALL, source=COPIES),
        Run(
            RESUME,
            source=[*WITHOUT_D2, (D2, 1, "A"), (D2, 2, "X"), (D2, None, "N")],
            windows=[window(D2)],
            queries=STEADY,
        ),
        sql=READS_SOURCE,
        declared=WATCHED,
    ),
    dumps("purged_dump_is_kept", Run(ALL, source=COPIES), Run(ALL, source=COPIES[-2:], queries=OF_COPIES)),
    dumps(
        "vanished_dump_is_undone",
        Run(ALL, source=COPIES),
        Run(day(D2), source=WITHOUT_D2, queries=STEADY),
        twice={"vanished": "delete"},
    ),
    *(
        dumps(
            f"key_twice_in_a_dump_{strategy}",
            Run(day(D1), source=[*COPIES, (D1, 1, "A"), (D2, 1, "C")]),
            Run(day(D2), error=("different rows for the key id = 1",)),
            strategy=strategy,
        )
        for strategy in ("history", "merge")
    ),
    dumps(
        "merge_holds_the_latest_dump",
        Run(day(D1), source=COPIES, rows=COPIES[:3]),
        Run(day(D3), rows=COPIES[5:8]),
        Run(day(D2), rows=COPIES[5:8], says=UNCHANGED),
        Run(ALL, ("build",), rows=COPIES[-2:], tests=ALL_PASS),
        Run(day(D5), source=COPIES[:-2], rows=COPIES[5:8]),
        strategy="merge",
        twice={"vanished": "delete"},
        properties=EVERY_TEST,
    ),
    balance(
        "balance_builds_in_order",
        Run(day(D1), source=FLOWS),
        Run(days(D4, D5), rows=BALANCES),
        Run(day(D1), windows=[window(D1)]),
        Run(day(D1), source=CORRECTED_FLOWS, rows=CORRECTED),
        Run(RESUME, windows=[]),
        Run(ALL, ("test",), tests=ALL_PASS),
        properties=EVERY_TEST,
    ),
    balance(
        "balance_follows_its_source",
        Run(day(D5), source=FLOWS, rows=BALANCES),
        Run(RESUME, source=CORRECTED_FLOWS, rows=CORRECTED),
        Run(command=FULL_REFRESH, rows=CORRECTED),
        config={"begin": str(D1)},
    ),
    balance(
        "balance_catches_up_in_batches",
        Run(
            {"twice_until": D5 + (D2 - D1), "twice_batch_days": 3},
            source=FLOWS,
            rows=BALANCES,
            windows=[window(D1, D3), window(D4, D5)],
        ),
    ),
    balance(
        "balance_is_carried_after_a_failure",
        Run(ALL, source=FLOWS),
        Run(day(D1), source=[*CORRECTED_FLOWS, (None, 9, 0), (D3, 9, 0)], error=("x9",), partial=True),
        Run(day(D1), source=CORRECTED_FLOWS, rows=CORRECTED),
        sql=BALANCE
        + "where cast(case when flows.amount = 0 then 'x' else '1' end || cast(flows.id as varchar) as integer) > 0",
    ),
    balance(
        "previous_names_an_unknown_column",
        Run(day(D1), source=FLOWS, error=("twice.previous names 'total'",)),
        sql=BALANCE.replace("'balance': 'bigint'", "'balance': 'bigint', 'total': 'bigint'"),
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
