"""A pull request's CI: `dbt clone`, then `state:modified+ --defer`, in a schema of its own."""

import shutil
from datetime import date, timedelta

import pytest

from support.shapes import AMOUNTS, EVENTS, WATCHED

pytestmark = pytest.mark.slow

TODAY = date.today()
# They end early enough for any zone, and for a test that runs across midnight.
DAYS = [TODAY - timedelta(back) for back in range(10, 2, -1)]
SALES = [(each, number, 10) for number, each in enumerate(DAYS)]
CHANGES = [(DAYS[0], 1, 1, False), (DAYS[1], 1, 3, True), (DAYS[1], 2, 1, False)]


def model(sql, **config):
    settings = {"materialized": "idempotent", "event_time": "d", "begin": str(DAYS[0]), **config}
    return f"{{{{ config(**{settings}) }}}}\n{sql}"


def keyed(strategy, **twice):
    sql = "select * from {{ twice.read(source('raw', 'changes')) }} as changes"
    return model(sql, incremental_strategy=strategy, unique_key="id", meta={"twice": twice})


def daily(amount="amount", **config):
    sql = f"select d, {amount} as amount from {{{{ twice.read(source('raw', 'sales')) }}}} as sales"
    return model(sql, schema="marts", **config)


MODELS = {
    "daily": daily(),
    "rates": "{{ config(materialized='table') }} select 1 as rate",
    "other": model("select * from {{ twice.read(source('raw', 'sales')) }} as sales"),
    "weekly": model("""
        select other.d, cast(sum(daily.amount * rate) as integer) as total
        from {{ twice.read(ref('other')) }} as other
        inner join {{ twice.read(ref('daily'), before=6) }} as daily on daily.d between other.d - 6 and other.d
        cross join {{ ref('rates') }} as rates
        group by other.d"""),
    "current": keyed("merge", version="v", deleted="gone"),
    "versions": model(
        "select d, id, v from {{ twice.read(source('raw', 'changes')) }} as changes",
        incremental_strategy="history",
        unique_key="id",
    ),
}


def totals(amounts):
    return [(each, sum(amounts[max(n - 6, 0) : n + 1])) for n, each in enumerate(DAYS)]


@pytest.fixture
def shop(new_project):
    shop = new_project(artifacts=True, vars={"twice_until": "today"})
    shop.database.fill("sales", AMOUNTS, SALES)
    shop.database.fill("changes", EVENTS, CHANGES)
    for name, sql in MODELS.items():
        shop.write(f"models/{name}.sql", sql)
    tables = [{"name": name, **WATCHED} for name in ("sales", "changes")]
    tests = [
        {"name": name, "data_tests": ["twice.matches_full_refresh", "twice.no_gaps"]} for name in ("weekly", "other")
    ]
    shop.write_yaml("models/shop.yml", {"sources": [{"name": "raw", "tables": tables}], "models": tests})
    shop.succeed("run")
    shutil.copytree(shop.folder / "target", shop.folder / "production")
    shop.write_profile(schema="pr")
    return shop


def production(database):
    """On Postgres, a row that is written again has a new xmin."""
    listing = "select table_schema, table_name from information_schema.tables where table_schema like 'analytics%'"
    columns = "xmin::text, *" if database.engine == "postgres" else "*"
    with database.session():
        names = [".".join(row) for row in database.sql(listing)]
        return {name: sorted(database.sql(f"select {columns} from {name}"), key=repr) for name in names}


def statuses(outcome, name):
    return {str(result.status) for test, result in outcome.results.items() if test.endswith(f"_{name}_")}


@pytest.mark.engines("postgres")
def test_the_whole_flow(shop):
    database, state = shop.database, ("--state", str(shop.folder / "production"))
    before = production(database)
    deferred = shop.succeed("test", "--defer", *state)
    assert statuses(deferred, "weekly") == {"warn"} and "deferred to" in deferred.log

    # `dbt clone` runs this hook too, on a view through which Postgres would update production.
    hook = "update {{ this }} set amount = amount where {{ twice.in_window('d') }}"
    shop.write("models/daily.sql", daily(f"case when d = date '{DAYS[6]}' then 15 else amount end", post_hook=hook))
    shop.succeed("clone", *state)
    build = ("build", "--select", "state:modified+", "--defer", *state)
    built = shop.succeed(*build)

    amounts = [10, 10, 10, 10, 10, 10, 15, 10]
    assert database.sql("select * from pr.weekly order by d") == totals(amounts)
    assert statuses(built, "weekly") == {"pass"}
    # The windows before the changed day are still built.
    rebuilt = "select min(window_start)::date from pr.twice_ledger where relation = 'pr.weekly' and batch_number > 1"
    assert database.sql(rebuilt) == [(DAYS[6],)]
    tested = shop.succeed("test", "--defer", *state)
    assert (statuses(tested, "weekly"), statuses(tested, "other")) == ({"pass"}, {"warn"})
    assert production(database) == before

    # Production moves on under the clone that is only read.
    database.sql(
        f"update raw.sales set d = '{DAYS[1]}' where id = 0; insert into raw.sales values ('{DAYS[0]}', 9, 10)"
    )
    shop.write_profile()
    shop.succeed("run", "--select", "other")
    shop.write_profile(schema="pr")
    shop.succeed("run", "--select", "weekly", "--defer", *state)
    assert database.sql(f"select total from pr.weekly where d = '{DAYS[1]}'") == [(40,)]

    # Cloned again, the pull request's own batches no longer speak for its tables.
    shop.succeed("clone", "--full-refresh", "--select", "state:modified+", *state)
    again = shop.succeed(*build)
    assert statuses(again, "weekly") == {"pass"}
    assert database.sql(f"select amount from pr_marts.daily where d = '{DAYS[6]}'") == [(15,)]


