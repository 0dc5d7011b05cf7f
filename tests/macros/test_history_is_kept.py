"""Windows whose rows have aged out of an input stay, with no setting. Then `begin` and the freeze."""

from datetime import date, datetime, timedelta

import pytest

from support.cases import D0, D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import (
    ALL,
    CATCH_UP,
    FIVE_DAYS,
    FULL_REFRESH,
    READS_SOURCE,
    READS_UPSTREAM,
    RESUME,
    UNWATCHED,
    UPSTREAM,
    WATCHED,
    daily,
    merged,
    window,
    with_amount,
    with_deletes,
)

RECENT = FIVE_DAYS[3:]
ALLOW_LOSS = {**CATCH_UP, "twice_allow_loss": True}
EDITED = "select d, id, amount + 1 as amount from {source}"
EDITED_ROWS = [*FIVE_DAYS[:3], (D4, 4, 11), (D5, 5, 11)]
KEPT = ("keeping 2026-03-10 to 2026-03-12", "no longer has the rows")
DELETES = "select id, v from {schema}.{name}__twice_deleted"
AMOUNTS_OF = "select d, id, amount from {table}"
TOTALS = "select total from {table}"
TESTS = ["idempotent", "matches_full_refresh", "no_gaps"]
EVERY_TEST = {"data_tests": [f"twice.{name}" for name in TESTS]}
STRATEGIES = {"replaced": {}, "merged": merged(), "history": {**merged(), "incremental_strategy": "history"}}
BY_D = "select * from {{ twice.read({declared}, 'd') }} as events"
MONTH = (
    "select cast(date_trunc('month', d) as date) as d, id, cast(sum(amount) as integer) as total "
    "from {{ twice.read({declared}, 'd') }} as events WHERE group by 1, 2"
)
ONE_KEY = [(d, 1, amount) for d, _, amount in FIVE_DAYS]
SPINE = """
    select cast(date_day as date) as d, cast(coalesce(sum(amount), 0) as integer) as total
    from ({{ dbt.date_spine('day', twice.window_start(), twice.window_end()) }}) as spine
    left join {{ twice.read({declared}, 'd') }} as orders on orders.d = cast(date_day as date)
    WHERE group by 1
"""
TIMES = {"d": "timestamp", "id": "integer"}
HOURS = [(datetime(2026, 3, 10) + timedelta(hours=hour), hour) for hour in range(48)]
PER_DAY = "select cast(d as date) as d, cast(count(*) as integer) as total from {source} group by 1"
PAID = """
    select orders.d, orders.id, payments.amount
    from {{ twice.read(ref('{name}_orders'), 'd') }} as orders left join PAYMENTS as payments on payments.id = orders.id
"""
ORDERS = " union all ".join(f"select date '{d}' as d, {key} as id" for d, key, _ in FIVE_DAYS)
# D1 to D5 are in one week. An amount of 0 cancels its row.
TOUCHED = "from {{ {declared} }} where amount > 0 and {{ twice.touched('d', by={declared}, arrived='arrived') }}"
ARRIVALS = {"d": "date", "amount": "integer", "arrived": "date"}
ON_TIME = [(D1, 1, D1), (D2, 2, D2), (D3, 3, D3)]
WEEKS, NEXT_WEEK = {"twice_until": "2026-03-23"}, date(2026, 3, 17)
DBT_BUILT_IT = ("create schema if not exists {schema}", "create table {table} as select * from {source}")


CHANGES = ("delete from {source} where id < 3", "update {source} set amount = 11 where id = 5")


def where(sql, condition=""):
    return sql.replace("WHERE", condition)


def purged(name, *runs, **options):
    """After a build of five days, the source loses the first three."""
    runs[0].source = runs[0].source or RECENT
    return daily(name, Run(CATCH_UP, source=FIVE_DAYS), *runs, **options)


def frozen(before, **more):
    return {"meta": {"twice": {"frozen_before": before}}, **more}


BALANCE_OF_PAIRS = """
    select d, cast(coalesce((select max(total) from {{ twice.previous({'total': 'integer'}) }} as earlier), 0)
        + sum(pair) over (order by d) as integer) as total
    from (
        select d, sum(amount) over (order by d range interval '1' day preceding) as pair
        from {{ twice.read({declared}, 'd', before=1) }} as events
    ) as pairs
    where {{ twice.in_window('d') }}"""
