"""A model loses its history after its source was purged, so it lacks days that its readers have."""

from datetime import timedelta
from itertools import product

import pytest

from support.cases import D1, D2, D5, Run, as_parameters, cases_fixture, check, day
from support.shapes import CATCH_UP, FIVE_DAYS, FULL_REFRESH, daily, merged, with_amount

UP_TO_D4, A_DAY_LATER = {"twice_until": str(D5)}, {"twice_until": "2026-03-16"}
IS_LAST_NIGHT = "var('twice_until') == '2026-03-15'"
READS_BETWEEN = "select * from {{ twice.read(ref('{name}_between'), 'd') }} as events"
MONTH = f"select cast(date_trunc('month', d) as date) as d, sum(amount) as total from ({READS_BETWEEN}) as e group by 1"
RUNNING_TOTAL = """select d, sum(amount) over (order by d) as total
    from {{ twice.read(ref('{name}_between'), 'd', before='all') }} as events"""
EMPTY_UP = ("delete from {schema}.{name}_up",)
COPY_OF_LAST_DAYS = ("drop table {schema}.{name}_up", "create table {schema}.{name}_up as select * from {source}")
MATERIALIZED = "{{{{ config(materialized='{}', event_time='d') }}}}"
HOLDS_FOUR_DAYS = "delete from {{ this }} where d < (select max(d) - interval '3' day from {{ this }})"
TRIMS_BY_COPY = f"delete from {{{{ this }}}} where ordered_on <= date '{D2}' or ordered_on >= date '2100-01-01'"
ACCEPT_ERASED = ("run-operation", "twice.accept", "--args", "{select: erased_up}")
FIRST_IS_VOID = [(D1, 1, -1), *FIVE_DAYS[1:]]
READER_ALONE = ("run", "--exclude", "tag:up")
UP = "{{ ref('{name}_up') }}"
READS_DAYS = "{{ twice.read(ref('{name}_days'), 'd') }} as events"
LOOKS_UP = "{{ twice.lookup(ref('{name}_up'), 'id', ['amount'], matching=ref('{name}_days')) }}"
PURGED_AT_LAST = (
    Run(UP_TO_D4, source=FIVE_DAYS[:4], rows=FIVE_DAYS[:4]),
    Run(CATCH_UP, source=FIVE_DAYS[2:], rows=FIVE_DAYS),
    Run(CATCH_UP, source=with_amount(D5, 7)[2:], rows=with_amount(D5, 7)),
)
BETWEEN = {
    "view": "select * from INPUT",
    "table": "{{ config(materialized='table') }} select * from INPUT",
    "dedup": """select d, id, amount
        from (select *, row_number() over (partition by id order by d desc) as age from INPUT) as ranked
        where age = 1""",
}


def upstream(more=""):
    return f"{{{{ config(materialized='idempotent', event_time='d'{more}) }}}} select * from {{{{ {{declared}} }}}}"


def at_last(new, old):
    return f"{{% if {IS_LAST_NIGHT} %}}{new}{{% else %}}{old}{{% endif %}}"


def chain(name, kind, reads, models, *runs):
    models = {**models, "{name}_between": BETWEEN[kind].replace("INPUT", reads)}
    return daily(f"{name}_{kind}", *runs, sql=READS_BETWEEN, models=models, declared={})


NEW_UP = {"{name}_up": upstream(f", enabled={IS_LAST_NIGHT}")}
# What the model between reads, the other models, and the statements before the last night.
BEGINNINGS = {
    "emptied": (UP, {"{name}_up": upstream()}, EMPTY_UP),
    "aliased": (UP, {"{name}_up": upstream(", alias='{name}_' ~ var('twice_until')[-2:]")}, ()),
    "renamed": (at_last(UP, "{{ ref('{name}_old') }}"), {**NEW_UP, "{name}_old": upstream()}, ()),
    "put_in": (at_last(UP, "{{ {declared} }}"), NEW_UP, ()),
}


