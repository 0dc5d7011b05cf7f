"""A resumed run rebuilds whatever it cannot show to be built, and no more."""

from datetime import date, datetime

import pytest

from support.cases import D1, D2, D3, D4, D5, Case, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import (
    ALL,
    AMOUNTS,
    FIVE_DAYS,
    FULL_REFRESH,
    ONLY_UPSTREAM,
    READS_SOURCE,
    READS_UPSTREAM,
    RESUME,
    UPSTREAM,
    WATCHED,
    daily,
    merged,
    window,
    with_amount,
)

INSTANT = "timestamp with time zone"
EVERY_DAY = [window(D1, D5)]
FUTURE = days(date(2999, 1, 1), date(2999, 1, 2))
KEEP_A_COPY = "create table {schema}.{name}_copy as select * from {table}"
RESTORE = ("delete from {table}", "insert into {table} select * from {schema}.{name}_copy")
BY_DAY = (
    "select witness = 'by day' from {schema}.twice_ledger where relation = '{schema}.{name}' "
    "order by batch_number desc limit 1"
)
LOS_ANGELES = {"twice_timezone": "America/Los_Angeles"}
NEW_YORK = {"twice_timezone": "America/New_York"}
LATE_MACRO = "{% if execute %}{{ var('rate', 0) }}{% else %}0{% endif %}"
NOTES = {"d": "date", "id": "integer", "note": "varchar"}
LOADED = {"d": "date", "id": "integer", "at": "timestamp"}
NOON, LATER = datetime(2026, 4, 1, 12), datetime(2026, 4, 2, 12)


def after(name, change, stale, first=FIVE_DAYS, sql=READS_SOURCE, declared=WATCHED, **options):
    """After a full build, `change` happens, and one resumed run rebuilds exactly the `stale` windows."""
    return daily(
        name,
        Run(ALL, source=first),
        Run(RESUME, windows=stale, **change),
        Run(RESUME, windows=[]),
        sql=sql,
        declared=declared,
        **options,
    )


def becomes(rows):
    return {"source": rows, "rows": rows}


def upstream_changes(name, stale, sql, rows=None, models=None, **options):
    return daily(
        name,
        Run(ALL, source=FIVE_DAYS),
        Run(ALL, ONLY_UPSTREAM, selected=False, source=with_amount(D2, 99)),
        Run(RESUME, windows=stale, rows=rows),
        sql=sql,
        models={"{name}_up": UPSTREAM, **(models or {})},
        **options,
    )