PAIR_TOTALS = [(D1, 10), (D2, 30), (D3, 50)]

CASES = [
    *(
        purged(
            f"every_kind_of_run_{strategy}",
            Run(command=FULL_REFRESH, queries={AMOUNTS_OF: FIVE_DAYS}, says=KEPT),
            Run(ALL, queries={AMOUNTS_OF: FIVE_DAYS}, says=("not rebuilding 2026-03-10 to 2026-03-12",)),
            Run(day(D1), error=("2026-03-10 is kept", "twice_allow_loss")),
            Run(CATCH_UP, windows=[], says=("nothing to do",)),
            Run(command=("test",), tests=dict.fromkeys(TESTS, "pass")),
            Run(ALLOW_LOSS, queries={AMOUNTS_OF: RECENT}),
            config=config,
            properties=EVERY_TEST,
        )
        for strategy, config in STRATEGIES.items()
    ),
    purged("edit", Run(CATCH_UP, sql=EDITED, rows=EDITED_ROWS, says=(*KEPT, "its code has changed since"))),
    purged("lookback", Run(day(D5), rows=FIVE_DAYS), config={"meta": {"twice": {"lookback": 3}}}),
    purged(
        "hook_that_deletes_its_window",
        Run(ALL, config={"pre_hook": "delete from {{ this }} where {{ twice.in_window('d') }}"}, rows=FIVE_DAYS),
    ),
    purged(
        "hook_that_deletes_the_date",
        Run(
            day(D1),
            config={"pre_hook": "delete from {{ this }} where d = date '{{ var('run_date') }}'"},
            error=("is kept",),
        ),
    ),
    purged(
        "stray_row_and_then_a_restore",
        Run(CATCH_UP),
        Run(CATCH_UP, source=[(D3, 9, 9), *RECENT], rows=FIVE_DAYS),
        Run(CATCH_UP, source=FIVE_DAYS, rows=FIVE_DAYS),
        Run(CATCH_UP, source=with_amount(D1, 11), rows=with_amount(D1, 11)),
    ),
    purged(
        "merge_takes_a_stray_row",
        Run(CATCH_UP),
        Run(CATCH_UP, source=[(D2, 9, 9), *RECENT], rows=[*FIVE_DAYS, (D2, 9, 9)]),
        Run(CATCH_UP, windows=[]),
        config=merged(vanished="delete"),
    ),
    purged(
        "unwatched_source",
        Run(command=FULL_REFRESH, rows=FIVE_DAYS),
        Run(CATCH_UP, sql=BY_D + " where 1 = 1", rows=FIVE_DAYS),
        sql=BY_D,
        declared=UNWATCHED,
    ),
    purged(
        "ignored_source",
        Run(command=FULL_REFRESH, rows=FIVE_DAYS),
        sql=BY_D,
        declared={},
        config={"meta": {"twice": {"ignore_changes": "{name}"}}},
    ),
    purged(
        "watched_only_after_the_purge",
        Run(CATCH_UP, source=[(D4, 4, 10), (D5, 5, 11)], config={"meta": {}}, rows=with_amount(D5, 11)),
        sql=BY_D,
        declared={},
        config={"meta": {"twice": {"ignore_changes": "{name}"}}},
    ),
    purged(
        "date_spine",
        Run(CATCH_UP, sql=where(SPINE, "where 1 = 1"), rows=[(d, 10) for d, _, _ in FIVE_DAYS]),
        sql=where(SPINE),
        declared={},
        config={"begin": str(D1)},
    ),
    *(
        daily(
            f"month_{strategy}",
            Run(CATCH_UP, source=ONE_KEY, queries={TOTALS: [(50,)]}),
            Run(CATCH_UP, source=ONE_KEY[3:], sql=where(MONTH, "where 1 = 1"), queries={TOTALS: [(50,)]}),
            Run(command=FULL_REFRESH, queries={TOTALS: [(50,)]}),
            Run(ALLOW_LOSS, queries={TOTALS: [(20,)]}),
            config={"batch_size": "month", **config},
            sql=where(MONTH),
            declared={},
        )
        for strategy, config in STRATEGIES.items()
    ),
    purged(
        "rolling_total",
        Run(CATCH_UP, source=[(D4, 4, 10), (D5, 5, 11)], rows=[(D1, 10), (D2, 20), (D3, 20), (D4, 20), (D5, 21)]),
        sql="select d, cast(sum(amount) over (order by d rows 1 preceding) as integer) as total "
        "from {{ twice.read({declared}, before=1) }} as events",
        declared=WATCHED,
    ),
    *(
        purged(
            f"joined_input_{label}",
            Run(CATCH_UP, source=[(D4, 4, 10), (D5, 5, 11)], rows=with_amount(D5, 11)),
            sql=PAID.replace("PAYMENTS", payments),
            models={"{name}_orders": ORDERS, **models},
            declared=declared,
        )
        for label, payments, models, declared in [
            ("with_an_event_time", "{{ {declared} }}", {}, WATCHED),
            ("without_one", "{{ {declared} }}", {}, {}),
            (
                "behind_a_table_with_no_time",
                "{{ ref('{name}_paid') }}",
                {"{name}_paid": "{{ config(materialized='table') }} select id, amount from {{ {declared} }}"},
                {},
            ),
        ]
    ),
    *(
        purged(
            f"behind_a_{kind}_that_shifts_days",
            Run(CATCH_UP, queries={"select id from {table}": [(key,) for key in range(1, 5)]}),
            sql="select * from {{ twice.read(ref('{name}_between'), 'd') }} as events",
            models={
                "{name}_between": f"{{{{ config(materialized='{kind}') }}}} "
                "select cast(d + interval '1' day as date) as d, id from {source}"
            },
        )
        for kind in ("view", "table")
    ),
    *(
        daily(
            f"day_is_purged_{label}",
            Run(CATCH_UP, source=HOURS),
            Run(CATCH_UP, source=HOURS[hours:], rows=[(D1, 24), (D2, 24)]),
            columns=TIMES,
            sql=PER_DAY,
        )
        for label, hours in [("for_the_most_part", 22), ("a_little", 2), ("and_the_next_a_little", 26)]
    ),
    daily(
        "erasure_from_the_oldest_day_is_a_correction",
        Run(CATCH_UP, source=HOURS),
        Run(CATCH_UP, source=[row for row in HOURS if row[1] % 24 != 7], rows=[(D1, 23), (D2, 23)]),
        columns=TIMES,
        sql=PER_DAY,
    ),
    daily(
        "hours_that_a_source_still_has_go_on_being_built",
        Run({"twice_until": "2026-03-10T12:00"}, source=HOURS[:12]),
        Run(CATCH_UP, source=HOURS[12:], rows=HOURS),
        columns=TIMES,
        config={"batch_size": "hour"},
    ),
    *(
        daily(
            f"landing_table_{strategy}",
            Run(day(D1), source=FIVE_DAYS[:1]),
            Run(day(D2), source=FIVE_DAYS[1:2]),
            Run(CATCH_UP, source=FIVE_DAYS[2:3]),
            Run(command=FULL_REFRESH, queries={AMOUNTS_OF: FIVE_DAYS[:3]}),
            config=config,
        )
        for strategy, config in STRATEGIES.items()
    ),
    daily(
        "landing_table_with_the_same_rows_each_night",
        Run(CATCH_UP, source=ONE_KEY[:1]),
        Run(CATCH_UP, source=ONE_KEY[1:2], rows=ONE_KEY[:2]),
    ),
    daily(
        "upsert_with_no_window_from_a_landing_table",
        Run(CATCH_UP, source=FIVE_DAYS[:1]),
        Run(CATCH_UP, source=FIVE_DAYS[1:2]),
        Run(command=FULL_REFRESH, rows=FIVE_DAYS[:2]),
        config={"event_time": None, "unique_key": "id"},
        sql="select * from {source}",
    ),
    with_deletes(
        "refresh_keeps_remembered_deletes",
        Run(CATCH_UP, source=[(D1, 1, 1, False), (D1, 2, 2, True), (D4, 3, 1, False), (D4, 4, 1, False)]),
        Run(
            command=FULL_REFRESH,
            source=[(D4, 3, 1, False), (D4, 4, 1, False), (D5, 2, 1, False)],
            rows=[(D1, 1, 1, False), (D4, 3, 1, False), (D4, 4, 1, False)],
            queries={DELETES: [(2, 2)]},
        ),
    ),
    daily(
        "refresh_of_a_history_whose_source_is_updated_in_place",
        Run(CATCH_UP, source=FIVE_DAYS),
        Run(CATCH_UP, source=[FIVE_DAYS[0], *FIVE_DAYS[2:], (D5, 2, 11)]),
        Run(command=FULL_REFRESH, error=("would lose 1 earlier row", "twice_allow_loss")),
        Run(command=FULL_REFRESH, config={"meta": {"twice": {"vanished": "keep"}}}, error=("would lose 1 earlier",)),
        config=STRATEGIES["history"],
    ),
    purged(
        "leave_to_lose_one_day_does_not_reach_its_lookback",
        Run(day(D3, twice_allow_loss=True), rows=[*FIVE_DAYS[:2], *RECENT]),
        config={"meta": {"twice": {"lookback": 2}}},
    ),
    daily(
        "oldest_row_moves_to_a_later_day",
        Run(CATCH_UP, source=FIVE_DAYS),
        Run(CATCH_UP, source=[(D4, 1, 10), *FIVE_DAYS[1:]], rows=[(D4, 1, 10), *FIVE_DAYS[1:]]),
    ),
    daily(
        "merge_of_a_source_that_is_updated_in_place_keeps_nothing",
        Run(CATCH_UP, source=FIVE_DAYS),
        Run(CATCH_UP, source=[(D5, 1, 11), *FIVE_DAYS[1:]], rows=[(D5, 1, 11), *FIVE_DAYS[1:]]),
        Run(day(D1), windows=[window(D1)]),
        config=merged(),
    ),
    daily(
        "failed_run_does_not_make_a_row_that_moved_on_a_purge",
        Run(CATCH_UP, source=FIVE_DAYS),
        Run(
            CATCH_UP,
            source=[(D5, 1, 11), *FIVE_DAYS[1:]],
            config={"post_hook": "select * from no_such_table"},
            error=("no_such_table",),
            partial=True,
        ),
        Run(CATCH_UP, config={"post_hook": []}, rows=[(D5, 1, 11), *FIVE_DAYS[1:]]),
        Run(day(D1), windows=[window(D1)]),
        config=merged(),
    ),
    daily(
        "purge_with_a_late_arrival",
        Run({"twice_until": "2026-03-16"}, source=ON_TIME),
        Run(WEEKS, source=[ON_TIME[2], (D3, 4, NEXT_WEEK)], rows=[(D1, 1), (D2, 2), (D3, 3)]),
        config={"batch_size": "week"},
        columns=ARRIVALS,
        sql=f"select d, amount {TOUCHED}",
        declared={},
    ),
    *(
        daily(
            f"table_of_dbts_is_taken_over_{strategy}",
            Run(
                CATCH_UP,
                source=FIVE_DAYS,
                before=(*DBT_BUILT_IT, *CHANGES),
                rows=with_amount(D5, 11),
                says=("keeping",),
            ),
            Run(CATCH_UP, windows=[]),
            Run(command=FULL_REFRESH, rows=with_amount(D5, 11)),
            config=STRATEGIES[strategy],
        )
        for strategy in ("replaced", "merged")
    ),
    daily(
        "table_of_dbts_that_begins_with_its_source",
        Run(
            CATCH_UP,
            source=FIVE_DAYS,
            before=(
                *DBT_BUILT_IT,
                "update {table} set amount = 0",
                f"insert into {{source}} values (date '{D0}', 0, 1)",
            ),
            rows=[(D0, 0, 1), *FIVE_DAYS],
        ),
    ),
    daily(
        "upstream_explains_an_empty_day",
        Run(ALL, source=FIVE_DAYS),
        Run(ALLOW_LOSS, ("run", "--select", "tag:up"), selected=False, source=FIVE_DAYS[1:]),
        Run(RESUME, rows=FIVE_DAYS[1:]),
        sql=READS_UPSTREAM,
        models={"{name}_up": UPSTREAM},
    ),
    *(
        purged(
            f"upstream_that_was_{label}_explains_nothing",
            Run(CATCH_UP, before=(statement + " {schema}.{name}_up",), rows=FIVE_DAYS),
            sql=READS_UPSTREAM,
            models={"{name}_up": UPSTREAM},
        )
        for label, statement in [("dropped", "drop table"), ("emptied", "delete from")]
    ),
    daily(
        "freeze_counts_only_ended_windows_with_rows",
        Run(days(D1, date(2026, 4, 12)), source=FIVE_DAYS[:2]),
        Run(CATCH_UP, source=[*FIVE_DAYS[:2], FIVE_DAYS[4]]),
        Run(CATCH_UP, source=FIVE_DAYS, rows=FIVE_DAYS),
        config=frozen(1),
    ),
    *(
        purged(
            f"{label}_is_renamed_beside_{state}_rows",
            Run(CATCH_UP, sql=f"select {columns} from {{source}}", config=config, error=("rename it in",)),
            config={"on_schema_change": "sync_all_columns", **more},
        )
        for state, more in [("frozen", frozen(str(D4))), ("kept", {})]
        for label, columns, config in [
            ("event_time", "d as day, id, amount", {"event_time": "day"}),
            ("a_column", "d, id, amount as total", {}),
        ]
    ),
    purged(
        "a_column_is_renamed_in_a_run_for_one_day",
        Run(day(D5), sql="select d, id, amount as total from {source}", error=("rename it in",)),
        config={"on_schema_change": "sync_all_columns"},
    ),
    *(
        daily(
            f"frozen_by_{label}",
            Run(ALL, source=FIVE_DAYS),
            Run(RESUME, source=RECENT, windows=[]),
            Run(RESUME, sql=READS_SOURCE.replace("*", "d, id, amount + 1 as amount"), rows=EDITED_ROWS),
            Run(day(D1), windows=[], says=("frozen",)),
            Run(command=FULL_REFRESH, sql=READS_SOURCE, rows=FIVE_DAYS),
            Run(command=("test",), tests=dict.fromkeys(TESTS, "pass")),
            Run({**ALL, "twice_allow_loss": True}, rows=RECENT),
            config=frozen(before),
            sql=READS_SOURCE,
            declared=WATCHED,
            properties=EVERY_TEST,
        )
        for label, before in [("date", str(D4)), ("grains", 1)]
    ),
    daily(
        "frozen_window_that_was_never_built",
        Run(day(D1), source=FIVE_DAYS),
        Run(RESUME, source=with_amount(D1, 11), rows=FIVE_DAYS),
        config=frozen(str(D4)),
    ),
    with_deletes(
        "frozen_merge_is_refreshed",
        Run(ALL, source=[(D1, 1, 1, False), (D1, 2, 2, True), (D4, 3, 1, False), (D5, 4, 1, False)]),
        Run(
            command=FULL_REFRESH,
            source=[(D4, 3, 1, False), (D5, 2, 1, False)],
            rows=[(D1, 1, 1, False), (D4, 3, 1, False)],
            queries={DELETES: [(2, 2)]},
        ),
        config=merged(version="v", deleted="gone", frozen_before=str(D4)),
    ),
    daily(
        "nothing_before_begin",
        Run(days(D1, D3), source=FIVE_DAYS, rows=FIVE_DAYS[1:3], says=("before begin",)),
        Run(command=FULL_REFRESH, rows=FIVE_DAYS[1:]),
        Run(RESUME, windows=[]),
        config={"begin": str(D2)},
    ),
    daily(
        "new_model_with_begin",
        Run(days(D4, D5, twice_resume=True), source=FIVE_DAYS),
        Run(command=("test",), tests={"no_gaps": "fail"}, says=("2026-03-10 to 2026-03-12 was never built",)),
        Run(CATCH_UP, windows=[window(D1, D3)], rows=FIVE_DAYS),
        config={"begin": str(D1)},
        properties={"data_tests": ["twice.no_gaps"]},
    ),
    daily("new_model_without_begin", Run(days(D4, D5, twice_resume=True), source=FIVE_DAYS, says=("warning", "begin"))),
    daily(
        "new_model_catches_up_in_batches",
        Run(
            {**CATCH_UP, "twice_batch_days": 2},
            source=FIVE_DAYS,
            rows=FIVE_DAYS,
            windows=[window(D1, D2), window(D3, D4), window(D5)],
        ),
        Run(CATCH_UP, windows=[], says=("nothing to do",)),
    ),
    daily(
        "emptied_table_has_gaps",
        Run(ALL, source=FIVE_DAYS),
        Run(command=("test",), before=("delete from {table}",), tests={"no_gaps": "fail"}, says=("fewer rows",)),
        properties={"data_tests": ["twice.no_gaps"]},
    ),
    with_deletes(
        "vanished_rows_are_decided_again",
        Run(
            ALL,
            source=[
                *[(D1, key, 1, key in (3, 6)) for key in (2, 3, 4, 6, None)],
                *[(D2, key, 2, key in (4, 5, 6)) for key in (1, 2, 3, 4, 5, 6, None)],
                (D2, 7, 5, False),
            ],
        ),
        Run(
            day(D2),
            source=[*[(D1, key, 1, key in (3, 6)) for key in (2, 3, 4, 6, None)], (D2, 7, 4, False)],
            rows=[(D1, 2, 1, False), (D1, 4, 1, False), (D1, None, 1, False), (D2, 7, 4, False)],
            queries={DELETES: [(3, 1), (6, 1)]},
        ),
        Run(day(D2), says=("0 inserted, 0 updated, 0 deleted",)),
        config=merged(version="v", deleted="gone", vanished="delete"),
    ),
    daily(
        "only_the_changed_day_is_written",
        Run(ALL, source=FIVE_DAYS),
        Run(ALL, source=with_amount(D2, 11), rows=with_amount(D2, 11), says=("1 inserted, 0 updated, 1 deleted",)),
        config={"unique_key": "amount"},
    ),
    purged(
        "refresh_keeps_the_values_of_a_lost_column",
        Run(
            CATCH_UP,
            FULL_REFRESH,
            sql="select d, id from {source}",
            rows=[*FIVE_DAYS[:3], (D4, 4, None), (D5, 5, None)],
        ),
        Run(ALL, error=("lost columns: amount", "not set"), never_says=("--full-refresh",)),
    ),
    purged(
        "refresh_adds_and_widens_columns_beside_kept_rows",
        Run(
            CATCH_UP,
            FULL_REFRESH,
            sql="select d, id, cast(amount + 0.5 as decimal(18, 2)) as amount, 1 as extra from {source}",
            rows=[*((*row, None) for row in FIVE_DAYS[:3]), (D4, 4, 10.5, 1), (D5, 5, 10.5, 1)],
        ),
        engines=("duckdb", "postgres"),
    ),
    purged(
        "refresh_cannot_make_a_history_of_kept_rows",
        Run(CATCH_UP, FULL_REFRESH, config=STRATEGIES["history"], error=("twice_allow_loss",), partial=("trino",)),
        Run(ALLOW_LOSS, FULL_REFRESH, queries={AMOUNTS_OF: RECENT}),
    ),
    *(
        daily(
            f"first_build_is_not_frozen_by_a_{kind}",
            Run(CATCH_UP, source=FIVE_DAYS, rows=FIVE_DAYS),
            Run(CATCH_UP, source=with_amount(D1, 5), rows=rows),
            config={"meta": {"twice": {"frozen_before": before}}},
        )
        for kind, before, rows in [("date", str(D4), FIVE_DAYS), ("number", 5, with_amount(D1, 5))]
    ),
    daily(
        "balance_stops_at_a_day_that_needs_purged_rows",
        Run(days(D1, D3), source=FIVE_DAYS, rows=PAIR_TOTALS),
        Run(CATCH_UP, source=FIVE_DAYS[3:], error=("neither kept nor built",), partial=True, rows=PAIR_TOTALS),
        sql=BALANCE_OF_PAIRS,
        declared={},
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
