"""Each batch, hook and test gets SQL for its own window, however the model is written."""

from datetime import date, datetime

import pytest

from support.cases import D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import FULL_REFRESH, daily, window

pytestmark = pytest.mark.slow

FOUR_DAYS = [(each, number, 10) for number, each in enumerate([D1, D2, D3, D4], start=1)]
BY_DAY = days(D1, D4, twice_batch_days=1)
TESTS = ["idempotent", "order_independent", "matches_full_refresh", "no_gaps"]
EVERY_TEST = {"data_tests": [f"twice.{name}" for name in TESTS]}
FAILS_ON_ZERO = """
    select d, id, cast(case when amount > 0 then '10' else 'x' || cast(id as varchar) end as integer) as amount
    from {source} where {{ twice.in_window('d') }}
"""
LAST_IS_BAD = [*FOUR_DAYS[:3], (D4, 4, 0)]
DELETES_THE_WINDOW = "delete from {{ this }} where {{ twice.in_window('d') }}"
SPINE = """
    select cast(date_day as date) as d, cast(count(id) as integer) as orders
    from ({{ dbt.date_spine('day', twice.window_start(), twice.window_end()) }}) as spine
    left join {source} as orders on orders.d = cast(date_day as date)
    group by 1
"""
PIVOT = """
    {% set rows = '{source} where ' ~ twice.in_window('d') %}
    select d
    {% for row in (run_query('select distinct mod(id, 2) from ' ~ rows ~ ' order by 1 desc') if execute else []) %}
        , cast(sum(case when mod(id, 2) = {{ row[0] }} then amount else OTHERWISE end) as integer) as odd_{{ row[0] }}
    {% endfor %}
    from {{ rows }} group by d
"""
BY_RUN_DATE = "select * from {source} where d = date '{{ var('run_date', '2026-01-01') }}'"
MONTH_OF = (
    "select cast(date_trunc('month', d) as date) as d, cast(sum(amount) as integer) as total from ROWS group by 1"
)
LOG_TABLE = ("create schema if not exists {schema}", "create table {schema}.{name}_log (a timestamp, b timestamp)")
LOGS_THE_WINDOW = "insert into {schema}.{name}_log select {{ twice.window_start() }}, {{ twice.window_end() }}"
LOG = "select * from {schema}.{name}_log"


def looks_back(name, sql, **options):
    """D3 is run with a lookback of 2, which must rebuild D1 and D2, and not empty them."""
    return daily(
        name,
        Run(days(D1, D4), source=FOUR_DAYS),
        Run(day(D3), rows=FOUR_DAYS, says=("0 deleted",)),
        config={"meta": {"twice": {"lookback": 2}}},
        sql=sql,
        **options,
    )


