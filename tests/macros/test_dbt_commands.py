"""dbt's other commands and project features, on idempotent models."""

import json
import shlex
import shutil
from datetime import date
from importlib.metadata import version

import pytest

from support.cases import D1, D2, D3, day, days
from support.shapes import AMOUNTS

pytestmark = pytest.mark.slow

ROWS = [(D1, 1, 10), (D2, 2, 20), (D3, 3, 30)]


def idempotent(source, select="*", **config):
    settings = {"materialized": "idempotent", "event_time": "d", **config}
    return f"{{{{ config(**{settings}) }}}}\nselect {select} from {source} where {{{{ twice.in_window('d') }}}}"


@pytest.fixture
def shop(new_project):
    project = new_project(artifacts=True)
    project.database.fill("events", AMOUNTS, ROWS)
    project.write("models/events.sql", idempotent(f"{project.database.raw}.events"))
    project.write("models/sales.sql", idempotent("{{ ref('events') }}", "d, id, 100 / amount as share"))
    return project


@pytest.mark.engine_neutral
def test_commands_that_only_read_need_no_dates_and_write_nothing(shop):
    shop.succeed("compile")
    shown = shop.succeed("show", "--select", "events").results["events"]
    assert len(shown.agate_table) == len(ROWS)
    shop.succeed("docs", "generate")
    assert shop.database.tables() == set()


def test_unit_tests_run_on_an_empty_database_in_a_window_of_their_own(project):
    project.write("models/events.sql", "{{ config(event_time='d') }} select 1")
    reading = "{{ config(materialized='idempotent', event_time='d') }} select * from {{ twice.read(ref('events')) }} e"
    project.write("models/reading.sql", reading)
    project.write("models/monthly.sql", idempotent("{{ ref('events') }}", "id, d", batch_size="month"))
    rows = " union all ".join(f"select date '{d}' as d, {n} as id" for n, d in enumerate(["2020-01-01", "2020-02-29"]))
    given = {"model": "monthly", "given": [{"input": "ref('events')", "format": "sql", "rows": rows}]}
    one_day = {"overrides": {"vars": {"run_date": "2020-02-01"}}}
    tests = [
        {"name": "all_rows", **given, "expect": {"rows": [{"id": 0}, {"id": 1}]}},
        {"name": "by_event_time", **given, "model": "reading", "expect": {"rows": [{"id": 0}, {"id": 1}]}},
        {"name": "one_month", **given, **one_day, "expect": {"rows": [{"id": 1}]}},
        {"name": "wrong", **given, **one_day, "expect": {"rows": [{"id": 0}]}},
    ]
    project.write_yaml("models/tests.yml", {"unit_tests": tests})
    project.database.sql(f"create schema if not exists {project.database.schema}")

    outcome = project.dbt("test", **day(D1))

    assert [outcome.status(test["name"]) for test in tests] == ["pass", "pass", "pass", "fail"], outcome.log
    assert "twice_ledger" not in project.database.tables()


@pytest.mark.engine_neutral
def test_a_failure_prints_a_command_that_resumes_through_the_dag(shop):
    broken = "d, id, cast(case when id = 2 then 'x' else '1' end || cast(id as varchar) as integer) as share"
    shop.database.fill("switch", {"d": "date", "id": "integer"}, [row[:2] for row in ROWS])
    shop.write("models/sales.sql", idempotent(f"{shop.database.raw}.switch", broken) + "-- {{ ref('events') }}")
    failed = shop.dbt("build", **days(D1, D3, twice_batch_days=1))
    assert (failed.status("events"), failed.status("sales")) == ("success", "error")

    shop.database.sql(f"update {shop.database.raw}.switch set id = 4 where id = 2")
    (command,) = (line for line in failed.log.splitlines() if "twice_resume" in line)
    resumed = shop.succeed(*shlex.split(command)[1:])

    assert "already built" in resumed.message("events")
    assert resumed.results["sales"].adapter_response["rows_affected"] == 2
    assert shop.database.rows("sales") == [(D1, 1, 11), (D2, 4, 14), (D3, 3, 13)]


@pytest.mark.engine_neutral
def test_retry_keeps_the_dates_of_the_failed_run(new_project):
    shop = new_project(artifacts=True, vars=days(D1, D3))
    shop.write("models/events.sql", idempotent(f"{shop.database.raw}.events"))
    shop.write_yaml("models/events.yml", {"models": [{"name": "events", "data_tests": ["twice.idempotent"]}]})
    assert not shop.dbt("build", **day(D2)).success

    shop.database.fill("events", AMOUNTS, ROWS)
    retried = shop.succeed("retry")

    assert shop.database.rows("events") == [ROWS[1]]
    assert retried.status("twice_idempotent_events_") == "pass"
    results = json.loads((shop.folder / "target" / "run_results.json").read_text())["results"]
    (model,) = (each for each in results if each["unique_id"].startswith("model"))
    assert model["adapter_response"]["rows_affected"] == 1


