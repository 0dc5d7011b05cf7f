"""However little a source's rows change, their day is stale, and a plain build mends it."""

import math
import random
import struct
import uuid
from collections import Counter, defaultdict
from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest

from property.models import write_models
from property.oracle import days_between
from property.scheduled_model import read_ledger

pytestmark = [pytest.mark.slow, pytest.mark.engines("duckdb", "postgres")]

FIRST_DAY = date(2025, 1, 1)
MODEL = """
{{ config(materialized='idempotent', event_time='d') }}
select * from {{ twice.read(source('raw', 'near'), 'd') }} as near
"""
ODD_SETTINGS = {"extra_float_digits": "-15", "datestyle": "'SQL, DMY'", "intervalstyle": "sql_standard"}


def integers(bits, chance):
    number = chance.randrange(2 ** (bits - 2))
    halves = 2 ** (bits // 2) + 1
    return [(number, number + 1), (number, number + 2 ** (bits - 2)), (0, None), (0, -1), (0, halves)]


def decimals(digits, scale, chance):
    number = chance.randrange(10 ** (digits - 1), 10**digits - 1)
    return [tuple(format(Decimal(f"{each}e-{scale}"), "f") for each in (number, number + 1))]


def doubles(chance):
    numbers = [chance.random() * 10**power for power in (-300, 0, 17)]
    return [*((each, math.nextafter(each, math.inf)) for each in numbers), (0.0, -0.0), ("NaN", "Infinity")]


def reals(chance):
    bits = chance.randrange(0x3000_0000, 0x5000_0000)
    return [struct.unpack("2f", struct.pack("2I", bits, bits + 1))]


def texts(chance):
    word = "".join(chance.choices("abcdefgh", k=chance.randrange(3, 30)))
    return [
        (word, word.capitalize()),
        (word, word + " "),
        (word * 200 + "a", word * 200 + "b"),
        ("\u00e9", "e\u0301"),
        (None, ""),
        (None, "NULL"),
        ("", '""'),
    ]


def times(chance, text="{}"):
    time = datetime(2026, 1, 2) + timedelta(microseconds=chance.randrange(10**10))
    return [(text.format(time), text.format(time + timedelta(microseconds=1)))]


def near_values(engine, chance):
    """Pairs by type. The first of each type has no NULL."""
    number = chance.getrandbits(127)
    everywhere = {
        "boolean": [(False, True), (False, None)],
        "smallint": integers(16, chance),
        "integer": integers(32, chance),
        "bigint": integers(64, chance),
        "decimal(18, 6)": decimals(18, 6, chance),
        "decimal(38, 10)": [*decimals(38, 10, chance), *decimals(12, 10, chance), ("99999999.9999999999", "100000000")],
        "real": reals(chance),
        "double precision": doubles(chance),
        "varchar": texts(chance),
        "date": [("2026-01-02", "2026-02-01"), ("1926-01-02", "2026-01-02")],
        "time": times(chance, "{:%H:%M:%S.%f}"),
        "timestamp": times(chance),
        "timestamptz": times(chance, "{}+00"),
        "interval": [("1 day", "24 hours"), ("1 month", "30 days"), ("1 second", "1.000001 seconds")],
        "uuid": [(uuid.UUID(int=number), uuid.UUID(int=number ^ 1))],
        "json": [('{"a": 1}', '{"a": "1"}'), ("null", None)],
    }
    if engine == "postgres":
        return everywhere | {
            "numeric": [("1.0", "1.00")],
            "bytea": [("\\x00", "\\x0000"), ("", None)],
            "jsonb": [('{"a": 1.0}', '{"a": 1.00}')],
            "text[]": [('{"a,b"}', "{a,b}"), ("{NULL}", '{"NULL"}'), ("{}", None)],
            "double precision[]": [tuple(f"{{{each}}}" for each in doubles(chance)[1])],
        }
    return everywhere | {
        "hugeint": [*integers(128, chance), (1, 2**64)],
        "timestamp_ns": [("2026-01-02 03:04:05.000000001", "2026-01-02 03:04:05.000000002")],
        "blob": [("\\x00", "\\x00\\x00"), ("", None)],
        "varchar[]": [("['a, b']", "[a, b]"), ("[NULL]", "['NULL']"), ("[]", None)],
        "struct(x double, y double)": [tuple(f"{{'x': {each}, 'y': 0}}" for each in doubles(chance)[1])],
        "map(varchar, integer)": [("{a=1, b=2}", "{a=2, b=1}")],
    }


def near_days(values):
    """Two columns of each type, and pairs of a day's rows. A row has only its values that are not NULL."""
    columns, pairs = {"d": "date"}, []
    for number, (kind, near) in enumerate(values.items()):
        left, right = f"left_{number}", f"right_{number}"
        columns |= {left: kind, right: kind}
        pairs += [([{left: old}], [{left: new}]) for old, new in near]
        a, b = near[0]
        pairs += [
            ([{left: a, right: b}], [{left: b, right: a}]),
            ([{left: a}], [{right: a}]),
            ([{left: a, right: a}, {left: b, right: b}], [{left: a, right: b}, {left: b, right: a}]),
            ([{left: a}] * 2, [{left: b}] * 2),
        ]
        if kind == "varchar":
            pairs += [
                ([{left: f"a{mark}b", right: "c"}], [{left: "a", right: f"b{mark}c"}])
                for mark in ("", ",", "|", '","', " ")
            ]
    return columns, pairs


def fill(database, columns, rows_by_day):
    statements = database.fill_statements("near", columns, [])
    for day, rows in rows_by_day.items():
        for row in ({"d": day, **each} for each in rows):
            values = database.values({name: columns[name] for name in row}, [row.values()])
            statements.append(f"insert into {database.raw}.near ({', '.join(row)}) {values}")
    database.run_all(statements)


def read(database, schema, columns):
    """Each day's rows as exact text, since the drivers' own values would make some pairs equal."""
    exact = "set extra_float_digits = 3; " * (database.engine == "postgres")
    texts = ", ".join(f"cast({name} as varchar)" for name in columns)
    days = defaultdict(Counter)
    for day, *row in database.sql(f"{exact}select d, {texts} from {schema}.near"):
        days[day][tuple(row)] += 1
    return days


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 10))])
def test_a_near_change_is_mended(project, engine, seed):
    database = project.database
    if engine == "postgres" and seed % 2 == 0:
        database.run_all([f"alter database {database.name} set {name} = {to}" for name, to in ODD_SETTINGS.items()])
    columns, pairs = near_days(near_values(engine, random.Random(seed)))
    first, *changed, last = days_between(FIRST_DAY, FIRST_DAY + timedelta(len(pairs) + 1))
    pairs = dict(zip(changed, pairs, strict=True))
    write_models(project, {"near": MODEL}, sources=["near"])

    sources = []
    for side in (0, 1):
        fill(database, columns, {first: [{}], last: [{}], **{day: pair[side] for day, pair in pairs.items()}})
        project.succeed("build", twice_until=last + timedelta(1))
        sources.append(read(database, database.raw, columns))
        stored = read(database, database.schema, columns)
        assert [pair for day, pair in pairs.items() if stored[day] != sources[side][day]] == []

    assert [pair for day, pair in pairs.items() if sources[0][day] == sources[1][day]] == []
    _, *mending = read_ledger(database)[0]["near"]
    assert [day for entry in mending for day in entry.days] == changed
