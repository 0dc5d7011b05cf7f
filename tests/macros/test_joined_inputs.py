"""An input that is joined whole, in the model or behind it, and whose old rows go."""

from datetime import timedelta

import pytest

from support.cases import D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check, days
from support.shapes import ALL, CATCH_UP, FIVE_DAYS, READS_SOURCE, WATCHED, daily

FACTS = "{schema}.{name}_facts"
MAKE_SCHEMA = "create schema if not exists {schema}"
READS_STAGED = "select * from {{ twice.read(ref('{name}_staged'), 'd') }} as staged"

# Twelve orders a day. The first of each day is paid two days later.
ORDER_COLUMNS = {"id": "integer", "created_on": "date", "paid_on": "date", "amount": "integer"}
ORDERS = [
    (made.day * 100 + number, made, made + timedelta(2 * (number == 0)), 10)
    for made in (D1, D2, D3)
    for number in range(12)
]
PAID = [(paid, key, amount) for key, _, paid, amount in ORDERS]
MAKE_PAYMENTS = (MAKE_SCHEMA, f"create table {FACTS} as select paid_on as d, id from {{source}}")
MAKE_RATE = "create table {schema}.{name}_rate as select 1 as rate"
JOINS = f"select d, paid.id, amount from {FACTS} as paid left join {{{{ {{declared}} }}}} as made on made.id = paid.id"
DEDUPS = """
    select created_on as d, id, amount from (
        select *, row_number() over (partition by id order by created_on desc) as age from {{ {declared} }}
    ) as ranked where age = 1"""
DIGESTED = {
    "table": "{{ config(materialized='table') }}",
    "view": "{{ config(meta={'twice': {'watch': 'rows'}}) }}",
}

BUYER_COLUMNS = {"id": "integer", "country": "varchar", "inserted_on": "date"}
SALES = " union all ".join(f"select date '{each}' as d, {key} as id" for each, key, _ in FIVE_DAYS)
MAKE_SALES = (MAKE_SCHEMA, f"create table {FACTS} as {SALES}")
READS_SALES = "select d, country from {{ twice.read(ref('{name}_sales'), 'd') }} as sales"
WAYS_TO_JOIN = {
    "plain": "{{ BUYERS }}",
    "lookup": "{{ twice.lookup(BUYERS, 'id', ['country'], matching=ref('{name}_sales')) }}",
}
LATEST_DUMP = "select * from {{ {declared} }} where inserted_on = (select max(inserted_on) from {{ {declared} }})"
MERGES = """
    {{ config(materialized='idempotent', incremental_strategy='merge', unique_key='id', event_time='updated_on') }}
    select id, country, inserted_on as updated_on from {{ twice.read({declared}, 'inserted_on') }} as buyers"""
LATEST = "ref('{name}_latest')"
ALL_NO = [(each, "NO") for each, _, _ in FIVE_DAYS]
DIFFERS = {
    "error": ("may lack older rows", f"{{twice_until: {D5}, twice_allow_loss: true}}"),
    "partial": True,
    "rows": ALL_NO,
}
NINE_DAYS = [(D5 - timedelta(back), key, 10) for back in range(9) for key in range(4)]
LATER = D5 + timedelta(20)
RENEWING = [(key, "NO", LATER + timedelta(key)) for key in range(1, 6)]
# Buyer 1 has moved, and buyer 2 is erased.
MENDED = [(D1, "SE"), (D2, None), *ALL_NO[2:]]


def dump(day, is_mended=False):
    countries = {1: "SE", 3: "NO", 4: "NO", 5: "NO"} if is_mended else dict.fromkeys(range(1, 6), "NO")
    return [(key, country, day) for key, country in countries.items()]


WITH_NO_COUNTRY = [*dump(D4, is_mended=True), (2, None, D4)]


def behind(name, staged, *runs):
    first = Run(CATCH_UP, source=ORDERS, before=(*MAKE_PAYMENTS, MAKE_RATE))
    options = {"columns": ORDER_COLUMNS, "sql": READS_STAGED, "declared": {}}
    return daily(name, first, *runs, models={"{name}_staged": staged}, **options)


