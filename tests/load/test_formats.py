"""The many ways to write the same rows, and the files that must be turned down."""

import gzip
from datetime import date, timedelta
from decimal import Decimal

import duckdb
import pytest

pytestmark = pytest.mark.engines("duckdb")
on_both = pytest.mark.engines("duckdb", "postgres")

CLEAN = 'id,note,amount\n007,"a, ""b""\nc",1.10\n8,é,\n'
ROWS = [("007", 'a, "b"\nc', "1.10"), ("8", "é", None)]
BODY = CLEAN.partition("\n")[2]
CRLF_BODY = '007,"a, ""b""\nc",1.10\r\n8,é,\r\n'
JSON_LINES = '{"id": "007", "note": "a, \\"b\\"\\nc", "amount": 1.10}\r\n\n{" NOTE": "é", "id": 8}'
JSON_ARRAY = f"[{JSON_LINES.replace('}', '},', 1)}]"

SAME = {
    "clean.csv": CLEAN,
    "upper.CSV": CLEAN,
    "bom.csv": "\ufeff" + CLEAN,
    "crlf.csv": "id,note,amount\r\n" + CRLF_BODY,
    "mixed line ends.csv": "id,note,amount\n" + CRLF_BODY,
    "line break in the header.csv": '"id\n",note,amount\r\n' + CRLF_BODY,
    "no last line end.csv": CLEAN.rstrip(),
    "blank lines.csv": "\n\nid,note,amount\n\n" + BODY + "\n",
    "empty rows.csv": CLEAN + ",,\n , ,\n",
    "line of spaces.csv": CLEAN + "  \n",
    "title.csv": "Sales report\n\n" + CLEAN,
    "padded title.csv": '"Sales, October",,\n,,\n' + CLEAN,
    "names.csv": " ID , Note,AMOUNT\n" + BODY,
    "order.csv": 'amount,id,note\n1.10,007,"a, ""b""\nc"\n,8,é\n',
    "all quoted.csv": '"id","note","amount"\n"007","a, ""b""\nc","1.10"\n"8","é",""\n',
    "trailing separator.csv": 'id,note,amount,\n007,"a, ""b""\nc",1.10,\n8,é,,\n',
    "semicolons.csv": 'Sales, October\nid;note;amount\n007;"a, ""b""\nc";1.10\n8;é;\n',
    "spaced.csv": 'id, note, amount\n007, "a, ""b""\nc", 1.10\n8, é, \n',
    "sep line.csv": 'sep=;\nid;note;amount\n007;"a, ""b""\nc";1.10\n8;é;\n',
    "tabs.tsv": 'id\tnote\tamount\n007\t"a, ""b""\nc"\t1.10\n8\té\t\n',
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "lines.jsonl": JSON_LINES,
    "array.json": JSON_ARRAY,
    "padded array.json": "\ufeff\n" + " " * 5_000 + JSON_ARRAY + "\n",
    "packed array.json.gz": gzip.compress(JSON_ARRAY.encode()),
    "packed.ndjson.gz": gzip.compress(JSON_LINES.encode()),
}

