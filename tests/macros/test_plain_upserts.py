"""With no event_time, any window may hold a key's best row. With no version either, the last that is written wins."""

from datetime import date, datetime, timedelta, timezone

import pytest

from support.cases import D1, D2, D3, D4, D5, Case, Run, as_parameters, cases_fixture, check, day, days
from support.shapes import AMOUNTS, CATCH_UP, FULL_REFRESH

ACCEPT = ("run-operation", "twice.accept")
EVENTS = "{{ twice.read({declared}, 'd') }} as events"
LATEST = f"""select id, amount from (
    select *, row_number() over (partition by id order by d desc) as age from {EVENTS}
) as ranked where age = 1"""
EVERY_ROW = f"select id, amount from {EVENTS}"
CHANGES = [(D1, 9, 90), (D2, 1, 10), (D2, 2, 20), (D4, 1, 11), (D5, 3, 30)]
SCHEMA = "create schema if not exists {schema}"
CORRECT = "update {source} set amount = 21 where id = 2"
ROWS, CORRECTED = ([(9, 90), (1, 11), (2, amount), (3, 30)] for amount in (20, 21))
WITHDRAW, WITHDRAWN = "delete from {source} where amount = 11", [(9, 90), (1, 10), (2, 20), (3, 30)]
ERASE, ERASED = "delete from {source} where id = 2", [(9, 90), (1, 11), (3, 30)]
PURGE, LEAVE = "delete from {source} where id = 9", {"twice_allow_loss": True}
BUILT = Run(CATCH_UP, source=CHANGES, rows=ROWS)
IDLE = Run(CATCH_UP, windows=[])
IN_PLACE = [row for row in CHANGES if row != (D2, 1, 10)]
COPY = "create table {schema}.{name}_copy as select d, id from {source}"
JOINS = "select id, amount from {{ twice.read(ref('{name}_keys'), 'd') }} as events left join AMOUNTS as a using (id)"
WAYS_TO_JOIN = {
    "looked_up": "{{ twice.lookup({declared}, 'id', ['amount'], matching=ref('{name}_keys')) }}",
    "joined": "{{ {declared} }}",
    "read": "{{ twice.read({declared}, 'd') }}",
}
KEYS = {"{name}_keys": "select * from {schema}.{name}_copy"}
RIGHT_JOIN = (
    f"select id, amount from {EVENTS} right join {{{{ twice.read(ref('{{name}}_keys'), 'd') }}}} as k using (id)"
)
READS_STAGED = EVERY_ROW.replace("{declared}", "ref('{name}_staged')")
LANDED_AND_STAGED = {
    "grouped": "select max(d) as d, id, max(amount) as amount from {{ {declared} }} group by id",
    "united": "select * from {{ {declared} }} union all select d, id, 0 from {schema}.{name}_copy where id < 0",
    "joined": "select a.d, id, amount from {{ {declared} }} as a inner join {schema}.{name}_copy as b using (id)",
}
JOINED_IN_A_TABLE = {
    "{name}_staged": """{{ config(materialized='table') }} select events.d, id, amount
        from {schema}.{name}_copy as events left join {{ {declared} }} as amounts using (id)"""
}
WOULD_EMPTY = {"error": ("id = 9", "set event_time", "twice_allow_loss: true"), "partial": True, "rows": ROWS}
COPY_AGAIN = ("delete from {schema}.{name}_copy", "insert into {schema}.{name}_copy select d, id from {source}")
OF_2 = "select amount from {table} where id = 2"
TODAY = datetime.now(timezone.utc).date()
THIS_MONTH, TOMORROW = TODAY.replace(day=1), {"twice_until": TODAY + timedelta(1)}
LAST_BATCH = "select rows_returned from {schema}.twice_ledger where relation = '{schema}.{name}' and batch_number = 2"
# This fails for the batch of the fourth day, in a run that has the second as its date.
FAILS_LATE = """{% if invocation_args_dict.get('vars', {}).get('run_date') and '03-14' in twice.window_end() %}
    {{ exceptions.raise_compiler_error('died') }} {% endif %}"""


def upsert(name, strategy, *runs, sql=LATEST, config=None, **options):
    config = {"incremental_strategy": strategy, "unique_key": "id", **(config or {})}
    return Case(f"{name}_{strategy.replace('+', '_')}", config, AMOUNTS, list(runs), sql, declared={}, **options)


