"""Many stale days that lie apart share a batch, a quiet night goes by the seal, and an input may change mid-run."""

from datetime import date, timedelta

import pytest

from support.cases import D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check
from support.shapes import CATCH_UP, FIVE_DAYS, daily, merged, window, with_amount

ACCEPT = ("run-operation", "twice.accept")
EARLIER = {"twice_until": "2026-03-14"}
MONTH = [(date(2026, 2, 10) + timedelta(number), number, 10) for number in range(33)]
CORRECTED = [(d, key, amount + (key % 3 == 1)) for d, key, amount in MONTH]
BY_D = "select * from {{ twice.read({declared}, 'd') }} as events"
BATCHES = "select count(*) from {schema}.twice_ledger where relation = '{schema}.{name}'"
SEALS = "select count(*) from {schema}.twice_digests where relation = '{schema}.{name}' and kind = 'seal'"
MOVED_BACK = [(D2 if key == 4 else d, key, amount) for d, key, amount in FIVE_DAYS]
BESIDE_PREVIOUS = " left join {{ twice.previous({'amount': 'integer'}) }} as earlier on true"
TOUCHED = "select * from {{ {declared} }} where {{ twice.touched('d', by={declared}, arrived='d') }}"
CLEARS_ITS_RANGE = """{% if load_relation(this) %}
    delete from {{ this }} where d >= {{ twice.window_start() }} and d < {{ twice.window_end() }} {% endif %}"""
WHILE_IT_RUNS = "{% if var('start_date', '') %} SQL and {{ twice.in_window('d') }} {% endif %}"


def scattered(name, batches=2, **options):
    return daily(
        name,
        Run(CATCH_UP, source=MONTH),
        Run(CATCH_UP, source=CORRECTED, rows=CORRECTED, queries={BATCHES: [(batches,)]}),
        Run(CATCH_UP, windows=[]),
        Run(CATCH_UP, source=MONTH, rows=MONTH),
        **options,
    )


def sealed(name, *statements, **expected):
    """Two nights leave a seal, and then something happens that it must not hide."""
    nights = Run(EARLIER, source=FIVE_DAYS), Run(CATCH_UP, queries={SEALS: [(2,)]})
    return daily(name, *nights, Run(CATCH_UP, before=statements, **expected), sql=BY_D, declared={})


def disturbed(name, statement, *runs):
    """A pre-hook that needs the window runs after twice has looked at the source, and before the model reads it."""
    config = {"pre_hook": WHILE_IT_RUNS.replace("SQL", statement)}
    return daily(name, Run(CATCH_UP, source=FIVE_DAYS), *runs, sql=BY_D, declared={}, config=config)


FROM_AN_OPENING = """
    select events.d, events.id, price,
        cast(coalesce((select sum(id) from {{ {declared} }} where d < {{ twice.window_start() }}), 0)
            + sum(events.id) over (order by events.d) as integer) as total
    from {{ twice.read({declared}, 'd') }} as events
    inner join {{ twice.read(ref('{name}_priced'), 'd') }} as prices on prices.d = events.d"""
PRICES = (
    "create schema if not exists {schema}",
    "create table {schema}.{name}_prices as select d, id, amount as price from {source}",
)
BALANCE = """
    select d, cast(coalesce((select max(total) from {{ twice.previous({'total': 'integer'}) }} as previous), 0)
        + sum(amount) over (order by d) as integer) as total
    from {{ twice.read({declared}, 'd') }} as events"""
WIDER_BALANCE = BALANCE.replace("as total\n", "as total, 7 as seven\n")
JOINS_A_DIMENSION = """select e.* from {{ {declared} }} as e
    inner join (select distinct id from {{ {declared} }}) as known on e.id = known.id"""

JUMBLED = "insert into {source} select date '2026-03-10' + cast(n % 5 as integer), n, 1 from range(200000) as t (n)"
OUT_OF_ORDER = """select count(*) filter (where d < earlier), count(*)
    from (select d, lag(d) over (order by rowid) as earlier from {table})"""

