"""A row is never taken for the header, not even in the first file of a table."""

import pytest

pytestmark = pytest.mark.engines("duckdb")

PEOPLE = "alice,Paris\nbob,Rome\n"
IN_DOUBT = {
    "first name missing": ",city\n" + PEOPLE,
    "last name missing": "name,\n" + PEOPLE,
    "quoted": '"","city"\n"alice","Paris"\n"bob","Rome"\n',
    "semicolons": ";;city\nalice;a;Paris\nbob;b;Rome\n",
    "tabs": "\tcity\nalice\tParis\nbob\tRome\n",
    "no names": ",\n" + PEOPLE,
    "no names, with tabs": "\t\nalice\tParis\nbob\tRome\n",
    "one nameless column": '""\nalice\nbob\n',
    "one name too few": "city\n" + PEOPLE,
    "one column with commas": "name\nSmith, John\nDoe, Jane\n",
    "one column with commas further down": "name\nCher\nSmith, John\nDoe, Jane\n",
    "blank line below the header": "city\n\n" + PEOPLE,
    "sparse rows first": ",city\ncarol,\n" + PEOPLE,
    "below a title": "People\n\n,city\n" + PEOPLE,
    "below a sep line": "sep=,\n,city\n" + PEOPLE,
    "a word among numbers": "score\nalice,absent\nbob,3\n",
    "a word among numbers, set apart": ",score\n\nalice,absent\nbob,3\n",
    "double spaced": "score\n\nalice,absent\n\nbob,3\n",
}


def test_a_line_that_may_be_a_row_is_refused(inbox):
    inbox.load(
        *(inbox.put(text, f"{name}.csv") for name, text in IN_DOUBT.items()), "--batch-date", "2026-10-01", exit_code=1
    )
    assert [
        name for name, message in inbox.ledger("file_name, message") if "--header-line" not in (message or "")
    ] == []
    assert not inbox.has_table()


def test_a_table_that_exists_names_the_flag_too(inbox):
    inbox.create("name text, city text")
    assert "--header-line" in inbox.load(inbox.put(",city\n" + PEOPLE), exit_code=1)
    assert inbox.rows("name") == []


@pytest.mark.parametrize(
    ("text", "options"),
    [("\n" + PEOPLE, ["--header-line", 1]), (",city\nalice,city\nbob,Rome\n", ["--type", "city=text"])],
    ids=["header line without names", "declared name above"],
)
def test_an_option_does_not_make_a_row_the_header(inbox, text, options):
    assert "--header-line" in inbox.load(inbox.put(text), *options, exit_code=1)
    assert not inbox.has_table()


@pytest.mark.parametrize(
    ("above", "options"),
    [
        ("\n\n", []),
        ("sep=,\n", []),
        ("Scores\n\n", []),
        ("Scores,\n", ["--type", "n=text"]),
        ("Scores,\n", ["--header-line", 2]),
    ],
)
def test_a_title_that_can_be_told_is_passed_over(inbox, above, options):
    inbox.load(inbox.put(above + "name,n\nalice,1\nbob,2\n"), *options)
    assert inbox.rows("name, n") == [("alice", "1"), ("bob", "2")]


@pytest.mark.parametrize("groups", ["who,sales,", "who,sales,sales", "who,sales,costs"])
def test_a_header_of_two_rows_names_the_option_that_loads_it(inbox, groups):
    file = inbox.put(f"{groups}\nname,q1,q2\nalice,1,2\n")
    assert "--header-line 2" in inbox.load(file, "--type", "q1=integer", exit_code=1)
    inbox.load(file, "--type", "q1=integer", "--header-line", 2)
    assert inbox.rows("name, q1, q2") == [("alice", 1, "2")]


def test_the_flag_keeps_one_column_with_commas_whole(inbox):
    inbox.load(inbox.put(IN_DOUBT["one column with commas"]), "--header-line", 1)
    assert inbox.rows("name") == [("Doe, Jane",), ("Smith, John",)]
