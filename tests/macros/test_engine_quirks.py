"""What one engine would get wrong, or refuse, where the others need no care."""

import pytest

from support.cases import D1, D2, Case, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import AMOUNTS, DAILY, FULL_REFRESH, daily, merged

ROWS = [(D1, 1, 10), (D1, 2, 20)]
SWAPPED = [(D2, 1, 20), (D2, 2, 10)]
UNIQUE_AMOUNT = {
    "config": {"contract": {"enforced": True}},
    "columns": [
        {"name": "d", "data_type": "date"},
        {"name": "id", "data_type": "integer"},
        {"name": "amount", "data_type": "integer", "constraints": [{"type": "unique"}]},
    ],
}
REFERRING = (
    "alter table {table} add primary key (id)",
    "create table {schema}.{name}_note (id integer references {table} on delete cascade)",
    "insert into {schema}.{name}_note values (1)",
)
HAS_A_CHILD = (REFERRING[0], REFERRING[1].replace("{table} on delete cascade", "{table} (id)"), REFERRING[2])
CHILDREN = "select id from {schema}.{name}_note"
PARTITIONED = (
    "do $$ begin create role clerk; exception when duplicate_object then null; end $$",
    "do $$ begin create role auditor; exception when duplicate_object then null; end $$",
    "create schema if not exists {schema}",
    "create table {table} (d date, id integer, amount integer) partition by range (d)",
    "create table {schema}.{name}_all partition of {table} default",
)
GRANTS = """
    select grantee::text from information_schema.role_table_grants where table_name = '{name}' and grantee <> 'postgres'
"""
BY_BYTES = "select d, to_utf8(cast(id as varchar)) as id, amount from {source}"
IN_A_ROW = "select d, id, cast(row(amount) as row(runtime integer)) as took from {source}"
MANY = [(D2, number, 1) for number in range(100, 130)]
MATCHES = {"data_tests": ["twice.matches_full_refresh"]}

STATISTICS = "select attname::text from pg_stats where tablename = '{name}' and schemaname = '{schema}'"

CASES = [
    *(
        daily(
            f"new_table_has_statistics_{name}",
            Run(day(D1), source=ROWS, queries={STATISTICS: [("amount",), ("d",), ("id",)]}),
            config=config,
            engines=("postgres",),
        )
        for name, config in {"plain": {}, "with_its_own_index": {"indexes": [{"columns": ["d"]}]}}.items()
    ),
    Case(
        "keys_swap_unique_values",
        merged(),
        AMOUNTS,
        [Run(day(D1), source=ROWS), Run(day(D2), source=ROWS + SWAPPED, rows=SWAPPED)],
        properties=UNIQUE_AMOUNT,
        engines=("duckdb", "postgres"),
    ),
    Case(
        "unique_value_changes_under_rows_that_refer_to_it",
        merged(),
        AMOUNTS,
        [
            Run(day(D1), source=ROWS),
            Run(
                day(D2),
                source=[*ROWS, (D2, 1, 30)],
                before=REFERRING,
                rows=[(D2, 1, 30), ROWS[1]],
                queries={"select id from {schema}.{name}_note": [(1,)]},
            ),
        ],
        properties=UNIQUE_AMOUNT,
        engines=("postgres",),
    ),
    daily(
        "refilled_table_loses_a_grant",
        Run(day(D1), source=ROWS, before=PARTITIONED, queries={GRANTS: [("auditor",), ("clerk",)]}),
        Run(command=FULL_REFRESH, config={"grants": {"select": ["clerk"]}}, queries={GRANTS: [("clerk",)]}),
        config={"grants": {"select": ["auditor", "clerk"]}},
        engines=("postgres",),
    ),
    daily(
        "layout_that_the_adapter_ignores",
        Run(day(D1), source=ROWS, rows=ROWS),
        config={"partition_by": "d", "sorted_by": "id"},
        engines=("duckdb",),
    ),
    daily(
        "key_of_bytes",
        Run(day(D1), source=ROWS),
        Run(day(D2), source=SWAPPED, queries={"select from_utf8(id), amount from {table}": [("1", 20), ("2", 10)]}),
        config={"unique_key": "id"},
        sql=BY_BYTES,
        engines=("trino",),
    ),
    daily(
        "field_whose_name_ends_in_time",
        Run(day(D1), source=ROWS),
        Run(day(D1, twice_resume=True), windows=[]),
        sql=IN_A_ROW,
        engines=("trino",),
    ),
    *(
        Case(
            f"both_rows_and_the_cure_{name}",
            config,
            AMOUNTS,
            [
                Run(days(D1, D2), source=ROWS + MANY),
                Run(
                    command=("test",),
                    before=("update {table} set amount = 2 where id >= 100",),
                    tests={"matches_full_refresh": "fail"},
                    says=(
                        f"row only in stored: {first}, amount = 2",
                        f"row only in fresh build: {first}, amount = 1",
                        f"dbt build --select both_rows_and_the_cure_{name} {options}",
                    ),
                ),
                Run(**cure, tests={"matches_full_refresh": "pass"}, rows=ROWS + MANY),
            ],
            properties=MATCHES,
        )
        for name, config, first, options, cure in [
            (
                "daily",
                DAILY,
                f"d = {D2}, id = 100",
                "--vars '{start_date: 2026-03-11, end_date: 2026-03-12}'",
                {"command": ("build",), "vars": days(D2, D2)},
            ),
            ("merged", merged(), f"id = 100, d = {D2}", "--full-refresh", {"command": ("build", "--full-refresh")}),
        ]
    ),
    daily(
        "parent_moves_to_another_day_and_loses_a_column",
        Run(day(D1), source=ROWS),
        Run(day(D2), source=[(D2, 1, 30), ROWS[1]], before=HAS_A_CHILD, rows=[(D2, 1, 30), ROWS[1]]),
        Run(day(D2), sql="select d, id from {source}", rows=[(D2, 1, None), ROWS[1]], queries={CHILDREN: [(1,)]}),
        config={"unique_key": "id", "on_schema_change": "append_new_columns"},
        engines=("duckdb", "postgres"),
    ),
    daily(
        "parent_is_refreshed_with_another_column",
        Run(day(D1), source=ROWS),
        Run(
            command=FULL_REFRESH,
            before=HAS_A_CHILD,
            sql="select *, 1 as extra from {source}",
            error=("cannot change the columns", "_note"),
        ),
        engines=("duckdb",),
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