CASES = [
    scattered("scattered_days_share_a_batch"),
    daily(
        "scattered_days_go_on_from_an_opening_balance",
        Run(CATCH_UP, source=MONTH, before=PRICES),
        Run(
            CATCH_UP,
            before=("update {schema}.{name}_prices set price = 11 where id % 3 = 1",),
            rows=[(d, key, price, sum(range(key + 1))) for d, key, price in CORRECTED],
            queries={BATCHES: [(2,)]},
        ),
        sql=FROM_AN_OPENING,
        models={"{name}_priced": "select * from {schema}.{name}_prices"},
        declared={},
    ),
    scattered("scattered_days_of_a_merge", config=merged()),
    scattered("scattered_days_of_a_hook", batches=9, config={"pre_hook": CLEARS_ITS_RANGE}),
    daily(
        "six_scattered_days_of_a_hook_stay_apart",
        Run(CATCH_UP, source=MONTH),
        Run(CATCH_UP, source=CORRECTED[:18] + MONTH[18:], queries={BATCHES: [(7,)]}),
        config={"pre_hook": CLEARS_ITS_RANGE},
    ),
    scattered("scattered_days_that_were_touched", batches=9, sql=TOUCHED, declared={}),
    daily(
        "scattered_dumps",
        Run(CATCH_UP, source=[(d, 1, amount) for d, _, amount in MONTH]),
        Run(
            CATCH_UP,
            source=[(d, 1, amount) for d, _, amount in CORRECTED],
            queries={
                BATCHES: [(9,)],
                "select valid_from from {table} where amount = 11": sorted(
                    ((d,) for d, _, amount in CORRECTED if amount == 11), key=repr
                ),
            },
        ),
        Run(CATCH_UP, windows=[]),
        config={**merged(dumps=True), "incremental_strategy": "history"},
    ),
    daily(
        "scattered_days_of_a_balance",
        Run(CATCH_UP, source=MONTH),
        Run(
            CATCH_UP,
            source=CORRECTED,
            rows=[(d, sum(amount for _, _, amount in CORRECTED[: key + 1])) for d, key, _ in CORRECTED],
            queries={BATCHES: [(3,)]},
        ),
        sql=BALANCE,
        declared={},
    ),
    *(
        daily(
            f"balance_settles_after_{state}_days_change",
            Run(CATCH_UP, source=FIVE_DAYS),
            Run(CATCH_UP, source=source, sql=WIDER_BALANCE),
            Run(CATCH_UP, windows=[]),
            Run(command=ACCEPT, selected=False, before=("update {table} set total = 1 where total = 10",)),
            Run(CATCH_UP),
            Run(CATCH_UP, windows=[]),
            sql=BALANCE,
            declared={},
            config={"meta": {"twice": twice}},
        )
        for state, source, twice in [("kept", FIVE_DAYS[2:], {}), ("frozen", FIVE_DAYS, {"frozen_before": str(D3)})]
    ),
    *(
        daily(
            f"row_of_a_unique_key_moves_back_{name}",
            Run(CATCH_UP, source=FIVE_DAYS),
            Run(
                CATCH_UP,
                source=MOVED_BACK,
                before=("create unique index {name}_id on {table} (id)",),
                queries={"select d from {table} where id = 4": [(D2,)]},
            ),
            Run(CATCH_UP, windows=[]),
            sql=sql,
            declared={},
            engines=("duckdb", "postgres"),
        )
        for name, sql in {"copied": BY_D, "in_order": BY_D.replace("*", "events.*") + BESIDE_PREVIOUS}.items()
    ),
    sealed("seal_and_a_correction", "update {source} set amount = 7 where id = 2", rows=with_amount(D2, 7)),
    sealed("seal_and_a_hand", "update {table} set amount = 7 where id = 2", rows=FIVE_DAYS, windows=[window(D2)]),
    sealed("seal_and_a_moved_row", f"update {{table}} set d = date '{D3}' where id = 2", rows=FIVE_DAYS),
    sealed("seal_and_a_purge", "delete from {source} where id = 1", rows=FIVE_DAYS, says=("keeping",)),
    sealed("seal_and_an_edit", sql=BY_D + " where id <> 4", rows=[row for row in FIVE_DAYS if row[0] != D4]),
    disturbed(
        "source_changes_while_it_is_read",
        "update {source} set amount = 7 where id = 5",
        Run({"start_date": D1, "end_date": D5 + timedelta(1)}, rows=with_amount(D5, 7)),
        Run(CATCH_UP, source=FIVE_DAYS, rows=FIVE_DAYS, windows=[window(D5)]),
    ),
    disturbed(
        "source_is_purged_while_it_is_read",
        "delete from {source} where id = 1",
        Run({"start_date": D1, "end_date": D5 + timedelta(1)}, error=("while it was being read",)),
    ),
    daily(
        "input_is_named_in_a_text",
        Run(CATCH_UP, source=FIVE_DAYS),
        Run(CATCH_UP, source=with_amount(D2, 7), windows=[window(D2)]),
        sql=BY_D.replace("*", "*, cast('{{ {declared} }}' as varchar) as origin"),
        declared={},
    ),
    daily(
        "date_is_a_text",
        Run(CATCH_UP, source=[("2026-03-10", 1)], error=("is no date or timestamp", "in a view")),
        columns={"d": "varchar", "id": "integer"},
        sql=BY_D.replace("*", "cast(d as date) as d"),
        declared={},
    ),
    *(
        daily(
            f"{kind}_joins_a_dimension",
            Run(CATCH_UP, source=FIVE_DAYS),
            Run(
                CATCH_UP, source=with_amount(D5, 7), says=("rebuilding every window", cure + " meta={'twice': {'watch'")
            ),
            sql="select * from {{ twice.read(ref('{name}_view'), 'd') }} as events",
            models={"{name}_view": f"{{{{ config(materialized='{kind}') }}}} {JOINS_A_DIMENSION}"},
            declared={},
        )
        for kind, cure in {"view": "give it", "ephemeral": "make it a view with"}.items()
    ),
    daily(
        "gaps_are_not_bridged_if_their_rows_could_change",
        Run(CATCH_UP, source=MONTH, before=PRICES),
        Run(
            CATCH_UP,
            source=CORRECTED,
            before=("update {schema}.{name}_prices set price = 0",),
            rows=[(d, key, amount, 10 * (key % 3 != 1)) for d, key, amount in CORRECTED],
        ),
        sql=BY_D.replace("*", "events.*, price") + " inner join {{ ref('{name}_priced') }} as p on p.id = events.id",
        config={
            "post_hook": "delete from {{ this }} where id < 0 and {{ twice.in_window('d') }}",
            "meta": {"twice": {"ignore_changes": ["{name}_priced"]}},
        },
        models={"{name}_priced": "select * from {schema}.{name}_prices"},
        declared={},
    ),
    daily(
        "large_batch_is_stored_in_order",
        Run(CATCH_UP, before=(JUMBLED,), queries={OUT_OF_ORDER: [(0, 200_000)]}),
        engines=("duckdb",),
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