def by_amount(name, *runs, sql=EVERY_ROW, **twice):
    return upsert(name, "merge", *runs, sql=sql, config={"meta": {"twice": {"version": "amount", **twice}}})


def changes(name, *runs):
    sql = EVERY_ROW.replace("amount", "amount, amount as value")
    return upsert(name, "history", *runs, sql=sql, config={"meta": {"twice": {"version": "amount"}}})


def cases(strategy):
    built, idle = BUILT, IDLE
    return [
        upsert("old_day_is_corrected", strategy, built, Run(CATCH_UP, before=(CORRECT,), rows=CORRECTED), idle),
        upsert("old_day_is_run_again", strategy, built, Run(day(D2), before=(CORRECT,), rows=CORRECTED), idle),
        upsert("last_row_is_withdrawn", strategy, built, Run(CATCH_UP, before=(WITHDRAW,), rows=WITHDRAWN), idle),
        upsert(
            "key_leaves_the_source",
            strategy,
            built,
            Run(CATCH_UP, before=(ERASE,), rows=ROWS),
            idle,
            Run(CATCH_UP, FULL_REFRESH, rows=ERASED),
        ),
        upsert(
            "landing_table_is_refilled_on_one_day",
            strategy,
            Run(CATCH_UP, source=[(D5, 1, 10), (D5, 2, 20)]),
            Run(CATCH_UP, source=[(D5, 2, 21), (D5, 3, 30)], rows=[(1, 10), (2, 21), (3, 30)]),
        ),
        *(
            upsert(
                f"{way}_value_is_purged",
                strategy,
                Run(CATCH_UP, source=IN_PLACE, before=(SCHEMA, COPY), rows=ROWS),
                Run(CATCH_UP, before=(PURGE,), **WOULD_EMPTY),
                Run(CATCH_UP, before=(CORRECT,), **WOULD_EMPTY),
                Run(CATCH_UP, FULL_REFRESH, **WOULD_EMPTY),
                Run({**CATCH_UP, **LEAVE}, rows=[(9, None), *CORRECTED[1:]]),
                IDLE,
                sql=sql,
                models=models,
            )
            for way, sql, models in [
                *((way, JOINS.replace("AMOUNTS", amounts), KEYS) for way, amounts in WAYS_TO_JOIN.items()),
                ("staged", READS_STAGED, JOINED_IN_A_TABLE),
                ("right_joined", RIGHT_JOIN, KEYS),
            ]
        ),
        *(
            upsert(
                f"late_row_lands_{way}",
                strategy,
                Run(CATCH_UP, source=[(D2, 1, 10), *((D4, key, 10) for key in (2, 3))], before=(SCHEMA, COPY)),
                Run(
                    CATCH_UP, source=[(D2, 4, 10), (D5, 5, 10)], before=COPY_AGAIN, rows=[(n, 10) for n in range(1, 6)]
                ),
                sql=sql,
                models=models,
            )
            for way, sql, models in [
                *((way, JOINS.replace("AMOUNTS", WAYS_TO_JOIN[way]), KEYS) for way in ("joined", "read")),
                *(
                    (f"in_a_table_{way}", READS_STAGED, {"{name}_staged": "{{ config(materialized='table') }}" + sql})
                    for way, sql in LANDED_AND_STAGED.items()
                ),
            ]
        ),
        upsert(
            "default_would_replace_a_looked_up_value",
            strategy,
            Run(CATCH_UP, source=IN_PLACE, before=(SCHEMA, COPY), rows=ROWS),
            Run(CATCH_UP, before=(PURGE,), **WOULD_EMPTY),
            sql=JOINS.replace("amount", "coalesce(amount, 0) as amount").replace("AMOUNTS", WAYS_TO_JOIN["looked_up"]),
            models=KEYS,
        ),
        upsert(
            "new_day_is_built_beside_a_purged_value",
            strategy,
            Run({"twice_until": D5}, source=IN_PLACE, before=(SCHEMA, COPY), rows=ROWS[:3]),
            Run(CATCH_UP, before=(PURGE,), **WOULD_EMPTY),
            sql=JOINS.replace("AMOUNTS", WAYS_TO_JOIN["joined"]),
            models=KEYS,
        ),
        upsert(
            "key_is_purged",
            strategy,
            built,
            Run(CATCH_UP, before=(PURGE,), rows=ROWS),
            Run(CATCH_UP, before=(CORRECT,), rows=CORRECTED),
        ),
        upsert(
            "leave_for_one_day_spares_a_purged_key",
            strategy,
            built,
            Run(day(D2, **LEAVE), before=(PURGE, CORRECT), rows=CORRECTED),
            Run(CATCH_UP, source=CHANGES[1:], rows=ROWS),
        ),
        upsert(
            "row_of_an_unfinished_month_is_replaced",
            strategy,
            Run({"twice_until": D5}, source=[(date(2026, 2, 1), 1, 10), (D4, 1, 11)]),
            Run(CATCH_UP, source=[(date(2026, 2, 1), 1, 10), (D4, 2, 20)], rows=[(1, 10), (2, 20)]),
            config={"batch_size": "month"},
        ),
        upsert(
            "row_of_this_month_is_replaced",
            strategy,
            Run({"twice_until": "today"}, source=[(D1, 1, 10), (THIS_MONTH, 1, 11)], rows=[(1, 11)]),
            Run({"twice_until": "today"}, source=[(D1, 1, 10), (THIS_MONTH, 2, 11)], rows=[(1, 10), (2, 11)]),
            config={"batch_size": "month"},
        ),
        upsert(
            "today_fills",
            strategy,
            Run(TOMORROW, source=[*CHANGES, (TODAY, 4, 40)]),
            Run(TOMORROW, source=[*CHANGES, (TODAY, 4, 40), (TODAY, 5, 50)], queries={LAST_BATCH: [(2,)]}),
        ),
        upsert(
            "row_is_withdrawn_while_its_day_fills",
            strategy,
            Run({"twice_until": f"{D4} 12:00"}, source=CHANGES[:4]),
            Run(
                CATCH_UP,
                source=[*CHANGES, (D4, 4, 40), (D4, 5, 50)],
                before=(WITHDRAW,),
                rows=[*WITHDRAWN, (4, 40), (5, 50)],
            ),
        ),
        upsert(
            "later_day_fails_its_audit",
            strategy,
            built,
            Run(CATCH_UP, before=(CORRECT, "update {source} set amount = null where id = 3"), error=("held",)),
            config={"meta": {"twice": {"audit": True}}},
            properties={"columns": [{"name": "amount", "data_tests": ["not_null"]}]},
        ),
        upsert(
            "one_row_of_a_key_each_day",
            strategy,
            Run(days(D4, D5), source=[(D4, 1, 10), (D5, 1, 11)], error=("key",), partial=True),
            sql=EVERY_ROW,
        ),
        upsert(
            "rows_after_the_last_day_wait",
            strategy,
            Run(CATCH_UP, source=[*CHANGES, (date(2099, 1, 1), 1, 12)], rows=ROWS),
            Run(CATCH_UP, before=(CORRECT,), rows=CORRECTED),
        ),
        upsert(
            "old_day_is_accepted",
            strategy,
            built,
            Run(command=ACCEPT, selected=False, before=(CORRECT,)),
            Run(CATCH_UP, rows=ROWS, windows=[]),
        ),
        upsert(
            "later_day_was_built_first",
            strategy,
            Run(day(D4), source=CHANGES),
            Run(day(D2), rows=[(1, 11), (2, 20)]),
        ),
        upsert(
            "run_dies_before_the_later_day",
            strategy,
            Run({"twice_run_date": D4}, source=CHANGES),
            Run(day(D2), error=("died",), partial=True, rows=[(1, 10), (2, 20)]),
            Run({"twice_run_date": D4, "twice_resume": True}, rows=[(1, 11), (2, 20)]),
            sql=LATEST + FAILS_LATE,
        ),
        upsert(
            "each_day_has_its_own_count",
            strategy,
            Run(CATCH_UP, source=[(D1, 1, 10), (D2, 1, 10)], error=("how its days are batched", "n."), partial=True),
            sql=f"select id, count(*) as n from {EVENTS} group by id",
        ),
    ]