@pytest.mark.engines("duckdb", "postgres")
def test_one_day_after_a_clone_without_defer(shop):
    database = shop.database
    before = production(database)
    shop.succeed("clone", "--state", str(shop.folder / "production"))
    # An old change arrives late, after the delete that outranks it.
    database.sql(f"insert into raw.changes values ('{DAYS[7]}', 1, 2, false)")

    shop.succeed("run", "--exclude", "rates", "other", run_date=DAYS[7])

    assert database.sql("select * from pr.weekly order by d") == totals([10] * 8)
    assert database.sql("select id from pr.current") == [(2,)]
    history = database.sql("select v, valid_to from pr.versions where id = 1 order by d")
    assert history == [(1, DAYS[1]), (3, DAYS[7]), (2, None)]
    caught_up = shop.succeed("run", "--exclude", "rates", "other")
    assert {caught_up.message(name) for name in ("daily", "weekly", "current", "versions")} == {"nothing to do"}
    assert production(database) == before


@pytest.mark.engines("duckdb")
def test_a_versioned_model_with_constraints_moves_over(new_project):
    project = new_project(artifacts=True)

    def write(materialized):
        config = {"materialized": materialized, "on_schema_change": "fail", "contract": {"enforced": True}}
        columns = [{"name": "id", "data_type": "integer", "constraints": [{"type": "not_null"}]}]
        entry = {"name": "orders", "versions": [{"v": 1}], "config": config, "columns": columns}
        project.write_yaml("models/orders.yml", {"models": [entry]})

    project.write("models/orders_v1.sql", "{{ config(unique_key='id') }} select 1 as id")
    write("incremental")
    project.succeed("run")
    state = ("--state", str(shutil.copytree(project.folder / "target", project.folder / "production")))
    write("idempotent")
    project.write_profile(schema="pr")
    assert "Materialization changed" in project.dbt("clone", "--select", "state:modified+", *state).log

    project.succeed("clone", *state)
    project.write("models/orders_v1.sql", "{{ config(unique_key='id') }} select 2 as id")
    project.succeed("build", "--select", "state:modified.body+", "state:modified.configs+", "--defer", *state)

    assert project.database.sql("select id from pr.orders_v1 order by id") == [(1,), (2,)]


@pytest.mark.engines("duckdb")
def test_a_ledger_that_cannot_be_read_vouches_for_nothing(shop):
    database = shop.database
    shop.succeed("clone", "--state", str(shop.folder / "production"))
    database.sql("update analytics.other set amount = 0; alter table analytics.twice_digests rename relation to other")

    outcome = shop.succeed("run", "--select", "other")

    assert "so it is taken over" in outcome.log
    assert sorted(database.sql("select * from pr.other")) == SALES


@pytest.mark.engines("duckdb", "postgres")
def test_a_deferred_view_reads_production_whatever_the_branch_has_built(new_project):
    project = new_project(artifacts=True, vars={"twice_until": "today"})
    project.database.fill("sales", AMOUNTS, SALES)
    project.write("models/landed.sql", model(f"select * from {project.database.raw}.sales"))
    project.write("models/staged.sql", "select * from {{ ref('landed') }}")
    project.write("models/mart.sql", model("select * from {{ twice.read(ref('staged'), 'd') }} as staged"))
    project.succeed("run")
    state = str(shutil.copytree(project.folder / "target", project.folder / "production"))
    deferred = ("run", "--exclude", "staged", "--defer", "--state", state)
    project.write_profile(schema="pr")
    project.succeed(*deferred)

    project.database.sql("update analytics.landed set amount = 15 where id = 3")
    project.succeed(*deferred)

    assert project.database.sql("select id from pr.mart where amount = 15") == [(3,)]
    assert project.succeed(*deferred).message("mart") == "nothing to do"
