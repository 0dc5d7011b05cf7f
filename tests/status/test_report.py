"""One project with a model in each state, seen through each output and then repaired."""

import re
from datetime import date, datetime, timezone
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from status.commands import Status, files_and_rows, write_model
from support.cases import D0, D1, D2, D3, D4, D5, day, days
from support.shapes import window
from twice.cli import main

MARKUP = "<img&[red]x"
BAD_FILE = "<script>[bold]_2026_03_10.csv"
EVENTS = {"d": "date", "amount": "integer"}
ROWS = [(D0, 9), (D1, 1), (D1, 2), (D2, 3), (D3, 4), (D3, 5), (D3, 6), (D5, 7)]
FROM_EVENTS = "select * from raw.events where {{ twice.in_window('d') }}"
FROM_DAILY = "select * from {{ ref('daily') }} where {{ twice.in_window('d') }}"
MODELS = {
    "daily": (FROM_EVENTS, {}),
    "daily_view": ("select * from {{ ref('daily') }}", {"materialized": "view"}),
    "two_days": (
        "select d, max(amount) over (order by d range between interval '1' day preceding and current row) as amount"
        " from {{ ref('daily_view') }} where {{ twice.in_window('d', before=1) }}",
        {},
    ),
    "weekly": (FROM_DAILY, {"batch_size": "week"}),
    "monthly": (FROM_DAILY, {"batch_size": "month"}),
    "yearly": (FROM_DAILY, {"batch_size": "year"}),
    "total": (
        "select 1 as id, sum(amount) as amount from {{ ref('daily') }}",
        {"event_time": None, "unique_key": "id"},
    ),
    "gap": (FROM_EVENTS, {}),
    "after_gap": ("select * from {{ ref('gap') }} where {{ twice.in_window('d') }}", {}),
    "dropped": (FROM_EVENTS, {}),
    "new_view": ("select * from raw.events", {"materialized": "view"}),
    "new": ("select * from {{ ref('new_view') }} where {{ twice.in_window('d') }}", {}),
    MARKUP: (FROM_EVENTS, {"alias": "marked"}),
}