MANY_ROWS = CLEAN + "9,x,1\n" * 30
REFUSED = {
    "empty.csv": ("", "It is empty"),
    "empty.jsonl": ("\n", "It is empty"),
    "short row.csv": (CLEAN + "\n9,x\n", "Line 6 has 2 fields"),
    "late long row.csv": (MANY_ROWS + "9,x,1,2\n", "Line 35 has 4 fields"),
    "open quote.csv": (
        MANY_ROWS + '9,x,"1\n9,x,1\n',
        "Line 35 cannot be read (unexpected end of data)",
    ),
    "open quote under a title.csv": ("Title\n" + CLEAN + '9,x,"1', "Line 6 cannot be read"),
    "stray quote.csv": ("Title\n" + CLEAN + '9,"x"y,1\n', "Line 6 cannot be read"),
    "unknown column.csv": ("id,note,amount,tax\n1,a,2,3\n", "no column 'tax'"),
    "unknown key.jsonl": ('{"id": 1}\n{"tax": 2}\n', "no column 'tax'"),
    "missing column.csv": ("id,note\n1,a\n", "'amount'. To load NULL there, give --allow-missing-columns"),
    "repeated column.csv": ("id,note,amount,ID\n1,a,2,3\n", "two columns named 'id'"),
    "our column.csv": ("id,_file\n1,a\n", "_file, which twice fills itself"),
    "unnamed column.csv": ("id,note,amount,\n1,a,2,\n1,a,2,x\n", "Line 3: 'x' is in column 4, which has no name"),
    "no header.csv": (BODY, "--header-line"),
    "wide title.csv": ("Report,Sales\n" + CLEAN, "--header-line"),
    "total.csv": (CLEAN + "Total,,1.10\n,,\n", "Line 5 looks like a line of totals. Give --total-line"),
    "two delimiters.csv": ("a,b;c\nd,e;f\n", "--delimiter"),
    "cp1252.csv": (CLEAN.encode("cp1252"), "Line 4 is not utf-8 text. Name its encoding, as in --encoding"),
    "late cp1252.csv": (MANY_ROWS.encode() + b"9,\xe9,1\n", "Line 35 is not utf-8"),
    "utf-16.csv": (CLEAN.encode("utf-16"), "--encoding"),
    "utf-16 without bom.csv": ("id,note\n1,a\n".encode("utf-16-le"), "--encoding"),
    "cut short.csv.gz": (gzip.compress(CLEAN.encode())[:-8], "not a whole gzip file"),
    "long value.csv": (MANY_ROWS + "9,x," + "1" * 16_000_001, "Line 35 cannot be read (field larger than"),
    "long line.jsonl": ('{"id": "' + "1" * 16_000_000 + '"}', "Line 1 is over 16,000,000 bytes long"),
    "too wide.csv": (",".join(f"c{n}" for n in range(1001)), "more than 1,000 columns"),
    "long name.csv": ("x" * 64 + "\n1\n", "over 63 bytes"),
    "broken.jsonl": ('{"id": 1}\n\n{"id": \n', "Line 3 is not JSON"),
    "array on a line.jsonl": ('{"id": 1}\n[{"id": 1}]', "Line 2 is not an object"),
    "array of arrays.json": ('[{"id": 1}, [2]]', "Element 2 is not an object"),
    "array cut short.json": ('[{"id": 1}, {"id": 2}', "Line 1 is not JSON"),
    "array cut after a comma.json": ('\n[\n{"id": 1},', "Line 3 is not JSON"),
    "array without commas.json": ('[{"id": 1} {"id": 2}]', "Line 1 is not JSON"),
    "two arrays.json": ('[{"id": 1}]\n[{"id": 2}]', "Line 2 is not JSON"),
    "array without keys.json": ("[{}]", "without a single key"),
    "array with a repeated key.json": ('[{"id": 1, "id": 2}]', "the key 'id' twice"),
    "cp1252.json": (JSON_ARRAY.encode("cp1252"), "--encoding"),
    "utf-16.json": (JSON_ARRAY.encode("utf-16"), "--encoding"),
    "repeated key.jsonl": ('{"id": 1, "id": 2}', "the key 'id' twice"),
    "half a character.jsonl": ('{"id": "\\ud800"}', "Line 1 holds half a character"),
    "half a character in a key.jsonl": ('{"\\ud800": 1}', "half a character"),
    "keys alike.jsonl": ('{"id": 1, "ID": 2}', "differ only in case"),
    "not.parquet": (CLEAN, "could not be read"),
    "sheet.xlsx": (CLEAN, "must end in .csv"),
}


def parquet(inbox, query, name="sales_2026_10_01.parquet"):
    path = inbox.folder / name
    duckdb.connect().sql(query).to_parquet(str(path))
    return path


def test_every_spelling_gives_the_rows_of_the_clean_file(inbox):
    days = {name: date(2026, 1, 1) + timedelta(days) for days, name in enumerate(SAME)}
    inbox.load(*(inbox.put(content, f"{days[name]} {name}") for name, content in SAME.items()))
    loaded = inbox.rows("_batch_date, id, note, amount")
    assert {name: [row[1:] for row in loaded if row[0] == day] for name, day in days.items()} == dict.fromkeys(
        SAME, ROWS
    )


def test_a_bad_correction_names_its_fault_and_changes_nothing(inbox):
    inbox.create("id text, note text, amount text")
    for name in REFUSED:
        inbox.database.sql(f"insert into raw.sales values ('kept', null, null, '{name}', '2026-10-01')")
    files = [inbox.put(content, name) for name, (content, _) in REFUSED.items()]
    output = inbox.load(*files, inbox.put(CLEAN), "--batch-date", "2026-10-01", exit_code=1)

    messages = dict(inbox.ledger("file_name, message"))
    assert {name: messages[name] for name, (_, fault) in REFUSED.items() if fault not in (messages[name] or "")} == {}
    assert all(messages[name] in output for name in REFUSED)
    assert inbox.rows("id, note, amount") == ROWS + [("kept", None, None)] * len(REFUSED)


