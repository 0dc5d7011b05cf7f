"""meta.twice.audit: a batch is published only if it adds no failure to the model's own data tests."""

from datetime import date, timedelta

import pytest

from support.cases import D1, D2, D3, D4, D5, Case, Player, Run, as_parameters, check, days
from support.shapes import (
    ALL,
    AMOUNTS,
    CATCH_UP,
    DAILY,
    EVENTS,
    FIVE_DAYS,
    FULL_REFRESH,
    READS_SOURCE,
    WATCHED,
    merged,
    window,
    with_amount,
)

# As in dbt_utils: dispatched, configured from its own body, and with arguments that hold Jinja.
PACKAGE = """
{% test at_most(model, column_name, limits) %}
    {{ return(adapter.dispatch('test_at_most', 'checks')(model, column_name, limits)) }}
{% endtest %}

{% macro default__test_at_most(model, column_name, limits) %}
    {{ config(fail_calc='coalesce(sum(excess), 0)') }}
    select {{ column_name }} - {{ limits.high }} as excess from {{ model }} where {{ column_name }} > {{ limits.high }}
{% endmacro %}

{% test has_columns(model) %}
    select 1 as one from {{ model }} where {{ adapter.get_columns_in_relation(model) | length }} = 0
{% endtest %}
"""
RUNNING_TOTAL = """
    select d, id, coalesce((select max(amount) from {{ twice.previous({'amount': 'bigint'}) }} as earlier), 0)
        + sum(amount) over (order by d) as amount
    from {{ twice.read({declared}) }} as events"""
RENAMED = "select d, id, amount as paid from {{ twice.read({declared}) }} as events"
YEAR = [(date(2025, 1, 1) + timedelta(number), number, 10) for number in range(365)]
BAD_DAYS = [YEAR[number][0] for number in (100, 101, 300)]
FIVE_IDS = "select * from (values (1), (2), (3), (4), (5)) as ids (id)"
BUSY = [(each, key + 20 * each.day, 10) for each in (D1, D2) for key in range(15)]
BAD_D3 = with_amount(D3, None)
LAST_NOTE = """
    select starts_at, ends_at from {schema}.twice_digests
    where kind = 'held' and relation = '{schema}.{name}' and recorded_at = (
        select max(recorded_at) from {schema}.twice_digests where kind = 'held' and relation = '{schema}.{name}'
    )"""


def without(rows, *left_out):
    return [row for row in rows if row[0] not in left_out]


def on(column, *tests):
    return {"columns": [{"name": column, "data_tests": list(tests)}]}


def singular(sql):
    return {"../tests/{name}_rule": sql}


def audited(name, *runs, config=DAILY, properties=None, columns=AMOUNTS, sql=READS_SOURCE, **options):
    config = {**config, "meta": {"twice": {**config.get("meta", {}).get("twice", {}), "audit": True}}}
    properties = on("amount", "not_null") if properties is None else properties
    return Case(name, config, columns, list(runs), sql, properties, declared=WATCHED, **options)


def held(source, rows, *words, variables=CATCH_UP, **options):
    return Run(variables, source=source, rows=rows, error=words, partial=True, **options)


def published(source, **options):
    return Run(CATCH_UP, source=source, **{"rows": source, **options})


def holds_the_third_day(name, source, test, **options):
    """A first build with one bad day, and the same once the source is mended."""
    return audited(
        name,
        held(source, without(source, D3), f"{D3} is held", test),
        published(FIVE_DAYS, windows=[window(D3)]),
        **options,
    )


def stored_unaudited(source):
    return published(source, config={"meta": {"twice": {"audit": False}}})


AUDIT_ON = {"meta": {"twice": {"audit": True}}}
ONLY_TENS = {"accepted_values": {"arguments": {"values": [10], "quote": False}}}
TESTS_PAID = {"properties": on("paid", "not_null")}

