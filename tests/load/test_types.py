"""A value goes into a typed column exactly, or its file fails with the line."""

import re
from datetime import date, datetime, time, timezone
from decimal import Decimal
from itertools import islice

import pytest

pytestmark = pytest.mark.engines("duckdb", "postgres")
on_duckdb = pytest.mark.engines("duckdb")


def utc(*parts):
    return datetime(*parts, tzinfo=timezone.utc)


DAY = date(2026, 2, 1)
# The column's type and the command's options; then what fits, and what is refused with which words.
CASES = {
    "integer": (
        {"7": 7, " -7 ": -7, "7.0": 7, "": None, " ": None, "2147483647": 2147483647},
        {"1.5": "never rounded", "2147483648": "fit", "0x10": "fit", "1_0": "fit", "1.000": "--decimal-separator"},
    ),
    "decimal(20,2)": (
        {"123456789012345678.91": Decimal("123456789012345678.91"), ".5": Decimal("0.5"), "0.100": Decimal("0.1")},
        {"1.005": "never rounded", "1,234": "--decimal-separator", "1" * 19: "fit", "1e-3": "fit", "-": "fit"},
    ),
    "decimal(12,6)": (
        {"1e-05": Decimal("0.00001"), "-1.23450E+03": Decimal("-1234.5"), "1.5e1": Decimal(15)},
        {"1e-7": "never rounded", "1.23E+05": "plain digits", "e": "plain digits"},
    ),
    "decimal(9,2) --decimal-separator ,": (
        {"1.234,5": Decimal("1234.5"), "1.234": Decimal(1234), "-1 234,50": Decimal("-1234.5")},
        {"1.5": "fit", "1,234": "never rounded", "0.500": "fit"},
    ),
    "decimal(9,3) --decimal-separator .": ({"1,234": Decimal(1234), "1.234": Decimal("1.234")}, {"1,5": "fit"}),
    "double precision": (
        {"0.1": 0.1, "1e-5": 1e-5, "0.30000000000000004": 0.1 + 0.2, "0.10000000000000001": 0.1, "-inf": float("-inf")},
        {"9007199254740993": "15 digits", "1e400": "fit", "1e-400": "fit"},
    ),
    "real": ({"0.5": 0.5}, {"16777217": "6 digits"}),
    "date": (
        {"2026-02-01": DAY, "2026/2/1": DAY, "20260201": DAY, "2026-02-01T00:00:00": DAY}
        | dict.fromkeys(["Feb 1 2026", "1 Feb 2026", "February 1st, 2026", "01-FEB-2026", "1. feb. 2026"], DAY)
        | {"Jan 1 2000": date(2000, 1, 1), "June-3-2026": date(2026, 6, 3), "30 Sept 2026": date(2026, 9, 30)},
        {"01/02/2026": "--date-order", "2026-02-30": "real date", "26-02-01": "fit", "2026-02-01 10:00": "no time"}
        | dict.fromkeys(["Feb 30 2026", "01-Feb-26", "Feb 2026", "Feb 1", "1 Febr 2026", "1 Mai 2026"], "real date")
        | dict.fromkeys(["Feb 1 20260", "Feb 112 2026", "Feb 1 2026 BC", "1-2 Feb 2026", "Feb 1 2026 10:00"], "fit"),
    ),
    "date --date-order dmy": (
        {"01/02/2026": DAY, "1.2.2026": DAY, "1-02-2026": DAY, "Feb 1 2026": DAY, "2026-02-01": DAY},
        {"01/02/26": "fit"},
    ),
    "date --date-order mdy": ({"02/01/2026": DAY}, {"13/01/2026": "real date"}),
    "timestamp": (
        {
            "2026-02-01T08:30": datetime(2026, 2, 1, 8, 30),
            "1 Feb 2026 08:30": datetime(2026, 2, 1, 8, 30),
            "2026-02-01 08:30:00.5": datetime(2026, 2, 1, 8, 30, 0, 500000),
        },
        {
            "2026-02-01 08:30:00+02": "no offset",
            "2026-02-01 08:30:00.1234567": "6 decimals",
            "Feb 1 2026 8:30 PM": "real time",
        },
    ),
    "timestamp(0)": ({"2026-02-01": datetime(2026, 2, 1)}, {"2026-02-01 08:30:00.5": "0 decimals"}),
    "timestamptz": (
        {"2026-02-01T08:30Z": utc(2026, 2, 1, 8, 30), "2026-02-01 08:30:00+05:30": utc(2026, 2, 1, 3)},
        {"2026-02-01 08:30:00": "--timezone"},
    ),
    "timestamptz --timezone Europe/Berlin": (
        {"2026-07-01 08:00": utc(2026, 7, 1, 6), "2026-10-25 02:30:00+01": utc(2026, 10, 25, 1, 30)},
        {"2026-10-25 02:30:00": "skip or repeat", "2026-03-29 02:30:00": "skip or repeat"},
    ),
    "time": ({"08:30": time(8, 30)}, {"08:30:00+02": "08:30:00"}),
    "boolean": ({"TRUE": True, "no": False, "1": True, "y": True}, {"2": "true or false"}),
    "text not null": ({" ": " "}, {"": "requires a value"}),
}