CASES = [
    daily(
        "hook_deletes_only_what_is_rebuilt",
        Run(day(D1), source=FOUR_DAYS),
        Run(BY_DAY, source=LAST_IS_BAD, config={"pre_hook": DELETES_THE_WINDOW}, error=("x4",), partial=True),
        Run({**BY_DAY, "twice_resume": True}, source=FOUR_DAYS, rows=FOUR_DAYS),
        Run({**BY_DAY, "twice_resume": True}, rows=FOUR_DAYS, windows=[]),
        sql=FAILS_ON_ZERO,
    ),
    daily(
        "hook_keeps_the_days_that_a_failed_run_never_reached",
        Run(BY_DAY, source=FOUR_DAYS),
        Run(
            BY_DAY,
            source=LAST_IS_BAD,
            config={"pre_hook": DELETES_THE_WINDOW},
            error=("x4",),
            partial=True,
            rows=FOUR_DAYS,
        ),
        sql=FAILS_ON_ZERO,
        engines=("duckdb", "postgres"),
    ),
    daily(
        "hook_updates_each_batch",
        Run(BY_DAY, source=LAST_IS_BAD, error=("x4",), partial=True),
        Run({**BY_DAY, "twice_resume": True}, source=FOUR_DAYS, rows=[(d, key, 11) for d, key, _ in FOUR_DAYS]),
        config={"post_hook": "update {{ this }} set amount = amount + 1 where {{ twice.in_window('d') }}"},
        sql=FAILS_ON_ZERO,
    ),
    daily(
        "hook_sees_the_whole_run_with_its_lookback",
        Run(days(D3, D4, twice_batch_days=1), source=FOUR_DAYS, before=LOG_TABLE, queries={LOG: [window(D2, D4)] * 2}),
        config={
            "meta": {"twice": {"lookback": 1}},
            "pre_hook": {"sql": LOGS_THE_WINDOW, "transaction": False},
            "post_hook": LOGS_THE_WINDOW,
        },
    ),
    daily(
        "hook_deletes_by_the_date_var",
        Run(day(D1), source=FOUR_DAYS),
        Run(day(D1), config={"pre_hook": "delete from {{ this }} where d = date '{{ var('run_date') }}'"}),
        Run(day(D1, twice_resume=True), error=("var('run_date')", "twice.in_window")),
        engines=("duckdb", "postgres"),
    ),
    daily(
        "hook_made_while_dbt_parses",
        Run(day(D1), source=FOUR_DAYS),
        Run(
            day(D2),
            sql="{{ config(pre_hook='delete from {table} where ' ~ twice.in_window('d')) }} select * from {source}",
            error=("inside the quotes",),
        ),
    ),
    daily(
        "date_spine",
        Run(days(D1, D4), source=FOUR_DAYS),
        Run(day(D5), config={"meta": {"twice": {"lookback": 3}}}, rows=[*((d, 1) for d, _, _ in FOUR_DAYS), (D5, 0)]),
        sql=SPINE,
    ),
    daily(
        "date_spine_passes_its_tests",
        Run(days(D1, D4), ("build",), source=FOUR_DAYS, tests=dict.fromkeys(TESTS, "pass")),
        sql=SPINE,
        properties=EVERY_TEST,
        engines=("duckdb", "postgres"),
    ),
    looks_back(
        "window_in_run_query",
        """
        {% set found = run_query('select id from {source} where ' ~ twice.in_window('d')) if execute else [] %}
        select * from {source} where id in ({% for row in found %}{{ row[0] }}, {% endfor %}0)
        """,
    ),
    looks_back("window_under_a_filter", "select * from {source} where {{ twice.in_window('d') | upper }}"),
    looks_back(
        "window_after_a_nested_comment",
        "select * /* a /* b */ don't */ from {source} where {{ twice.in_window('d') }} and 'a' = 'a'",
        engines=("duckdb", "postgres"),
    ),
    looks_back(
        "window_in_an_ephemeral_that_asks_for_itself",
        "select * from {{ ref('{name}_outer') }}",
        models={
            "{name}_inner": "{{ config(materialized='ephemeral', event_time='d') }} select * from {source} "
            "where {{ twice.in_window(config.get('event_time') or 'd') | upper }} "
            "and '{{ this.name }}' = '{name}_inner' and '{{ config.get('materialized') }}' = 'ephemeral'",
            "{name}_outer": "{{ config(materialized='ephemeral') }} select * from {{ ref('{name}_inner') }}",
        },
    ),
    daily(
        "date_var_in_a_monthly_model",
        Run(day(D1), source=FOUR_DAYS, error=("var('run_date')", "2026-03-01 to 2026-03-31", "twice.in_window")),
        config={"batch_size": "month"},
        sql=MONTH_OF.replace("ROWS", f"({BY_RUN_DATE}) as one_day"),
    ),
    daily(
        "date_var_in_a_view",
        Run(day(D1), source=FOUR_DAYS, error=("its input date_var_in_a_view_rows reads var('run_date')",)),
        config={"batch_size": "month"},
        sql=MONTH_OF.replace("ROWS", "{{ ref('{name}_rows') }} where {{ twice.in_window('d') }}"),
        models={"{name}_rows": BY_RUN_DATE},
    ),
    daily(
        "date_var_while_the_batch_is_the_date",
        Run(day(D1), source=FOUR_DAYS),
        Run(day(D2), rows=FOUR_DAYS[:2]),
        Run(
            command=("test",),
            tests={
                "idempotent": "pass",
                "order_independent": "warn",
                "matches_full_refresh": "warn",
                "no_gaps": "pass",
            },
            says=("cannot be built for another window",),
        ),
        Run(day(D2), FULL_REFRESH, error=("var('run_date')", "all history")),
        Run(day(D2), config={"meta": {"twice": {"lookback": 1}}}, error=("var('run_date')",)),
        sql=BY_RUN_DATE,
        properties=EVERY_TEST,
    ),
    daily(
        "is_incremental_is_named",
        Run(day(D1), source=FOUR_DAYS, says=("is_incremental()", "always false")),
        sql="select * from {source} {% if is_incremental() %} where id > 2 {% endif %}",
    ),
    daily(
        "bounds_can_be_taken_apart",
        Run(days(D1, D2, twice_batch_days=1), source=FOUR_DAYS, rows=[(d, str(d)) for d in (D1, D2)]),
        sql="select d, '{{ twice.window_start()[11:21] }}' as label from {source}",
        config={"meta": {"twice": {"volatile": ["label"]}}},
    ),
    daily(
        "hourly_model_is_not_its_day",
        Run(day(date(2026, 3, 10), twice_batch_days=1), source=[(datetime(2026, 3, 10), 1)], windows=[window(D1)]),
        config={"batch_size": "hour"},
        columns={"d": "timestamp", "id": "integer"},
        sql=BY_RUN_DATE,
    ),
    daily(
        "pivot_has_the_columns_of_its_days",
        Run(days(D1, D3), source=FOUR_DAYS, rows=[(D1, 10, None), (D2, None, 10), (D3, 10, None)]),
        Run(day(D4), rows=[(D1, 10, None), (D2, None, 10), (D3, 10, None), (D4, None, 10)]),
        config={"on_schema_change": "append_new_columns"},
        sql=PIVOT.replace("OTHERWISE", "null"),
    ),
    daily(
        "pivot_has_zeros_only_beside_other_days",
        Run(days(D1, D3), source=FOUR_DAYS, error=("how its days are batched", "odd_0"), partial=("trino",)),
        sql=PIVOT.replace("OTHERWISE", "0"),
    ),
    daily(
        "jinja_that_writes_sees_no_made_up_window",
        Run(day(D1), source=FOUR_DAYS, before=LOG_TABLE),
        Run(day(D1, twice_resume=True), windows=[], queries={f"{LOG} where a > timestamp '2040-01-01 00:00:00'": []}),
        sql="{% if execute %}{% set log %}" + LOGS_THE_WINDOW + "{% endset %}{% do run_query(log) %}{% endif %}"
        "select * from {source}",
    ),
    daily(
        "date_that_dbt_puts_in_a_hook_is_no_code",
        Run(day(D1), source=FOUR_DAYS),
        Run(day(D2)),
        Run(day(D1, twice_resume=True), windows=[]),
        sql="""{{ config(post_hook="update {schema}.{name} set id = id where d < date '" ~ var('run_date') ~ "'") }}
            select * from {source}""",
    ),
    daily(
        "ephemeral_reads_its_own_meta",
        Run(day(D1), source=FOUR_DAYS, rows=[(D1, 1, 32)]),
        sql="select * from {{ ref('user', '{name}_scaled') }}",
        models={
            "{name}_scaled": """{{ config(materialized='ephemeral', meta={'factor': 3}) }}
                {% set factor = config.meta_get('factor') if config.meta_get is defined else 3 %}
                select d, id, amount * {{ factor or 1 }} + {{ config.get('offset', 2) or 0 }} as amount from {source}
                {% if var.has_var('never_given') %} where false {% endif %}"""
        },
    ),
    daily(
        "run_date_with_a_default_cannot_catch_up",
        Run({"twice_until": D3}, source=FOUR_DAYS, error=("var('run_date')", "twice.read")),
        sql=f"select * from {{source}} where d = date '{{{{ var('run_date', '{D1}') }}}}'",
    ),
    daily(
        "run_date_cannot_find_the_next_best_row",
        Run(day(D1), source=[(D1, 1, 10), (D1, 2, 10)]),
        Run(day(D1), source=[(D1, 1, 10)], error=("cannot return other windows' rows",)),
        config={"incremental_strategy": "merge", "unique_key": "id", "meta": {"twice": {"vanished": "delete"}}},
        sql=BY_RUN_DATE,
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)


@pytest.mark.engines("duckdb", "postgres")
@pytest.mark.engine_neutral
def test_a_secret_in_the_header_is_stored_nowhere(project, monkeypatch):
    monkeypatch.setenv("LAKE_PASSWORD", "hunter2")
    project.write(
        "models/sales.sql",
        """{{ config(materialized='idempotent', event_time='d',
            sql_header="select '" ~ env_var('LAKE_PASSWORD') ~ "';") }}
        select date '2026-03-10' as d""",
    )
    project.write_yaml("models/sales.yml", {"models": [{"name": "sales", **EVERY_TEST}]})
    project.succeed("build", **day(D1))

    assert "hunter2" not in repr([project.database.rows(table) for table in project.database.tables()])
