"""Publications, columns, indexes, keys and views that somebody puts on or around a model's table."""

import pytest

from support.cases import D1, D2, D3, WINDOWED, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import AMOUNTS, CATCH_UP, FULL_REFRESH, daily, merged, with_deletes

POSTGRES, DUCKDB = ("postgres",), ("duckdb",)
ROWS = [(D1, 1, 10), (D2, 2, 20)]
CORRECTED = [(D1, 1, 11), ROWS[1]]
BOTH = days(D1, D2)
SCHEMA = "create schema if not exists {schema}"
# Postgres 18 lets nobody delete from a keyless table whose generated columns are not published with it.
PUBLISH = """
do $$ begin
    create publication everything for all tables;
    if current_setting('server_version_num')::int >= 180000 then
        execute 'alter publication everything set (publish_generated_columns = stored)';
    end if;
exception when duplicate_object then null;
end $$
"""
ROLE = "do $$ begin create role analyst; exception when duplicate_object then null; end $$"
WIDER = {**AMOUNTS, "amount": "bigint", "id": "bigint"}
SYNC = {"on_schema_change": "sync_all_columns"}
PARENT = (
    SCHEMA,
    "create table {table} (d date, id integer primary key, amount integer)",
    f"insert into {{table}} values ('{D1}', 1, 10)",
    "create table {schema}.{name}_child (id integer references {table} (id))",
    "insert into {schema}.{name}_child values (1)",
)
DUMPS = {"incremental_strategy": "history", "unique_key": "id", "meta": {"twice": {"dumps": True}}}

ALLOW_LOSS = {"twice_allow_loss": True}
CASCADE = (
    "alter table {table} add primary key (id)",
    "create table {schema}.{name}_child (id int primary key references {table} on delete cascade)",
    "insert into {schema}.{name}_child values (1)",
)
CHILDREN = "select id from {schema}.{name}_child"
STAYS = [(D1, 7, 7, 0), (D1, 8, 8, 0), (D2, 9, 9, 0)]
UNMOVED, MOVED = [*STAYS, (D1, 1, 1, 0)], [*STAYS, (D2, 1, 1, 0)]
SPARED = {"error": ("id = 1", "_child", "twice_allow_loss"), "rows": UNMOVED}
NOTE_ON_A = (
    "alter table {table} add unique (a)",
    "create table {schema}.{name}_note (owner int references {table} (a) on delete set null)",
    "insert into {schema}.{name}_note values (7)",
)
SERIAL = (
    "alter table {table} add number serial unique",
    "create table {schema}.{name}_note (number int primary key references {table} (number) on delete cascade)",
    "insert into {schema}.{name}_note select number from {table} where id = 1",
)


def parent(name, first, then, *statements, config=None, dates=BOTH, after=(), **expected):
    """A table to whose row 1 a child refers, with a cascade."""
    expected = {"rows": then, "queries": {CHILDREN: [(1,)]}, **expected}
    runs = Run(BOTH, source=first), Run(dates, source=then, before=(*CASCADE, *statements), **expected), *after
    columns = {"d": "date", "id": "integer", "a": "integer", "b": "integer"}
    return daily(f"parent_{name}", *runs, config=config, columns=columns, engines=POSTGRES)


COMMENTS = "select comment, data_type from duckdb_columns() where table_name = '{name}' and comment is not null"

