"""A resumed run rebuilds whatever it cannot show to be built, and no more."""

from datetime import date, datetime

import pytest

from support.cases import D0, D1, D2, D3, D4, D5, WINDOWED, Case, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import (
    ALL,
    AMOUNTS,
    FIVE_DAYS,
    FULL_REFRESH,
    ONLY_UPSTREAM,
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
)

INSTANT = "timestamp with time zone"
EVERY_DAY = [window(D1, D5)]
FUTURE = days(date(2999, 1, 1), date(2999, 1, 2))
KEEP_A_COPY = "create table {schema}.{name}_copy as select * from {table}"
RESTORE = ("delete from {table}", "insert into {table} select * from {schema}.{name}_copy")
IDLE_HOOK = "delete from {{ this }} where id = 99"
ERASES = """{{ config(post_hook="{% if adapter.get_relation(this.database, this.schema, '{name}_erased') %}"
    ~ "delete from {{ this }} where id = 2{% endif %}") }}"""
NOON_OF_D1 = f"{D1} 12:00:00"
LOS_ANGELES = {"twice_timezone": "America/Los_Angeles"}
NEW_YORK = {"twice_timezone": "America/New_York"}
LATE_MACRO = "{% if execute %}{{ var('rate', 0) }}{% else %}0{% endif %}"
BY_D = "select * from {{ twice.read({declared}, 'd') }} as events"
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
    after("lost_a_day", {"before": (f"delete from {{table}} where d = date '{D2}'",), "rows": FIVE_DAYS}, [window(D2)]),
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
    *(
        after(f"{label}_by_hand_{strategy}", {"before": (statement,), "rows": FIVE_DAYS}, [window(D2)], config=config)
        for label, statement in [("updated", "update {table} set amount = 0 where id = 2")]
        for strategy, config in [("replaced", {}), ("merged", merged()), ("with_a_hook", {"post_hook": IDLE_HOOK})]
    ),
    daily(
        "history_is_edited_by_hand",
        Run(ALL, source=FIVE_DAYS),
        Run(
            RESUME,
            before=("update {table} set id = 9 where id = 2",),
            windows=[window(D2)],
            queries={"select d, id, amount from {table}": FIVE_DAYS},
        ),
        config={**merged(), "incremental_strategy": "history"},
    ),
    daily(
        "merge_by_date_does_not_bless_an_edit_elsewhere",
        Run(days(D1, D3), source=[*FIVE_DAYS, (D2, 5, 1)]),
        Run(day(D5), before=("update {table} set amount = 0 where id = 2",)),
        Run(RESUME, windows=[window(D2), window(D4)], rows=FIVE_DAYS),
        config=merged(),
    ),
    daily(
        "merge_that_moves_a_key_leaves_its_old_day_built",
        Run(days(D1, D3), source=[*FIVE_DAYS, (D2, 5, 1)]),
        Run(RESUME, windows=[window(D4, D5)], rows=FIVE_DAYS),
        Run(RESUME, windows=[]),
        config=merged(),
    ),
    daily(
        "readers_follow_what_a_hook_deletes",
        Run(ALL, source=FIVE_DAYS),
        Run(
            RESUME,
            before=("create table {schema}.{name}_erased as select 2 as id",),
            rows=[FIVE_DAYS[0], *FIVE_DAYS[2:]],
        ),
        Run(RESUME, windows=[]),
        sql=READS_UPSTREAM,
        models={"{name}_up": ERASES + UPSTREAM},
    ),
    after(
        "row_with_no_time_counts_where_all_are_read",
        {"source": [*FIVE_DAYS, (None, 9, 5)], "rows": [(each, 55) for each, _, _ in FIVE_DAYS]},
        EVERY_DAY,
        sql="select d, (select cast(sum(amount) as integer) from {{ {declared} }}) as total "
        "from {{ twice.read({declared}) }} as events",
    ),
    after(
        "view_rounds_a_time_into_the_next_day",
        {"source": [(NOON_OF_D1, 1), (f"{D2} 23:59:59.7", 3)], "queries": {"select id from {table}": [(1,), (3,)]}},
        [window(D3)],
        first=[(NOON_OF_D1, 1), (f"{D2} 23:59:59.7", 2)],
        columns={"d": "timestamp", "id": "integer"},
        sql="select * from {{ twice.read(ref('{name}_view'), 'd') }} as events",
        models={"{name}_view": "select cast(d as timestamp(0)) as d, id from {{ {declared} }}"},
        engines=("postgres",),
    ),
    after(
        "clock_of_python_in_a_volatile_column",
        {},
        [],
        sql="select *, '{{ modules.datetime.datetime.now() }}' as stamp from {source}",
        config={"meta": {"twice": {"volatile": ["stamp"]}}},
    ),
    *(
        after(
            f"near_values_{label}",
            becomes([(D2, 1, new)]),
            [window(D2)],
            first=[(D2, 1, old)],
            columns={"d": "date", "id": "integer", "x": kind},
            engines=engines,
        )
        for label, kind, old, new, engines in [
            ("wide_integers", "hugeint", 0, -1, ("duckdb",)),
            ("wide_decimals", "decimal(38, 0)", 0, -1, ()),
            ("texts", "varchar", "INV-1002/LINE-02", "INV-1005/LINE-07", ()),
        ]
    ),
    after(
        "near_reals_where_the_server_rounds_them",
        {"source": [(D2, 1, 12345.71)], "queries": {"select id from {table} where x > 12345.7": [(1,)]}},
        [window(D2)],
        first=[(D2, 1, 12345.67)],
        columns={"d": "date", "id": "integer", "x": "real"},
        config={"sql_header": "set extra_float_digits = 0;"},
        engines=("postgres",),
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
    after("source_with_no_settings", becomes(with_amount(D2, 11)), [window(D2)], sql=BY_D, declared={}),
    after("source_is_not_watched", {"source": with_amount(D2, 11)}, [], sql=BY_D, declared=UNWATCHED),
    *(
        after(f"table_that_is_named_{label}", becomes(with_amount(D2, 11)), [window(D2)], sql=sql, models=models)
        for label, sql, models in [
            ("in_the_model", WINDOWED, {}),
            ("after_a_comma", "select e.* from (select 1 as one) as o, {source} as e", {}),
            ("in_a_view", "select * from {{ ref('{name}_view') }}", {"{name}_view": "select * from {source}"}),
        ]
    ),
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
            ("shifts", "select cast(d + interval '1' day as date) as day, amount from {{ {declared} }}", [window(D3)]),
            (
                "looks_back",
                "select d as day, lag(amount) over (order by d) as amount from {{ {declared} }}",
                [window(D3)],
            ),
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
        Run(days(D1, D5), source=[(D1, 1, D1), (D0, 0, D5)]),
        Run(
            days(D1, D3),
            sql="select d, id + 10 as id from {source} "
            "where {{ twice.touched('d', by=ref('{name}_events'), arrived='arrived') }}",
            rows=[(D0, 0), (D1, 11)],
        ),
        Run(days(D1, D3, twice_resume=True), rows=[(D0, 10), (D1, 11)]),
        Run(days(D1, D3, twice_resume=True), windows=[]),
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


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
