"""Columns and types that change under a table, and tables that something else built."""

from decimal import Decimal

import pytest

from support.cases import D1, D2, D3, Run, as_parameters, cases_fixture, check, day
from support.shapes import EVENTS, FULL_REFRESH, daily, versioned, with_deletes

SHAPES = (daily, versioned)
BASE = {"d": "date", "id": "integer", "v": "integer", "note": "varchar"}
GAINED = {**BASE, "group": "varchar", "Net Total": "integer"}
LOST = {"d": "date", "id": "integer", "v": "integer"}
OLD = (D1, 1, 1, "old")
SYNC = {"on_schema_change": "sync_all_columns"}
INCREMENTAL = {"materialized": "incremental", "incremental_strategy": "append", "meta": {}}
UNFILTERED = "select * from {source}"


def changed(shape, name, policy, columns, row, **expected):
    return shape(
        f"{name}_{policy}_{shape.__name__}",
        Run(day(D1), source=[OLD]),
        Run(day(D2), columns=columns, source=[row], **expected),
        config={"on_schema_change": policy},
        columns=BASE,
    )


def retyped(name, policy, stored, incoming, **expected):
    """`stored` and `incoming` are each a type and a value. With `kept`, the table must hold both values exactly."""
    if expected.pop("kept", False):
        expected["rows"] = [(D1, stored[1]), (D2, incoming[1])]
    return daily(
        f"{name}_{policy}",
        Run(day(D1), source=[(D1, stored[1])]),
        Run(day(D2), columns={"d": "date", "x": incoming[0]}, source=[(D2, incoming[1])], **expected),
        config={"on_schema_change": policy},
        columns={"d": "date", "x": stored[0]},
    )


def exotic(shape, name, engine, first, second, setup=()):
    """Two values that a loose or missing equality would confuse."""
    sql = "select d, id, v, case when note = 'old' then FIRST else SECOND end as x from {source}"
    as_text = AS_TEXT[engine]
    probe = f"select count(*) from (select {as_text('x')} from {{table}} intersect select {as_text(second)}) as same"
    return shape(
        f"{name}_{engine}_{shape.__name__}",
        Run(day(D1), before=setup, source=[OLD], queries={probe: [(0,)]}),
        Run(day(D1), says=("0 inserted, 0 updated, 0 deleted",)),
        Run(day(D1), source=[(D1, 1, 1, "new")], queries={probe: [(1,)]}),
        columns=BASE,
        sql=sql.replace("FIRST", first).replace("SECOND", second),
        engines=(engine,),
    )


AS_TEXT = {
    "duckdb": lambda value: f"encode(cast({value} as varchar))",
    "postgres": lambda value: f"cast({value} as text)",
    "trino": lambda value: value,
}
EXOTIC = {
    "duckdb": {
        "json": ("""'{"a": 1}'::json""", """'{"a": 2}'::json"""),
        "array": ("['NULL', 'a']", "[null, 'a']"),
        "struct": ("{'a': 1, 'b': null::int}", "{'a': null::int, 'b': 1}"),
        "binary": (r"'\xff'::blob", r"'\xfe'::blob"),
        "nan": ("'nan'::double", "'inf'::double"),
        "zero": ("'0'::double", "'-0.0'::double"),
        "nocase": ("('a' collate nocase)", "('A' collate nocase)"),
    },
    "postgres": {
        "json": ("""'{"a": 1}'::json""", """'{"a": 2}'::json"""),
        "array": ("array['NULL', 'a']", "array[null, 'a']"),
        "struct": ("row(1, null)::pair", "row(null, 1)::pair", ("create type pair as (a int, b int)",)),
        "binary": (r"'\xff'::bytea", r"'\xfe'::bytea"),
        "nan": ("'nan'::float8", "'inf'::float8"),
        "zero": ("'0'::float8", "'-0'::float8"),
        "nocase": ("'a'::citext", "'A'::citext", ("create extension citext",)),
        "scale": ("1.0", "1.00"),
    },
    "trino": {
        "array": ("array['x', null]", "array[null, 'x']"),
        "struct": ("cast(row(1, null) as row(a int, b int))", "cast(row(null, 1) as row(a int, b int))"),
        "binary": ("x'ff'", "x'fe'"),
        "nan": ("nan()", "infinity()"),
    },
}


