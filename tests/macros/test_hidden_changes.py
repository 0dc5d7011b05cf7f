"""Changes that a model's compiled SQL hides, or that lie on other days than its names suggest."""

from dataclasses import replace

import pytest

from support.cases import D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check
from support.shapes import CATCH_UP, FIVE_DAYS, FULL_REFRESH, daily, window, with_amount

READ = "{{ twice.read({declared}, 'd') }}"
READS_ALL = f"select * from {READ} as events"
RATES = "{schema}.{name}_rates"
MAKE_RATES = ("create schema if not exists {schema}", f"create table {RATES} as select 1 as rate")
MAKE_RATES_BY_ID = (MAKE_RATES[0], f"create table {RATES} as select id, 1 as rate, 1 as unread from {{source}}")
IN_LOS_ANGELES = {**CATCH_UP, "twice_timezone": "America/Los_Angeles"}
INSTANTS = [(f"{each} {hour}:00:00+00:00",) for each in (D2, D3, D4) for hour in ("02", "20")]
MAKE_ORDERS = (
    MAKE_RATES[0],
    f"create table {{schema}}.{{name}}_orders as select id, date '{D4}' - id as d from {{source}}",
)
WORK, IN_WINDOW = "{schema}.{name}_work", "{{ twice.in_window('d') }}"
WORK_BY_JINJA = "{{ target.database }}.{{ var('work_schema', '{schema}') }}.{name}_work"
MAKE_WORK = (
    MAKE_RATES[0],
    "create schema if not exists {schema}_work",
    f"create table {WORK} as select * from {{source}}",
)
BY_KEYS = """
    {% set keys = run_query('select id from ' ~ twice.read({declared}, 'd') ~ ' as e').rows if execute else [] %}
    select d, id, {% if keys %}amount * FACTOR{% else %}0{% endif %} as amount from READ as events
""".replace("READ", READ)
IGNORING = "{{ config(materialized='idempotent', event_time='d', meta={'twice': {'ignore_changes': ['{name}']}}) }}"
TWO_ACCOUNTS = [(D1, 1, 10), (D2, 1, 10), (D3, 2, 10), (D5, 1, 10)]
BALANCE = f"""
    select d, events.id,
        cast(coalesce(total, 0) + sum(amount) over (partition by events.id order by d) as integer) as total
    from {READ} as events
    left join {{{{ twice.previous({{'id': 'integer', 'total': 'integer'}}, by=none) }}}} as prior
        on prior.id = events.id
"""
COPY = "{{ config(materialized='table') }} select * from {{ {declared} }}"
PIVOT = """
    {% set copy = ref('{name}_copy') %}
    {% set is_there = execute and load_relation(copy) %}
    {% set most = run_query('select max(amount) from ' ~ copy).rows[0][0] if is_there else 0 %}
    select d, id, {{ most }} as amount from {{ copy }}
"""


def times(factor):
    return [(each, key, amount * factor) for each, key, amount in FIVE_DAYS]


def multiplying(factor, note=""):
    return {
        "post_hook": f"update {{{{ this }}}} set amount = amount * {factor} where {{{{ twice.in_window('d') }}}}{note}"
    }


def doubling_from(first_day):
    where = f"d >= date '{first_day}' and {{{{ twice.in_window('d') }}}}"
    return {"post_hook": f"update {{{{ this }}}} set amount = amount * 2 where {where}"}


def naming_rates(name, sql):
    return daily(
        name,
        Run(CATCH_UP, source=FIVE_DAYS, before=MAKE_RATES, rows=FIVE_DAYS),
        Run(CATCH_UP, before=(f"update {RATES} set rate = 2",), rows=times(2)),
        sql=sql.replace("READ", READ),
        config={"sql_header": "set search_path = '{schema}';"},
        declared={},
        engines=("duckdb", "postgres"),
    )


def filled_by_a_hook(name, table, source, sql, **after_the_purge):
    """The source's corrections still arrive, and its purged days are still kept."""
    hooks = [f"drop table if exists {table}", f"create table {table} as select * from {source} where {IN_WINDOW}"]
    return daily(
        name,
        Run({"twice_until": D5}, source=FIVE_DAYS, before=MAKE_WORK),
        Run(CATCH_UP, source=with_amount(D4, 99), rows=with_amount(D4, 99)),
        Run(CATCH_UP, FULL_REFRESH, source=with_amount(D4, 99)[2:], rows=with_amount(D4, 99), **after_the_purge),
        sql=sql,
        config={"pre_hook": hooks},
        declared={},
    )


