"""With no setting: where twice must ask, new columns, windows that have not ended, and the trial of new code."""

from datetime import date, timedelta

import pytest

from support.cases import D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import AMOUNTS, CATCH_UP, FIVE_DAYS, FULL_REFRESH, daily, merged, versioned, window, with_deletes

EARLIER = {"twice_until": "2026-03-14"}
ALLOW_LOSS = {**CATCH_UP, "twice_allow_loss": True}
BUSY = [*FIVE_DAYS, *((D2, key, 1) for key in range(10, 21))]
WITHOUT_D2 = [row for row in BUSY if row[0] != D2]
BY_D = "{{ twice.read({declared}, 'd') }}"
RUNNING = "select d, cast(sum(sum(amount)) over (order by d) as integer) as total from ROWS as events group by d"
ALL_BEFORE = "{{ twice.read({declared}, 'd', before='all') }}"
VISITS = [(D1, 1, 1), (D2, 2, 1), (D3, 1, 1)]
ONE_KEY = [(d, 1, amount) for d, _, amount in FIVE_DAYS]
MISTYPED = date(2062, 3, 12)
TOMORROW = date.today() + timedelta(2)
BATCHED = ("depend on how its days are batched", "before=")
INSTANTS = {"d": "timestamp with time zone", "id": "integer"}
IN_TOKYO = "{{ \"at_timezone(d, 'Asia/Tokyo')\" if target.type == 'trino' else \"d at time zone 'Asia/Tokyo'\" }}"
TOKYO_DAYS = f"select cast({IN_TOKYO} as date) as d, cast(count(*) as integer) as n from ROWS as events group by 1"
UTC_ROWS = [(f"{d} {hour}:00:00+00:00", 1) for d in (D1, D2, D3) for hour in ("03", "20")]
DBT_BUILT_IT = ("create schema if not exists {schema}", "create table {table} as select * from {source}")


def reading(name, sql, rows, *runs, **options):
    return daily(name, *runs, sql=sql.replace("ROWS", rows), declared={}, **options)


def tried(name, sql, *error, source=ONE_KEY, rows=BY_D, **options):
    # Trino cannot take the batch back.
    return reading(name, sql, rows, Run(CATCH_UP, source=source, error=error, partial=("trino",)), **options)


