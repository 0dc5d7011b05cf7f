"""A warehouse that an earlier release built, used by the working tree. The tests look at one story, step by step."""

import json
from datetime import timedelta
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from twice.cli import main
from upgrade import shop
from upgrade.dumps import restore
from upgrade.shop import D1, D2, D3, FORMAT_2, NEW_DAY, RELEASES, at
from upgrade.stored import ADDED_IN_FORMAT_2, AFTER_THE_NEW_DAY, Stored

pytestmark = pytest.mark.slow


def twice(arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    return SimpleNamespace(exit_code=result.exit_code, stdout=result.stdout, output=result.output)


@pytest.fixture(scope="module", params=RELEASES)
def story(new_project, request):
    release = request.param
    project = restore(new_project(), release)
    database = project.database
    story = SimpleNamespace(database=database, released=Stored(database), expected=dict(AFTER_THE_NEW_DAY))
    if release == FORMAT_2:
        story.expected.update(ADDED_IN_FORMAT_2)
        views = f"{database.raw}.page_views"
        database.sql(f"delete from {views} where viewed_on = date '{D1}'")
        database.sql(f"update {views} set views = 80 where viewed_on = date '{D3}'")

    # Each model takes many seconds on Trino, so one of each strategy stands for the rest.
    is_slow = database.engine == "trino"
    sample = [name for name in ("orders", "daily_views", "stock_levels") if name in story.expected]
    story.expected = {name: story.expected[name] for name in (sample if is_slow else story.expected)}
    selection = ["--select", "stg_order_events", *sample] if is_slow else []
    story.status = twice(project.arguments("status", "--json", "--select", "orders"))
    story.after_status = Stored(database)
    story.upgrade = project.dbt("run" if is_slow else "build", *selection, twice_until=NEW_DAY)
    story.after_upgrade = Stored(database)

    shop.deliver(project, NEW_DAY, release)
    if shop.has_loader(database):
        story.load = twice(shop.load_arguments(project, D3, NEW_DAY))
    story.new_day = project.dbt("run", *selection, twice_until=NEW_DAY + timedelta(1))
    story.after_new_day = Stored(database)
    return story


def test_status_calls_nothing_built_that_has_no_digests_and_writes_nothing(story):
    assert [model["state"] for model in json.loads(story.status.stdout)["models"]] == ["stale"], story.status.output
    assert story.after_status.tables == story.released.tables


def test_a_plain_build_passes_and_changes_only_what_was_corrected(story):
    assert story.upgrade.success, story.upgrade.log
    before, after = story.released.user_tables, story.after_upgrade.user_tables
    assert {name for name in before if before[name] != after[name]} == {"daily_views"} & story.expected.keys()


def test_every_record_is_there(story):
    assert story.after_new_day.records_lost_since(story.released) == []


def test_a_new_day_is_built_on_top_and_purged_days_stay(story):
    assert story.new_day.success, story.new_day.log
    expected = {name: sorted(rows, key=repr) for name, rows in story.expected.items()}
    assert {name: story.after_new_day.values(name) for name in expected} == expected


def test_the_next_night_builds_only_the_new_day(story):
    added = story.after_new_day.windows_added_since(story.after_upgrade)
    assert {start for name, start in added if name.endswith((".orders", ".daily_views"))} == {at(NEW_DAY, 0)}


def test_a_remembered_delete_holds_against_an_older_event(story):
    assert story.after_new_day.values("orders__twice_deleted") == [(2, 3, at(D3, 8))]
    assert 2 not in [order_id for order_id, *_ in story.after_new_day.values("orders")]


@pytest.mark.engines("duckdb", "postgres")
def test_a_loaded_file_is_skipped(story):
    assert story.load.exit_code == 0, story.load.output
    assert [line.split()[0] for line in story.load.stdout.splitlines()] == ["skipped", "loaded"]
    days = story.database.sql("select _batch_date from raw.till order by 1")
    assert days == [(D1,), (D1,), (D2,), (D3,), (NEW_DAY,)]