CASES = [
    naming_rates("bare_name_after_a_comma", "select d, id, amount * rate as amount from READ as events, {name}_rates"),
    naming_rates(
        "name_in_a_join_in_brackets",
        f"""select d, id, amount * rate as amount
        from READ as events cross join ({RATES} as rates cross join (select 1 as one) as ones)""",
    ),
    daily(
        "from_of_a_function_after_a_comma",
        Run(CATCH_UP, source=FIVE_DAYS, never_says=("cannot watch",)),
        sql=f"select d, extract(year from d) as y, substring('ab' from 2) as s, trim('a' from 'ab') as t from {READ} e",
        declared={},
    ),
    *(
        daily(
            f"hook_fills_a_work_table_{name}",
            Run({"twice_until": D3}, source=FIVE_DAYS, before=MAKE_WORK, says=("cannot watch",)),
            Run({"twice_until": D5}),
            Run(CATCH_UP, rows=FIVE_DAYS),
            Run(CATCH_UP, source=with_amount(D2, 99), rows=with_amount(D2, 99)),
            sql=f"select * from {WORK} where {IN_WINDOW}",
            config={"pre_hook": [empty, f"{fill} select * from {{{{ {{declared}} }}}} where {IN_WINDOW}"]},
            declared={},
        )
        for name, empty, fill in [
            ("anew", f"drop table {WORK}", f"create table {WORK} as"),
            ("by_jinja", f"delete from {WORK_BY_JINJA}", f"insert into {WORK_BY_JINJA}"),
            ("again", f"delete from {WORK}", f"insert into {WORK}"),
        ]
    ),
    filled_by_a_hook(
        "work_table_is_filled_from_a_name",
        WORK,
        "{source}",
        f"select * from {WORK} where {IN_WINDOW}",
        error=("lost its first days",),
        partial=True,
    ),
    filled_by_a_hook("work_table_is_named_like_the_source", "{schema}_work.{name}", "{{ {declared} }}", READS_ALL),
    daily(
        "hook_fills_a_namesake_of_the_source",
        Run(CATCH_UP, source=FIVE_DAYS, before=(*MAKE_WORK, "create table {schema}_work.{name} as select 1 as one")),
        Run(CATCH_UP, source=with_amount(D2, 99), rows=with_amount(D2, 99)),
        sql=READS_ALL,
        config={
            "pre_hook": [
                "drop table {{ target.schema }}_work.{name}",
                f"create table {{{{ target.schema }}}}_work.{{name}} as select * from {WORK} where {IN_WINDOW}",
            ]
        },
        declared={},
    ),
    replace(
        filled_by_a_hook(
            "work_table_is_named_like_a_source_behind_a_view",
            "{{ target.schema }}_work.{name}",
            "{{ ref('{name}_view') }}",
            READS_ALL.replace("{declared}", "ref('{name}_view')"),
        ),
        models={"{name}_view": "select * from {{ {declared} }}"},
    ),
    *(
        daily(
            f"table_is_named_before_it_is_built_{name}",
            Run(CATCH_UP, source=FIVE_DAYS, before=(MAKE_RATES[0], MAKE_WORK[2]), rows=FIVE_DAYS),
            Run(CATCH_UP),
            Run(CATCH_UP, source=with_amount(D2, 99), rows=with_amount(D2, 99)),
            sql=READS_ALL.replace("{declared}", "ref('{name}_work')"),
            models={
                "{name}_first": f"{{{{ config(materialized='idempotent', event_time='d') }}}} select * from {WORK}",
                "{name}_work": f"{{{{ config({config}) }}}} -- {{{{ ref('{{name}}_first') }}}}\n{sql}",
            },
            declared={},
        )
        for name, config, sql in [
            ("table", "materialized='table'", "select * from {{ {declared} }}"),
            (
                "merge",
                "materialized='idempotent', event_time='d', incremental_strategy='merge', unique_key='id'",
                READS_ALL,
            ),
        ]
    ),
    daily(
        "work_table_is_a_source_that_lasts_for_a_run",
        Run({"twice_until": D3}, source=FIVE_DAYS, before=(*MAKE_WORK, "drop table {source}"), says=("cannot watch",)),
        Run(CATCH_UP, rows=FIVE_DAYS),
        sql="select * from {{ {declared} }} where " + IN_WINDOW,
        config={
            "pre_hook": "create table {{ {declared} }} as " + f"select * from {WORK} where {IN_WINDOW}",
            "post_hook": "drop table {{ {declared} }}",
        },
        declared={},
    ),
    naming_rates(
        "cte_is_named_like_its_table",
        """with {name}_rates as (select * from {name}_rates)
        select d, id, amount * rate as amount from READ as events cross join {name}_rates""",
    ),
    daily(
        "recursive_cte_is_named_like_the_model",
        Run(CATCH_UP, source=FIVE_DAYS),
        Run(CATCH_UP, windows=[]),
        Run(CATCH_UP, source=with_amount(D2, 99), rows=with_amount(D2, 99), windows=[window(D2)]),
        sql=f"""with recursive {{name}} (n) as (select 1 union all select n + 1 from {{name}} where n < 2)
            select d, id, amount from {READ} as events, {{name}} where n = 2""",
        declared={},
        engines=("duckdb", "postgres"),
    ),
    daily(
        "star_gives_the_name_first",
        Run(CATCH_UP, source=[(D1, D3, 10), (D2, D2, 10), (D3, D1, 10)]),
        Run(CATCH_UP, source=[(D1, D3, 99), (D2, D2, 10), (D3, D1, 10)], rows=[(D1, 99), (D2, 10), (D3, 10)]),
        sql="select d, amount from (select *, paid as d from (select * from {{ {declared} }}))",
        columns={"d": "date", "paid": "date", "amount": "integer"},
        declared={},
        engines=("duckdb",),
    ),
    daily(
        "star_of_another_table_gives_the_name_first",
        Run(CATCH_UP, source=[(D1, 1, 10), (D2, 2, 10), (D3, 3, 10)], before=MAKE_ORDERS),
        Run(CATCH_UP, source=[(D1, 1, 99), (D2, 2, 10), (D3, 3, 10)], rows=[(D3, 99), (D2, 10), (D1, 10)]),
        sql="""select d, amount from (
            select orders.*, paid.d, amount from {schema}.{name}_orders as orders join {source} as paid using (id))""",
        engines=("duckdb",),
    ),
    daily(
        "name_is_given_again_after_a_rename",
        Run(CATCH_UP, source=FIVE_DAYS),
        Run(CATCH_UP, source=with_amount(D2, 99), rows=with_amount(D2, 99), windows=[window(D2)]),
        sql="""with renamed as (select d as sold_on, id, amount from {{ {declared} }}),
            dated as (select *, sold_on as d from renamed)
            select d, id, amount from dated""",
        declared={},
    ),
    daily(
        "edit_of_a_date_in_a_hook",
        Run(CATCH_UP, source=FIVE_DAYS, config=doubling_from(D5), rows=with_amount(D5, 20)),
        Run(CATCH_UP, config=doubling_from(D1), rows=times(2)),
    ),
    daily(
        "var_in_a_hook",
        Run({**CATCH_UP, "factor": 2}, source=FIVE_DAYS, config=multiplying("{{ var('factor') }}"), rows=times(2)),
        Run({**CATCH_UP, "factor": 3}, rows=times(3)),
    ),
    daily(
        "hook_of_another_model_corrects_the_source",
        Run(CATCH_UP, source=FIVE_DAYS, rows=FIVE_DAYS),
        Run({**CATCH_UP, "factor": 2}, rows=times(2)),
        sql=f"-- {{{{ ref('{{name}}_mender') }}}}\n{READS_ALL}",
        config={"meta": {"twice": {"ignore_changes": "{name}_mender"}}},
        models={
            "{name}_first": "{{ config(materialized='idempotent', event_time='d') }} " + READS_ALL,
            "{name}_mender": """
                {{ config(materialized='table', post_hook='update {source} set amount = 10 * {{ var("factor", 1) }}') }}
                select count(*) as n from {{ ref('{name}_first') }}""",
        },
        declared={},
    ),
    daily(
        "using_hides_the_date_of_a_later_source",
        Run(CATCH_UP, source=FIVE_DAYS),
        Run(CATCH_UP, source=with_amount(D1, 99), rows=[(D3, 99), (D4, 10), (D5, 10)]),
        sql="""
            select d, earlier.amount
            from {{ {declared} }} as events
            join {{ {declared} }} as others using (d)
            join {{ {declared} }} as earlier on earlier.id = events.id - 2""",
        declared={},
        engines=("duckdb",),
    ),
    daily(
        "using_gives_its_date_to_both_sides",
        Run(CATCH_UP, source=FIVE_DAYS),
        Run(CATCH_UP, source=with_amount(D2, 99), rows=with_amount(D2, 99), says=(f"{D2}: 1 inserted",)),
        sql="select d, events.id, others.amount from {{ {declared} }} events join {{ {declared} }} others using (d)",
        declared={},
    ),
    daily(
        "apostrophe_before_a_named_table",
        Run(CATCH_UP, source=FIVE_DAYS, before=MAKE_RATES),
        Run(CATCH_UP, before=(f"update {RATES} set rate = 2",), rows=times(2)),
        sql=f"""select d, id as "buyer's id", amount * rate as amount from {READ} as events
            cross join {RATES} where 'a' <> 'b'""",
        declared={},
    ),
    daily(
        "edit_in_a_branch_that_only_rows_reach",
        Run(CATCH_UP, source=FIVE_DAYS, sql=BY_KEYS.replace("FACTOR", "1"), rows=FIVE_DAYS),
        Run(CATCH_UP, windows=[]),
        Run(CATCH_UP, sql=BY_KEYS.replace("FACTOR", "2"), rows=times(2)),
        declared={},
    ),
    daily(
        "edit_of_a_hook_that_writes_the_table",
        Run(CATCH_UP, source=FIVE_DAYS, config=multiplying(2), rows=times(2)),
        Run(CATCH_UP, config=multiplying(2, " -- doubles it"), windows=[]),
        Run(CATCH_UP, config=multiplying(3), rows=times(3)),
    ),
    daily(
        "another_model_ignores_the_input",
        Run(CATCH_UP, source=FIVE_DAYS),
        Run(CATCH_UP, windows=[]),
        Run(CATCH_UP, source=with_amount(D3, 7), rows=with_amount(D3, 7), windows=[window(D3)]),
        sql="-- {{ ref('{name}_first') }}\n" + READS_ALL,
        config={"meta": {"twice": {"ignore_changes": ["another_model_ignores_the_input_first"]}}},
        models={"{name}_first": IGNORING + READS_ALL},
        declared={},
    ),
    daily(
        "cents_become_a_decimal_of_the_same_digits",
        Run(CATCH_UP, source=[(D1, 1234)], rows=[(D1, 1234)]),
        Run(CATCH_UP, columns={"d": "date", "amount": "decimal(16, 2)"}, source=[(D1, 12.34)], rows=[(D1, 12)]),
        columns={"d": "date", "amount": "bigint"},
        sql=f"select d, cast(amount as integer) as amount from {READ} as events",
        declared={},
    ),
    daily(
        "previous_gets_another_key",
        Run(CATCH_UP, source=[(D1, 1, 10), (D2, 1, 10)]),
        Run(CATCH_UP, source=TWO_ACCOUNTS[:3]),
        Run(CATCH_UP, source=TWO_ACCOUNTS, rows=[(D1, 1, 10), (D2, 1, 20), (D3, 2, 10), (D5, 1, 10)]),
        Run(CATCH_UP, sql=BALANCE.replace("none", "'id'"), rows=[(D1, 1, 10), (D2, 1, 20), (D3, 2, 10), (D5, 1, 30)]),
        sql=BALANCE,
        declared={},
    ),
    daily(
        "view_is_compiled_from_a_table_that_the_run_builds",
        Run(CATCH_UP, source=FIVE_DAYS, rows=FIVE_DAYS),
        Run(CATCH_UP, windows=[]),
        Run(CATCH_UP, source=with_amount(D2, 20), rows=times(2)),
        sql="-- {{ ref('{name}_stored') }}\nselect * from {{ twice.read(ref('{name}_view'), 'd') }} as events",
        models={
            "{name}_copy": COPY,
            "{name}_view": PIVOT,
            "{name}_stored": "{{ config(materialized='table') }} select 1 as one from {{ ref('{name}_view') }} limit 1",
        },
        declared={},
    ),
    *(
        daily(
            f"lookup_{name}",
            Run(CATCH_UP, source=FIVE_DAYS, before=MAKE_RATES_BY_ID),
            Run(CATCH_UP, before=(f"update {RATES} set rate = 2 where id = 2",), rows=with_amount(D2, 20)),
            Run(CATCH_UP, before=(f"update {RATES} set unread = 2",), windows=[]),
            sql=f"""select d, events.id, amount * rate as amount
                from {{{{ twice.read({{declared}}, '{time}') }}}} as events
                join {{{{ twice.lookup(ref('{{name}}_view'), 'id', ['rate']{matching}) }}}} as r on r.id = events.id""",
            models={"{name}_view": f"select * from {RATES}"},
            declared={},
        )
        for name, time, matching in [
            ("of_all_keys", "d", ""),
            ("by_a_cast", "cast(d as date)", ", matching={declared}"),
        ]
    ),
    daily(
        "table_casts_an_instant_in_another_zone",
        Run(IN_LOS_ANGELES, source=INSTANTS),
        Run(IN_LOS_ANGELES, source=INSTANTS[:3] + INSTANTS[4:], queries={"select count(*) from {table}": [(5,)]}),
        columns={"d": "timestamp with time zone"},
        sql="select * from {{ twice.read(ref('{name}_days'), 'd') }} as events",
        models={"{name}_days": COPY.replace("*", "cast(d as date) as d")},
        declared={},
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
