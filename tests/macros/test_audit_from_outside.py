"""What readers, `twice status` and the models downstream see of an audit."""

import re

import pytest

from faults.background import PAUSED, Background
from faults.reader import PollingReader, frozen
from status.commands import Status, declare_sources, files_and_rows, write_model
from support.cases import D2, D3
from support.shapes import AMOUNTS, CATCH_UP, FIVE_DAYS, window, with_amount

BAD_D3 = with_amount(D3, None)
# Stops dbt just after the first test has run on the staged rows.
PAUSE = """
{% macro get_test_sql() %}
    {% if var('pause', false) and model.get('has_tested') %}{% do log('PAUSED', info=true) %}{% endif %}
    {% do model.update(has_tested=true) %}
    {% do return(dbt.get_test_sql(*varargs, **kwargs)) %}
{% endmacro %}
""".replace("PAUSED", PAUSED)


@pytest.fixture
def shop(project):
    project.database.fill("events", AMOUNTS, FIVE_DAYS[:1])
    declare_sources(project, watched=["events"])
    events = "select * from {{ twice.read(source('raw', 'events')) }} as events"
    write_model(project, "daily", events, meta={"twice": {"audit": True}})
    write_model(project, "later", "select * from {{ twice.read(ref('daily')) }} as daily")
    columns = [{"name": "amount", "data_tests": ["not_null"]}, {"name": "id", "data_tests": ["not_null"]}]
    project.write_yaml("models/daily.yml", {"models": [{"name": "daily", "columns": columns}]})
    project.succeed("run", **CATCH_UP)
    project.database.fill("events", AMOUNTS, BAD_D3)
    return project


def test_a_held_day_is_shown_and_then_published(shop, tmp_path):
    outcome = shop.dbt("build", **CATCH_UP)
    assert "Nothing is left stale" not in outcome.log
    file = re.search(r"run the query in (.*)", outcome.message("daily"))[1]
    assert shop.database.sql((shop.folder / file).read_text().strip().rstrip(";")) == [BAD_D3[2]]

    seen = Status(shop, "--json", "--html", str(tmp_path / "page.html"), **CATCH_UP)
    assert (seen.exit_code, seen.models["daily"]["state"]) == (1, "held")
    assert seen.ranges("daily", "held", cause="audit") == [window(D3)]
    assert "held because it fails not_null_daily_amount" in (tmp_path / "page.html").read_text()
    assert f"1 held: {D3}\n    because it fails not_null_daily_amount" in Status(shop, **CATCH_UP).stdout

    shop.database.fill("events", AMOUNTS, FIVE_DAYS)
    shop.succeed("build", **CATCH_UP)
    assert shop.database.rows("daily") == shop.database.rows("later") == FIVE_DAYS

    shop.database.fill("events", AMOUNTS, with_amount(D3, 30))
    assert Status(shop, "--json", **CATCH_UP).ranges("daily", "stale") == [window(D3)]


@pytest.mark.engines("postgres")
def test_a_reader_never_sees_a_held_row(shop):
    with PollingReader(shop.database, ["daily"]) as reader:
        reader.read_all()
        assert shop.dbt("run", twice_batch_days=2, **CATCH_UP).status("daily") == "error"
    good = [row for row in BAD_D3 if row[0] != D3]
    assert {frozen(good[:1]), frozen(good)} <= reader.seen["daily"] <= {frozen(good[:count]) for count in range(1, 5)}


def test_a_crash_during_the_audit_changes_nothing(shop):
    def stored():
        return {name: rows for name, rows in files_and_rows(shop)[0].items() if not name.startswith("tmp_twice")}

    shop.write("macros/pause.sql", PAUSE)
    shop.database.fill("events", AMOUNTS, with_amount(D2, 20))
    before = stored()
    with Background(shop, "run", pause=True, **CATCH_UP) as run:
        run.wait_until_held()
        run.kill()
    assert stored() == before
    shop.succeed("run", **CATCH_UP)
    assert shop.database.rows("daily") == with_amount(D2, 20)
