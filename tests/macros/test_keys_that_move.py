"""A row leaves its window for another one, and what made it move does not last, or is an edit."""

import pytest

from support.cases import D0, D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check, day
from support.shapes import CATCH_UP, EVENTS, FIVE_DAYS, FULL_REFRESH, daily, merged, window

BY_D = "select * from {{ twice.read({declared}, 'd') }} as events"
LATEST = f"""select d, id, amount from (
    {BY_D.replace("*", "*, row_number() over (partition by id order by d desc) as age")}
) as ranked where age = 1"""
UP_TO_D4 = {"twice_until": str(D5)}
ALLOW_LOSS = {**CATCH_UP, "twice_allow_loss": True}
FOUR_DAYS = FIVE_DAYS[:4]
WITHOUT_THIRD = [row for row in FOUR_DAYS if row[1] != 3]
HISTORY = {**merged(), "incremental_strategy": "history"}
KEEPS = {"meta": {"twice": {"vanished": "keep"}}}
VERSIONS = "select d, amount from {table}"
CHANGES = [(D1, 2, 1), (D2, 1, -1), (D3, 1, 30), (D4, 1, 40)]
MANY_KEYS = [(D2, 2, 1), *((D1, key, 1) for key in range(2, 200))]
FILTERED = BY_D + " where amount > 0"
AS_TEXT = [(str(each), key) for key, each in enumerate([D1, D1, D2, D3])]
ASKS = ("no longer returns a row of the key id = 1",)


def reading(name, config, *runs):
    return daily(name, *runs, config=config, sql=BY_D, declared={})


def overwritten(name, config, *runs):
    """The source has updated its first key in place."""
    first = Run(UP_TO_D4, source=[(D1, 2, 1), (D2, 1, 20)]), Run(CATCH_UP, source=[(D1, 2, 1), (D5, 1, 50)])
    models = {"{name}_copy": "{{ config(materialized='table') }} select * from {{ {declared} }}"}
    return daily(name, *first, *runs, config=config, sql=BY_D, models=models, declared={})


def updated_today(name, config, *runs):
    """The third key is updated on a day that has not ended, so the run leaves its old row."""
    first = Run(UP_TO_D4, source=FOUR_DAYS), Run(UP_TO_D4, source=[*WITHOUT_THIRD, (D5, 3, 11)])
    return reading(name, config, *first, Run(UP_TO_D4, windows=[]), *runs)