CASES = [
    daily(
        "busy_day_is_lost_and_the_model_needs_its_hook",
        Run(EARLIER, source=BUSY),
        Run(CATCH_UP, source=WITHOUT_D2, error=("would lose 2026-03-11 (12 stored rows)",), partial=True, rows=BUSY),
        config={"pre_hook": "create temporary table bounds as select {{ twice.window_end() }} as last"},
        sql="select events.* from {source} as events, bounds where {{ twice.in_window('d') }} and d < last",
        engines=("duckdb", "postgres"),
    ),
    daily(
        "busy_day_is_lost_from_the_middle",
        Run(EARLIER, source=BUSY),
        Run(
            CATCH_UP,
            source=WITHOUT_D2,
            error=(
                "has lost all its rows of 2026-03-11",
                "would lose 2026-03-11 (12 stored rows)",
                "--vars '{start_date: 2026-03-11, end_date: 2026-03-12}'",
            ),
            partial=True,
            rows=BUSY,
        ),
        Run(command=FULL_REFRESH, error=("would lose 2026-03-11",), partial=True, rows=BUSY),
        Run(day(D2), rows=WITHOUT_D2),
        Run(CATCH_UP, windows=[]),
    ),
    daily(
        "lost_day_that_takes_no_stored_row",
        Run(CATCH_UP, source=BUSY),
        Run(CATCH_UP, source=WITHOUT_D2, rows=[FIVE_DAYS[2]]),
        sql="select * from {source} where id = 3",
    ),
    reading(
        "only_the_rows_that_would_go_are_counted",
        RUNNING,
        ALL_BEFORE,
        Run(EARLIER, source=BUSY),
        Run(
            CATCH_UP,
            source=WITHOUT_D2,
            error=("its rows of 2026-03-11", "would lose 2026-03-11 to 2026-03-13 (3 stored rows)"),
            partial=True,
            rows=[(D1, 10), (D2, 31), (D3, 41), (D4, 51), (D5, 40)],
        ),
    ),
    reading(
        "only_row_of_an_old_day_is_deleted",
        RUNNING,
        ALL_BEFORE,
        Run(EARLIER, source=FIVE_DAYS),
        Run(CATCH_UP, source=WITHOUT_D2, rows=[(D1, 10), (D3, 20), (D4, 30), (D5, 40)]),
    ),
    daily(
        "busy_day_moves_to_another",
        Run(CATCH_UP, source=BUSY),
        Run(
            CATCH_UP,
            source=[(D4 if d == D2 else d, *rest) for d, *rest in BUSY],
            rows=[(D4 if d == D2 else d, *rest) for d, *rest in BUSY],
        ),
    ),
    daily(
        "only_refund_of_a_day_is_corrected",
        Run(CATCH_UP, source=[(D1, 1, -1), (D2, 2, -1)]),
        Run(CATCH_UP, source=[(D1, 1, 1), (D2, 2, -1)], rows=[(D2, 2, -1)]),
        sql="select * from {source} where amount < 0",
    ),
    *(
        daily(
            f"new_filter_in_{label}_empties_days",
            Run(CATCH_UP, source=BUSY),
            Run(CATCH_UP, before=(f"update {{source}} set amount = -1 where d < date '{D3}'",), rows=FIVE_DAYS[2:]),
            sql="select * from {{ twice.read(ref('{name}_between'), 'd') }} as events",
            models={
                "{name}_between": f"{{{{ config(materialized='{label}') }}}} select * from {{source}} where amount > 0"
            },
        )
        for label in ("view", "table")
    ),
    daily(
        "new_filter_empties_days",
        Run(CATCH_UP, source=BUSY),
        Run(CATCH_UP, sql=f"select * from {{source}} where d > date '{D2}'", rows=FIVE_DAYS[2:]),
    ),
    daily(
        "table_of_dbts_has_a_day_that_its_source_lacks",
        Run(
            CATCH_UP,
            source=FIVE_DAYS,
            before=(*DBT_BUILT_IT, "delete from {source} where id = 2"),
            error=("would lose 2026-03-11 (1 stored row)",),
            partial=True,
            rows=FIVE_DAYS,
        ),
    ),
    daily(
        "table_of_dbts_has_a_row_with_no_time",
        Run(CATCH_UP, source=[(None, 1, 1)], before=DBT_BUILT_IT, error=("d is NULL", "--full-refresh")),
    ),
    reading(
        "month_is_still_filling",
        "select cast(date_trunc('month', d) as date) as d, cast(sum(amount) as integer) as total "
        "from ROWS as events group by 1",
        BY_D,
        Run(EARLIER, source=FIVE_DAYS[:4]),
        Run(CATCH_UP, source=FIVE_DAYS[2:], error=("neither kept nor built", "daily idempotent model")),
        Run(ALLOW_LOSS, rows=[(date(2026, 3, 1), 30)]),
        config={"batch_size": "month"},
    ),
    reading(
        "new_day_needs_all_the_earlier_ones",
        RUNNING,
        ALL_BEFORE,
        Run(EARLIER, source=FIVE_DAYS),
        Run(
            CATCH_UP,
            source=FIVE_DAYS[1:],
            error=(
                "2026-03-14 can be neither",
                "{start_date: 2026-03-14, end_date: 2026-03-15, twice_allow_loss: true}",
            ),
        ),
    ),
    reading(
        "total_of_an_input_that_is_read_whole",
        "select max(d) as d, id, cast(sum(amount) as integer) as total from ROWS as events group by id",
        "{{ {declared} }}",
        Run(CATCH_UP, source=VISITS, rows=[(D2, 2, 1), (D3, 1, 2)]),
        Run(CATCH_UP, source=VISITS[1:], error=("would lose",), partial=True, rows=[(D2, 2, 1), (D3, 1, 2)]),
        config=merged(),
    ),
    reading(
        "first_seen",
        "select min(d) as d, id from ROWS as events group by id",
        "{{ {declared} }}",
        Run(CATCH_UP, source=VISITS, rows=[(D1, 1), (D2, 2)]),
        Run(CATCH_UP, source=VISITS[1:], error=("would lose 2026-03-10 (1 stored row)", "meta.twice.keep")),
        Run(CATCH_UP, config=merged(keep="first"), rows=[(D1, 1), (D2, 2)]),
        Run(ALLOW_LOSS, config=merged(), rows=[(D2, 2), (D3, 1)]),
        config=merged(),
    ),
    *(
        daily(
            f"key_vanishes_from_a_{strategy}",
            Run(EARLIER, source=FIVE_DAYS),
            *(
                Run(
                    CATCH_UP,
                    source=WITHOUT_D2,
                    error=("id = 2", "2026-03-11 (1 stored row)", "vanished to delete", "or to keep"),
                    partial=True,
                    queries={"select d, id, amount from {table}": FIVE_DAYS},
                )
                for _ in range(2)
            ),
            Run(
                CATCH_UP,
                config={"meta": {"twice": {"vanished": cure}}},
                queries={"select d, id, amount from {table}": left},
            ),
            config={**merged(), "incremental_strategy": strategy},
        )
        for strategy, cure, left in [("merge", "delete", WITHOUT_D2), ("history", "keep", FIVE_DAYS)]
    ),
    versioned(
        "row_that_is_updated_in_place_has_not_vanished",
        Run(EARLIER, source=[(D1, 1, 1, "a"), (D2, 2, 1, "a")]),
        Run(EARLIER, source=[(D1, 1, 1, "a"), (D5, 2, 2, "b")], rows=[(D1, 1, 1, "a"), (D2, 2, 1, "a")]),
        Run(CATCH_UP, rows=[(D1, 1, 1, "a"), (D5, 2, 2, "b")]),
    ),
    with_deletes(
        "vanished_delete_matters_only_if_it_hides_a_row",
        Run(CATCH_UP, source=[(D1, 0, 1, False), (D1, 1, 1, False), (D2, 1, 2, True), (D3, 2, 1, True)]),
        Run(CATCH_UP, source=[(D1, 0, 1, False), (D1, 1, 1, False), (D2, 1, 2, True)]),
        Run(CATCH_UP, source=[(D1, 0, 1, False), (D1, 1, 1, False)], error=("id = 1",), partial=True),
    ),
    versioned(
        "vanished_rows_are_kept_and_counted",
        Run(CATCH_UP, source=[(D1, 1, 1, "a"), (D2, 2, 1, "a")]),
        Run(
            CATCH_UP, source=[(D1, 1, 1, "a")], rows=[(D1, 1, 1, "a"), (D2, 2, 1, "a")], says=("keeping 1 stored row",)
        ),
        config=merged(version="v", vanished="keep"),
    ),
    daily(
        "key_of_a_replaced_window_is_on_several_days",
        Run(EARLIER, source=[(D1, 7, 1), (D5, 7, 2)]),
        Run(CATCH_UP, error=("id = 7", "incremental_strategy='merge'")),
        config={"unique_key": "id"},
    ),
    *(
        daily(
            f"new_column_{label}",
            Run(CATCH_UP, source=FIVE_DAYS, sql="select d, id from {source}"),
            Run(CATCH_UP, sql="select * from {source}", rows=rows),
            config=config,
        )
        for label, config, rows in [
            ("is_filled", {}, FIVE_DAYS),
            ("is_filled_in_a_merge", merged(), FIVE_DAYS),
            ("is_ignored_if_that_is_written", {"on_schema_change": "ignore"}, [row[:2] for row in FIVE_DAYS]),
        ]
    ),
    daily(
        "new_column_of_the_source",
        Run(CATCH_UP, source=FIVE_DAYS),
        Run(
            CATCH_UP,
            columns={**AMOUNTS, "n": "integer"},
            source=[(*row, None) for row in FIVE_DAYS[1:]],
            rows=[(*row, None) for row in FIVE_DAYS],
        ),
    ),
    *(
        daily(
            f"event_time_{label}",
            Run(CATCH_UP, source=FIVE_DAYS),
            Run(
                CATCH_UP, sql=f"select {columns} from {{source}}", config={"event_time": "day"}, error=("have no day",)
            ),
            Run(command=FULL_REFRESH, queries={"select day, id, amount from {table}": FIVE_DAYS}),
            config={"on_schema_change": "sync_all_columns"},
        )
        for label, columns in [("is_renamed", "d as day, id, amount"), ("is_a_new_column", "*, d as day")]
    ),
    daily(
        "mistyped_year_is_corrected",
        Run(command=FULL_REFRESH, source=[*FIVE_DAYS[:2], (MISTYPED, 3, 10)]),
        Run(CATCH_UP, source=FIVE_DAYS[:3], rows=FIVE_DAYS[:3]),
        Run(CATCH_UP, windows=[]),
    ),
    daily(
        "open_window_follows_its_input",
        Run(command=FULL_REFRESH, source=[(D1, 1, 1), (TOMORROW, 2, 1)]),
        Run(CATCH_UP, source=[(D1, 1, 1), (TOMORROW, 2, 2)], rows=[(D1, 1, 1), (TOMORROW, 2, 2)]),
    ),
    daily(
        "ahead",
        Run({"twice_until": str(D2)}, source=FIVE_DAYS, rows=FIVE_DAYS[:3]),
        Run(EARLIER, windows=[(window(D4)[0], window(D5 + timedelta(1))[1])]),
        config={"meta": {"twice": {"ahead": 2}}},
    ),
    tried(
        "row_number_is_cut_off",
        "select d, id, row_number() over (partition by id order by d) as place from ROWS as events",
        *BATCHED,
        "differ: place",
    ),
    reading(
        "sum_of_three_days_reads_two",
        "select d, sum(amount) over (order by d rows 2 preceding) as total from ROWS as events",
        "{{ twice.read({declared}, 'd', before=1) }}",
        Run(days(D1, D2), source=ONE_KEY),
        Run(day(D3), error=(*BATCHED, "differ: total")),
        Run(command=("test",), tests={"no_gaps": "fail"}, says=("2026-03-10 to 2026-03-11 is stale",)),
        Run(CATCH_UP, error=BATCHED),
        Run(
            CATCH_UP,
            sql="select d, cast(sum(amount) over (order by d rows 2 preceding) as integer) as total "
            "from {{ twice.read({declared}, 'd', before=2) }} as events",
            rows=[(D1, 10), (D2, 20), (D3, 30), (D4, 30), (D5, 30)],
        ),
        properties={"data_tests": [{"twice.no_gaps": {"arguments": {"stale": True}}}]},
        engines=("duckdb", "postgres"),
    ),
    tried("days_of_another_zone", TOKYO_DAYS, *BATCHED, "another zone", source=UTC_ROWS, columns=INSTANTS),
    reading(
        "days_of_another_zone_with_a_margin",
        TOKYO_DAYS,
        "{{ twice.read({declared}, 'd', before=1, after=1) }}",
        Run(CATCH_UP, source=UTC_ROWS, rows=[(D1, 1), (D2, 2), (D3, 2), (D4, 1)]),
        columns=INSTANTS,
    ),
    *(
        tried(
            f"total_by_{grain}_has_the_grain_of_a_day",
            f"select cast(date_trunc('{grain}', d) as date) as d, sum(amount) as total from ROWS as events group by 1",
            "differ: ",
            "set batch_size",
            source=[(date(2026, month, number), 1, 10) for month in months for number in (1, 2, 3)],
        )
        for grain, months in {"week": [2, 3], "month": [3], "year": [1]}.items()
    ),
    *(
        tried(f"far_reach_of_{name}", sql, *BATCHED, source=[(D5 - timedelta(n), n % 5, 10) for n in range(35)])
        for name, sql in {
            "a_week_back": "select d, lag(amount, 7) over (order by d) as earlier from ROWS as events",
            "a_month_ahead": "select d, lead(amount, 30) over (order by d) as later from ROWS as events",
            "a_sparse_total": "select d, sum(amount) over (partition by id order by d) as stock from ROWS as events",
            "a_limit": "select * from ROWS as events order by d limit 20",
        }.items()
    ),
    tried(
        "days_before_begin_are_not_tried",
        "select d, cast(amount as integer) as amount from ROWS as events",
        source=[(D3, 1, "n/a"), (D4, 1, "n/a"), (D5, 1, "5")],
        columns={**AMOUNTS, "amount": "varchar"},
        config={"begin": str(D5)},
    ),
    reading(
        "only_the_last_day_has_rows",
        "select * from (select *, rank() over (order by d desc) as age from ROWS as events) as ranked where age = 1",
        "{{ twice.read({declared}, 'd', before='all') }}",
        Run(EARLIER, source=ONE_KEY, error=BATCHED, partial=("trino",)),
        Run(CATCH_UP, error=BATCHED, partial=("trino",)),
    ),
    tried(
        "float_total_is_cut_off",
        "select d, sum(cast(amount as double precision)) over (order by d) as total from ROWS as events",
        "differ: total",
    ),
    tried(
        "cut_off_beside_a_random_column",
        "select d, random() as luck, count(*) over () as n from ROWS as events",
        "differ: n.",
    ),
    tried(
        "clock_and_chance", "select *, now() as at_time, random() as luck, '{{ invocation_id }}' as run from ROWS as e"
    ),
    tried("clock_of_python", "select *, '{{ modules.datetime.datetime.now() }}' as stamp from ROWS as events"),
    tried(
        "float_sums",
        "select d, sum(amount / 3e0) over (order by d rows 1 preceding) as total from ROWS as events",
        source=FIVE_DAYS,
        rows="{{ twice.read({declared}, 'd', before=1) }}",
    ),
    tried(
        "merge_that_chooses_its_own_winners",
        "select d, id from (select *, row_number() over (partition by id order by d desc) as place "
        "from ROWS as events) as numbered where place = 1",
        source=[*ONE_KEY, (D4, 2, 1)],
        config=merged(),
    ),
    reading(
        "function_that_cannot_be_watched_is_named",
        "select events.* from ROWS as events join repeat(1, 1) as once on true",
        BY_D,
        Run(CATCH_UP, source=FIVE_DAYS, says=("cannot watch repeat",)),
        engines=("duckdb",),
    ),
]
seen = cases_fixture(CASES)


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
