"""Each generic test passes for a sound model and fails for one that deserves it."""

import pytest

from support.cases import D0, D1, D2, D3, D4, D5, WINDOWED, Case, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import AMOUNTS, DAILY, FULL_REFRESH, daily, merged, with_deletes

SOURCE = [(each, number * 10 + copy, number) for number, each in enumerate([D1, D2, D3], start=1) for copy in range(4)]
ALL = days(D1, D3)
BUILD, TEST = ("build",), ("test",)
COMPARING = ["idempotent", "order_independent", "matches_full_refresh"]
EVERY_TEST = {"data_tests": [f"twice.{name}" for name in [*COMPARING, "no_gaps"]]}
ALL_PASS = dict.fromkeys([*COMPARING, "no_gaps"], "pass")
VOLATILE = {"meta": {"twice": {"volatile": ["x"]}}}
NUMBERED = "select d, id, cast(row_number() over (partition by id order by d) as integer) as place from {source}"
TODAY_BY_QUERY = "{{ run_query('select current_date')[0][0] if execute }}"
ADDS_TO_ITSELF = """
    select d, id, amount
    {% if load_relation(this) %} + (select count(*) + coalesce(sum(amount), 0) from {{ this }})
    {% else %} + 0 * sum(id) over () {% endif %} as amount
    from {source}
"""


def only(test, **arguments):
    return {"data_tests": [{f"twice.{test}": {"arguments": arguments}} if arguments else f"twice.{test}"]}


def twice(name, sql, status, *says, config=None, engines=(), **arguments):
    if not sql.lstrip().startswith(("select", "with", "{")):
        sql = f"select d, id, {sql} from {{source}} where {{{{ twice.in_window('d') }}}}"
    run = Run(ALL, BUILD, source=SOURCE, tests={"idempotent": status}, says=says)
    return daily(name, run, config=config, sql=sql, engines=engines, properties=only("idempotent", **arguments))


STAMPS = """{% macro {name}_label() %}{{ {name}_stamp() }}{% endmacro %}
    {% macro {name}_stamp() %}{{ run_started_at.date() }}{% endmacro %}"""
