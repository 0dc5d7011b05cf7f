"""Stored values and tables that an engine's own habits would lose."""

import duckdb
import pytest

from support.cases import D1, D2, D3, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import FULL_REFRESH, daily, versioned, with_deletes

ROWS = [(D1, 1, 10), (D2, 2, 20)]
RESPELLED = 'select d, id, amount as "Amount" from {source}'
PARTITIONED = (
    "create schema if not exists {schema}",
    "create table {table} (d date, id integer, amount integer) partition by range (d)",
    f"create table {{schema}}.{{name}}_a partition of {{table}} for values from ('{D1}') to ('{D2}')",
    f"create table {{schema}}.{{name}}_b partition of {{table}} for values from ('{D2}') to ('{D3}')",
    f"insert into {{table}} values ('{D1}', 9, 90)",
)
PARENT = (
    "create schema if not exists {schema}",
    "create table {schema}.{name}_all (d date, id integer, amount integer)",
)
PARTITION_A, PARTITION_B = "select * from {schema}.{name}_a", "select * from {schema}.{name}_b"
# A value, and another that has the same text.
LOOKALIKES = {
    "number": ("1::variant", "'1'::variant"),
    "width": ("1::variant", "1::bigint::variant"),
    "interval": ("(interval 1 day)::variant", "'1 day'::variant"),
    "inside": ("{'a': date '2026-01-01'}::variant", "{'a': '2026-01-01'}::variant"),
    "list": ("[1::variant]", "['1'::variant]"),
    "struct": ("{'a': true::variant}", "{'a': 'true'::variant}"),
    "union": ("1::union(n integer, t varchar)", "'1'::varchar::union(n integer, t varchar)"),
}
if duckdb.__version__.startswith("1.4."):  # it cannot store a variant
    LOOKALIKES = {"union": LOOKALIKES["union"]}


def lookalike(shape, name, old, new):
    select = "select d, id, v, {} as held from {{source}}".format
    return shape(
        f"lookalike_{name}_{shape.__name__}",
        Run(day(D1), source=[(D1, 1, 1)]),
        Run(day(D1), sql=select(new), queries={CHANGED: [(1, True), (2, True)]}),
        Run(day(D1), queries={CHANGED: [(1, True), (2, True), (3, False)]}),
        sql=select(old),
        columns={"d": "date", "id": "integer", "v": "integer"},
        engines=("duckdb",),
    )


CHANGED = "select batch_number, changed from {schema}.twice_ledger where relation = '{schema}.{name}'"
CASES = [
    *(
        daily(
            f"case_of_a_name_changes_{policy}",
            Run(day(D1), source=ROWS),
            Run(day(D2), sql=RESPELLED, rows=ROWS, queries={'select "Amount" from {table}': [(10,), (20,)]}),
            config={"on_schema_change": policy},
        )
        for policy in ("append_new_columns", "sync_all_columns")
    ),
    *(
        daily(
            f"case_of_a_name_changes_{policy}_{engines[0]}",
            Run(day(D1), source=ROWS),
            Run(day(D2), sql=RESPELLED, **expected),
            config={"on_schema_change": policy},
            engines=engines,
        )
        for policy in ("ignore", "fail")
        for engines, expected in [
            (("postgres",), {"error": ("Amount", "amount"), "rows": ROWS[:1]}),
            (("duckdb", "trino"), {"rows": ROWS}),
        ]
    ),
    with_deletes(
        "case_of_the_key_changes",
        Run(day(D2), source=[(D1, 1, 1, False), (D2, 1, 2, True), (D2, 2, 1, False)]),
        Run(day(D1), sql='select d as "D", id as "Id", v as "V", gone from {source}', rows=[(D2, 2, 1, False)]),
        config={"on_schema_change": "sync_all_columns"},
    ),
    daily(
        "case_changes_in_two_ways",
        Run(day(D1), source=ROWS),
        Run(day(D2), sql='select d, id, 1 as "Amount", 2 as "AMOUNT" from {source}', error=("only in case",)),
        config={"on_schema_change": "sync_all_columns"},
        engines=("postgres",),
    ),
    daily(
        "partitions_stay",
        Run(day(D2), source=ROWS, before=PARTITIONED, rows=[(D1, 9, 90), ROWS[1]]),
        Run(command=FULL_REFRESH, queries={PARTITION_A: ROWS[:1], PARTITION_B: ROWS[1:]}),
        Run(days(D1, D2, twice_resume=True), windows=[]),
        Run(command=FULL_REFRESH, source=[*ROWS, (D3, 3, 30)], error=("no partition",)),
        Run(
            command=FULL_REFRESH,
            source=ROWS,
            sql="select d as \"D\", amount + 0.5 as amount, 'new' as note from {source}",
            config={"indexes": [{"columns": ["note"]}]},
            queries={PARTITION_A: [(D1, 10.5, "new")], PARTITION_B: [(D2, 20.5, "new")]},
        ),
        Run(
            command=FULL_REFRESH,
            queries={"select count(*) from pg_indexes where tablename = '{name}' and indexdef like '%(note)'": [(1,)]},
        ),
        engines=("postgres",),
    ),
    daily(
        "partitions_keep_the_rows_that_refer_to_them",
        Run(
            command=FULL_REFRESH,
            source=[(D1, 9, 10)],
            before=(
                *PARTITIONED,
                "alter table {table} add primary key (d, id)",
                "create table {schema}.note (d date, id int, foreign key (d, id) references {table} on delete cascade)",
                f"insert into {{schema}}.note values ('{D1}', 9)",
            ),
            queries={PARTITION_A: [(D1, 9, 10)], "select id from {schema}.note": [(9,)]},
        ),
        Run(command=FULL_REFRESH, source=ROWS, error=("foreign key",)),
        engines=("postgres",),
    ),
    *(
        daily(
            f"{name}_stays_in_its_parent",
            Run(command=FULL_REFRESH, source=ROWS, before=before, queries={"select * from {schema}.{name}_all": ROWS}),
            engines=("postgres",),
        )
        for name, before in {
            "child": (*PARENT, "create table {table} () inherits ({schema}.{name}_all)"),
            "partition": (
                PARENT[0],
                PARENT[1] + " partition by range (d)",
                "create table {table} partition of {schema}.{name}_all default",
            ),
        }.items()
    ),
    daily(
        "parent_of_other_tables_is_not_replaced",
        Run(day(D1), source=ROWS),
        Run(
            command=FULL_REFRESH,
            before=("create table {schema}.archive () inherits ({table})",),
            error=("archive", "no inherit"),
        ),
        engines=("postgres",),
    ),
    daily(
        "swap_names_what_it_loses",
        Run(day(D1), source=ROWS),
        Run(
            command=FULL_REFRESH,
            before=("create policy own_rows on {table} using (true)", "create publication feed for table {table}"),
            says=("policy own_rows", "publication feed"),
        ),
        engines=("postgres",),
    ),
    *(lookalike(shape, name, *pair) for name, pair in LOOKALIKES.items() for shape in (daily, versioned)),
]

seen = cases_fixture(CASES)


@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
