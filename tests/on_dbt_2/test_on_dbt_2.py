"""What is particular to dbt 2. `make test-dbt-2` also runs the shared cases on it."""

import json
import re
import subprocess

import pytest

from example.expected import expected_tables
from example.shop import starter_tables
from support.cases import D1, D2, D3, D4, D5, day
from support.dbt_2 import ProjectOnDbt2
from support.project import ROOT, Project
from support.shapes import AMOUNTS, CATCH_UP, EVENTS, FIVE_DAYS, with_amount

pytestmark = [pytest.mark.dbt_2, pytest.mark.engines("duckdb")]

SALES = "select * from {{ twice.read(source('raw', 'sales'), 'd') }} as sales"
CHANGES = "select * from {{ twice.read(source('raw', 'changes'), 'd') }} as changes"
KEYED = {"unique_key": "id", "meta": {"twice": {"version": "v", "deleted": "gone"}}}


def write_model(project, name, sql=SALES, **config):
    settings = {"materialized": "idempotent", "event_time": "d", **config}
    arguments = ", ".join(f"{key}={value!r}" for key, value in settings.items())
    project.write(f"models/{name}.sql", f"{{{{ config({arguments}) }}}}\n{sql}")


@pytest.fixture
def shop(project):
    tables = [{"name": "sales"}, {"name": "changes"}]
    project.write_yaml("models/raw.yml", {"sources": [{"name": "raw", "tables": tables}]})
    project.database.fill("sales", AMOUNTS, FIVE_DAYS)
    project.database.fill("changes", EVENTS, [(D1, 1, 1, False), (D2, 1, 2, True), (D3, 2, 1, False)])
    return project


def shell(script, folder):
    environment = ProjectOnDbt2.environment()
    return subprocess.run(["bash", "-c", script], cwd=folder, env=environment, capture_output=True, text=True)


def test_the_story_of_the_readme(engine, tmp_path):
    commands = re.search(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1].splitlines()
    # `twice plan` exits with 1 when there is work.
    script = "".join(f"{line}\ntest $? = {int(line.startswith('twice plan'))} || exit 9\n" for line in commands)

    done = shell(script, tmp_path)

    assert done.returncode == 0, done.stdout + done.stderr
    assert "dbt-fusion 2." in done.stdout
    assert "\norders\n  build  2026-01-02: raw_order_events changed\n" in done.stdout
    assert starter_tables(tmp_path / "shop") == expected_tables(seeds=tmp_path / "shop/seeds")


def test_a_database_goes_from_dbt_1_to_dbt_2_and_back(shop):
    database, on_dbt_1 = shop.database, Project(shop.folder, shop.database, install_twice=False)
    write_model(shop, "daily")
    write_model(shop, "latest", CHANGES, incremental_strategy="merge", **KEYED)
    write_model(shop, "versions", CHANGES, incremental_strategy="history", **KEYED)
    on_dbt_1.succeed("run", **CATCH_UP)
    names = ["daily", "latest", "latest__twice_deleted", "versions", "versions__twice_log"]
    built = [database.rows(name) for name in names]
    database.sql(f"delete from raw.sales where d = '{D1}'")

    for project in (shop, on_dbt_1):
        project.succeed("run", **CATCH_UP)
        assert [database.rows(name) for name in names] == built
    written = (
        "select sum(rows_inserted + rows_updated + rows_deleted) from analytics.twice_ledger where batch_number > 1"
    )
    assert database.sql(written) in ([(0,)], [(None,)])

    database.sql(f"update raw.sales set amount = 7 where d = '{D4}'")
    shop.succeed("run", **CATCH_UP)
    assert database.rows("daily") == with_amount(D4, 7)


def test_status_and_accept(shop):
    write_model(shop, "daily")
    shop.succeed("run", **CATCH_UP)
    shop.database.sql(f"update raw.sales set amount = 7 where d = '{D4}'")

    until = f"--vars 'twice_until: {CATCH_UP['twice_until']}'"
    stale = shell(f"twice status --json {until}", shop.folder)
    assert stale.returncode == 1, stale.stdout + stale.stderr
    assert json.loads(stale.stdout)["models"][0]["window_counts"]["stale"] == 1
    accepted = shell(f"twice accept --select daily {until} && twice status {until}", shop.folder)
    assert accepted.returncode == 0, accepted.stdout + accepted.stderr
    assert shop.database.rows("daily") == FIVE_DAYS


def test_hooks_a_failed_batch_and_what_is_refused(shop):
    database = shop.database
    doubled = "update {{ this }} set amount = amount * 2 where {{ twice.in_window('d') }}"
    shop.write("macros/doubled.sql", "{% macro doubled() %}" + doubled + "{% endmacro %}")
    shop.write("macros/that_day.sql", "{% macro that_day() %}d = '{{ var('run_date', '2026-01-01') }}'{% endmacro %}")
    write_model(shop, "hooked", post_hook=doubled)
    write_model(shop, "after_by_macro", post_hook="{{ doubled() }}")
    write_model(shop, "hook_fails", post_hook=doubled + " and error('hook failed')")
    write_model(shop, "hooked_by_macro", pre_hook="{{ doubled() }}")
    write_model(shop, "by_macro", "select * from raw.sales where {{ that_day() }}", meta={"twice": {"lookback": 1}})
    write_model(shop, "header_writes", sql_header="delete from raw.sales;")
    write_model(shop, "checked")
    write_model(shop, "constrained", contract={"enforced": True}, on_schema_change="fail")
    columns = [{"name": name, "data_type": kind} for name, kind in AMOUNTS.items()]
    columns[-1]["constraints"] = [{"type": "check", "expression": "amount > 0"}]
    shop.write_yaml("models/checked.yml", {"models": [{"name": "constrained", "columns": columns}]})

    first = shop.dbt("run", **day(D2))
    assert "Write the statement in the hook itself" in first.message("hooked_by_macro")
    assert "give the dates as twice_run_date" in first.message("by_macro")
    assert "Move the write to a pre_hook" in first.message("header_writes")
    assert "would not enforce" in first.message("constrained")
    assert not {"hooked_by_macro", "by_macro", "header_writes", "constrained"} & database.tables()
    assert database.rows("after_by_macro") == [(D2, 2, 20)]
    assert "hook failed" in first.message("hook_fails")
    write_model(shop, "hook_fails", post_hook=doubled)
    shop.succeed("run", "--select", "hook_fails", **day(D2, twice_resume=True))
    assert database.rows("hook_fails") == [(D2, 2, 20)]
    ledger = database.rows("twice_ledger", "relation, batch_number")

    # The batch has deleted its window by the time that its insert breaks the constraint.
    database.sql("alter table analytics.checked alter amount set not null")
    database.sql(f"update raw.sales set amount = null where d = '{D2}'")
    second = shop.dbt("run", "--select", "hooked", "checked", start_date=D2, end_date=D5)
    assert "NOT NULL constraint" in second.message("checked")
    assert database.rows("checked") == [FIVE_DAYS[1]]
    assert set(database.rows("twice_ledger", "relation, batch_number")) == {*ledger, ("analytics.hooked", 2)}
    assert database.rows("hooked") == [(D2, 2, None), (D3, 3, 20), (D4, 4, 20)]
    assert not [name for name in database.tables() if "scratch" in name]