def direct(name, *runs, more="", sql=None):
    models = {"{name}_up": sql or upstream(", tags='up'" + more) + " where amount > 0"}
    first = Run(UP_TO_D4, source=FIVE_DAYS[:4], rows=FIVE_DAYS[:4])
    return daily(name, first, *runs, sql=READS_BETWEEN.replace("_between", "_up"), models=models, declared={})


def turning(old, new):
    return at_last(MATERIALIZED.format(new), MATERIALIZED.format(old)) + " select * from {{ {declared} }}"


def joining(name, join, up, *runs):
    """The dates come from a model that keeps all days, and the amounts from `up`."""
    sql = f"select events.d, id, amount from {READS_DAYS} left join {join} as up using (id)"
    models = {"{name}_up": up, "{name}_days": upstream().replace("select *", "select d, id")}
    return daily(name, *runs, sql=sql, models=models, declared={})


def enriched(name, reads, models, *runs, before=(), **options):
    """The model between has all days in any case, but their amounts only while the source has them."""
    first = Run(UP_TO_D4, source=FIVE_DAYS[:4], rows=FIVE_DAYS[:4])
    last = Run(CATCH_UP, source=FIVE_DAYS[2:], before=before, error=ASKS, partial=True, rows=FIVE_DAYS)
    models = {
        **models,
        "{name}_days": " union all ".join(f"select date '{d}' as d, {n} as id" for d, n, _ in FIVE_DAYS),
    }
    sql = "select * from {{ twice.read(REF, 'd') }} as events".replace("REF", reads)
    return daily(f"enriched_{name}", first, last, *runs, sql=sql, models=models, declared={}, **options)


ASKS = ("its inputs are not those that it was built from", "twice_allow_loss: true")
ENRICH = (
    " select events.d, id, amount from {{ ref('{name}_days') }} as events left join {{ {declared} }} as s using (id)"
)
ENRICHES = MATERIALIZED.format("idempotent") + ENRICH
WITH_LEAVE = {**CATCH_UP, "twice_allow_loss": True}
DOZENS = [(each, 100 * key + number, amount) for each, key, amount in FIVE_DAYS for number in range(12)]
RENAMES_AMOUNT = "select d, id, amount as total from {{ twice.read(ref('{name}_up'), 'd') }} as events"
TIMELESS_COPY = """{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='id') }}
    select id, amount from {{ {declared} }}"""
