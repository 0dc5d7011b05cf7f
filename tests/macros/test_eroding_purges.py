"""A purge by another time than the one that a model reads by, which takes rows from the windows after it too."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from support.cases import D0, D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check
from support.shapes import CATCH_UP, FULL_REFRESH, daily

# Twelve orders a day. The first of each day is updated, and paid, two days later.
COLUMNS = {"id": "integer", "created_on": "date", "updated_on": "date"}
ORDERS = [
    (made.day * 100 + number, made, made + timedelta(2 * (number == 0)))
    for made in (D1, D2, D3)
    for number in range(12)
]
PURGED = ORDERS[12:]
PAID = [(paid, key, made) for key, made, paid in ORDERS]
LATE_ORDER, LAST_ORDER = ORDERS[0][0], ORDERS[24][0]

PAYMENTS = "{schema}.{name}_paid"
MAKE_PAYMENTS = (
    "create schema if not exists {schema}",
    f"create table {PAYMENTS} as select updated_on as d, id from {{source}}",
)
READ_PAYMENTS = "select d, paid.id, created_on from {{ twice.read(ref('{name}_payments'), 'd') }} as paid"
LOOKUP = "{{ twice.lookup({declared}, 'id', ['created_on'], matching=ref('{name}_payments')) }}"
MODELS = {
    "lookup": f"{READ_PAYMENTS} inner join {LOOKUP} as orders on orders.id = paid.id",
    "outer_lookup": f"{READ_PAYMENTS} left join {LOOKUP} as orders on orders.id = paid.id",
    "join": f"{READ_PAYMENTS} inner join {{{{ {{declared}} }}}} as orders on orders.id = paid.id",
    "upsert": "select updated_on as d, id, created_on from {{ twice.read({declared}, 'updated_on') }} as orders",
}
ASKS = ("has lost its first days", f"{D3} (1 stored row)", "twice accept")
ACCEPT = Run(command=("run-operation", "twice.accept"), selected=False)
MAKE_TABLE = "create table {table} as select updated_on as d, id, created_on from {source}"
TAKES_OVER = Run(
    CATCH_UP,
    source=ORDERS,
    before=(*MAKE_PAYMENTS, MAKE_TABLE, f"delete from {{source}} where created_on = date '{D1}'"),
    error=ASKS,
    partial=True,
    rows=PAID,
)
ONLY_VIEWS = ("run", "--select", "config.materialized:view")
JANUARY, MARCH = date(2026, 1, 1), date(2026, 3, 1)


def without(rows, place, *keys):
    return [row for row in rows if row[place] not in keys]


def paying(name, model, *runs, first=None, **config):
    return daily(
        f"{model}_{name}",
        first or Run(CATCH_UP, source=ORDERS, before=MAKE_PAYMENTS, rows=PAID),
        *runs,
        columns=COLUMNS,
        sql=MODELS[model],
        config={"unique_key": "id"} if model == "upsert" else config,
        models={"{name}_payments": f"select * from {PAYMENTS}"},
        declared={},
    )


CASES = [
    paying(
        "asks_nothing_about_a_column_that_a_hook_fills",
        "join",
        Run(
            CATCH_UP, source=[row for row in ORDERS if row[1] > D1 or row[0] == LATE_ORDER], never_says=("would lose",)
        ),
        first=Run(CATCH_UP, source=ORDERS, before=MAKE_PAYMENTS),
        post_hook=["alter table {{ this }} add column if not exists note integer", "update {{ this }} set note = 1"],
        on_schema_change="append_new_columns",
    ),
    *(
        paying(
            f"is_purged_as_a_column_is_{change}",
            "outer_lookup",
            Run(
                CATCH_UP,
                source=PURGED,
                sql=MODELS["outer_lookup"].replace("created_on from", f"{item} from"),
                error=ASKS[:1],
                partial=True,
                queries={f"select count(created_on) from {{table}} where id = {LATE_ORDER}": [(1,)]},
            ),
            on_schema_change="append_new_columns",
        )
        for change, item in {
            "retyped": "cast(created_on as timestamp) as created_on",
            "renamed": "created_on as made_on",
        }.items()
    ),
    paying(
        "takes_a_late_payment_of_no_order",
        "outer_lookup",
        Run(
            CATCH_UP,
            source=ORDERS,
            before=(f"insert into {PAYMENTS} values (date '{D0}', 7)",),
            rows=[*PAID, (JANUARY, 8, None), (D0, 7, None)],
        ),
        first=Run(
            CATCH_UP,
            source=[*ORDERS, (1, JANUARY, JANUARY)],
            before=(*MAKE_PAYMENTS, f"update {PAYMENTS} set id = 8 where id = 1"),
        ),
    ),
    *(
        paying(
            "asks_until_it_is_answered",
            model,
            Run(CATCH_UP, source=PURGED, error=ASKS, partial=True, rows=PAID),
            Run(CATCH_UP, error=ASKS, partial=True, rows=PAID),
            Run(command=FULL_REFRESH, error=ASKS, partial=True, rows=PAID),
            ACCEPT,
            Run(CATCH_UP, rows=PAID, windows=[]),
        )
        for model in ("lookup", "outer_lookup", "join")
    ),
    *(paying("asks_of_a_table_that_it_takes_over", model, first=TAKES_OVER) for model in ("lookup", "join", "upsert")),
    paying("is_kept", "upsert", Run(CATCH_UP, source=PURGED, rows=PAID), Run(command=FULL_REFRESH, rows=PAID)),
    paying(
        "asks_of_a_table_without_the_time_of_the_purge",
        "upsert",
        first=replace(
            TAKES_OVER,
            sql=MODELS["upsert"].replace("created_on", "created_on as made_on"),
            before=tuple(each.replace("created_on from", "created_on as made_on from") for each in TAKES_OVER.before),
        ),
    ),
    *(
        paying(
            "takes_an_erasure_for_no_purge",
            model,
            Run(CATCH_UP, source=without(ORDERS, 0, LAST_ORDER), rows=without(PAID, 1, LAST_ORDER)),
        )
        for model in ("lookup", "join", "upsert")
    ),
    paying(
        "lets_neither_an_update_nor_an_edit_answer",
        "join",
        Run(
            CATCH_UP,
            source=[(key, made, D5 if key == LAST_ORDER + 1 else paid) for key, made, paid in PURGED],
            error=ASKS,
            partial=True,
            rows=PAID,
        ),
        Run(CATCH_UP, sql=MODELS["join"] + " where paid.id > 0", error=ASKS, partial=True, rows=PAID),
    ),
    *(
        paying(
            "accept_keeps_only_days_with_a_loss",
            model,
            ACCEPT,
            Run(
                CATCH_UP,
                before=(f"insert into {PAYMENTS} values (date '{D4}', {LAST_ORDER})",),
                rows=[*PAID, (D4, LAST_ORDER, D3)],
            ),
            first=Run(command=ONLY_VIEWS, selected=False, source=ORDERS, before=TAKES_OVER.before),
        )
        for model in ("lookup", "join")
    ),
    *(
        paying(
            "lets_a_month_grow",
            model,
            Run(
                CATCH_UP,
                source=[*ORDERS, (1, D2, D2), (2, D4, D4), (3, D4, D4)],
                before=(f"insert into {PAYMENTS} select updated_on, id from {{source}} where id < 4",),
                rows=[(JANUARY, 12), (MARCH, 39)],
            ),
            first=Run(
                CATCH_UP,
                source=[*((100 + number, JANUARY, JANUARY) for number in range(12)), *ORDERS],
                before=MAKE_PAYMENTS,
                sql=f"select cast(date_trunc('month', d) as date) d, count(*) n from ({MODELS[model]}) as t group by 1",
                config={"batch_size": "month"},
            ),
        )
        for model in ("lookup", "join")
    ),
    paying(
        "asks_nothing_if_later_days_lose_nothing",
        "join",
        Run(CATCH_UP, source=PURGED, rows=PAID[1:]),
        Run(CATCH_UP, before=(f"delete from {PAYMENTS} where d = date '{D4}'",), rows=without(PAID[1:], 0, D4)),
        first=Run(CATCH_UP, source=ORDERS[1:], before=MAKE_PAYMENTS, rows=PAID[1:]),
        pre_hook="select {{ twice.window_start() }}",
    ),
    paying(
        "follows_a_correction_beside_a_purge",
        "lookup",
        Run(
            CATCH_UP,
            source=[(key, D2 if key == LAST_ORDER else made, paid) for key, made, paid in PURGED],
            rows=[(paid, key, D2 if key == LAST_ORDER else made) for paid, key, made in PAID[1:]],
        ),
        first=Run(CATCH_UP, source=ORDERS[1:], before=MAKE_PAYMENTS, rows=PAID[1:]),
    ),
    paying(
        "follows_an_update_beside_a_purge",
        "upsert",
        Run(
            CATCH_UP,
            source=[(key, made, D5 if key == LATE_ORDER else paid) for key, made, paid in ORDERS if paid > D1],
            rows=[(D5 if key == LATE_ORDER else paid, key, made) for paid, key, made in PAID],
        ),
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.slow
@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