def test_defer_and_clone(shop):
    shop.succeed("run", **days(D1, D3))
    state = shutil.copytree(shop.folder / "target", shop.folder / "production")
    production, development = shop.database.schema, f"{shop.database.schema}_dev"
    shop.write_profile(schema=development)

    shop.succeed("run", "--select", "sales", "--defer", "--state", str(state), **day(D2))
    assert shop.database.sql(f"select id from {development}.sales") == [(2,)]

    shop.succeed("clone", "--select", "events", "--state", str(state))
    assert shop.database.sql(f"select count(*) from {development}.events") == [(3,)]
    shop.database.fill("events", AMOUNTS, [(D1, 9, 9)])
    shop.succeed("run", "--select", "events", **day(D1))
    assert shop.database.sql(f"select id from {development}.events order by id") == [(2,), (3,), (9,)]
    assert shop.database.sql(f"select id from {production}.events order by id") == [(1,), (2,), (3,)]


@pytest.mark.engines("duckdb")
def test_the_input_that_is_judged_is_the_one_that_is_read(shop):
    shop.succeed("run", **days(D1, D3))
    state = str(shutil.copytree(shop.folder / "target", shop.folder / "production"))
    favouring = ("run", "--select", "sales", "--defer", "--favor-state", "--state", state)
    production, development = shop.database.schema, f"{shop.database.schema}_dev"
    shop.write_profile(schema=development)
    shop.succeed("run", **days(D1, D3))

    shop.database.sql(f"update {production}.events set amount = 50 where id = 2")
    shop.succeed(*favouring, **days(D1, D3, twice_resume=True))

    assert shop.database.sql(f"select share from {development}.sales where id = 2") == [(2,)]


@pytest.mark.engines("postgres")
@pytest.mark.skipif(version("dbt-core").startswith("1.10"), reason="functions came with dbt 1.11")
def test_an_edited_function_makes_its_callers_stale(project):
    project.database.fill("events", AMOUNTS, ROWS)
    integer = {"data_type": "integer"}
    fee = {"name": "fee", "arguments": [{"name": "amount", **integer}], "returns": integer}
    project.write_yaml("functions/fee.yml", {"functions": [fee]})
    project.write("models/fees.sql", idempotent(f"{project.database.raw}.events", "d, {{ function('fee') }}(amount)"))
    for rate in (2, 3):
        project.write("functions/fee.sql", f"select amount * {rate}")
        project.succeed("build", **days(D1, D3, twice_resume=True))
        assert project.database.rows("fees") == [(d, amount * rate) for d, _, amount in ROWS]


@pytest.mark.engine_neutral
def test_aliases_schemas_and_versions(project):
    database = project.database
    database.fill("events", AMOUNTS, ROWS)
    project.write("models/sales_v1.sql", idempotent(f"{database.raw}.events", alias="old_sales", schema="marts"))
    project.write("models/sales_v2.sql", idempotent(f"{database.raw}.events", "d, id", schema="marts"))
    versions = {"name": "sales", "versions": [{"v": 1}, {"v": 2}], "data_tests": ["twice.idempotent", "twice.no_gaps"]}
    project.write_yaml("models/sales.yml", {"models": [versions]})
    project.write("models/reader.sql", idempotent("{{ ref('sales', v=1) }}", schema="marts"))

    project.succeed("build", **day(D1))

    marts = f"{database.schema}_marts"
    assert database.sql(f"select * from {marts}.reader") == [ROWS[0]]
    assert database.sql(f"select * from {marts}.old_sales") == [ROWS[0]]
    assert database.sql(f"select * from {marts}.sales_v2") == [ROWS[0][:2]]
    assert database.rows("twice_ledger", "relation") == [
        (f"{marts}.{name}",) for name in ("old_sales", "reader", "sales_v2")
    ]


@pytest.mark.engines("duckdb")
def test_a_python_model_between_follows_its_source_and_its_code(project):
    database, catch_up = project.database, {"twice_until": "2026-03-15"}
    database.fill("events", AMOUNTS, ROWS)
    project.write("models/staged.sql", f"select * from {database.raw}.events")
    code = "def model(dbt, session):\n    return dbt.ref('staged').project('d, id, amount * {} as amount')\n"
    project.write("models/scaled.py", code.format(2))
    project.write("models/sales.sql", idempotent("{{ ref('scaled') }}"))
    project.succeed("build", **catch_up)

    database.sql(f"delete from {database.raw}.events where id = 1")
    project.write("models/scaled.py", code.format(3))
    project.succeed("build", **catch_up)

    assert database.rows("sales") == [(D1, 1, 20), (D2, 2, 60), (D3, 3, 90)]