CASES = [
    daily(
        "published_later",
        Run(BOTH, source=ROWS),
        Run(BOTH, source=CORRECTED, before=("alter table {table} replica identity nothing", PUBLISH), rows=CORRECTED),
        engines=POSTGRES,
    ),
    daily(
        "published_partitions",
        Run(
            BOTH,
            source=CORRECTED,
            before=(
                SCHEMA,
                PUBLISH,
                "create table {table} (d date, id integer, amount integer) partition by range (d)",
                "create table {schema}.part partition of {table} default",
                f"insert into {{table}} values ('{D1}', 1, 10)",
            ),
            rows=CORRECTED,
        ),
        engines=POSTGRES,
    ),
    daily(
        "published_with_a_hook",
        Run(BOTH, source=ROWS, before=(PUBLISH,), rows=[(D1, 1, 0), (D2, 2, 0)]),
        config={"post_hook": "update {{ this }} set amount = 0"},
        engines=POSTGRES,
    ),
    with_deletes(
        "published_side_table_" + "x" * 30,
        Run(BOTH, source=[(D1, 1, 1, True), (D1, 2, 1, False)], before=(PUBLISH,)),
        Run(BOTH, source=[(D2, 1, 2, False), (D2, 2, 2, True)], rows=[(D2, 1, 2, False)]),
        engines=POSTGRES,
    ),
    daily(
        "published_dumps",
        Run(BOTH, source=[(D1, 1, 10), (D2, 1, 10)], before=(PUBLISH,)),
        Run(BOTH, source=[(D1, 1, 10), (D2, 1, 11)], queries={"select amount from {table}": [(10,), (11,)]}),
        config=DUMPS,
        engines=POSTGRES,
    ),
    *(
        daily(
            f"view_of_another_role_{name}",
            Run(BOTH, source=ROWS),
            Run(
                command=FULL_REFRESH,
                source=CORRECTED,
                before=(
                    ROLE,
                    "grant select on {table} to analyst",
                    f"create {kind} {{schema}}.{{name}}_bi as select id from {{table}}",
                    f"alter {kind} {{schema}}.{{name}}_bi owner to analyst",
                ),
                rows=CORRECTED,
                queries={"select id from {schema}.{name}_bi": [(1,), (2,)]},
            ),
            engines=POSTGRES,
        )
        for name, kind in {"plain": "view", "stored": "materialized view"}.items()
    ),
    *(
        daily(
            f"generated_column_{name}",
            Run(BOTH, source=ROWS),
            Run(
                BOTH,
                before=(
                    "alter table {table} add doubled integer generated always as (amount * 2) stored",
                    "alter table {table} add number integer generated always as identity",
                    "alter table {table} add added_at timestamp default now()",
                ),
                says=("0 inserted, 0 updated, 0 deleted",),
            ),
            Run(BOTH, source=CORRECTED, queries={"select doubled from {table} where added_at < now()": [(22,), (40,)]}),
            Run(command=FULL_REFRESH, source=ROWS, queries={"select doubled from {table}": [(20,), (40,)]}),
            config=config,
            engines=POSTGRES,
        )
        for name, config in {"ignore": {}, "sync": SYNC, "merge": {**merged(), "on_schema_change": "fail"}}.items()
    ),
    *(
        daily(
            f"hand_updates_a_column_with_a_default_{name}",
            Run(CATCH_UP, source=ROWS),
            Run(
                CATCH_UP,
                before=("alter table {table} alter amount set default 0", "alter table {table} add n int default 7"),
            ),
            Run(CATCH_UP, before=("update {table} set amount = 1",), rows=[(*row, 7) for row in ROWS]),
            Run(CATCH_UP, windows=[]),
            config=config,
        )
        for name, config in {"replaced": {}, "merged": merged()}.items()
    ),
    daily(
        "generated_column_of_a_table_taken_over",
        Run(
            BOTH,
            source=ROWS,
            before=(
                SCHEMA,
                "create table {table} (d date, id int, doubled as (amount * 2), amount int, n int default 7)",
            ),
        ),
        Run(BOTH, source=CORRECTED, rows=[(D1, 1, 22, 11, 7), (D2, 2, 40, 20, 7)]),
        config=SYNC,
        engines=DUCKDB,
    ),
    daily(
        "indexed_columns_widen_and_go",
        Run(BOTH, source=ROWS),
        Run(
            day(D3),
            columns=WIDER,
            source=[(D3, 3, 2**40)],
            before=("create index by_amount on {table} (amount)", "create unique index by_id on {table} (id)"),
            rows=[*ROWS, (D3, 3, 2**40)],
        ),
        Run(
            day(D3),
            sql="select d, amount from {source}",
            rows=[(D1, 10), (D2, 20), (D3, 2**40)],
            queries={"select index_name from duckdb_indexes() where table_name = '{name}'": [("by_amount",)]},
        ),
        config=SYNC,
        engines=DUCKDB,
    ),
    daily(
        "primary_key_widens",
        Run(BOTH, source=ROWS, before=PARENT[:2]),
        Run(day(D3), columns=WIDER, source=[(D3, 2**40, 30)], rows=[*ROWS, (D3, 2**40, 30)]),
        Run(day(D3), source=[(D3, 1, 30)], error=("uplicate key",)),
        config=SYNC,
        engines=DUCKDB,
    ),
    *(
        daily(
            f"parent_{name}",
            Run(BOTH, source=CORRECTED, before=PARENT, rows=CORRECTED),
            Run(ALLOW_LOSS, FULL_REFRESH, source=[(D2, 1, 12), (D3, 3, 30)], rows=[(D2, 1, 12), (D3, 3, 30)]),
            Run(ALLOW_LOSS, FULL_REFRESH, source=[(D3, 3, 30)], error=(f"parent_{name}_child", "relationships")),
            Run(BOTH, columns=WIDER, source=ROWS, error=(f"parent_{name}_child", "columns")),
            config={**config, **SYNC},
            engines=DUCKDB,
        )
        for name, config in {"replaced": {}, "keyed": {"unique_key": "id"}, "merged": merged()}.items()
    ),
    *(
        daily(
            f"parent_keeps_its_children_{name}",
            Run(BOTH, source=ROWS),
            Run(
                BOTH,
                source=CORRECTED,
                before=(
                    "alter table {table} add primary key (id)",
                    f"create table {{schema}}.{{name}}_child (id int references {{table}} {action})",
                    "insert into {schema}.{name}_child values (1), (2)",
                ),
                rows=CORRECTED,
                queries={"select id from {schema}.{name}_child": [(1,), (2,)]},
            ),
            config=config,
            engines=POSTGRES,
        )
        for name, action, config in [("keyed", "", {"unique_key": "id"}), ("cascade", "on delete cascade", {})]
    ),
    parent("has_a_check_of_two_columns", [(D2, 1, 1, 2)], [(D2, 1, 5, 6)], "alter table {table} add check (a <= b)"),
    parent(
        "refers_to_itself",
        [(D2, 1, 2, 0), (D2, 2, None, 0)],
        [(D2, 1, 3, 0), (D2, 3, None, 0)],
        "alter table {table} add foreign key (a) references {table} on delete cascade",
    ),
    parent(
        "is_referred_to_by_two_keys",
        [(D2, 1, 1, 0)],
        [(D2, 1, 2, 0)],
        "alter table {table} add unique (a)",
        "create table {schema}.{name}_other (a int references {table} (a))",
    ),
    parent(
        "hands_on_a_unique_value",
        [(D2, 1, 1, 0), (D2, 2, 2, 0)],
        [(D2, 1, 2, 0), (D2, 3, 1, 0)],
        "alter table {table} add unique (a)",
    ),
    *(
        parent(
            f"moves_to_another_batch_{name}",
            UNMOVED,
            MOVED,
            config=config,
            dates=dates,
            after=[Run(BOTH, rows=MOVED, queries={CHILDREN: [(1,)]})],
            **SPARED,
        )
        for name, config, dates in [
            ("of_the_run", {}, {**BOTH, "twice_batch_days": 1}),
            ("of_a_later_run", {}, day(D1)),
            ("with_a_key", {"unique_key": "id"}, day(D1)),
        ]
    ),
    parent(
        "of_a_merge_moves_past_the_run",
        UNMOVED,
        [*STAYS, (D3, 1, 1, 0)],
        config=merged(vanished="delete"),
        **SPARED,
    ),
    parent(
        "is_refreshed",
        UNMOVED,
        UNMOVED,
        after=[
            Run(command=FULL_REFRESH, source=MOVED, rows=MOVED, queries={CHILDREN: [(1,)]}),
            Run(ALLOW_LOSS, FULL_REFRESH, source=STAYS, error=("foreign key",), queries={CHILDREN: [(1,)]}),
        ],
    ),
    parent("moves_with_leave", UNMOVED, MOVED, dates=day(D1, **ALLOW_LOSS), rows=STAYS, queries={CHILDREN: []}),
    parent("moves_with_no_child", UNMOVED, [(D2, 7, 7, 0), *UNMOVED[1:]], dates=day(D1), rows=UNMOVED[1:]),
    parent("is_deleted", UNMOVED, STAYS, after=[Run({**BOTH, **ALLOW_LOSS}, queries={CHILDREN: []})], **SPARED),
    with_deletes(
        "parent_is_deleted_by_a_merge",
        Run(day(D1), source=[(D1, 1, 1, False), (D2, 1, 2, True)]),
        Run(day(D2), before=CASCADE, rows=[], queries={CHILDREN: []}),
        engines=POSTGRES,
    ),
    parent(
        "of_a_merge_hands_a_value_to_another_key",
        UNMOVED,
        [(D1, 6, 7, 0), *UNMOVED[1:]],
        *NOTE_ON_A,
        "alter table {table} drop constraint {name}_pkey cascade",
        config=merged(vanished="delete"),
        error=("a = 7", "_note"),
        rows=UNMOVED,
    ),
    parent(
        "is_missing_from_a_dump",
        [(D1, 1, 1, 0), (D1, 7, 7, 0)],
        [(D1, 1, 1, 0), (D1, 7, 7, 0), (D2, 7, 7, 0)],
        config=merged(dumps=True),
        after=[Run({**BOTH, **ALLOW_LOSS}, rows=[(D2, 7, 7, 0)], queries={CHILDREN: []})],
        error=("id = 1", "_child", "twice_allow_loss"),
        rows=None,
    ),
    *(
        parent(
            f"is_a_version_that_begins_earlier_{name}",
            [(D2, 1, 1, 0)],
            [(D1, 1, 1, 0), (D2, 1, 1, 0)],
            config=config,
            error=("id = 1", "_child", "twice_allow_loss"),
            rows=None,
        )
        for name, config in {"changes": {**DUMPS, "meta": {}}, "dumps": DUMPS}.items()
    ),
    with_deletes(
        "parent_falls_back_to_a_delete",
        Run(BOTH, source=[(D1, 1, 1, True), (D2, 1, 2, False), (D2, 2, 1, False)]),
        Run(
            BOTH,
            source=[(D1, 1, 1, True), (D2, 2, 1, False), (D3, 1, 2, False)],
            before=CASCADE,
            error=("id = 1", "_child"),
            queries={CHILDREN: [(1,)]},
        ),
        config=merged(version="v", deleted="gone", vanished="delete"),
        engines=POSTGRES,
    ),
    parent(
        "is_referred_to_from_another_day",
        [(D1, 7, None, 0), (D1, 8, None, 0), (D1, 9, None, 0), (D2, 1, 9, 0)],
        [(D1, 7, None, 0), (D1, 8, None, 0), (D2, 1, 8, 0)],
        "alter table {table} add foreign key (a) references {table} on delete cascade",
        dates={**BOTH, "twice_batch_days": 1},
        error=("id = 9",),
        rows=None,
    ),
    parent(
        "gets_another_primary_key",
        UNMOVED,
        [(D1, 6, 7, 0), *UNMOVED[1:]],
        *NOTE_ON_A,
        error=("a = 7", "_note"),
        rows=UNMOVED,
    ),
    daily(
        "parent_is_referred_to_by_a_number_of_its_own",
        Run(BOTH, source=ROWS),
        Run(BOTH, source=[ROWS[0], (D2, 2, 21)], before=SERIAL, queries={"select * from {schema}.{name}_note": [(1,)]}),
        Run(BOTH, source=CORRECTED, error=("number = 1", "_note")),
        engines=POSTGRES,
    ),
    *(
        parent(
            f"loses_a_column_{name}",
            [(D2, 1, 1, 7)],
            [(D2, 1, 2, 8)],
            sql=WINDOWED.replace("*", "d, id, a"),
            rows=[(D2, 1, 2, *lost)],
            config={"on_schema_change": name},
        )
        for name, lost in {"append_new_columns": [None], "sync_all_columns": []}.items()
    ),
    daily(
        "parent_takes_no_key_twice",
        Run(BOTH, source=[(D1, 1, 11), (D1, 1, 12)], before=PARENT, error=("refused",)),
        engines=DUCKDB,
    ),
    daily(
        "view_keeps_its_barrier",
        Run(BOTH, source=ROWS),
        Run(
            command=FULL_REFRESH,
            before=("create view {schema}.{name}_safe with (security_barrier) as select * from {table} where id = 1",),
            queries={"select reloptions from pg_class where relname = '{name}_safe'": [(["security_barrier=true"],)]},
        ),
        engines=POSTGRES,
    ),
    daily(
        "comment_outlasts_a_retype",
        Run(BOTH, source=ROWS),
        Run(
            BOTH,
            columns=WIDER,
            source=ROWS,
            before=("comment on column {table}.amount is 'it''s net'", "create index {name}_ids on {table} (id)"),
            queries={COMMENTS: [("it's net", "BIGINT")]},
        ),
        config=SYNC,
        engines=DUCKDB,
    ),
]

# The cases share a database, and so the publication, which would also stop them from changing their sources.
for each in CASES:
    if each.engines == POSTGRES:
        each.runs[0].before += ("alter table {source} replica identity full",)

seen = cases_fixture(CASES)


@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