CASES = [
    *(
        daily(
            f"latest_row_of_a_key_{name}",
            Run(CATCH_UP, source=[(D1, 2, 1), (D2, 1, 20), (D4, 1, 40), (D4, 3, 1), (D5, 4, 1)]),
            Run(CATCH_UP, before=(change,), **expected),
            config={"unique_key": "id"},
            sql=LATEST,
            declared={},
        )
        for name, change, expected in [
            ("hid_another", "delete from {source} where amount = 40", {"error": ("id = 1 in several windows",)}),
            (
                "moves",
                f"update {{source}} set d = date '{D3}' where id = 3",
                {"rows": [(D1, 2, 1), (D4, 1, 40), (D3, 3, 1), (D5, 4, 1)]},
            ),
        ]
    ),
    reading(
        "row_moves_back_after_a_backfill",
        {"unique_key": "id"},
        Run(CATCH_UP, source=FOUR_DAYS),
        Run(day(D2), source=[*WITHOUT_THIRD, (D2, 3, 10)], rows=[*WITHOUT_THIRD, (D2, 3, 10)]),
        Run(CATCH_UP, source=FOUR_DAYS, rows=FOUR_DAYS),
        Run(CATCH_UP, windows=[]),
    ),
    *(
        updated_today(
            f"updated_and_then_gone_{name}",
            config,
            Run(
                CATCH_UP,
                source=WITHOUT_THIRD,
                error=("no longer returns a row of the key id = 3",),
                partial=True,
            ),
        )
        for name, config in {"merge": merged(), "history": HISTORY}.items()
    ),
    updated_today(
        "updated_and_stored_the_next_night",
        merged(),
        Run(CATCH_UP, rows=[*WITHOUT_THIRD, (D5, 3, 11)], windows=[window(D3), window(D5)]),
        Run({"twice_until": "2026-03-16"}, windows=[window(D5 + (D2 - D1))]),
    ),
    reading(
        "edit_takes_out_a_version",
        HISTORY,
        Run(CATCH_UP, source=CHANGES),
        Run(CATCH_UP, sql=FILTERED, error=ASKS, partial=True),
        Run(ALLOW_LOSS, queries={VERSIONS: [(D1, 1), (D3, 30), (D4, 40)]}),
        Run(CATCH_UP, windows=[]),
    ),
    reading(
        "edit_takes_out_a_first_row",
        merged(keep="first"),
        Run(CATCH_UP, source=CHANGES, rows=CHANGES[:2]),
        Run(CATCH_UP, sql=FILTERED, error=ASKS, partial=True),
        Run(ALLOW_LOSS, rows=[CHANGES[0], CHANGES[2]]),
    ),
    *(
        reading(
            f"log_of_changes_loses_one_{name}",
            config,
            Run(CATCH_UP, source=CHANGES),
            Run(CATCH_UP, before=("delete from {source} where amount = -1",), error=ASKS, partial=True),
            Run(ALLOW_LOSS, queries={VERSIONS: left}),
            Run(CATCH_UP, windows=[]),
        )
        for name, config, left in [
            ("of_a_history", HISTORY, [(D1, 1), (D3, 30), (D4, 40)]),
            ("that_came_first", merged(keep="first"), [(D1, 1), (D3, 30)]),
        ]
    ),
    reading(
        "one_stray_copy_makes_no_log",
        HISTORY,
        Run(UP_TO_D4, source=[*MANY_KEYS, (D2, 1, 20)]),
        Run(CATCH_UP, source=[*MANY_KEYS, (D5, 1, 50)], queries={f"{VERSIONS} where id = 1": [(D2, 20), (D5, 50)]}),
    ),
    reading(
        "refresh_would_lose_a_row_that_won_by_its_time",
        merged(vanished="keep", version="amount"),
        Run(CATCH_UP, source=[(D1, 1, 5), (D2, 1, 5)]),
        Run(CATCH_UP, FULL_REFRESH, source=[(D1, 1, 5)], error=("would lose 1 earlier row,",)),
    ),
    reading(
        "refresh_beside_kept_days_asks_about_a_deleted_change",
        HISTORY,
        Run(CATCH_UP, source=[(D0, 3, 1), *CHANGES, (D5, 1, 50)]),
        Run(CATCH_UP, FULL_REFRESH, source=[*CHANGES[:2], CHANGES[3], (D5, 1, 50)], error=ASKS, partial=True),
    ),
    *(
        overwritten(
            f"{name}_leaves_an_overwritten_version",
            HISTORY,
            Run(CATCH_UP, sql=sql, queries={VERSIONS: [(D1, 1), (D2, 20), (D5, 50)]}),
        )
        for name, sql in {"edit": FILTERED, "other_input": BY_D.replace("{declared}", "ref('{name}_copy')")}.items()
    ),
    overwritten(
        "refresh_would_lose_a_first_row",
        merged(keep="first"),
        Run(CATCH_UP, FULL_REFRESH, error=("a full refresh would lose 1 earlier",), rows=[(D1, 2, 1), (D2, 1, 20)]),
        Run(ALLOW_LOSS, FULL_REFRESH, rows=[(D1, 2, 1), (D5, 1, 50)]),
    ),
    *(
        reading(
            f"refresh_would_lose_what_was_kept_{name}",
            {**config, "meta": {"twice": {"vanished": "keep", "keep": keep}}},
            Run(CATCH_UP, source=CHANGES[:3]),
            Run(CATCH_UP, FULL_REFRESH, source=CHANGES),
            Run(CATCH_UP, before=(f"delete from {{source}} where amount in ({gone})",)),
            Run(CATCH_UP, FULL_REFRESH, error=("would lose 1 earlier row,", "twice_allow_loss")),
            Run(ALLOW_LOSS, FULL_REFRESH, queries={VERSIONS: left}),
        )
        for name, config, keep, gone, left in [
            ("key", merged(), "last", "-1, 30, 40", [(D1, 1)]),
            ("last_row", merged(), "last", "40", [(D1, 1), (D3, 30)]),
            ("first_row", merged(), "first", "-1", [(D1, 1), (D3, 30)]),
            ("change", HISTORY, "last", "30", [(D1, 1), (D2, -1), (D4, 40)]),
        ]
    ),
    *(
        overwritten(
            f"refresh_for_a_new_{label}_would_lose_a_version",
            HISTORY,
            Run(CATCH_UP, FULL_REFRESH, sql=BY_D.replace("*", select), config=config, error=("would lose 1 earlier",)),
        )
        for label, select, config in [
            ("type", "cast(d as timestamp) as d, cast(id as varchar) as id, amount", {}),
            ("key", "*, 1 as shop", {"unique_key": ["shop", "id"]}),
        ]
    ),
    *(
        reading(
            f"refresh_beside_kept_days_spares_{name}",
            config,
            Run(UP_TO_D4, source=FOUR_DAYS),
            Run(CATCH_UP, source=[*WITHOUT_THIRD[1:], *moved]),
            Run(CATCH_UP, FULL_REFRESH, queries={VERSIONS: [(d, amount) for d, _, amount in FOUR_DAYS + stored]}),
        )
        for name, config, moved, stored in [
            ("a_first_row", merged(keep="first"), [(D5, 3, 11)], []),
            ("a_version", {**HISTORY, **KEEPS}, [(D5, 3, 11)], [(D5, 3, 11)]),
            ("a_key_that_is_to_be_kept", merged(vanished="keep"), [], []),
        ]
    ),
    *(
        reading(
            f"row_moves_after_its_key_changed_type_{name}",
            config,
            Run(UP_TO_D4, source=FOUR_DAYS),
            Run(UP_TO_D4, sql=BY_D.replace("*", "d, cast(id as varchar) as id, amount")),
            Run(CATCH_UP, source=[*WITHOUT_THIRD, (to, 3, 11)], rows=[*WITHOUT_THIRD, (to, 3, 11)]),
        )
        for name, config, to in [
            ("merged", merged(), D5),
            ("deleting", merged(vanished="delete"), D2),
            ("replaced", {"unique_key": "id"}, D1),
        ]
    ),
    daily(
        "purge_of_a_day_that_a_row_has_left",
        Run(UP_TO_D4, source=AS_TEXT),
        Run(day(D5), source=[*AS_TEXT[1:], (str(D5), 0)]),
        Run(CATCH_UP, source=[*AS_TEXT[2:], (str(D5), 0)], error=(f"{D1} (1 stored row)",), partial=True),
        config={"unique_key": "id"},
        columns={"d": "varchar", "id": "integer"},
        sql="select cast(d as date) as d, id from {source}",
    ),
    reading(
        "new_column_is_filled_although_it_is_not_updated",
        {**merged(), "merge_update_columns": ["amount"]},
        Run(CATCH_UP, source=FOUR_DAYS),
        Run(CATCH_UP, sql=BY_D.replace("*", "*, id * 2 as more"), rows=[(*row, row[1] * 2) for row in FOUR_DAYS]),
    ),
    reading(
        "edit_overwrites_no_first_value",
        {**merged(), "merge_exclude_columns": ["amount"]},
        Run(UP_TO_D4, source=[(D1, 1, 5), (D2, 2, None), (D3, 3, None)]),
        Run(
            CATCH_UP,
            source=[(D2, 2, None), (D3, 3, None), (D5, 1, None)],
            sql=BY_D + " where id > 0",
            rows=[(D2, 2, None), (D3, 3, None), (D5, 1, 5)],
        ),
    ),
    daily(
        "edit_hides_no_delete",
        Run(UP_TO_D4, source=[(D1, 1, 1, False), (D2, 2, 1, False)]),
        Run(
            CATCH_UP,
            source=[(D1, 1, 1, False), (D2, 2, 1, False), (D5, 1, 2, True)],
            sql=BY_D + " where id > 0",
            rows=[(D2, 2, 1, False)],
        ),
        config={**merged(deleted="gone"), "merge_update_columns": ["v"]},
        columns=EVENTS,
        sql=BY_D,
        declared={},
    ),
    reading(
        "new_column_is_filled_after_the_run_that_added_it",
        {**merged(), "merge_update_columns": ["amount"]},
        Run(CATCH_UP, source=FOUR_DAYS),
        Run(day(D2), sql=BY_D.replace("*", "*, id * 2 as more")),
        Run(CATCH_UP, rows=[(*row, row[1] * 2) for row in FOUR_DAYS]),
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.slow
@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