DROP_UP = ("drop table {schema}.{name}_up",)
CASES = [
    enriched(
        "and_renamed",
        f"ref('{{name}}_up' if {IS_LAST_NIGHT} else '{{name}}_old')",
        {"{name}_old": ENRICHES, "{name}_up": ENRICHES.replace("'d')", f"'d', enabled={IS_LAST_NIGHT})", 1)},
        Run(WITH_LEAVE, rows=[(D1, 1, None), (D2, 2, None), *FIVE_DAYS[2:]]),
    ),
    enriched(
        "and_dropped",
        "ref('{name}_up')",
        {"{name}_up": ENRICHES},
        Run(day(D1), error=ASKS),
        Run(CATCH_UP, ("run-operation", "twice.accept"), selected=False),
        Run(CATCH_UP, sql=READS_BETWEEN.replace("_between", "_up") + " where id > 0", rows=FIVE_DAYS),
        before=DROP_UP,
    ),
    enriched("and_dropped_under_a_merge", "ref('{name}_up')", {"{name}_up": ENRICHES}, before=DROP_UP, config=merged()),
    enriched(
        "and_turned_into_a_table",
        "ref('{name}_up')",
        {"{name}_up": at_last(MATERIALIZED.format("table"), MATERIALIZED.format("idempotent")) + ENRICH},
    ),
    enriched(
        "and_dropped_before_a_rename",
        "ref('{name}_up')",
        {"{name}_up": ENRICHES},
        Run(CATCH_UP, sql=RENAMES_AMOUNT, error=("rename it in",)),
        before=DROP_UP,
        config={"on_schema_change": "sync_all_columns"},
    ),
    daily(
        "month_that_begins_before_its_source_gains_an_input",
        Run(UP_TO_D4, source=FIVE_DAYS[:4]),
        Run(CATCH_UP, source=with_amount(D2, 7), rows=[(D1.replace(day=1), 47)]),
        sql=MONTH,
        config={"batch_size": "month"},
        models={"{name}_between": turning("idempotent", "table")},
        declared={},
    ),
    direct(
        "emptied_and_given_only_its_new_day",
        Run(day(D5), source=FIVE_DAYS[2:], before=EMPTY_UP, rows=FIVE_DAYS),
        Run(CATCH_UP, READER_ALONE, rows=FIVE_DAYS),
        Run(CATCH_UP, rows=FIVE_DAYS),
    ),
    direct(
        "replaced_by_a_copy_of_its_last_days",
        Run(CATCH_UP, source=FIVE_DAYS[2:], before=COPY_OF_LAST_DAYS, rows=FIVE_DAYS),
        Run(CATCH_UP, rows=FIVE_DAYS),
    ),
    direct(
        "trimmed_by_a_hook_for_one_night",
        Run(CATCH_UP, source=FIVE_DAYS[2:], rows=FIVE_DAYS),
        Run(A_DAY_LATER, source=with_amount(D5, 7)[2:], rows=with_amount(D5, 7)),
        more=f', post_hook=["{HOLDS_FOUR_DAYS}"] if {IS_LAST_NIGHT} else []',
    ),
    direct(
        "trimmed_by_a_hook_some_days_before_its_window",
        Run(CATCH_UP, source=FIVE_DAYS, rows=FIVE_DAYS),
        more=", post_hook=\"delete from {{ this }} where d < {{ twice.window_start() }} - interval '2' day\"",
    ),
    daily(
        "trimmed_by_a_hook_on_another_time",
        Run(UP_TO_D4, source=FIVE_DAYS[:4]),
        Run(CATCH_UP, source=FIVE_DAYS, rows=FIVE_DAYS),
        sql="select d, id, amount from {{ twice.read(ref('{name}_up'), 'd') }} as events",
        models={
            "{name}_up": upstream(f', post_hook=["{TRIMS_BY_COPY}"] if {IS_LAST_NIGHT} else []').replace(
                "select *", "select *, d as ordered_on"
            )
        },
        declared={},
    ),
    daily(
        "materialized_view_hides_no_correction",
        Run(UP_TO_D4, source=FIVE_DAYS),
        Run(CATCH_UP, source=FIRST_IS_VOID, rows=FIVE_DAYS[1:]),
        sql=READS_BETWEEN,
        models={
            "{name}_up": upstream() + " where amount > 0",
            "{name}_between": MATERIALIZED.format("materialized_view") + f" select * from {UP}",
        },
        declared={},
        engines=("postgres",),
    ),
    *(
        direct(
            f"{old}_turns_into_a_{new}",
            Run(CATCH_UP, source=FIVE_DAYS[2:], rows=FIVE_DAYS),
            Run(CATCH_UP, source=with_amount(D5, 7)[2:], rows=with_amount(D5, 7)),
            sql=turning(old, new),
        )
        for old, new in product(["idempotent", "incremental"], ["table", "view"])
    ),
    *(
        chain(f"{old}_turns_into_a_table_behind_a", kind, UP, {"{name}_up": turning(old, "table")}, *PURGED_AT_LAST)
        for old, kind in product(["idempotent", "incremental"], BETWEEN)
    ),
    *(
        joining(f"{old}_turns_into_a_table_that_is_{way}", join, turning(old, "table"), *PURGED_AT_LAST)
        for old in ["idempotent", "incremental"]
        for way, join in {"joined": UP, "looked_up": LOOKS_UP}.items()
    ),
    *(
        joining(
            f"timeless_incremental_that_is_{way}_{name}",
            join,
            TIMELESS_COPY,
            Run(CATCH_UP, source=DOZENS, rows=DOZENS),
            Run(CATCH_UP, source=DOZENS[24:], rows=DOZENS),
            *last,
        )
        for way, join in {"joined": UP, "looked_up": LOOKS_UP}.items()
        for name, last in {
            "is_refreshed": [
                Run(CATCH_UP, FULL_REFRESH, error=ASKS, partial=True, rows=DOZENS),
                Run(
                    CATCH_UP,
                    source=[*DOZENS[24:], *((D5 + timedelta(1), -key, 1) for key in range(30))],
                    error=ASKS,
                    partial=True,
                    rows=DOZENS,
                ),
            ],
            "has_a_row_erased": [
                Run(
                    CATCH_UP,
                    before=("delete from {schema}.{name}_up where id = 100",),
                    rows=[(D1, 100, None), *DOZENS[1:]],
                )
            ],
        }.items()
    ),
    *(
        direct(
            f"hook_that_{name}_hides_no_correction",
            Run(CATCH_UP, source=FIRST_IS_VOID, rows=FIVE_DAYS[1:]),
            more=f', pre_hook=["delete from {{{{ this }}}} where {condition}"] if {IS_LAST_NIGHT} else []',
        )
        for name, condition in {
            "erases": "id = 99",
            "drops_undated_rows": "d is null",
            "clears": "d >= {{ twice.window_start() }} and d < {{ twice.window_end() }}",
        }.items()
    ),
    daily(
        "table_that_gains_an_input_hides_no_correction",
        Run(UP_TO_D4, source=FIVE_DAYS),
        Run(CATCH_UP, before=("create table {schema}.{name}_fraud as select d, -id as id from {source}",)),
        Run(CATCH_UP, before=("update {schema}.{name}_fraud set id = 1 where id = -1",), rows=FIVE_DAYS[1:]),
        sql=READS_BETWEEN,
        models={
            "{name}_between": BETWEEN["table"].replace("INPUT", "{{ {declared} }} ")
            + at_last("where id not in (select id from {schema}.{name}_fraud)", "")
        },
        declared={},
    ),
    direct(
        "erased",
        Run(CATCH_UP, source=FIVE_DAYS[2:], rows=FIVE_DAYS),
        Run(CATCH_UP, ACCEPT_ERASED, before=("delete from {schema}.erased_up where id = 1",), selected=False),
        Run(CATCH_UP, rows=FIVE_DAYS[1:]),
    ),
    direct(
        "refilled_whole_as_its_first_day_is_filtered_out",
        Run(CATCH_UP, READER_ALONE, before=EMPTY_UP, rows=FIVE_DAYS[:4]),
        Run(CATCH_UP, source=FIRST_IS_VOID, rows=FIVE_DAYS[1:]),
    ),
    *(
        chain(
            label,
            kind,
            reads,
            models,
            Run(UP_TO_D4, source=FIVE_DAYS[:4], rows=FIVE_DAYS[:4]),
            Run(CATCH_UP, source=FIVE_DAYS[2:], before=before, rows=FIVE_DAYS),
            Run(CATCH_UP, source=with_amount(D5, 7)[2:], rows=with_amount(D5, 7)),
        )
        for label, (reads, models, before) in BEGINNINGS.items()
        for kind in BETWEEN
    ),
    *(
        daily(
            f"{label}_under_a_{name}",
            Run(UP_TO_D4, source=FIVE_DAYS[:4]),
            Run(CATCH_UP, source=FIVE_DAYS[2:], before=before, error=("neither kept nor built",)),
            sql=sql,
            config=config,
            models={**models, "{name}_between": f"select * from {reads}"},
            declared={},
        )
        for label, (reads, models, before) in BEGINNINGS.items()
        for name, sql, config in [("month", MONTH, {"batch_size": "month"}), ("running_total", RUNNING_TOTAL, {})]
    ),
    *(
        chain(
            "filter_on_first_days",
            kind,
            UP,
            {"{name}_up": upstream() + " where " + at_last(f"d > date '{D2}'", "true")},
            Run(UP_TO_D4, source=FIVE_DAYS[:4], rows=FIVE_DAYS[:4]),
            Run(CATCH_UP, source=FIVE_DAYS, rows=FIVE_DAYS[2:]),
        )
        for kind in BETWEEN
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.slow
@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