@pytest.mark.parametrize("case", CASES)
def test_values(inbox, engine, case):
    fitting, refused = CASES[case]
    column_type, flag, options = case.partition(" --")
    inbox.create(f"id text, v {column_type}")
    files = [inbox.put("id,v\n" + "".join(f'"<{text}>","{text}"\n' for text in fitting))]
    good_row = f'"two\nlines","{next(iter(fitting))}"'
    # What is refused does not depend on the engine, so Postgres is given one such value.
    refused = dict(islice(refused.items(), 1 if engine == "postgres" else None))
    files += [
        inbox.put(f'id,v\n{good_row}\n\n,\nbad,"{text}"\n', f"{n}_20261001.csv") for n, text in enumerate(refused)
    ]
    inbox.load(*files, *(flag + options).split(), exit_code=1)

    assert dict(inbox.rows("id, v")) == {f"<{text}>": value for text, value in fitting.items()}
    for (message,), words in zip(inbox.ledger("message")[1:], refused.values(), strict=True):
        assert message.startswith("Line 6: ")
        assert words in message


@on_duckdb
def test_a_hint_fits_the_value(inbox):
    inbox.create("n integer, day date, note text")
    hints = {"n/a,,": ["--null"], ",-,": ["--null"], '"1,5",,': ["--decimal-separator"], "1.5,,": []}
    hints |= {",01/02/2026,": ["--date-order"], ",2026-02-30,": []}
    files = [inbox.put(f"n,day,note\n1,,\n{row}\n", f"{at}_20261001.csv") for at, row in enumerate(hints)]
    inbox.load(*files, inbox.put("n,day,note\npieces,,\n"), exit_code=1)
    named = [sorted(set(re.findall(r"--[a-z-]+", message))) for (message,) in inbox.ledger("message")]
    assert named == [*hints.values(), ["--header-line", "--null"]]

    inbox.load(inbox.put("n,day,note\nn/a,-,n/a\n-1,,n/a or so\n"), "--null", "n/a", "--null", "-")
    assert inbox.rows("n, day, note") == [(-1, None, "n/a or so"), (None, None, None)]


@on_duckdb
def test_a_new_table_is_the_same_in_any_order_of_loading(inbox):
    files = [inbox.put("Code,Day\n1,2026-10-01\n", "a_20261001.csv"), inbox.put("code,day\n007,01/02/2026\n")]
    for order in (files, files[::-1]):
        inbox.database.sql("drop table if exists raw.sales")
        inbox.load(*order)
        assert inbox.rows("code, day") == [("007", "01/02/2026"), ("1", "2026-10-01")]


def test_a_type_by_another_name(inbox):
    types = [word for each in ("x=double", "n=INT", "b=bool", "t=varchar") for word in ("--type", each)]
    for name in ("20261001.csv", "20261002.csv"):
        inbox.load(inbox.put("x,n,b,t\n0.1,7,yes,007\n", name), *types)
    assert inbox.rows("x, n, b, t") == [(0.1, 7, True, "007")] * 2


@on_duckdb
def test_a_point_before_three_digits_is_ambiguous_among_semicolons(inbox):
    file = inbox.put("id;v\na;1.234\n")
    assert "--decimal-separator" in inbox.load(file, "--type", "v=decimal(9,3)", exit_code=1)


@on_duckdb
def test_a_json_number_ignores_the_decimal_separator(inbox):
    inbox.load(inbox.put('{"v": 1.234}', "20261001.jsonl"), "--type", "v=decimal(9,3)", "--decimal-separator", ",")
    assert inbox.rows("v") == [(Decimal("1.234"),)]


def test_a_misfit_is_found_deep_in_a_file_with_mixed_line_ends(inbox):
    file = inbox.put("v\n" + "1\n" * 5000 + "x\n" + "1\n" * 5000 + "2\r\n3\n")
    assert "Line 5002: 'x'" in inbox.load(file, "--type", "v=integer", exit_code=1)


def test_a_constraint_fails_the_file_and_lets_a_correction_keep_its_keys(inbox):
    inbox.create("id integer primary key, v text")
    inbox.load(inbox.put("id,v\n41,old\n"))
    inbox.load(inbox.put("id,v\n41,new\n"))
    assert "41" in inbox.load(inbox.put("id,v\n42,a\n41,b\n", "20261002.csv"), exit_code=1).partition("refused")[2]
    assert inbox.rows("id, v") == [(41, "new")]


@pytest.mark.engines("postgres")
def test_types_that_only_postgres_has(inbox):
    inbox.create("code varchar(3), n numeric, doc jsonb, serial_id int generated always as identity")
    wide = "1" * 40 + "." + "1" * 40
    rows = [f"abc,{wide},[1]", "abc ,1,1", "a\0,1,1", "a,1,{"]
    inbox.load(*(inbox.put(f"code,n,doc\n{row}\n", f"{n}_20261001.csv") for n, row in enumerate(rows)), exit_code=1)
    assert inbox.rows("code, n, doc") == [("abc", Decimal(wide), [1])]
    assert [message[:7] for (message,) in inbox.ledger("message")[1:]] == ["Line 2:"] * 3