CASES = [
    *cases("delete+insert"),
    *cases("merge"),
    upsert(
        "key_recurs_after_the_trial",
        "delete+insert",
        Run({"twice_until": D3}, source=CHANGES),
        Run(CATCH_UP, rows=ROWS),
        Run(CATCH_UP, before=(CORRECT,), error=("id = 1", "more than once")),
        sql=EVERY_ROW,
    ),
    upsert(
        "column_is_not_updated",
        "merge",
        Run(days(D4, D5), source=[(D4, 1, 10), (D5, 1, 11)], rows=[(1, D4, D5)]),
        sql=f"select id, min(d) as first_seen, max(d) as last_seen from {EVENTS} group by id",
        config={"merge_exclude_columns": ["first_seen"]},
    ),
    by_amount(
        "highest_version_is_withdrawn",
        BUILT,
        Run(CATCH_UP, before=(WITHDRAW,), error=("a row of the key id = 1",), partial=True, rows=ROWS),
        Run(CATCH_UP, error=("{twice_until: 2026-03-15, twice_allow_loss: true}",), partial=True, rows=ROWS),
        Run({**CATCH_UP, "twice_allow_loss": True}, rows=WITHDRAWN),
        Run(CATCH_UP, windows=[]),
    ),
    by_amount(
        "version_is_withdrawn_beside_a_gap",
        Run(day(D2), source=CHANGES),
        Run(day(D4)),
        Run(day(D4), before=(WITHDRAW,), error=("a row of the key id = 1",), partial=True),
    ),
    by_amount(
        "highest_version_moves_past_the_run",
        BUILT,
        Run(CATCH_UP, before=("update {source} set d = date '2099-01-01' where amount = 11",), rows=ROWS),
    ),
    by_amount(
        "highest_version_moves_on_and_is_withdrawn",
        BUILT,
        Run(CATCH_UP, before=("update {source} set d = date '2026-03-20' where amount = 11",), rows=ROWS),
        Run(CATCH_UP, windows=[]),
        Run({"twice_until": "2026-03-25"}, before=(WITHDRAW,), error=("a row of the key",), partial=True),
    ),
    by_amount(
        "highest_version_was_purged_before_a_takeover",
        Run(CATCH_UP, source=CHANGES, before=(SCHEMA, "create table {table} as select 1 as id, 12 as amount")),
        Run(CATCH_UP, before=(CORRECT,), rows=[(9, 90), (1, 12), (2, 21), (3, 30)]),
    ),
    by_amount(
        "version_is_delivered_again",
        Run(CATCH_UP, source=[(D4, 1, 10), (D5, 1, 10)], rows=[(1, 10, D5)]),
        sql=LATEST.replace("id, amount", "id, amount, d"),
    ),
    by_amount("withdrawn_key_stays", BUILT, Run(CATCH_UP, before=(ERASE,), rows=ROWS), vanished="delete"),
    changes(
        "change_is_overwritten_and_its_key_withdrawn",
        Run(CATCH_UP, source=CHANGES),
        Run(CATCH_UP, before=(CORRECT,), queries={OF_2: [(20,), (21,)]}),
        Run(CATCH_UP, before=(ERASE,), queries={OF_2: [(20,), (21,)]}),
    ),
    by_amount("withdrawn_version_goes", BUILT, Run(CATCH_UP, before=(WITHDRAW,), rows=WITHDRAWN), vanished="delete"),
    by_amount("withdrawn_version_stays", BUILT, Run(CATCH_UP, before=(WITHDRAW,), rows=ROWS), vanished="keep"),
    by_amount(
        "highest_version_is_purged",
        Run(CATCH_UP, source=[(D1, 1, 11), (D2, 2, 20), (D4, 1, 10)]),
        Run(CATCH_UP, source=[(D2, 2, 20), (D4, 1, 10)]),
        Run(CATCH_UP, before=(CORRECT,), rows=[(1, 11), (2, 21)]),
        vanished="delete",
    ),
    by_amount(
        "each_day_has_its_own_total",
        Run(CATCH_UP, source=[(D1, 1, 10), (D2, 1, 11)], error=("how its days are batched",), partial=True),
        sql=f"select id, sum(amount) as amount from {EVENTS} group by id",
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
