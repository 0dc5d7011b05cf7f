"""Repeated, renamed and corrected files, and what the ledger says of them."""

import gzip
import hashlib
from datetime import date, datetime, timezone

import pytest

from twice.loaded_files.history import file_states
from twice.profile import runtime_config
from twice.project import Project

pytestmark = pytest.mark.engines("duckdb", "postgres")
on_duckdb = pytest.mark.engines("duckdb")

FIRST, SECOND = date(2026, 10, 1), date(2026, 10, 2)
A, B, A_NEXT_DAY = "a_2026_10_01.csv", "b_2026_10_01.csv", "a_2026_10_02.csv"

# Each step delivers a file that holds one id. Expected: the statuses, then the table's (id, _file).
STORIES = {
    "repeated": ([(A, "x"), (A, "x")], "loaded skipped", [("x", A)]),
    "renamed": ([(A, "x"), (B, "x")], "loaded skipped", [("x", A)]),
    "same content on another day": ([(A, "x"), (A_NEXT_DAY, "x")], "loaded loaded", [("x", A), ("x", A_NEXT_DAY)]),
    "corrected": ([(A, "x"), (B, "y"), (A, "z")], "loaded loaded loaded", [("y", B), ("z", A)]),
    "corrected and back": ([(A, "x"), (A, "y"), (A, "x")], "loaded loaded loaded", [("x", A)]),
    "corrected to no rows": ([(A, "x"), (A, ""), (A, "")], "loaded loaded skipped", []),
    "corrected to a copy": ([(A, "x"), (B, "y"), (B, "x")], "loaded loaded skipped", [("x", A)]),
    "copy of what was corrected": ([(A, "x"), (A, "y"), (B, "x")], "loaded loaded skipped", [("y", A)]),
    "repeated gzipped": ([(A, "x"), (A + ".gz", "x")], "loaded skipped", [("x", A)]),
    "corrected gzipped": ([(A, "x"), (A + ".gz", "y")], "loaded loaded", [("y", A + ".gz")]),
}


@on_duckdb
@pytest.mark.parametrize(("steps", "statuses", "rows"), STORIES.values(), ids=STORIES)
def test_story(inbox, steps, statuses, rows):
    printed = []
    for name, value in steps:
        content = f"id\n{value}\n".encode()
        printed.append(inbox.load(inbox.put(gzip.compress(content) if name.endswith(".gz") else content, name)))
    assert [output.split()[0] for output in printed] == statuses.split()
    assert inbox.rows("id, _file") == rows


def test_ledger_records_each_attempt_but_not_a_plain_repeat(inbox):
    good, bad, better = b"id\n1\n2\n", b"other\n1\n", b"id\n3\n"
    inbox.load(inbox.put(good, A), inbox.put(good, A), inbox.put(good, B), inbox.put(good, B))
    inbox.load(inbox.put(bad, A), exit_code=1)
    assert inbox.rows("id") == [("1",), ("2",)]
    inbox.load(inbox.put(better, A))

    def row(attempt, name, content, *outcome):
        return (1, "raw", "sales", attempt, name, FIRST, len(content), hashlib.sha256(content).hexdigest(), *outcome)

    columns = "format_version, table_schema, table_name, attempt, file_name, batch_date, size_bytes, sha256, status"
    assert inbox.ledger(f"{columns}, rows_loaded, rows_removed") == [
        row(1, A, good, "loaded", 2, 0),
        row(2, B, good, "skipped", 0, 0),
        row(3, A, bad, "failed", 0, 0),
        row(4, A, better, "loaded", 1, 2),
    ]


@on_duckdb
def test_batch_date_comes_from_the_name(inbox):
    names = {"s-2026-10-01.csv": FIRST, "20261002.csv": SECOND, "s_20261002083000.csv": SECOND}
    inbox.load(*(inbox.put(f"id\n{name}\n", name) for name in names))
    assert dict(inbox.rows("id, _batch_date")) == names

    unclear = ["sales.csv", "s_01_02_2026.csv", "s_2026_02_30.csv", "s_20261001_20261002.csv"]
    output = inbox.load(*(inbox.put("id\n1\n", name) for name in unclear), exit_code=1)
    assert output.count("--batch-date") == len(unclear)


def test_one_name_on_two_batch_dates_is_two_files(inbox):
    inbox.load(inbox.put("id\n1\n", "sales.csv"), "--batch-date", FIRST)
    inbox.load(inbox.put("id\n2\n", "sales.csv"), "--batch-date", SECOND)
    assert inbox.rows("id, _batch_date") == [("1", FIRST), ("2", SECOND)]