@pytest.fixture(scope="module")
def seen(new_project, tmp_path_factory):
    project, folder, seen = new_project(artifacts=True), tmp_path_factory.mktemp("files"), SimpleNamespace()
    database = project.database
    database.fill("events", EVENTS, ROWS)
    for name, (sql, config) in MODELS.items():
        write_model(project, name, sql, **config)

    project.succeed("run", "--exclude", "gap", "new_view+", "after_gap", **days(D1, D5))
    project.succeed("run", "--select", "gap", **day(D1))
    project.succeed("run", "--select", "gap+", **day(D3))
    database.sql("update raw.events set amount = 30 where amount = 3")
    project.succeed("run", "--select", "daily", **days(D1, D5))
    database.sql(f"drop table {database.schema}.dropped")

    def load(content):
        (folder / BAD_FILE).write_text(content)
        return CliRunner().invoke(main, project.arguments("load", str(folder / BAD_FILE), "--into", "raw.files"))

    assert load("id,amount\n1,2\n3,4,5\n").exit_code == 1
    seen.before = files_and_rows(project)
    seen.json = Status(project, "--json")
    seen.terminal = Status(project, "--html", str(folder / "status.html"))
    seen.page = (folder / "status.html").read_text(encoding="utf-8")
    seen.after = files_and_rows(project)

    seen.json.repair()
    seen.rows = {name: database.rows(name) for name in ("two_days", "after_gap", "dropped")}
    assert load("id,amount\n1,2\n").exit_code == 0
    seen.repaired = Status(project, "--json")
    return seen


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.cells, self.title = set(), "", {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        self.title = attributes.get("title")
        if tag == "section":
            self.section = self.cells.setdefault(attributes.get("id", "").removeprefix("model.user."), {})

    def handle_data(self, data):
        self.text += data
        if self.title:
            self.section[self.title], self.title = data, None


def test_a_day_between_two_built_days_is_missing(seen):
    assert seen.json.exit_code == 1
    assert seen.json.models["gap"] == {
        "name": "gap",
        "unique_id": "model.user.gap",
        "relation": "analytics.gap",
        "state": "missing",
        "table": "tracked",
        "grain": "day",
        "timezone": "UTC",
        "window_counts": {"built": 2, "kept": 0, "open": 0, "stale": 0, "missing": 1, "held": 0},
        "ranges": [
            {"start": "2026-03-10T00:00:00", "end": "2026-03-11T00:00:00", "state": "built"},
            {"start": "2026-03-11T00:00:00", "end": "2026-03-12T00:00:00", "state": "missing"},
            {"start": "2026-03-12T00:00:00", "end": "2026-03-13T00:00:00", "state": "built"},
        ],
    }


def test_one_changed_upstream_day_makes_the_windows_that_read_it_stale(seen):
    stale = {name: ranges for name in seen.json.models if (ranges := seen.json.ranges(name, "stale"))}
    assert stale == {
        MARKUP: [window(D2)],
        "two_days": [window(D2, D3)],
        "weekly": [window(D0, date(2026, 3, 15))],
        "monthly": [(datetime(2026, 3, 1), datetime(2026, 4, 1))],
        "yearly": [(datetime(2026, 1, 1), datetime(2027, 1, 1))],
    }
    total = seen.json.models["total"]
    assert (total["state"], total["grain"], total["ranges"]) == ("stale", None, [])


def test_a_dropped_table_misses_what_it_had_and_a_new_model_has_no_windows(seen):
    dropped, new = seen.json.models["dropped"], seen.json.models["new"]
    assert (dropped["table"], seen.json.ranges("dropped", "missing")) == ("dropped", [window(D1, D5)])
    assert (new["table"], new["state"], new["ranges"]) == ("never_built", "missing", [])


def test_the_terminal_has_a_calendar_for_each_grain(seen):
    blocks = {block.split()[0]: block.splitlines() for block in seen.terminal.stdout.split("\n\n")}
    assert blocks["gap"] == [
        "gap  missing  3 days, 2026-03-10 to 2026-03-12",
        "              1       5         10        15        20        25        30",
        "  2026-03                       ■ x ■",
        "  1 missing: 2026-03-11",
    ]
    assert blocks["weekly"][1:3] == ["              1       5         10", "  2026 Q1                       ~"]
    assert blocks["monthly"][1:3] == ["              Jan   Apr   Jul   Oct", "  2026            ~"]
    assert blocks["yearly"][1:3] == ["              0         5", "  2020s                   ~"]
    assert blocks["total"] == ["total  stale  whole table", f"  because {seen.json.models['total']['reason']}"]
    assert seen.terminal.stdout.endswith("".join(f"  {each}\n" for each in seen.json.report["repair_commands"]))


def test_the_page_counts_the_rows_of_each_window_although_one_batch_built_them_all(seen):
    cells = Page(seen.page).cells
    assert cells["two_days"] == {
        f"{D1}: built, 2 rows": "2",
        f"{D2}: stale, 1 row": "1",
        f"{D3}: stale, 3 rows": "3",
        f"{D4}: built, 0 rows": "0",
        f"{D5}: built, 1 row": "1",
    }
    assert cells["gap"][f"{D2}: missing, 0 rows"] == "\N{MULTIPLICATION SIGN}"
    assert cells["monthly"] == {"2026-03: stale, 7 rows": "7"}


def test_the_page_fetches_nothing(seen):
    assert "<style>" in seen.page
    assert not re.search(r'src=|href="[^#]|url\(|@import', seen.page)


def test_names_with_markup_stay_text(seen):
    page = Page(seen.page)
    assert not [tag for tag in page.tags if tag.startswith(("img", "script"))]
    for name in (MARKUP, BAD_FILE):
        assert name in page.text
        assert name in seen.terminal.stdout


def test_it_changes_no_table_and_no_file_of_the_project(seen):
    assert {"run_results.json", "manifest.json"} <= {path.name for path in seen.before[1]}
    assert seen.after == seen.before


def test_the_repair_leaves_every_model_built(seen):
    states = {name: model["state"] for name, model in seen.repaired.models.items()}
    assert states.pop("yearly") == ("open" if datetime.now(timezone.utc).year == D1.year else "built")
    assert set(states.values()) == {"built"}
    assert (D2, 30) in seen.rows["two_days"]
    assert len(seen.rows["dropped"]) == len(ROWS) - 1
    report = seen.repaired.report
    assert (seen.repaired.exit_code, report["ok"], report["repair_commands"]) == (0, True, [])


def test_the_repair_builds_nothing_outside_a_models_calendar(seen):
    assert {d for d, _ in seen.rows["after_gap"]} == {D3}


def test_a_failed_load_is_a_finding_until_the_file_loads(seen):
    [failure] = seen.json.report["failed_loads"]
    assert (failure["file_name"], failure["relation"], failure["batch_date"]) == (BAD_FILE, "raw.files", "2026-03-10")
    assert failure["message"].splitlines()[0] in seen.terminal.stdout
    assert seen.repaired.report["failed_loads"] == []


@pytest.mark.engines("duckdb")
def test_a_failed_load_alone_is_a_finding(project, tmp_path):
    (tmp_path / "sales_2026_03_10.csv").write_text("id,amount\n1,2,3\n")
    CliRunner().invoke(main, project.arguments("load", str(tmp_path / "sales_2026_03_10.csv"), "--into", "raw.sales"))

    seen = Status(project)
    assert seen.exit_code == 1
    assert seen.stdout.endswith("No model is materialized as idempotent. 1 file failed to load.\n")