@on_both
def test_a_bad_first_file_makes_no_table(inbox):
    inbox.load(inbox.put(MANY_ROWS + "9\n"), exit_code=1)
    assert not inbox.has_table()


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (CLEAN.encode("cp1252"), ["--encoding", "cp1252"]),
        (CLEAN.encode("utf-16"), ["--encoding", "utf-16"]),
        (("\ufeff" + CLEAN).encode("utf-16-le"), ["--encoding", "utf-16-le"]),
        (CLEAN.replace("é,", "é, n/a") + "\n", ["--null", "n/a", "--null", "it's"]),
        ('Report,"Sales\nYear,2026\n' + CLEAN, ["--header-line", "3"]),
        ('id^note^amount\n007^"a, ""b""\nc"^1.10\n8^é^\n', ["--delimiter", "^"]),
        (CLEAN + ",Grand total,1.10\n", ["--total-line", "skip"]),
    ],
    ids=["cp1252", "utf-16", "utf-16-le", "null", "header line", "delimiter", "total"],
)
def test_an_option_settles_it(inbox, content, options):
    inbox.load(inbox.put(content), *options)
    assert inbox.rows("id, note, amount") == ROWS


def test_a_last_row_named_total_can_be_kept(inbox):
    inbox.load(inbox.put("company,n\nShell,1\nTotal,2\n"), "--total-line", "keep")
    assert inbox.rows("company") == [("Shell",), ("Total",)]


@on_both
def test_missing_columns_get_their_default_or_null(inbox):
    inbox.create("id text, note text, amount text default 'none'")
    inbox.load(inbox.put("id\n1\n"), "--allow-missing-columns")
    assert inbox.rows("id, note, amount") == [("1", None, "none")]


@on_both
def test_text_that_means_something_to_copy_stays_text(inbox):
    values = ["\\.", "a\n\\.\nb", "\\N", "NULL", "a\r\nb", " padded ", "a\tb", "#1"]
    inbox.load(inbox.put("id\n" + "".join(f'"{value}"\n' for value in values)))
    assert sorted(value for (value,) in inbox.rows("id")) == sorted(values)


@on_both
def test_json_keeps_every_digit_and_tells_empty_from_null(inbox):
    inbox.load(
        inbox.put('{"a": 12345678901234567890.10, "b": {"c": [0.10, "1", true]}, "d": "", "e": null}', "20261001.jsonl")
    )
    assert inbox.rows("a, b, d, e") == [("12345678901234567890.10", '{"c":[0.10,"1",true]}', "", None)]


def test_a_row_just_under_the_limit(inbox):
    inbox.load(inbox.put("id,note\n1,a\n2," + "x" * 15_999_000))
    assert inbox.rows("id, length(note)") == [("1", 1), ("2", 15_999_000)]


def test_a_key_may_first_appear_in_any_object(inbox):
    inbox.load(inbox.put('{}\n{"a": 1}\n{"b": 2}\n', "20261001.jsonl"))
    assert inbox.rows("a, b") == [("1", None), (None, "2"), (None, None)]


def test_an_empty_array_has_no_rows(inbox):
    assert "0 rows" in inbox.load(inbox.put("[]", "20261001.json"))
    inbox.load(inbox.put('[{"id": 1}]', "20261001.json"), inbox.put('[{"id": 2}]', "20261002.json"))
    inbox.load(inbox.put("[ ]\n", "20261001.json"))
    assert inbox.rows("id") == [("2",)]


def test_parquet(inbox):
    query = """select '007' as "ID ", 12345678901234567890.10 as amount, date '2026-10-01' as day, [1, 2] as tags"""
    packed = inbox.put(gzip.compress(parquet(inbox, query).read_bytes()), "sales_2026_10_02.parquet.gz")
    inbox.load(parquet(inbox, query), packed, "--type", "amount=decimal(22,2)", "--type", "day=date")
    expected = ("007", Decimal("12345678901234567890.10"), date(2026, 10, 1), "[1,2]")
    assert inbox.rows("id, amount, day, tags") == [expected, expected]

    too_fine = parquet(inbox, "select unnest([1.230, 1.235]) as amount")
    assert "Row 2: '1.235' does not fit" in inbox.load(too_fine, "--allow-missing-columns", exit_code=1)


@on_both
def test_damaged_parquet_fails_that_file(inbox):
    whole = parquet(inbox, "select md5(range::varchar) as id from range(1000)").read_bytes()
    output = inbox.load(inbox.put(whole[:4] + b"\xff" * 200 + whole[204:], "20261001.parquet"), exit_code=1)
    assert "could not be read" in output


@on_both
def test_names_never_become_sql_or_patterns(inbox):
    column, table = "a\"; drop table b; -- %s '", "t\"; drop table x; -- %s '"
    inbox.put("id\nwrong file\n", "id=9/it's 1 20261001.csv")
    file = inbox.put('id,"{}"\n1,2\n'.format(column.replace('"', '""')), "id=9/it's [1] 20261001.csv")
    inbox.load(file, into=f"new schema.{table}")
    relation = '"new schema"."{}"'.format(table.replace('"', '""'))
    assert inbox.database.sql(f"select * from {relation}") == [("1", "2", file.name, date(2026, 10, 1))]
    names = inbox.database.sql("select column_name from information_schema.columns where table_schema = 'new schema'")
    assert (column,) in names