def test_reference_data_is_known_by_its_name_alone(inbox):
    countries, dated = inbox.put("id\nfr\n", "countries.csv"), inbox.put("id\nde\n", A)
    assert "--no-batch-date" in inbox.load(countries, dated, exit_code=1)
    output = inbox.load(countries, countries, inbox.put("id\nfr\n", "copy.csv"), "--no-batch-date")
    assert [line.split()[0] for line in output.splitlines()] == ["loaded", "skipped", "skipped"]
    assert states(inbox, recent=0) == []

    inbox.load(inbox.put("id\njp\n", "countries.csv"), "--no-batch-date")
    assert inbox.rows("id, _batch_date") == [("de", FIRST), ("jp", None)]


@on_duckdb
def test_a_load_with_no_date_does_not_stand_for_one_with_a_date(inbox):
    inbox.load(inbox.put("id\n", "sales.csv"), "--no-batch-date")
    assert inbox.load(inbox.put("id\n", "sales.csv"), "--batch-date", FIRST).startswith("loaded")


@on_duckdb
def test_namesakes_in_one_command_do_not_replace_each_other(inbox):
    output = inbox.load(inbox.put("id\n1\n", f"north/{A}"), inbox.put("id\n2\n", f"south/{A}"), exit_code=1)
    assert "same name and batch date" in output
    assert inbox.rows("id") == [("1",)]


@pytest.mark.parametrize("loss", ["drop table raw.sales", "delete from raw.sales", "drop table analytics.twice_files"])
def test_loading_again_after_a_loss_gives_one_copy(inbox, loss):
    file = inbox.put("id\n1\n")
    inbox.load(file)
    inbox.database.sql(loss)
    inbox.load(file)
    assert inbox.rows("id") == [("1",)]


@on_duckdb
def test_reload_mends_a_file_read_with_the_wrong_option(inbox):
    file = inbox.put("day\n01/02/2026\n")
    inbox.load(file, "--type", "day=date", "--date-order", "mdy")
    inbox.load(file, "--type", "day=date", "--date-order", "dmy", "--reload")
    assert inbox.rows("day") == [(date(2026, 2, 1),)]


def test_the_case_of_the_table_name_does_not_matter(inbox):
    file = inbox.put("id\n1\n")
    inbox.load(file, into="RAW.Sales")
    assert inbox.load(file).startswith("skipped")


def states(inbox, **options):
    folder = inbox.project.folder
    return file_states(runtime_config(Project(folder, folder, None)).credentials, **options)


def test_a_failure_is_shown_until_the_file_loads(inbox):
    assert states(inbox) == []
    started = datetime.now(timezone.utc)
    undated = inbox.put("id\n3\n", "undated.csv")
    inbox.load(inbox.put("", A), undated, inbox.put("id\n1\n", B), inbox.put("id\n2\n", A_NEXT_DAY), exit_code=1)

    shown = states(inbox, recent=1)
    expected = [(A_NEXT_DAY, "loaded"), ("undated.csv", "failed"), (A, "failed")]
    assert [(state.attempt.file_name, state.attempt.status) for state in shown] == expected
    assert all(str(state.table) == "raw.sales" and state.recorded_at >= started for state in shown)

    inbox.load(inbox.put("id\n1\n", A), undated, "--batch-date", FIRST)
    assert states(inbox, recent=0) == []


def test_a_failure_can_be_dismissed(inbox):
    def failures():
        return sorted((state.attempt.file_name, state.attempt.batch_date) for state in states(inbox, recent=0))

    assert "no failed load" in inbox.load("--dismiss", A, exit_code=2)
    inbox.load(inbox.put("id\n1\n", A))
    bad = [inbox.put("", name) for name in (A, B, "undated.csv")]
    inbox.load(*bad, exit_code=1)
    inbox.load(bad[1], "--batch-date", SECOND, exit_code=1)
    bad[0].unlink()

    inbox.load("--dismiss", A, "--dismiss", "mistyped.csv", exit_code=2)
    inbox.load("--dismiss", A, into="raw.other", exit_code=2)
    assert len(failures()) == 4
    inbox.load("--dismiss", bad[0], "--dismiss", "undated.csv")
    inbox.load("--dismiss", B, "--batch-date", FIRST)
    assert failures() == [(B, SECOND)]
    assert inbox.rows("id") == [("1",)]

    assert inbox.load(inbox.put("id\n1\n", A)).startswith("skipped")
    inbox.load(inbox.put("", A), exit_code=1)
    assert failures() == [(A, FIRST), (B, SECOND)]


def test_a_ledger_from_a_later_release_is_refused(inbox):
    inbox.load(inbox.put("id\n1\n", A))
    inbox.database.sql("update analytics.twice_files set format_version = 2")
    assert "Upgrade" in inbox.load(inbox.put("id\n2\n", B), exit_code=2)
    assert inbox.rows("id") == [("1",)]