def contract(**types):
    columns = [{"name": name, "data_type": each} for name, each in types.items()]
    return {"config": {"contract": {"enforced": True}}, "columns": columns}


CASES = [
    *(
        case
        for shape in SHAPES
        for gained, lost in [((D2, 2, 1, "new", "g", 5), (D2, 2, 1))]
        for case in [
            changed(shape, "gains", "ignore", GAINED, gained, rows=[OLD, gained[:4]], says=("not storing group",)),
            changed(shape, "gains", "fail", GAINED, gained, error=("new columns: group",)),
            changed(shape, "gains", "append_new_columns", GAINED, gained, rows=[(*OLD, None, None), gained]),
            changed(shape, "gains", "sync_all_columns", GAINED, gained, rows=[(*OLD, None, None), gained]),
            changed(shape, "loses", "ignore", LOST, lost, error=("lost columns: note",)),
            changed(shape, "loses", "fail", LOST, lost, error=("lost columns: note",)),
            changed(shape, "loses", "append_new_columns", LOST, lost, rows=[OLD, (*lost, None)]),
            changed(shape, "loses", "sync_all_columns", LOST, lost, rows=[OLD[:3], lost]),
            changed(
                shape,
                "reorders",
                "fail",
                dict(reversed(BASE.items())),
                ("new", 1, 2, D2),
                rows=[OLD, (D2, 2, 1, "new")],
            ),
        ]
    ),
    retyped("too_large", "ignore", ("integer", 1), ("bigint", 5_000_000_000), error=("column x", "cannot hold")),
    retyped("fraction", "ignore", ("integer", 1), ("decimal(2, 1)", Decimal("1.5")), error=("column x", "1.5")),
    retyped("fraction", "append_new_columns", ("decimal(5, 0)", 1), ("double precision", 1.5), error=("1.5",)),
    retyped("fits", "ignore", ("integer", 1), ("bigint", 2), kept=True),
    retyped("fits", "fail", ("integer", 1), ("bigint", 2), error=("x was",)),
    retyped("leading_zeros", "ignore", ("integer", 1), ("varchar", "007"), error=("007",)),
    retyped("time_of_day", "ignore", ("date", D1), ("timestamp", f"{D1} 10:00:00"), error=("10:00",)),
    retyped("longer_text", "ignore", ("varchar(3)", "abc"), ("varchar(6)", "abcdef"), kept=True),
    retyped("too_large", "sync_all_columns", ("integer", 1), ("bigint", 5_000_000_000), kept=True),
    retyped("narrower", "sync_all_columns", ("decimal(5, 0)", 12345), ("decimal(2, 0)", 12), kept=True),
    retyped(
        "neither_holds",
        "sync_all_columns",
        ("decimal(5, 0)", 12345),
        ("decimal(2, 1)", Decimal("1.5")),
        error=("column x",),
    ),
    with_deletes(
        "remembered_deletes_follow_the_key_type",
        Run(day(D1), source=[(D1, 7, 2, True)]),
        Run(day(D2), columns={**EVENTS, "id": "bigint"}, source=[(D2, 5_000_000_000, 2, True)]),
        Run(day(D3), source=[(D3, 7, 1, False), (D3, 5_000_000_000, 1, False)], rows=[]),
        config=SYNC,
    ),
    with_deletes(
        "remembered_deletes_gain_a_version_column",
        Run(day(D1), source=[(D1, 7, 2, True)]),
        Run(
            day(D2),
            columns={**EVENTS, "n": "integer"},
            config={"meta": {"twice": {"version": ["v", "n"], "deleted": "gone"}}},
            source=[(D2, 7, 1, False, 1), (D2, 8, 1, True, 1)],
            rows=[],
        ),
        config=SYNC,
    ),
    *(
        shape(
            f"primary_key_{shape.__name__}",
            Run(
                day(D1),
                before=(
                    "create schema if not exists {schema}",
                    "create table {table} (d date, id integer primary key, v integer, note varchar)",
                ),
                source=[OLD],
            ),
            Run(day(D1), source=[(D1, 1, 1, "new")], rows=[(D1, 1, 1, "new")]),
            Run(
                day(D1),
                columns={**BASE, "n": "integer"},
                source=[(D1, 1, 1, "newer", 5)],
                rows=[(D1, 1, 1, "newer", 5)],
            ),
            config={"on_schema_change": "append_new_columns"},
            columns=BASE,
            engines=("duckdb", "postgres"),
        )
        for shape in SHAPES
    ),
    daily(
        "indexed_table_loses_a_column",
        Run(day(D1), source=[OLD]),
        Run(day(D2), columns=LOST, source=[(D2, 2, 1)], rows=[OLD[:3], (D2, 2, 1)]),
        config={**SYNC, "indexes": [{"columns": ["id"]}]},
        columns=BASE,
        engines=("duckdb", "postgres"),
    ),
    daily(
        "column_is_widened_beside_an_index_and_an_umlaut",
        Run(day(D1), source=[(D1, 1, 1)]),
        Run(
            day(D2),
            before=("create index {name}_d on {table} (d)",),
            columns={"d": "date", "größe": "integer", "x": "bigint"},
            source=[(D2, 2, 5_000_000_000)],
            rows=[(D1, 1, 1), (D2, 2, 5_000_000_000)],
        ),
        config=SYNC,
        columns={"d": "date", "größe": "integer", "x": "integer"},
        engines=("duckdb", "postgres"),
    ),
    daily(
        "view_becomes_a_table",
        Run(day(D1), source=[OLD], config={"materialized": "view"}),
        Run(day(D1), config={"materialized": "idempotent"}),
        Run(day(D2), source=[], rows=[OLD]),
        columns=BASE,
        sql=UNFILTERED,
    ),
    *(
        shape(
            f"takes_over_{shape.__name__}",
            Run(day(D1), source=[OLD], config=INCREMENTAL),
            Run(
                day(D2),
                source=[(D2, 2, 1, "new")],
                config={"materialized": "idempotent", **shape("").config},
                rows=[OLD, (D2, 2, 1, "new")],
            ),
            columns=BASE,
            sql=UNFILTERED,
        )
        for shape in SHAPES
    ),
    versioned(
        "takes_over_duplicate_keys",
        Run(day(D1), source=[OLD, OLD], config=INCREMENTAL),
        Run(
            day(D2),
            config={"materialized": "idempotent", **versioned("").config},
            error=("duplicate keys", "id = 1", "--full-refresh"),
        ),
        Run(command=FULL_REFRESH, rows=[OLD]),
        columns=BASE,
        sql=UNFILTERED,
    ),
    *(
        exotic(shape, name, engine, *values[:2], setup=values[2] if shape is daily and values[2:] else ())
        for shape in SHAPES
        for engine, kinds in EXOTIC.items()
        for name, values in kinds.items()
    ),
    daily(
        "contract_gains_a_column",
        Run(day(D1), source=[OLD], sql="select d, id from {source}", properties=contract(d="date", id="integer")),
        Run(
            day(D1),
            sql="select d, id, v from {source}",
            properties=contract(d="date", id="integer", v="integer"),
            error=("new columns: v", "append_new_columns"),
        ),
        Run(day(D1), config={"on_schema_change": "append_new_columns"}, rows=[OLD[:3]]),
        columns=BASE,
        engines=("duckdb", "postgres"),
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
