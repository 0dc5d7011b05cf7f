"""Which rows a run reads and replaces."""

from datetime import date, datetime
from decimal import Decimal

import pytest

from support.cases import D0, D1, D2, D3, D4, D5, Case, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import DAILY, FULL_REFRESH, daily, versioned, window

THREE_DAYS = [(D1, 1, 10), (D2, 2, 20), (D3, 3, 30)]
INSTANTS = {"d": "timestamp with time zone", "id": "integer"}
TIMES = {"d": "timestamp", "id": "integer"}
IN_BERLIN = {"twice_until": "2024-04-01", "twice_timezone": "Europe/Berlin"}
AROUND_THE_SKIP = [("2024-03-31 00:30:00+00:00", 1), ("2024-03-31 01:30:00+00:00", 2)]
IDS = "select id from {table}"
EMPTY = ("run", "--empty")
SAMPLE = ("run", "--sample", "{'start': '2026-03-01', 'end': '2026-03-11'}")
WINDOW_CTE = "{{ config(materialized='ephemeral') }} select * from {source} where {{ twice.in_window('d') }}"
MONTHLY = """
    select cast(date_trunc('month', d) as date) as d, cast(sum(amount) as integer) as total
    from SOURCE group by 1
"""
THROUGH_A_VIEW = {
    "sql": "select * from {{ ref('{name}_view') }} where {{ twice.in_window('d') }}",
    "models": {"{name}_view": "{{ config(event_time='d') }} select * from {source}"},
}


def ids(*values):
    return {IDS: [(value,) for value in values]}


