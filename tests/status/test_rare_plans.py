"""What status, plan and accept say of first builds, questions, frozen days and models with no window."""

from types import SimpleNamespace

import pytest

from status.commands import Command, Status, declare_sources, span_of, write_model
from support.cases import D1, D2, D4, D5
from support.shapes import AMOUNTS, CATCH_UP, FIVE_DAYS, merged, window

pytestmark = [pytest.mark.slow, pytest.mark.engine_neutral]

FROM_EVENTS = "select * from {{ twice.read(source('raw', 'events')) }} as events"
RUNNING_TOTAL = f"select d, sum(amount) over (order by d) as total from ({FROM_EVENTS}) as days"
MODELS = {
    "merged": (FROM_EVENTS, merged()),
    "frozen": (FROM_EVENTS, {"meta": {"twice": {"frozen_before": str(D4)}}}),
    "whole": ("select id, amount from {{ source('raw', 'events') }}", {"event_time": None, "unique_key": "id"}),
    "widened": (FROM_EVENTS, {}),
    "cut_off": (FROM_EVENTS.replace("*", "d, cast(amount as bigint) as total"), {}),
}


@pytest.fixture(scope="module")
def seen(new_project):
    project, seen = new_project(), SimpleNamespace()
    project.database.fill("events", AMOUNTS, FIVE_DAYS)
    declare_sources(project, watched=["events"])
    for name, (sql, config) in MODELS.items():
        write_model(project, name, sql, **config)
    project.succeed("run", **CATCH_UP)

    project.database.fill("events", AMOUNTS, [row for row in FIVE_DAYS if row[0] != D2])
    write_model(project, "new", FROM_EVENTS)
    write_model(project, "widened", FROM_EVENTS.replace("*", "*, 1 as extra"))
    write_model(project, "cut_off", RUNNING_TOTAL)
    seen.failed = project.dbt("run", "--select", "cut_off", **CATCH_UP)
    seen.plan = Command("plan", project, "--json", "--rows", **CATCH_UP).models
    seen.before = Status(project, "--json", **CATCH_UP)
    seen.accepted = Command("accept", project)
    seen.after = Status(project, "--json", "--select", *MODELS, **CATCH_UP)
    seen.unknown = project.dbt("run-operation", "twice.accept", "--args", "{select: mergd}")
    return seen


def test_a_first_build_counts_all_its_rows(seen):
    assert [each["rows"] for each in seen.plan["new"]["batches"]] == [
        {"inserted": 4, "updated": 0, "deleted": 0, "guard": None}
    ]


def test_a_vanished_key_is_announced(seen):
    assert [(span_of(each), each["rows"]["guard"]) for each in seen.plan["merged"]["batches"]] == [
        (window(D2), str(D2))
    ]


def test_rows_are_not_counted_for_a_table_that_must_change_first(seen):
    assert {each["rows"] for each in seen.plan["widened"]["batches"]} == {None}


def test_a_frozen_day_is_built_whatever_its_input_does(seen):
    assert (seen.plan["frozen"]["batches"], seen.before.ranges("frozen", "built")) == ([], [window(D1, D5)])


def test_accept_leaves_nothing_stale_even_after_a_failed_trial(seen):
    assert "how its days are batched" in seen.failed.message("cut_off")
    assert {name for name, model in seen.before.models.items() if model["state"] == "stale"} == {*MODELS} - {"frozen"}
    assert (seen.accepted.exit_code, seen.after.exit_code) == (0, 0), seen.after.stdout + seen.after.stderr


def test_accept_names_the_models_to_choose_from(seen):
    assert not seen.unknown.success
    assert "got 'mergd'" in seen.unknown.log and "cut_off, frozen, merged" in seen.unknown.log