def joined(way, buyers):
    return f"{READS_SALES} left join {WAYS_TO_JOIN[way].replace('BUYERS', buyers)} as buyers on buyers.id = sales.id"


def joining(name, way, first, *runs, buyers="{declared}", latest=LATEST_DUMP, declared=None):
    return daily(
        f"{way}_{name}",
        Run(CATCH_UP, source=first, before=MAKE_SALES, rows=ALL_NO),
        *runs,
        columns=BUYER_COLUMNS,
        sql=joined(way, buyers),
        models={"{name}_sales": f"select * from {FACTS}", "{name}_latest": latest},
        declared=declared or {},
    )


CASES = [
    *(
        behind(
            f"purge_empties_values_of_a_{kind}",
            config + JOINS,
            Run(
                CATCH_UP, source=ORDERS[12:], error=("may have joined them", f"{D3} (1 stored"), partial=True, rows=PAID
            ),
        )
        for kind, config in DIGESTED.items()
    ),
    behind(
        "correction_of_a_tables_own_day_beside_a_purge",
        DIGESTED["table"] + JOINS + " where paid.id <> 1000",
        Run(
            CATCH_UP,
            source=ORDERS[12:],
            before=(f"delete from {FACTS} where d = date '{D5}'",),
            rows=[row for row in PAID[1:] if row[0] != D5],
        ),
    ),
    behind(
        "update_of_another_dimension_beside_a_purge",
        f"""{DIGESTED["table"]} select d, joined.id, amount * rate as amount
            from ({JOINS} where paid.id <> 1000) as joined cross join {{schema}}.{{name}}_rate as rates""",
        Run(
            CATCH_UP,
            source=ORDERS[12:],
            before=("update {schema}.{name}_rate set rate = 2",),
            rows=[(paid, key, amount if paid == D1 else 20) for paid, key, amount in PAID[1:]],
        ),
    ),
    behind(
        "edit_beside_a_purge_behind_a_dedup",
        DEDUPS,
        Run(
            CATCH_UP,
            source=ORDERS[24:],
            sql=READS_STAGED.replace("*", "d, id, amount + 1 as amount"),
            rows=[(made, key, amount + (made == D3)) for key, made, _, amount in ORDERS],
        ),
    ),
    *(
        case
        for way in WAYS_TO_JOIN
        for case in [
            joining(
                "asks_if_a_dimension_is_reloaded",
                way,
                dump(D4),
                Run(CATCH_UP, source=dump(D5), rows=ALL_NO),
                Run(
                    CATCH_UP,
                    source=dump(D5 + timedelta(1), is_mended=True),
                    error=("list inserted_on in its meta.twice.volatile", f"{D2} ("),
                    partial=True,
                ),
            ),
            joining(
                "gives_up_no_landed_rows_by_date",
                way,
                dump(D4),
                Run(ALL, source=[(9, "SE", D5)], error=("twice_allow_loss: true",), partial=True, rows=ALL_NO),
            ),
            joining(
                "keeps_the_days_behind_a_flag_for_the_latest",
                way,
                [(key, "NO", each) for each, key, _ in FIVE_DAYS],
                Run(CATCH_UP, source=[(key, "NO", each) for each, key, _ in FIVE_DAYS[2:]], rows=ALL_NO),
                buyers=LATEST,
                latest="select *, inserted_on = (select max(inserted_on) from {{ {declared} }}) as is_latest "
                "from {{ {declared} }}",
            ),
            joining(
                "follows_a_merged_dimension_after_an_outage",
                way,
                dump(D3),
                Run(CATCH_UP, source=dump(D4), before=(f"delete from {FACTS}",), rows=ALL_NO),
                Run(CATCH_UP, before=(f"insert into {FACTS} {SALES}",), rows=ALL_NO),
                Run(CATCH_UP, source=[(1, "SE", D5), *dump(D4)[1:]], rows=[(D1, "SE"), *ALL_NO[1:]]),
                buyers=LATEST,
                latest=MERGES,
            ),
            joining(
                "asks_if_a_new_merged_dimension_differs",
                way,
                dump(D4),
                Run(CATCH_UP, source=WITH_NO_COUNTRY, sql=joined(way, LATEST), **DIFFERS),
                Run(ALL, **DIFFERS),
                Run({"twice_until": str(D5), "twice_allow_loss": True}, rows=MENDED),
                Run(CATCH_UP, source=dump(D4), rows=ALL_NO),
                latest=MERGES,
            ),
            joining(
                "keeps_accepted_days_from_a_new_dimension",
                way,
                dump(D4),
                Run(CATCH_UP, source=WITH_NO_COUNTRY, sql=joined(way, LATEST), **DIFFERS),
                Run(command=("run-operation", "twice.accept"), selected=False),
                Run(CATCH_UP, rows=ALL_NO),
                latest=MERGES,
            ),
            joining(
                "follows_a_reloaded_dimension",
                way,
                dump(D4),
                Run(CATCH_UP, source=dump(D5, is_mended=True), rows=MENDED),
                declared={"config": {"meta": {"twice": {"volatile": ["inserted_on"]}}}},
            ),
            joining(
                "keeps_the_days_of_a_landing_table",
                way,
                dump(D4),
                Run(CATCH_UP, source=[(9, "SE", D5 + timedelta(1))], rows=ALL_NO),
                declared={"config": {"event_time": "inserted_on"}},
            ),
            *(
                joining(
                    f"follows_the_latest_dump_of_a_{kind}",
                    way,
                    dump(D3) + dump(D4),
                    Run(CATCH_UP, source=dump(D4) + dump(D5, is_mended=True), rows=MENDED),
                    Run(CATCH_UP, source=[], rows=MENDED),
                    buyers=LATEST,
                    latest=f"{{{{ config(materialized='{kind}') }}}} {LATEST_DUMP}",
                )
                for kind in ("view", "table")
            ),
        ]
    ),
    joining(
        "asks_if_a_late_time_moves_on",
        "plain",
        RENEWING,
        Run(
            CATCH_UP,
            source=[*RENEWING[2:], (1, "SE", LATER + timedelta(30))],
            error=("may be a dimension whose inserted_on has merely changed", f"{D2} ("),
            partial=True,
        ),
    ),
    daily(
        "copies_are_removed_from_every_day",
        Run(CATCH_UP, source=NINE_DAYS * 3),
        Run(CATCH_UP, source=NINE_DAYS, error=("has lost many rows of", "If the rows should go"), partial=True),
        Run(days(D5 - timedelta(8), D5), rows=NINE_DAYS),
        sql=READS_SOURCE,
        declared=WATCHED,
    ),
    daily(
        "day_is_purged_before_it_is_built",
        Run({"twice_until": D3}, source=FIVE_DAYS),
        Run(CATCH_UP, source=FIVE_DAYS[3:], rows=[*FIVE_DAYS[:2], *FIVE_DAYS[3:]], says=(f"has no rows of {D3}, and",)),
        sql=READS_SOURCE,
        declared=WATCHED,
    ),
    daily(
        "renewal_date_that_moves_on_is_no_purge",
        Run(CATCH_UP, source=[(key, "NO", each, D1) for each, key, _ in FIVE_DAYS], before=MAKE_SALES, rows=ALL_NO),
        Run(
            CATCH_UP,
            before=(f"update {{source}} set country = 'SE', renews_on = date '{LATER}' where id = 1",),
            rows=[(D1, "SE"), *ALL_NO[1:]],
        ),
        columns={"id": "integer", "country": "varchar", "renews_on": "date", "joined_on": "date"},
        sql=READS_SALES + " left join {{ {declared} }} as buyers on buyers.id = sales.id",
        models={"{name}_sales": f"select * from {FACTS}"},
        declared={},
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.slow
@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