CASES = [
    *(
        audited(
            f"{strategy}_publishes_a_day_after_a_held_one",
            held(BAD_D3, None, "is held", variables=days(D1, D4)),
            held(BAD_D3, None, "is held", queries={"select max(d) from {table}": [(D5,)]}),
            config={**merged(), "incremental_strategy": strategy},
        )
        for strategy in ("merge", "history")
    ),
    audited(
        "not_null",
        held(BAD_D3, without(BAD_D3, D3), "not_null_not_null_amount", "target/run", queries={LAST_NOTE: [window(D3)]}),
        Run(CATCH_UP, error=(f"{D3} is held",)),
        published(FIVE_DAYS, queries={LAST_NOTE: [(None, None)]}),
    ),
    holds_the_third_day("values", with_amount(D3, 7), "accepted_values", properties=on("amount", ONLY_TENS)),
    holds_the_third_day("twins", [*FIVE_DAYS, (D3, 3, 11)], "unique_twins_id", properties=on("id", "unique")),
    holds_the_third_day(
        "orphan",
        [*FIVE_DAYS, (D3, 9, 10)],
        "relationships",
        properties=on("id", {"relationships": {"arguments": {"to": "ref('orphan_ids')", "field": "id"}}}),
        sql="-- {{ ref('{name}_ids') }}\n" + READS_SOURCE,
        models={"{name}_ids": "{{ config(materialized='ephemeral') }} " + FIVE_IDS},
    ),
    holds_the_third_day(
        "packaged",
        with_amount(D3, 99),
        "checks_at_most",
        properties=on("amount", {"checks.at_most": {"arguments": {"limits": {"high": "{{ var('high', 50) }}"}}}}),
    ),
    holds_the_third_day(
        "singular",
        with_amount(D3, -1),
        "singular_rule",
        properties={},
        models=singular("{{ config(tags='x') }} select * from {{ ref('{name}') }} where {name}.amount < 0 -- why"),
    ),
    audited(
        "filtered",
        published(with_amount(D1, None)),
        held([(D1, 1, None), *BAD_D3[1:]], with_amount(D1, None), f"{D3} is held"),
        properties=on("amount", {"not_null": {"config": {"where": "id > 1"}}}),
    ),
    audited("warned", published(BAD_D3), properties=on("amount", {"not_null": {"config": {"severity": "warn"}}})),
    audited(
        "tolerant",
        published(BAD_D3),
        held([*BAD_D3, (D5, 6, None)], BAD_D3, f"{D5} is held"),
        properties=on("amount", {"not_null": {"config": {"error_if": ">1"}}}),
    ),
    audited(
        "key_of_another_day",
        published(FIVE_DAYS[:3]),
        held([*FIVE_DAYS[:3], (D4, 1, 10), FIVE_DAYS[4]], without(FIVE_DAYS, D4), f"{D4} is held"),
        properties=on("id", "unique"),
    ),
    audited(
        "twins_in_one_batch",
        held([*FIVE_DAYS, (D4, 1, 10)], without(FIVE_DAYS, D4), f"{D4} is held"),
        properties=on("id", "unique"),
    ),
    audited(
        "key_that_moves",
        published(FIVE_DAYS),
        Run(days(D5, D5), source=[*FIVE_DAYS[1:], (D5, 1, 10)], rows=[*FIVE_DAYS[1:], (D5, 1, 10)]),
        config={**DAILY, "unique_key": "id"},
        properties=on("id", "unique"),
    ),
    audited(
        "year",
        held(
            [(each, key, None if each in BAD_DAYS else amount) for each, key, amount in YEAR],
            without(YEAR, *BAD_DAYS),
            "2025-04-11 to 2025-04-12, 2025-10-28 is held",
        ),
        published(YEAR),
    ),
    audited(
        "in_batches",
        held(BAD_D3, without(BAD_D3, D3), f"{D3} is held", variables={**ALL, "twice_batch_days": 2}),
    ),
    audited(
        "correction",
        published(FIVE_DAYS),
        held([(D2, 2, 20), *without(BAD_D3, D2)], with_amount(D2, 20), f"{D3} is held"),
        published(with_amount(D2, 20), windows=[], queries={LAST_NOTE: [(None, None)]}),
    ),
    audited(
        "no_table_yet",
        Run(days(D3, D3), source=BAD_D3, error=(f"{D3} is held",)),
        published(FIVE_DAYS),
        config={**DAILY, "post_hook": "select * from {{ this }}"},
    ),
    audited(
        "first_of_the_dates",
        held(with_amount(D1, None), FIVE_DAYS[1:], f"{D1} is held", variables=ALL),
        published(FIVE_DAYS),
    ),
    audited(
        "refresh",
        published(FIVE_DAYS),
        Run({}, FULL_REFRESH, source=[(D1, 1, 20), *BAD_D3[1:]], error=(f"{D3} is held", "not published in part")),
        Run({}, FULL_REFRESH, source=with_amount(D1, 20), rows=with_amount(D1, 20)),
    ),
    audited(
        "in_order",
        held(with_amount(D3, 100), [(D1, 1, 10), (D2, 2, 20)], f"{D3} is held", "after it wait"),
        published(FIVE_DAYS, rows=[(each, key, 10 * key) for each, key, _ in FIVE_DAYS]),
        sql=RUNNING_TOTAL,
        properties=on("amount", {"checks.at_most": {"arguments": {"limits": {"high": 50}}}}),
    ),
    audited(
        "old_failure",
        stored_unaudited(BAD_D3[:4]),
        published([*BAD_D3, (D3, 6, 10)], config=AUDIT_ON),
        held([*FIVE_DAYS, (D3, 6, None)], [*BAD_D3, (D3, 6, 10)], f"{D3} is held"),
    ),
    audited(
        "fewer_old_failures",
        stored_unaudited([(D1, 1, 7), (D2, 2, 7)]),
        published([(D1, 1, 7), (D2, 2, 10)], config=AUDIT_ON),
        held([(D1, 1, 7), (D2, 2, 10), (D3, 3, 7)], [(D1, 1, 7), (D2, 2, 10)], f"{D3} is held"),
        properties=on("amount", ONLY_TENS),
    ),
    audited(
        "merged",
        published([(D1, 1, 10), (D1, 2, 10), (D1, None, 10)]),
        held(
            [(D1, 1, 10), (D1, 2, 10), (D1, None, 10), (D2, 1, 20), (D3, None, None), (D4, 3, 10)],
            [(D2, 1, 20), (D1, 2, 10), (D1, None, 10), (D4, 3, 10)],
            f"{D3} is held",
        ),
        published(
            [(D1, 1, 10), (D1, 2, 10), (D1, None, 10), (D2, 1, 20), (D3, None, 30), (D4, 3, 10)],
            rows=[(D2, 1, 20), (D1, 2, 10), (D3, None, 30), (D4, 3, 10)],
        ),
        config=merged(),
        properties={"columns": on("amount", "not_null")["columns"] + on("id", "unique")["columns"]},
    ),
    audited(
        "needed_row_is_deleted",
        published([(D1, 1, 1, False), (D1, 2, 1, False)]),
        held(
            [(D1, 1, 1, False), (D1, 2, 1, False), (D2, 1, 2, True), (D3, 2, 2, True)],
            [(D1, 1, 1, False)],
            f"{D2} is held",
        ),
        config=merged(version="v", deleted="gone"),
        columns=EVENTS,
        properties={},
        models=singular("select count(*) as n from {{ ref('{name}') }} as t where t.id = 1 having count(*) = 0"),
    ),
    audited(
        "versions",
        published([(D1, 1, 10)], rows=[(D1, 1, 10, D1, None)]),
        held(
            [(D1, 1, 10), (D2, 1, 20), (D3, 1, None), (D4, 1, 40)],
            [(D1, 1, 10, D1, D2), (D2, 1, 20, D2, D4), (D4, 1, 40, D4, None)],
            f"{D3} is held",
        ),
        published(
            [(D1, 1, 10), (D2, 1, 20), (D3, 1, 30), (D4, 1, 40)],
            rows=[(D1, 1, 10, D1, D2), (D2, 1, 20, D2, D3), (D3, 1, 30, D3, D4), (D4, 1, 40, D4, None)],
        ),
        config={**merged(), "incremental_strategy": "history"},
        models=singular("select id from {{ ref('{name}') }} where valid_to is null group by id having count(*) > 1"),
    ),
    audited(
        "kept_window_loses_nothing",
        published([*BUSY, (D3, 3, 10)]),
        held([(D1, 90, 10), (D2, 91, None), (D3, 3, 10)], [*BUSY, (D1, 90, 10), (D3, 3, 10)], f"{D2} is held"),
        config=merged(),
    ),
    audited(
        "latest_dump",
        published([(D1, 1, 10), (D1, 2, 10)]),
        held([(D1, 1, 10), (D1, 2, 10), (D2, 1, 20), (D3, 1, None)], [(D2, 1, 20)], f"{D3} is held"),
        config=merged(dumps=True),
    ),
    audited(
        "new_column",
        published(FIVE_DAYS),
        held(
            BAD_D3,
            [(each, key, amount, None if each == D3 else key) for each, key, amount in FIVE_DAYS],
            f"{D3} is held",
            sql="select *, id as copy from {{ twice.read({declared}) }} as events",
        ),
    ),
    audited(
        "columns_wait_for_a_day_that_passes",
        published(FIVE_DAYS),
        Run(CATCH_UP, sql=RENAMED.replace("amount as", "nullif(amount, 10) as"), error=("is held",), **TESTS_PAID),
        published(FIVE_DAYS, sql=RENAMED),
        config={**DAILY, "on_schema_change": "sync_all_columns", "pre_hook": "select 1"},
        engines=("duckdb", "postgres"),
    ),
    audited(
        "new_column_fails_on_one_day",
        published(FIVE_DAYS),
        held(
            FIVE_DAYS,
            [(*row, None if row[0] == D3 else row[1]) for row in FIVE_DAYS],
            f"{D3} is held",
            sql="select *, nullif(id, 3) as paid from {{ twice.read({declared}) }} as events",
            **TESTS_PAID,
        ),
        Run(CATCH_UP, error=(f"{D3} is held",)),
    ),
    audited(
        "failure_in_place_of_a_mended_one",
        stored_unaudited([(D1, 1, 10), (D2, 2, 7), (D2, 2, 7)]),
        held([(D1, 1, 7), (D2, 2, 7)], [(D1, 1, 10), (D2, 2, 7)], f"{D1} is held", config=AUDIT_ON),
        properties=on("amount", ONLY_TENS),
    ),
    audited(
        "keys_swap_their_days",
        published(FIVE_DAYS),
        published([(D1, 4, 10), *FIVE_DAYS[1:3], (D4, 1, 10), FIVE_DAYS[4]]),
        held(
            [(D1, 6, 10), *FIVE_DAYS[1:3], (D4, 2, 10), FIVE_DAYS[4]],
            [(D1, 6, 10), *FIVE_DAYS[1:3], (D4, 1, 10), FIVE_DAYS[4]],
            f"{D4} is held",
            queries={LAST_NOTE: [window(D4)]},
        ),
        published(FIVE_DAYS, queries={LAST_NOTE: [(None, None)]}),
        properties=on("id", "unique"),
    ),
    audited(
        "late_row_and_new_day_pass_only_together",
        Run({"twice_until": D5}, source=FIVE_DAYS[:4]),
        published([*FIVE_DAYS, (D2, 6, 10)]),
        properties={},
        models=singular(
            "select 1 as one where (select count(*) from {{ ref('{name}') }}) <> (select count(*) from {source})"
        ),
    ),
    audited(
        "key_moves_to_the_new_day_beside_a_bad_one",
        Run({"twice_until": D5}, source=[(D1, 1, 10), (D1, 5, 10), (D3, 3, 10), (D4, 4, 10)]),
        Run(
            CATCH_UP,
            source=[(D1, 1, 10), (D3, 3, None), (D4, 4, 10), (D5, 5, 10)],
            error=(f"{D3} is held",),
            partial=True,
            rows=without(FIVE_DAYS, D2),
        ),
        properties={"columns": on("id", "unique")["columns"] + on("amount", "not_null")["columns"]},
    ),
    audited(
        "value_of_another_key",
        published([(D1, 1, 10), (D1, 2, 20)]),
        held([(D1, 1, 10), (D1, 2, 20), (D2, 2, 10)], [(D1, 1, 10), (D1, 2, 20)], f"{D2} is held"),
        published([(D1, 1, 10), (D1, 2, 20), (D2, 2, 10), (D2, 1, 20)], rows=[(D2, 2, 10), (D2, 1, 20)]),
        config=merged(),
        properties=on("amount", "unique"),
    ),
    audited(
        "no_event_time",
        held(BAD_D3, without(BAD_D3, D3), f"{D3} is held", variables=ALL),
        Run({**ALL, "twice_resume": True}, source=FIVE_DAYS, rows=FIVE_DAYS),
        config={"incremental_strategy": "merge", "unique_key": "id"},
    ),
    audited(
        "no_window",
        published(FIVE_DAYS),
        Run(CATCH_UP, source=BAD_D3, error=("is held", "not_null")),
        published(with_amount(D3, 30)),
        config={"incremental_strategy": "merge", "unique_key": "id"},
        sql="select * from {{ {declared} }}",
    ),
    audited(
        "left_to_dbt",
        published(
            BAD_D3,
            says=(
                "left_to_dbt_rule cannot run before publishing, because it needs left_to_dbt_view",
                "checks_has_columns_left_to_dbt_ cannot run before publishing, because it asks the database",
                "not_null_left_to_dbt_amount cannot run before publishing, because its meta.twice.audit is false",
            ),
        ),
        properties={
            "data_tests": ["checks.has_columns"],
            **on("amount", {"not_null": {"config": {"meta": {"twice": {"audit": False}}}}}),
        },
        models={
            "{name}_view": "select * from {{ ref('{name}') }}",
            **singular("select a.id from {{ ref('{name}') }} as a, {{ ref('{name}_view') }} as b"),
        },
    ),
    audited(
        "wrong_test",
        Run(CATCH_UP, source=FIVE_DAYS, error=("nowhere",), says=("not_null_wrong_test_nowhere ended in an error",)),
        properties=on("nowhere", "not_null"),
    ),
    audited(
        "test_fails_on_a_value",
        published(FIVE_DAYS),
        Run(
            CATCH_UP,
            source=with_amount(D3, 1000000),
            error=(f"test_fails_on_a_value_rule ended in an error, so {D3} is held",),
            queries={LAST_NOTE: [window(D3)]},
        ),
        models=singular("select * from {{ ref('{name}') }} where cast(amount as smallint) + id < 0"),
    ),
    audited(
        "hook_writes",
        Run(CATCH_UP, source=FIVE_DAYS, error=("a hook writes its table",)),
        config={**DAILY, "post_hook": "update {{ this }} set amount = null"},
    ),
]


@pytest.fixture(scope="module")
def seen(new_project, request, engine):
    items = [item for item in request.session.items if item.module is request.module]
    chosen = [item.callspec.params["case"] for item in items if item.callspec.params["engine"] == engine]
    project = new_project()
    project.write_yaml("dbt_packages/checks/dbt_project.yml", {"name": "checks"})
    project.write("dbt_packages/checks/macros/checks.sql", PACKAGE)
    packages = project.folder / "packages.yml"
    if packages.exists():
        packages.write_text(packages.read_text() + "- local: dbt_packages/checks\n")
    return Player(project, [case for case in CASES if case in chosen]).play()


@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