FILTERED, TIMELESS = {"config": {"where": "id > 0"}}, {"event_time": None, "unique_key": "id"}
CASES = [
    daily(
        "sound_daily",
        Run(ALL, BUILD, source=SOURCE, tests=ALL_PASS),
        Run(command=TEST, tests=ALL_PASS, rows=SOURCE, windows=[]),
        Run(day(D1), BUILD, tests=ALL_PASS),
        Run(command=("build", "--full-refresh"), tests=ALL_PASS),
        Run(ALL, ("build", "--empty"), tests=dict.fromkeys(ALL_PASS, "warn"), says=("not run",)),
        properties=EVERY_TEST,
    ),
    with_deletes(
        "sound_merge",
        Run(
            ALL,
            BUILD,
            source=[(D1, 1, 1, False), (D2, 1, 2, True), (D1, None, 1, False), (D3, None, 2, False)],
            tests=ALL_PASS,
        ),
        Run(command=TEST, tests=ALL_PASS, rows=[(D3, None, 2, False)], windows=[]),
        properties=EVERY_TEST,
    ),
    twice("random", "random() as x", "fail", "total differs (x)", "row only in second run"),
    twice("now", "now() as x", "fail", "reads the clock", "now()"),
    twice("current_date", "current_date as x", "fail", "current_date"),
    twice(
        "clock_in_a_filter",
        "select *, now() as x from {source} where d < current_date",
        "fail",
        "current_date",
        config=VOLATILE,
    ),
    twice("jinja_clock", "'{{ run_started_at.date() }}' as x", "fail", "run_started_at"),
    twice(
        "jinja_clock_by_name",
        "{% set t = modules.datetime.date.today() %} select *, '{{ t }}' as x from {source}",
        "fail",
        "clock",
    ),
    twice(
        "clock_leaks_from_a_volatile_column",
        "with stamped as (select *, now() as x from {source}) select *, cast(x as date) as y from stamped",
        "fail",
        "rows differ",
        config=VOLATILE,
    ),
    twice(
        "same_count_and_totals",
        "select d, id, row_number() over (order by r) as x from (select *, random() as r from {source}) as shuffled",
        "fail",
        "row only in first run",
    ),
    twice("volatile_clock", "coalesce(cast(now() as timestamp), d) as x", "pass", config=VOLATILE),
    twice("volatile_random", "random() as x", "pass", config=VOLATILE),
    twice("volatile_jinja_clock", "'{{ run_started_at }}' as x", "pass", config=VOLATILE),
    twice(
        "volatile_renamed",
        "with t as (select *, now() as at_time from {source}) select d, at_time as x from t",
        "pass",
        config=VOLATILE,
    ),
    twice(
        "only_the_word",
        """'now()' as x, 1 as "current_date" /* now() */ {# run_started_at #} -- current_date\n""",
        "pass",
    ),
    twice("float_noise", "1e0 + random() / 1e12 as x", "pass"),
    twice("float_noise_past_the_tolerance", "1e0 + random() / 1e12 as x", "fail", tolerance="1e-15"),
    twice("bad_tolerance", WINDOWED, "error", "tolerance='lots'", tolerance="lots"),
    daily(
        "adds_to_itself",
        Run(ALL, BUILD, source=SOURCE, tests={"idempotent": "fail"}, says=("total differs (amount)",)),
        sql=ADDS_TO_ITSELF,
        properties=only("idempotent"),
    ),
    daily(
        "never_built_or_changed_since",
        Run(command=TEST, source=SOURCE, tests=dict.fromkeys(ALL_PASS, "fail"), says=("could not run",)),
        Run(ALL, BUILD, tests=ALL_PASS),
        Run(
            command=TEST,
            sql=WINDOWED + " and id > 0",
            tests={**dict.fromkeys(COMPARING, "fail"), "no_gaps": "pass"},
            says=("code has changed",),
        ),
        properties=EVERY_TEST,
    ),
    daily(
        "not_an_idempotent_model",
        Run(ALL, BUILD, source=SOURCE, tests={"idempotent": "error"}, says=("twice verify",)),
        config={"materialized": "table"},
        sql="select * from {source}",
        properties=only("idempotent"),
    ),
    daily(
        "row_number_that_the_trial_does_not_show",
        Run(
            days(D0, D4),
            BUILD,
            source=[(D0, 6, 1), (D1, 7, 1), (D2, 7, 1), (D3, 8, 1), (D4, 9, 1)],
            tests={"order_independent": "fail"},
            says=("built whole", "built in pieces"),
        ),
        Run(day(D3), BUILD, tests={"order_independent": "fail"}),
        sql=NUMBERED + " where {{ twice.in_window('d') }}",
        properties=only("order_independent"),
    ),
    daily(
        "key_spans_windows",
        Run(
            ALL,
            BUILD,
            source=[(D1, 7, 1), (D3, 7, 2)],
            tests={"order_independent": "fail"},
            says=("row count differs",),
        ),
        config={"unique_key": "id"},
        properties=only("order_independent"),
    ),
    Case(
        "row_vanished_from_the_source",
        merged(vanished="keep"),
        AMOUNTS,
        [
            Run(ALL, BUILD, source=SOURCE, tests={"matches_full_refresh": "pass"}),
            Run(
                ALL,
                BUILD,
                source=SOURCE[1:],
                tests={"matches_full_refresh": "fail"},
                says=("row only in stored", "id = 10"),
            ),
        ],
        properties=only("matches_full_refresh"),
    ),
    daily(
        "only_built_windows_are_compared",
        Run(day(D1), BUILD, source=SOURCE, tests={"matches_full_refresh": "pass"}),
        Run(
            command=TEST, before=("insert into {table} select * from {table}",), tests={"matches_full_refresh": "fail"}
        ),
        Run(command=FULL_REFRESH, source=SOURCE[:4]),
        Run(command=TEST, source=SOURCE, tests={"matches_full_refresh": "pass"}),
        properties=only("matches_full_refresh"),
    ),
    daily(
        "inherited_rows_are_trusted",
        Run(
            day(D1),
            BUILD,
            source=SOURCE,
            before=(
                "create schema if not exists {schema}",
                "create table {table} as select d, id, 0 as amount from {source}",
            ),
            tests={"matches_full_refresh": "pass"},
        ),
        properties=only("matches_full_refresh"),
    ),
    daily(
        "filter_hides_the_days_of_a_row_number",
        Run(
            day(D3),
            BUILD,
            source=[(D1, 1, 10), (D2, 2, 10), (D3, 1, 10)],
            tests={"matches_full_refresh": "fail"},
            says=("columns differ (place)", "place = 1", "place = 2"),
        ),
        sql=NUMBERED + " where {{ twice.in_window('d') }}",
        properties=only("matches_full_refresh"),
    ),
    daily(
        "filter_hides_the_later_versions_of_a_row",
        Run(day(D1), source=[(D1, 7, 1), (D2, 7, 2)]),
        Run(day(D1), BUILD, tests={"matches_full_refresh": "fail"}, says=("row only in stored",)),
        sql="select d, id from (select *, row_number() over (partition by id order by d desc) as place "
        "from {source} where {{ twice.in_window('d') }}) as numbered where place = 1",
        properties=only("matches_full_refresh"),
    ),
    daily(
        "ignored_column",
        Run(day(D1), source=SOURCE, sql="select d, id from {source}"),
        Run(day(D1), BUILD, sql=WINDOWED, tests={"matches_full_refresh": "fail"}, says=("column differs (amount)",)),
        config={"on_schema_change": "ignore"},
        properties=only("matches_full_refresh"),
    ),
    twice("age", "age(cast(d as date)) as x", "fail", "reads the clock", engines=("duckdb", "postgres")),
    twice(
        "age_between_two_times",
        "age(cast(d as timestamp), cast(d as timestamp)) as x",
        "pass",
        engines=("duckdb", "postgres"),
    ),
    twice("clock_in_run_query", f"'{TODAY_BY_QUERY}' as x", "fail", "reads the clock", "current_date"),
    twice("volatile_clock_in_run_query", f"'{TODAY_BY_QUERY}' as x", "pass", config=VOLATILE),
    twice(
        "clock_in_run_query_beside_a_volatile_column",
        f"now() as x, '{TODAY_BY_QUERY}' as y",
        "fail",
        "columns differ (y)",
        config=VOLATILE,
    ),
    twice("invocation_id", "'{{ invocation_id }}' as x", "fail", "invocation_id"),
    twice("relative_date", "cast('today' as date) as x", "fail", "reads the clock", engines=("postgres",)),
    twice("label_that_sounds_like_a_date", "'today' as date_label", "pass"),
    *(
        daily(
            f"gaps_with_only_a_{name}",
            Run(days(D2, D3), BUILD, source=SOURCE, tests={"no_gaps": "fail"}, says=(f"{gap} was never built",)),
            Run(day(gap), BUILD, tests={"no_gaps": "pass"}),
            properties=only("no_gaps", **{name: str(value)}),
        )
        for name, value, gap in [("start_date", D1, D1), ("end_date", D5, D4)]
    ),
    twice("empty_window", WINDOWED + " and id < 0", "pass", "the test shows little"),
    daily(
        "clock_behind_two_macros",
        Run(ALL, BUILD, source=SOURCE, tests={"idempotent": "fail"}, says=("clock",)),
        sql=WINDOWED.replace("*", "d, '{{ {name}_label() }}' as x"),
        models={"../macros/{name}": STAMPS},
        properties=only("idempotent"),
    ),
    *(
        daily(
            f"column_{name}",
            Run(day(D1), source=SOURCE),
            Run(day(D1), BUILD, sql=WINDOWED.replace("*", select), tests={"matches_full_refresh": "fail"}, says=says),
            config={"on_schema_change": "append_new_columns"},
            properties=only("matches_full_refresh"),
        )
        for name, select, says in [
            ("has_another_type", "d, id, cast(amount as bigint) as amount", ("column differs (amount)", "fresh build")),
            ("is_left_over", "d, id", ("column differs (amount)", "the model does not")),
        ]
    ),
    daily(
        "tested_with_other_vars",
        Run({**ALL, "bonus": 1}, source=SOURCE),
        Run(command=TEST, tests={"matches_full_refresh": "warn"}, says=("the same vars",)),
        sql=WINDOWED.replace("*", "d, amount + {{ var('bonus', 0) }} as amount"),
        properties=only("matches_full_refresh"),
    ),
    *(
        daily(f"misused_{name}", Run(ALL, BUILD, source=SOURCE, tests={test: "error"}, says=(says,)), **options)
        for name, test, says, options in [
            ("pieces", "order_independent", "pieces", {"properties": only("order_independent", pieces=1)}),
            ("where", "no_gaps", "`where`", {"properties": {"data_tests": [{"twice.no_gaps": FILTERED}]}}),
            ("gaps", "no_gaps", "no event_time", {"properties": only("no_gaps"), "config": TIMELESS}),
        ]
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)


@pytest.mark.engine_neutral
def test_a_strategy_that_appends_is_caught_and_nothing_is_left_behind(project):
    project.database.fill("sales", AMOUNTS, SOURCE)
    project.write(
        "models/sales.sql",
        f"{{{{ config(materialized='idempotent', **{DAILY}) }}}} select * from {project.database.raw}.sales",
    )
    project.write_yaml("models/sales.yml", {"models": [{"name": "sales", **only("idempotent")}]})
    project.succeed("build", **ALL)
    tables = project.database.tables()
    assert tables == {"sales", "twice_ledger", "twice_digests"}

    project.write(
        "macros/append.sql",
        """{% macro default__twice_replace_sql(step) %}
            {% do return([twice._insert_sql(step.table, step.batch)]) %}
        {% endmacro %}""",
    )
    assert project.succeed("compile").log.count("twice: sales") == 0
    outcome = project.dbt("test", "--store-failures")

    (result,) = (each for each in outcome.results.values() if each.node.resource_type == "test")
    assert result.status == "fail"
    stored = project.database.sql(f"select problem, column_name, detail from {result.node.relation_name}")
    assert ("row count differs", None, "first run: 12; second run: 24") in stored
    assert ("total differs", "amount", "first run: 24; second run: 48") in stored
    assert project.database.tables() == tables
    assert project.database.rows("sales") == sorted(SOURCE, key=repr)
