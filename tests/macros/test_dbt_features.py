"""What a model keeps when it moves from dbt's incremental: contracts, hooks, grants, docs and the rest."""

from decimal import Decimal

import pytest

from support.cases import D1, D2, D3, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import AMOUNTS, FULL_REFRESH, daily, merged, versioned

WITH_TRANSACTIONS = ("duckdb", "postgres")
POSTGRES = ("postgres",)
ROWS = [(D1, 1, 10), (D2, 2, 20), (D3, 3, 30)]
INDEXES = """
    select regexp_replace(indexdef, '.*USING btree ', '') from pg_indexes where tablename = '{name}'
"""
GRANTS = """
    select grantee::text from information_schema.role_table_grants where table_name = '{name}' and grantee <> 'postgres'
"""
COMMENTS = {
    "duckdb": """select t.comment, c.comment from duckdb_tables() as t join duckdb_columns() as c using (table_oid)
        where t.schema_name = '{schema}' and t.table_name = '{name}' and column_name = 'id'""",
    "postgres": "select obj_description('{table}'::regclass), col_description('{table}'::regclass, 2)",
    "trino": """select comment, 'The id' from system.metadata.table_comments
        where catalog_name = 'iceberg' and schema_name = '{schema}' and table_name = '{name}'""",
}
HOOK_LOG = "select step, seen from {schema}.{name}_log"
XMIN = "select count(distinct xmin::text) from {table}"
ROLE = "do $$ begin create role {}; exception when duplicate_object then null; end $$"


def contract(amount="integer", **constraints):
    columns = [{"name": name, "data_type": kind} for name, kind in {**AMOUNTS, "amount": amount}.items()]
    return {"config": {"contract": {"enforced": True}}, "columns": columns, **constraints}


def constraint(kind, **more):
    return {"constraints": [{"type": kind, "warn_unsupported": False, **more}]}


def not_null_amount():
    properties = contract()
    properties["columns"][2].update(constraint("not_null"))
    return properties


def hook(step, transaction=True):
    sql = f"insert into {{schema}}.{{name}}_log select '{step}', count(*) from {{table}}"
    return {"sql": sql, "transaction": transaction}


def with_hooks(name, *runs, **config):
    tables = ("create schema if not exists {schema}", "create table {schema}.{name}_log (step varchar, seen bigint)")
    first = Run(day(D1), source=ROWS, before=tables)
    runs[0].config = config
    return daily(name, first, *runs, engines=WITH_TRANSACTIONS if runs[0].error else ())