@pytest.mark.engine_neutral
def test_a_printed_command_selects_one_model_and_keeps_the_vars(project):
    database = project.database
    database.fill("events", AMOUNTS, ROWS[:2])
    select = "d, id + {{ var('bonus', 0) }} as id"
    project.write("models/sales/sales.sql", idempotent(f"{database.raw}.events", select, batch_size="month"))
    project.write("models/sales/by_day.sql", idempotent(f"{database.raw}.events"))
    given = {"bonus": 10, "twice_timezone": "Asia/Tokyo"}
    project.succeed("run", twice_until=D3, **given)
    database.fill("events", AMOUNTS, ROWS[1:])
    asked = project.dbt("run", twice_until="2026-03-13", **given).message("sales")

    assert "neither kept nor built" in asked
    project.succeed(*shlex.split(asked.partition("the rows that are left: dbt ")[2]))

    assert database.rows("sales") == [(D2, 12), (D3, 13)]
    assert database.rows("by_day") == ROWS
    assert set(database.rows("twice_ledger", "timezone")) == {("Asia/Tokyo",)}


@pytest.mark.engines("duckdb")
def test_a_model_in_another_database_has_its_ledger_there(shop):
    shop.write_profile(attach=[{"path": str(shop.folder / "archive.duckdb")}])
    shop.write("models/events.sql", idempotent(f"{shop.database.raw}.events", database="archive"))
    shop.succeed("run", **days(D1, D3))
    shop.database.fill("events", AMOUNTS, [ROWS[0], (D2, 2, 50), ROWS[2]])
    shop.succeed("run", "--select", "events", **day(D2))

    resumed = shop.succeed("run", **days(D1, D3, twice_resume=True))

    assert "1 inserted, 0 updated, 1 deleted" in resumed.message("sales")
    assert set(shop.database.rows("twice_ledger", "relation")) == {("analytics.sales",)}


def test_days_do_not_drift_with_the_machines_zone(project):
    database = project.database
    instants = [(f"{D1} 22:00:00+00:00", 1), (f"{D2} 02:00:00+00:00", 2)]
    database.fill("events", {"d": "timestamp with time zone", "id": "integer"}, instants)
    project.write("models/events.sql", idempotent(f"{database.raw}.events", "d, id, cast(d as date) as derived"))
    for zone, variables in [("America/Chicago", days(D1, D2)), ("Asia/Tokyo", day(D2))]:
        process = project.start("dbt", "run", environment={"TZ": zone, "PGTZ": zone}, **variables)
        output, _ = process.communicate()
        assert process.returncode == 0, output
        assert database.rows("events", "id, derived") == [(1, D1), (2, D2)]


@pytest.mark.engines("duckdb")
def test_what_cannot_work_is_refused_by_name(project):
    project.write(
        "models/in_python.py", "def model(dbt, session):\n    dbt.config(materialized='idempotent')\n    return 1"
    )
    project.write("models/cte.sql", "{{ config(materialized='ephemeral') }} select {{ twice.window_start() }} as d")
    project.write("models/frozen.sql", "select * from {{ ref('cte') }}")
    project.write("models/events.sql", idempotent("(select date '2026-01-01' as d)"))
    project.write_profile(disable_transactions=True)

    outcome = project.dbt("run", **day(date(2026, 1, 1)))

    assert "only supports languages ['sql']" in outcome.message("in_python")
    assert "model frozen: twice.window_start in the ephemeral model cte" in outcome.log
    assert "disable_transactions" in outcome.message("events")
    assert not {"frozen", "events"} & project.database.tables()


@pytest.mark.engines("duckdb", "postgres")
@pytest.mark.engine_neutral
def test_a_newer_ledger_is_not_written_to(shop):
    shop.succeed("run", "--select", "events", **day(D1))
    shop.database.sql("update analytics.twice_ledger set format_version = 4")
    assert "Upgrade twice" in shop.dbt("run", "--select", "events", **day(D2)).message("events")
    assert shop.database.rows("events") == [ROWS[0]]


@pytest.mark.engines("duckdb", "postgres")
@pytest.mark.engine_neutral
def test_a_changed_macro_or_view_makes_windows_stale(shop):
    macro = "{% macro fee() %}{{ rate() }}{% endmacro %}{% macro rate() %}RATE{% endmacro %}"
    shop.write("models/sales.sql", idempotent("{{ ref('net') }}", "d, amount + {{ fee() }} as amount"))
    for rate, factor, expected in [("1", "1", 11), ("2", "1", 12), ("2", "3", 32)]:
        shop.write("macros/fee.sql", macro.replace("RATE", rate))
        shop.write("models/net.sql", f"select d, amount * {factor} as amount from {{{{ ref('events') }}}}")
        shop.succeed("run", **day(D1, twice_resume=True))
        assert shop.database.rows("sales") == [(D1, expected)]