CASES = [
    daily(
        "built_before_it_ended",
        Run(FUTURE, source=[]),
        Run({**FUTURE, "twice_resume": True}, source=[("2999-01-01", 1, 1)], rows=[(date(2999, 1, 1), 1, 1)]),
    ),
    after("emptied", {"before": ("delete from {table}",), "rows": FIVE_DAYS}, EVERY_DAY),
    after("lost_a_day", {"before": (f"delete from {{table}} where d = date '{D2}'",), "rows": FIVE_DAYS}, EVERY_DAY),
    daily(
        "emptied_and_then_built_by_date",
        Run(ALL, source=FIVE_DAYS),
        Run(day(D3), before=("delete from {table}",)),
        Run(RESUME, rows=FIVE_DAYS),
    ),
    *(
        daily(
            f"older_copy_of_the_same_size_{label}",
            Run(ALL, source=FIVE_DAYS),
            Run(ALL, source=with_amount(D2, 11), before=(KEEP_A_COPY,)),
            Run(RESUME, before=RESTORE, rows=with_amount(D2, 11)),
            Run(RESUME, windows=[]),
            config=config,
        )
        for label, config in [("replaced", {}), ("merged", merged())]
    ),
    *(
        daily(
            f"older_copy_after_{label}_{strategy}",
            Run(ALL, source=FIVE_DAYS),
            Run(source=with_amount(D4, 11), before=(KEEP_A_COPY, loss), rows=with_amount(D4, 11), **rebuild),
            Run(RESUME, windows=[]),
            Run(RESUME, before=RESTORE, rows=with_amount(D4, 11)),
            Run(RESUME, windows=[]),
            config=config,
        )
        for strategy, config in [("replaced", {}), ("merged", merged())]
        for label, loss, rebuild in [
            ("a_refill", "delete from {table}", {"vars": RESUME}),
            ("a_drop", "drop table {table}", {"vars": {**ALL, "twice_batch_days": 3}}),
            ("a_refresh", "delete from {table}", {"command": FULL_REFRESH}),
        ]
    ),
    daily(
        "refilled_table_is_fingerprinted_until_it_has_a_new_day",
        Run(days(D1, D3), source=FIVE_DAYS),
        Run(days(D1, D3, twice_resume=True), before=("delete from {table}",), queries={BY_DAY: [(True,)]}),
        Run(day(D2), source=with_amount(D2, 11), queries={BY_DAY: [(True,)]}),
        Run(RESUME, windows=[window(D4, D5)], rows=with_amount(D2, 11), queries={BY_DAY: [(False,)]}),
        Run(RESUME, windows=[]),
    ),
    after(
        "hook_that_deletes_rows_is_no_alteration",
        {},
        [],
        config={"post_hook": "delete from {{ this }} where id = 1"},
    ),
    after("comment", {"sql": "-- why\n" + READS_SOURCE.replace(" from", " /* all */\n  from")}, []),
    after("run_time", {}, [], sql="select *, '{{ invocation_id }} {{ run_started_at }}' as run from {source}"),
    daily(
        "var_that_is_read_only_at_run_time",
        Run(ALL, source=FIVE_DAYS),
        Run({**RESUME, "rate": 1}, rows=[(d, key, 11) for d, key, _ in FIVE_DAYS]),
        sql=f"select d, id, amount + {LATE_MACRO} as amount from {{source}}",
    ),
    daily(
        "schema_policy_now_adds_a_column",
        Run(ALL, source=FIVE_DAYS, sql="select d, id from {source}"),
        Run(ALL, sql="select * from {source}"),
        Run(RESUME, config={"on_schema_change": "append_new_columns"}, rows=FIVE_DAYS),
    ),
    after("source_is_corrected", becomes(with_amount(D2, 11)), [window(D2)]),
    after("source_gets_a_late_row", becomes([*FIVE_DAYS, (D2, 9, 9)]), [window(D2)]),
    after("source_doubles_a_row", becomes([*FIVE_DAYS, FIVE_DAYS[1], FIVE_DAYS[1]]), [window(D2)]),
    after("source_swaps_values", becomes([(D2, 1, 20), (D2, 2, 10)]), [window(D2)], first=[(D2, 1, 10), (D2, 2, 20)]),
    after("source_swaps_columns", becomes([(D2, 2, 1)]), [window(D2)], first=[(D2, 1, 2)]),
    after("source_null_becomes_empty", becomes([(D2, 1, "")]), [window(D2)], first=[(D2, 1, None)], columns=NOTES),
    after("source_was_empty", becomes(FIVE_DAYS[1:2]), [window(D2)], first=[]),
    after(
        "source_by_its_loaded_at",
        becomes([(D1, 1, NOON), (D2, 3, LATER)]),
        [window(D2)],
        first=[(D1, 1, NOON), (D2, 2, NOON)],
        columns=LOADED,
        declared={"config": {"event_time": "d", "loaded_at_field": '"at"', "meta": {"twice": {"watch": "loaded_at"}}}},
    ),
    after("source_is_not_watched", {"source": with_amount(D2, 11)}, [], declared={"config": {"event_time": "d"}}),
    after(
        "source_is_ignored",
        {"source": with_amount(D2, 11)},
        [],
        config={"meta": {"twice": {"ignore_changes": ["source_is_ignored"]}}},
    ),
    after(
        "read_before_and_after",
        {"source": with_amount(D3, 11), "rows": [(D1, 20), (D2, 31), (D3, 31), (D4, 31), (D5, 20)]},
        [window(D2, D4)],
        sql="select d, cast(sum(amount) over (order by d rows between 1 preceding and 1 following) as integer) "
        "as total from {{ twice.read({declared}, before=1, after=1) }} as events",
    ),
    after(
        "read_all_before",
        {"source": with_amount(D3, 11), "rows": [(D1, 10), (D2, 20), (D3, 31), (D4, 41), (D5, 51)]},
        [window(D3, D5)],
        sql="select d, cast(sum(amount) over (order by d) as integer) as total "
        "from {{ twice.read({declared}, before='all') }} as events",
    ),
    *(
        after(
            f"view_that_{label}",
            {"source": with_amount(D2, 11)},
            stale,
            sql="select day as d, amount from {{ twice.read(ref('{name}_view'), 'day') }} as events",
            models={"{name}_view": view},
        )
        for label, view, stale in [
            ("renames", "with s as (select * from {{ {declared} }}) select d as day, amount from s", [window(D2)]),
            ("shifts", "select cast(d + interval '1' day as date) as day, amount from {{ {declared} }}", EVERY_DAY),
            ("looks_back", "select d as day, lag(amount) over (order by d) as amount from {{ {declared} }}", EVERY_DAY),
            (
                "looks_back_and_is_watched",
                "{{ config(meta={'twice': {'watch': 'rows'}}) }} "
                "select d as day, lag(amount) over (order by d) as amount from {{ {declared} }}",
                [window(D3)],
            ),
        ]
    ),
    daily(
        "table_between_is_old",
        Run(ALL, source=FIVE_DAYS),
        Run(ALL, ONLY_UPSTREAM, selected=False, source=with_amount(D2, 99)),
        Run(RESUME, ("run", "--exclude", "config.materialized:table"), windows=[], rows=FIVE_DAYS),
        Run(command=("test",), tests={"no_gaps": "fail"}, says=("2026-03-11 is stale", "_table was built")),
        Run(RESUME, windows=[window(D2)], rows=with_amount(D2, 99)),
        Run(command=("test",), tests={"no_gaps": "pass"}),
        sql="select * from {{ twice.read(ref('{name}_table'), 'd') }} as events",
        models={
            "{name}_up": UPSTREAM,
            "{name}_table": "{{ config(materialized='table') }} select * from {{ ref('{name}_up') }}",
        },
        properties={"data_tests": [{"twice.no_gaps": {"arguments": {"stale": True}}}]},
    ),
    daily(
        "upstream_is_in_another_zone",
        Run(ALL, ONLY_UPSTREAM, selected=False, source=[(f"{D3} 02:00:00+00:00", 1)]),
        Run({**ALL, **LOS_ANGELES}, ("run", "--exclude", "tag:up")),
        Run(ALL, ONLY_UPSTREAM, selected=False, source=[(f"{D3} 02:00:00+00:00", 2)]),
        Run(
            {**RESUME, **LOS_ANGELES},
            ("run", "--exclude", "tag:up"),
            windows=[window(D2)],
            queries={"select id from {table}": [(2,)]},
        ),
        columns={"d": INSTANT, "id": "integer"},
        sql=READS_UPSTREAM,
        models={"{name}_up": UPSTREAM},
    ),
    upstream_changes(
        "filtered_by_another_column_under_a_new_name",
        [window(D4)],
        "with shipped as (select cast(shipped_at as date) as d, amount from {{ ref('{name}_up') }}) "
        "select * from shipped where {{ twice.in_window('d') }}",
        rows=[(D3, 10), (D4, 99), (D5, 10)],
        models={"{name}_up": UPSTREAM.replace("*", "*, cast(d + interval '2' day as timestamp) as shipped_at")},
    ),
    upstream_changes(
        "filtered_only_by_the_end",
        [window(D2, D5)],
        "select d, cast(sum(amount) over (order by d) as integer) as total from {{ ref('{name}_up') }} "
        "where d < {{ twice.window_end() }}",
        rows=[(D1, 10), (D2, 109), (D3, 119), (D4, 129), (D5, 139)],
    ),
    upstream_changes(
        "read_twice_and_once_whole",
        EVERY_DAY,
        "select d, (select max(amount) from {{ ref('{name}_up') }}) as top from {{ ref('{name}_up') }} "
        "where {{ twice.in_window('d') }}",
        rows=[(each, 99) for each, _, _ in FIVE_DAYS],
    ),
    daily(
        "touched_day_keeps_old_code",
        Run(days(D1, D5), source=[(D1, 1, D1), (D2, 2, D5)]),
        Run(
            days(D1, D3),
            sql="select d, id + 10 as id from {source} "
            "where {{ twice.touched('d', by=ref('{name}_events'), arrived='arrived') }}",
            rows=[(D1, 11), (D2, 2)],
        ),
        Run(days(D1, D3, twice_resume=True), windows=[window(D2)], rows=[(D1, 11), (D2, 12)]),
        columns={"d": "date", "id": "integer", "arrived": "date"},
        sql="select d, id from {source} where {{ twice.touched('d', by=ref('{name}_events'), arrived='arrived') }}",
        models={"{name}_events": "select * from {source}"},
    ),
    Case(
        "window_without_an_event_time",
        {"unique_key": "id"},
        AMOUNTS,
        [
            Run(day(D1), source=FIVE_DAYS),
            Run(day(D1), ONLY_UPSTREAM, selected=False, source=with_amount(D1, 99)),
            Run(day(D2)),
            Run(day(D2, twice_resume=True), rows=with_amount(D1, 99)[:2]),
            Run(day(D2, twice_resume=True), windows=[]),
        ],
        sql=READS_UPSTREAM,
        models={"{name}_up": UPSTREAM},
    ),
    daily(
        "first_year_in_another_column",
        Run({**ALL, **NEW_YORK}, source=[]),
        Run({**ALL, **NEW_YORK}, ONLY_UPSTREAM, selected=False, source=[(D2, "0001-01-01 00:00:00+00:00")]),
        Run({**RESUME, **NEW_YORK}, windows=[window(D2)]),
        columns={"d": "date", "born": INSTANT},
        sql=READS_UPSTREAM.replace("*", "d"),
        models={"{name}_up": UPSTREAM},
    ),
    daily(
        "loaded_at_without_its_field",
        Run(ALL, source=[], error=("loaded_at_without_its_field", "no loaded_at_field", "watch: rows")),
        sql=READS_SOURCE,
        declared={"config": {"event_time": "d", "meta": {"twice": {"watch": "loaded_at"}}}},
    ),
    daily(
        "ignores_an_unknown_input",
        Run(ALL, source=[], error=("model ignores_an_unknown_input", "names 'custmers'", "Choose from")),
        config={"meta": {"twice": {"ignore_changes": ["custmers"]}}},
        sql=READS_SOURCE,
        declared=WATCHED,
    ),
    daily(
        "read_without_a_column",
        Run(ALL, source=[], error=("model read_without_a_column", "no column", "set event_time")),
        sql=READS_SOURCE,
        declared={},
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