CASES = [
    daily(
        "contract_type_changes",
        Run(day(D1), source=[(D1, 1, "ten")]),
        Run(day(D1), columns=AMOUNTS, source=ROWS, error=("contract", "data type mismatch")),
        columns={**AMOUNTS, "amount": "varchar"},
        properties=contract("varchar"),
    ),
    daily(
        "contract_never_rounds",
        Run(day(D1), source=[(D1, 1, Decimal("1.230"))], rows=[(D1, 1, Decimal("1.23"))]),
        Run(day(D2), source=[(D2, 1, Decimal("1.235"))], error=("1.235",)),
        columns={**AMOUNTS, "amount": "decimal(10, 3)"},
        properties=contract("decimal(10, 2)"),
        engines=POSTGRES,
    ),
    daily(
        "contract_with_a_named_key",
        Run(day(D1), source=ROWS),
        Run(day(D1)),
        Run(command=FULL_REFRESH),
        Run(command=FULL_REFRESH, rows=ROWS),
        Run(day(D1), source=[(D1, 2, 10)], error=("uplicate key",)),
        properties=contract(**constraint("primary_key", name="sales_pk", columns=["id"])),
        engines=WITH_TRANSACTIONS,
    ),
    daily(
        "contract_with_not_null",
        Run(day(D1), source=ROWS),
        Run(command=FULL_REFRESH, rows=ROWS),
        Run(day(D1), source=[(D1, 1, None)], error=("amount",)),
        properties=not_null_amount(),
    ),
    with_hooks(
        "hooks_run_once_around_all_batches",
        Run(
            days(D2, D3, twice_batch_days=1),
            queries={HOOK_LOG: [("after", 3), ("before", 1), ("post", 3), ("pre", 1)]},
        ),
        pre_hook=[hook("pre"), hook("before", transaction=False)],
        post_hook=[hook("post"), hook("after", transaction=False)],
    ),
    with_hooks(
        "failed_post_hook_undoes_the_batch",
        Run(day(D2), error=("no_such_table",), queries={HOOK_LOG: [("before", 1)]}),
        pre_hook=[hook("pre"), hook("before", transaction=False)],
        post_hook=[hook("post"), "select * from no_such_table"],
    ),
    daily(
        "sql_header",
        Run(days(D2, D3, twice_batch_days=1), source=ROWS, rows=[(D2, 5), (D3, 5)]),
        Run(command=("test",), tests={"idempotent": "pass"}),
        config={"sql_header": "create temporary table {name}_rate as select 5 as rate;"},
        sql="select d, rate from {source}, {name}_rate",
        properties={"data_tests": ["twice.idempotent"]},
        engines=WITH_TRANSACTIONS,
    ),
    daily(
        "sql_header_sets_the_session",
        Run(days(D2, D3, twice_batch_days=1), source=ROWS, rows=[(d, "information_schema") for d in (D2, D3)]),
        config={"sql_header": "use information_schema;"},
        sql="select d, current_schema as in_use from {source}",
        engines=("trino",),
    ),
    *(
        daily(
            f"persist_docs_{engine}",
            Run(day(D1), source=ROWS, queries={query: [("It's the table", "The id")]}),
            Run(day(D1, twice_resume=True), windows=[]),
            Run(command=FULL_REFRESH, queries={query: [("It's the table", "The id")]}),
            config={"persist_docs": {"relation": True, "columns": True}},
            properties={"description": "It's the table", "columns": [{"name": "id", "description": "The id"}]},
            engines=(engine,),
        )
        for engine, query in COMMENTS.items()
    ),
    daily(
        "grants",
        Run(
            day(D1),
            source=ROWS,
            before=(ROLE.format("finance"), ROLE.format("support")),
            queries={GRANTS: [("finance",)]},
        ),
        Run(day(D1), config={"grants": {"select": ["support"]}}, queries={GRANTS: [("support",)]}),
        Run(command=FULL_REFRESH, queries={GRANTS: [("support",)]}),
        Run(command=FULL_REFRESH, config={"grants": {"select": ["finance"]}}, queries={GRANTS: [("finance",)]}),
        config={"grants": {"select": ["finance"]}},
        engines=POSTGRES,
    ),
    daily(
        "indexes_do_not_pile_up",
        Run(day(D1), source=ROWS, queries={INDEXES: [("(amount)",), ("(d)",), ("(id)",)]}),
        Run(day(D2)),
        Run(command=FULL_REFRESH),
        Run(command=FULL_REFRESH, queries={INDEXES: [("(amount)",), ("(d)",), ("(id)",)]}),
        Run(day(D1), config=merged(["id", "d"]), queries={INDEXES: [("(amount)",), ("(id)",), ("(id, d)",)]}),
        config={"unique_key": "id", "indexes": [{"columns": ["amount"]}, {"columns": ["id"]}]},
        engines=POSTGRES,
    ),
    *(
        shape(
            f"unchanged_rerun_writes_no_row_{shape.__name__}",
            Run(days(D1, D3), source=ROWS),
            Run(day(D2), queries={XMIN: [(1,)]}),
            Run(day(D2), source=[(D2, 2, 21)], queries={XMIN: [(2,)]}),
            columns={"d": "date", "id": "integer", "v": "integer"},
            engines=POSTGRES,
        )
        for shape in (daily, versioned)
    ),
    daily(
        "views_survive_a_refresh",
        Run(day(D1), source=ROWS),
        Run(
            command=FULL_REFRESH,
            before=(
                "create view {schema}.{name}_a as select id from {table}",
                "create view {schema}.{name}_b as select count(*) as n from {schema}.{name}_a",
            ),
            queries={"select n from {schema}.{name}_b": [(3,)]},
        ),
    ),
    daily(
        "view_in_the_way_is_named",
        Run(day(D1), source=ROWS),
        Run(
            day(D2),
            before=("create view {schema}.{name}_report as select amount from {table}",),
            columns={**AMOUNTS, "amount": "bigint"},
            source=ROWS,
            error=("view_in_the_way_is_named_report",),
        ),
        Run(command=FULL_REFRESH, error=("view_in_the_way_is_named_report", "drop it")),
        config={"on_schema_change": "sync_all_columns"},
        engines=POSTGRES,
    ),
    daily(
        "views_of_this_run_make_way",
        Run(day(D1), source=ROWS),
        Run(day(D2), columns={**AMOUNTS, "amount": "bigint"}, source=ROWS),
        Run(command=FULL_REFRESH, columns=AMOUNTS, source=ROWS, queries={"select n from {schema}.{name}_b": [(3,)]}),
        config={"on_schema_change": "sync_all_columns"},
        models={
            "{name}_a": "select * from {{ ref('{name}') }}",
            "{name}_b": "select count(*) as n from {{ ref('{name}_a') }}",
        },
    ),
    daily(
        "foreign_key_survives_a_refresh",
        Run(day(D1), source=ROWS),
        Run(
            command=FULL_REFRESH,
            before=("create table {schema}.{name}_child (id integer references {table} (id))",),
            queries={"select contype::text from pg_constraint where confrelid = '{table}'::regclass": [("f",)]},
        ),
        properties=contract(**constraint("primary_key", columns=["id"])),
        engines=POSTGRES,
    ),
    versioned(
        "long_name_" + "x" * 42,
        Run(day(D2), source=[(D1, 7, 1, False), (D2, 7, 2, True)]),
        Run(command=FULL_REFRESH),
        Run(day(D1), rows=[]),
        config=merged(version="v", deleted="gone"),
        columns={"d": "date", "id": "integer", "v": "integer", "gone": "boolean"},
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
