"""What stops the command before any file is loaded."""

import pytest

from servers.ports import free_port

pytestmark = pytest.mark.engines("duckdb", "postgres")


@pytest.mark.engines("duckdb")
@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--type", "id=text); drop table x; --"], "should be COLUMN=TYPE"),
        (["--type", "id=decimal(39,2)"], "up to 38 digits"),
        (["--type", "id=date"], "A load never alters a table"),
        (["--date-order", "dmy"], "--date-order would do nothing"),
        (["--encoding", "klingon"], "Try utf-8"),
        (["--timezone", "Mars/Olympus"], "Europe/Berlin"),
        (["--delimiter", "::"], "one ASCII character"),
        (["--batch-date", "01/02/2026"], "%Y-%m-%d"),
        (["--batch-date", "2026-10-01", "--no-batch-date"], "Leave one out"),
        (["--dismiss", "a.csv"], "Give either"),
    ],
)
def test_a_wrong_option(inbox, options, words):
    inbox.create("id text")
    assert words in inbox.load(inbox.put("id\n1\n"), *options, exit_code=2)
    assert inbox.rows("id") == []


@pytest.mark.engines("duckdb")
def test_a_table_name_without_its_schema(inbox):
    assert "raw.sales" in inbox.load(inbox.put("id\n1\n"), into="sales", exit_code=2)


def test_the_advice_for_a_table_without_our_columns_works(inbox):
    inbox.database.sql("create table raw.sales as select 'old' as id")
    file = inbox.put("id\nnew\n")
    inbox.database.sql(inbox.load(file, exit_code=2).partition("Add them:")[2])
    inbox.load(file)
    assert inbox.rows("id") == [("new",), ("old",)]


def test_a_type_that_cannot_be_filled_exactly(inbox):
    inbox.create("id integer[]")
    assert "Make it text" in inbox.load(inbox.put("id\n[1.5]\n"), exit_code=2)


@pytest.mark.engines("duckdb")
def test_a_database_in_memory(inbox):
    inbox.project.write_profile(path=":memory:")
    assert "Give the profile a path" in inbox.load(inbox.put("id\n1\n"), exit_code=2)


@pytest.mark.engines("postgres")
def test_a_server_that_is_down(inbox):
    inbox.project.write_profile(port=free_port())
    assert "Connection refused" in inbox.load(inbox.put("id\n1\n"), exit_code=2)