CASES = [
    daily(
        "source_lost_a_day",
        Run(days(D1, D3), source=THREE_DAYS, says=("2026-03-10 to 2026-03-12: 3 inserted, 0 updated, 0 deleted",)),
        Run(day(D2), source=THREE_DAYS[::2], rows=THREE_DAYS[::2], windows=[window(D2)]),
    ),
    *(
        shape(
            f"first_build_has_no_rows_{shape.__name__}",
            Run(day(D1), source=[], rows=[], windows=[window(D1)]),
            Run(day(D2), source=[(D2, "007", 1, Decimal("1.10"))], rows=[(D2, "007", 1, Decimal("1.10"))]),
            columns={"d": "date", "id": "varchar", "v": "integer", "price": "decimal(10, 2)"},
        )
        for shape in (daily, versioned)
    ),
    daily(
        "forgotten_filter",
        Run(day(D1), source=THREE_DAYS),
        Run(day(D2), rows=THREE_DAYS[:2]),
        sql="select * from {source}",
    ),
    daily(
        "last_microsecond",
        Run(day(D1), source=[(f"{D1} 23:59:59.999999", 1), (f"{D2} 00:00:00", 2)], queries=ids(1)),
        columns=TIMES,
    ),
    daily(
        "day_of_25_hours",
        Run(
            day("2024-10-27", twice_timezone="europe/berlin"),
            source=[
                ("2024-10-26 22:00:00+00:00", 1),
                ("2024-10-27 22:30:00+00:00", 2),
                ("2024-10-27 23:00:00+00:00", 3),
            ],
            queries=ids(1, 2),
        ),
        columns=INSTANTS,
    ),
    daily(
        "hour_before_the_clocks_go_forward_is_read",
        Run(
            {"start_date": "2024-03-31T03:00", "end_date": "2024-03-31T04:00", "twice_timezone": "Europe/Berlin"},
            source=[("2024-03-31 00:30:00+00:00", 1), ("2024-03-31 01:30:00+00:00", 2)],
            queries=ids(1),
        ),
        config={"batch_size": "hour"},
        columns=INSTANTS,
        sql="select d, lag(id) over (order by d) as id from {source} where {{ twice.in_window('d', before=1) }}",
    ),
    *(
        daily(
            f"{function}_across_the_skipped_hour_follows_a_correction",
            Run(IN_BERLIN, source=AROUND_THE_SKIP),
            Run(IN_BERLIN, source=[(at, key * 10 if key == corrected else key) for at, key in AROUND_THE_SKIP]),
            Run(IN_BERLIN, queries=ids(10 * corrected), windows=[]),
            config={"batch_size": "hour"},
            columns=INSTANTS,
            sql=f"""select * from (
                select d, {function}(id) over (order by d) as id from {{source}}
                where {{{{ twice.in_window('d', {reach}=1) }}}}
            ) as shifted where id is not null""",
        )
        for function, reach, corrected in [("lag", "before", 1), ("lead", "after", 2)]
    ),
    daily(
        "model_runs_in_the_zone_whatever_a_hook_sets",
        Run(
            day("2024-10-27", twice_timezone="europe/berlin"),
            source=[("2024-10-26 22:00:00+00:00", 1)],
            rows=[(date(2024, 10, 27), 1)],
        ),
        config={"pre_hook": "set time zone 'America/Chicago'"},
        columns=INSTANTS,
        # On Trino an instant keeps its own zone until it is converted.
        sql="select cast({{ 'at_timezone(d, current_timezone())' if target.type == 'trino' else 'd' }} as date) as d, "
        "id from {source} where {{ twice.in_window('d') }}",
    ),
    daily(
        "midnight_comes_twice",
        Run(
            day("2024-11-03", twice_timezone="America/Havana"),
            source=[
                ("2024-11-03 03:59:00+00:00", 1),
                ("2024-11-03 04:30:00+00:00", 2),
                ("2024-11-03 05:30:00+00:00", 3),
            ],
            rows=[(date(2024, 11, 3), 2), (date(2024, 11, 3), 3)],
        ),
        columns=INSTANTS,
        sql="select cast(d as date) as d, id from {source} where {{ twice.in_window('d') }}",
    ),
    daily(
        "one_day_rebuilds_its_month",
        Run(
            day(D1),
            source=[
                ("2026-02-28", 0, 1),
                ("2026-03-01", 1, 10),
                (D1, 2, 20),
                ("2026-03-31", 3, 30),
                ("2026-04-01", 4, 1),
            ],
            rows=[(date(2026, 3, 1), 60)],
            says=("2026-03-01 to 2026-03-31",),
        ),
        config={"batch_size": "month"},
        sql=MONTHLY.replace("SOURCE", "{source} where {{ twice.in_window('d') }}"),
    ),
    daily(
        "ephemeral_takes_its_readers_window",
        Run(
            day(D1),
            source=THREE_DAYS,
            rows=[(date(2026, 3, 1), 60)],
            queries={"select id from {schema}.{name}_daily": [(1,)]},
        ),
        config={"batch_size": "month"},
        sql=MONTHLY.replace("SOURCE", "{{ ref('{name}_window') }}"),
        models={
            "{name}_window": WINDOW_CTE,
            "{name}_daily": "{{ config(materialized='idempotent', unique_key='id') }} "
            "select * from {{ ref('{name}_window') }}",
        },
    ),
    daily("week", Run(day(D1), source=[], windows=[window(D0, date(2026, 3, 15))]), config={"batch_size": "week"}),
    daily(
        "year",
        Run(day(D1), source=[], windows=[window(date(2026, 1, 1), date(2026, 12, 31))]),
        config={"batch_size": "year"},
    ),
    daily(
        "hours",
        Run(
            {"start_date": f"{D1}T10:30:00", "end_date": f"{D1} 12:00"},
            source=[(f"{D1} {time}:00", number) for number, time in enumerate(["09:59", "10:00", "11:59", "12:00"])],
            queries=ids(1, 2),
            windows=[(datetime(2026, 3, 10, 10), datetime(2026, 3, 10, 12))],
            says=("2026-03-10 10:00 to 2026-03-10 11:59",),
        ),
        config={"batch_size": "hour"},
        columns=TIMES,
    ),
    daily(
        "before_widens_what_is_read_only",
        Run(day(D3), source=[(D0, 0, 1), *THREE_DAYS], rows=[(D3, 60)]),
        sql="select d, cast(sum(amount) over (order by d) as integer) as total "
        "from {source} where {{ twice.in_window('d', before=2) }}",
        config={"meta": {"twice": {"volatile": ["total"]}}},
    ),
    daily(
        "bounds_as_values",
        Run(days(D1, D2, twice_batch_days=1), source=THREE_DAYS, rows=[(D1, *window(D1)), (D2, *window(D2))]),
        sql="select d, {{ twice.window_start() }} as since, {{ twice.window_end() }} as finish from {source}",
        config={"meta": {"twice": {"volatile": ["since", "finish"]}}},
    ),
    daily(
        "expression_and_comments",
        Run(
            days(D1, D2, twice_batch_days=1),
            source=THREE_DAYS,
            rows=[(D1, 1, "it's */ --\n\n"), (D2, 2, "it's */ --\n\n")],
        ),
        sql="""
            -- it's not {{ twice.touched('d', by=this, arrived='nowhere') }}
            select d, id, 'it''s */ --\n\n' as note
            from {source} where {{ twice.in_window("case when '*/' <> '' then d end") }} -- the end""",
    ),
    daily(
        "lookback",
        Run(day(D3), source=[(D0, 0, 1), *THREE_DAYS], rows=THREE_DAYS, windows=[window(D1, D3)]),
        config={"meta": {"twice": {"lookback": 2}}},
    ),
    *(
        shape(
            f"null_event_time_{shape.__name__}",
            Run(day(D1), source=[(D1, 1, 2), (None, 1, 1)], error=("event_time column d is NULL in 1",)),
            columns={"d": "date", "id": "integer", "v": "integer"},
            sql="select * from {source}",
        )
        for shape in (daily, versioned)
    ),
    daily(
        "no_dates",
        Run(source=[], rows=[]),
        Run(source=[*THREE_DAYS, (None, 4, 40)], rows=THREE_DAYS, says=("all history",), windows=[window(D1, D3)]),
        Run(source=[], error=("run_date", "start_date")),
    ),
    daily(
        "full_refresh_ignores_the_dates",
        Run(day(D1), source=[(D1, 9, 9), (D5, 9, 9)]),
        Run(
            day(D2, twice_batch_days=1),
            FULL_REFRESH,
            source=THREE_DAYS,
            rows=THREE_DAYS,
            says=("all history", "full refresh"),
        ),
    ),
    daily(
        "full_refresh_false",
        Run(day(D1), source=THREE_DAYS),
        Run(day(D2, twice_batch_days=1), FULL_REFRESH, source=THREE_DAYS[1:], rows=THREE_DAYS[:2]),
        config={"full_refresh": False},
    ),
    *(
        shape(
            f"trials_keep_a_loaded_table_{shape.__name__}",
            Run(days(D1, D3), source=THREE_DAYS),
            Run(day(D1), EMPTY, source=[(D1, 1, 11)], rows=THREE_DAYS, windows=[]),
            Run(day(D1), SAMPLE, rows=THREE_DAYS, windows=[]),
            Run(command=(*EMPTY, "--full-refresh"), rows=THREE_DAYS, windows=[]),
            columns={"d": "date", "id": "integer", "v": "integer"},
            **THROUGH_A_VIEW,
        )
        for shape in (daily, versioned)
    ),
    daily(
        "trials_fill_a_missing_table_unrecorded",
        Run(day(D1), EMPTY, source=THREE_DAYS, rows=[], windows=[]),
        Run(day(D1), SAMPLE, rows=THREE_DAYS[:1], windows=[]),
        Run(day(D1, twice_resume=True), windows=[window(D1)]),
        **THROUGH_A_VIEW,
    ),
    Case(
        "event_time_flags_are_not_ignored",
        DAILY,
        TIMES,
        [
            Run(
                command=("run", "--event-time-start", str(D1), "--event-time-end", str(D4)),
                error=("microbatch", "start_date"),
            )
        ],
    ),
    daily(
        "sampled_rows_do_not_outlive_the_trial",
        Run(day(D1), SAMPLE, source=THREE_DAYS, rows=THREE_DAYS[:1]),
        Run(day(D2), rows=THREE_DAYS[1:2]),
        **THROUGH_A_VIEW,
    ),
    daily(
        "bounds_of_an_hour_that_comes_twice",
        Run(
            {"start_date": "2024-10-27T02:00", "end_date": "2024-10-27T03:00", "twice_timezone": "Europe/Berlin"},
            source=[
                ("2024-10-27 00:30:00+00:00", 1),
                ("2024-10-27 01:30:00+00:00", 2),
                ("2024-10-27 02:00:00+00:00", 3),
            ],
            queries=ids(1, 2),
        ),
        config={"batch_size": "hour"},
        columns=INSTANTS,
        sql="select * from {source} where d >= {{ twice.window_start() }} and d < {{ twice.window_end() }}",
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
