"""A purge behind a view or a lookup, where the SQL does not show which of the source's days a window reads."""

from datetime import date

import pytest

from support.cases import D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check, days
from support.shapes import CATCH_UP, FIVE_DAYS, FULL_REFRESH, daily, with_amount

# The first date of these rows says nothing of their age.
SINCE = {"since": "date", "happened": "date", "written": "varchar", "id": "integer"}
DAYS = [D1, D2, D3, D4, D5]
EVENTS = [(date(2025, 1, 1 + key % 3), each, str(each), each.day * 3 + key) for each in DAYS for key in range(3)]
STORED = [(each, key) for _, each, _, key in EVENTS]
LATEST = "(select *, row_number() over (partition by id order by happened desc) as age from {{ {declared} }}) as ranked"
LOSES_THE_TRAIL = {
    "dedup": f"select happened as d, id from {LATEST} where age = 1",
    "union": "select happened as d, id from {{ {declared} }} union all select cast(null as date), 0 where false",
    "coalesce": "select coalesce(happened, null) as d, id from {{ {declared} }} union all select null, 0 where false",
    "unnamed": "select date '2026-01-01' d, 0 id where false union all select happened, id from {{ {declared} }}",
    "text": "select cast(written || '' as date) as d, id from {{ {declared} }}",
}
READS_STAGED = "select * from {{ twice.read(ref('{name}_staged'), 'd') }} as events"
RENAMES = "with e as (select id, cast(happened as date) day_of from {{ {declared} }}) select day_of d, id from e"
LAYERS = {
    "{name}_renamed": RENAMES,
    "{name}_staged": """
        select d, id from (
            select *, row_number() over (partition by id order by d desc) as age from {{ ref('{name}_renamed') }}
        ) as ranked where age = 1""",
}
MOVED_ON = [(since, D5, written, key) for since, _, written, key in EVENTS[:3]]

AS_TEXT = [(written, key) for _, _, written, key in EVENTS]
CASTS = "select cast(written as date) as d, id from {{ {declared} }}"
CAST_ROWS = "{{ ref('{name}_cast') }}"
UNITED = f"select d, id from {CAST_ROWS} union all select d, id from {CAST_ROWS} where false"
CAST_IN_A_VIEW = {
    "are_read_whole": (UNITED, {"{name}_cast": CASTS}),
    "lie_below_a_union": (READS_STAGED, {"{name}_cast": CASTS, "{name}_staged": UNITED}),
}
ASKS_OF_TEXT = ("no longer returns its first days", "2026-03-10 to 2026-03-11 (5 stored rows)", "date in a view")
# The model, the other models, the answer to the question, and the rows after it.
CAST_IN_THE_MODEL = {
    "go_by_dates": (
        CASTS.replace("{{ {declared} }}", "{{ twice.read({declared}, 'cast(written as date)') }} as events"),
        {},
        Run(days(D1, D2)),
        STORED[6:-1],
    ),
    "stay_by_accept": (
        READS_STAGED,
        {"{name}_staged": "{{ config(materialized='ephemeral') }} " + CASTS},
        Run(command=("run-operation", "twice.accept"), selected=False),
        STORED[1:-1],
    ),
    "stay_by_a_view": (
        CASTS,
        {"{name}_staged": CASTS},
        Run(CATCH_UP, sql=READS_STAGED),
        STORED[1:-1],
    ),
}

ARCHIVE = "{schema}.{name}_archive"
WITH_ARCHIVE = f"select * from {ARCHIVE} union all select * from {{{{ {{declared}} }}}}"
MAKE_ARCHIVE = (
    "create schema if not exists {schema}",
    f"create table {ARCHIVE} as select * from {{source}} where id < 3",
    "delete from {source} where id < 3",
)

BUYERS = {"id": "integer", "country": "varchar", "billed_on": "date"}
SALES = " union all ".join(f"select date '{each}' as d, {key} as id" for each, key, _ in FIVE_DAYS)
FACTS_TABLE = "{schema}.{name}_sold"
MAKE_FACTS = ("create schema if not exists {schema}", f"create table {FACTS_TABLE} as {SALES}")
FACTS = {"{name}_sales": f"select * from {FACTS_TABLE}"}
LOOKS_UP = """
    select d, country from {{ twice.read(ref('{name}_sales'), 'd') }} as sales
    left join {{ twice.lookup(BUYERS, 'id', ['country'], matching=ref('{name}_sales')) }} as buyers
        on buyers.id = sales.id"""
DIMENSIONS = {
    "source": (LOOKS_UP.replace("BUYERS", "{declared}"), FACTS),
    "view": (
        LOOKS_UP.replace("BUYERS", "ref('{name}_buyers')"),
        {**FACTS, "{name}_buyers": "select * from {{ {declared} }}"},
    ),
    "view_with_extras": (
        LOOKS_UP.replace("BUYERS", "ref('{name}_buyers')"),
        {
            **FACTS,
            "{name}_copy": "{{ config(materialized='table') }} select id, country from {{ {declared} }}",
            "{name}_extras": "{{ config(materialized='table') }} select 0 as id, 'DK' as country",
            "{name}_buyers": """select * from {{ ref('{name}_copy') }}
                union all select * from {{ ref('{name}_extras') }}""",
        },
    ),
}
BILLED = [(key, "NO", date(2026, 4, key)) for _, key, _ in FIVE_DAYS]
ALL_NO = [(each, "NO") for each in DAYS]

JOINED = "{schema}.{name}_joined"
OPEN_ORDERS = f"""select d, id, amount
    from (select o.*, row_number() over (partition by o.id order by d) as place from {{{{ {{declared}} }}}} as o
        inner join {JOINED} as j on j.id = o.id) as ranked
    where amount > 0"""
STORING = {"table": "materialized='table'", "view": "meta={'twice': {'watch': 'rows'}}"}
CLOSED = {"source": with_amount(D1, 0), "rows": FIVE_DAYS[1:]}


def joining(name, config, dimension, *runs):
    before = ("create schema if not exists {schema}", f"create table {JOINED} as select {dimension} from {{source}}")
    models = {"{name}_staged": f"{{{{ config({config}) }}}} {OPEN_ORDERS}"}
    first = Run(CATCH_UP, source=FIVE_DAYS, before=before)
    return daily(name, first, *runs, sql=READS_STAGED, models=models, declared={})


def looking_up(name, dimension, *runs, **options):
    sql, models = DIMENSIONS[dimension]
    first = Run(CATCH_UP, source=BILLED, before=MAKE_FACTS, rows=ALL_NO)
    return daily(name, first, *runs, columns=BUYERS, sql=sql, models=models, declared={}, **options)


def with_text_dates(name, sql, models, *runs):
    first, columns = Run(CATCH_UP, source=AS_TEXT, rows=STORED), {"written": "varchar", "id": "integer"}
    return daily(name, first, *runs, columns=columns, sql=sql, models=models, declared={})


CASES = [
    *(
        joining(f"first_order_is_closed_{label}_{kind}", config, dimension, Run(CATCH_UP, **CLOSED))
        for kind, config in STORING.items()
        for label, dimension in [("timeless", "id"), ("dated", f"id, date '{D1}' - interval '1' year as created_at")]
    ),
    joining(
        "input_with_no_time_is_purged_behind_a_table",
        STORING["table"],
        "id",
        Run(CATCH_UP, before=(f"delete from {JOINED} where id < 3",), rows=FIVE_DAYS),
        Run(CATCH_UP, rows=FIVE_DAYS),
    ),
    joining(
        "input_with_no_time_is_purged_before_a_run_by_date",
        STORING["table"],
        "id",
        Run(days(D5, D5), before=(f"delete from {JOINED} where id < 3",)),
        Run(CATCH_UP, rows=FIVE_DAYS),
    ),
    *(
        daily(
            f"purge_behind_a_{label}_{kind}",
            Run(CATCH_UP, source=EVENTS, rows=STORED),
            Run(CATCH_UP, source=EVENTS[6:], rows=STORED, says=("keeping 2026-03-10 to 2026-03-11",)),
            Run(CATCH_UP, source=EVENTS[6:-1], rows=STORED[:-1]),
            columns=SINCE,
            sql=READS_STAGED,
            models={"{name}_staged": f"{{{{ config(materialized='{kind}') }}}} {sql}"},
            declared={},
        )
        for label, sql in LOSES_THE_TRAIL.items()
        for kind in ("view", "table")
        if kind == "view" or label not in ("coalesce", "unnamed")
    ),
    *(
        with_text_dates(
            f"text_dates_{label}",
            sql,
            models,
            Run(CATCH_UP, source=AS_TEXT[6:], rows=STORED, says=("keeping",)),
            Run(CATCH_UP, source=AS_TEXT[6:-1], rows=STORED[:-1]),
        )
        for label, (sql, models) in CAST_IN_A_VIEW.items()
    ),
    *(
        with_text_dates(
            f"text_dates_{label}",
            sql,
            models,
            Run(CATCH_UP, source=AS_TEXT[1:], rows=STORED[1:]),
            Run(CATCH_UP, source=AS_TEXT[6:-1], error=ASKS_OF_TEXT, partial=True, rows=STORED[1:-1]),
            Run(command=FULL_REFRESH, error=ASKS_OF_TEXT, partial=True, rows=STORED[1:-1]),
            answer,
            Run(CATCH_UP, rows=rows),
        )
        for label, (sql, models, answer, rows) in CAST_IN_THE_MODEL.items()
    ),
    with_text_dates(
        "text_dates_lose_a_day_in_part",
        CASTS,
        {},
        Run(CATCH_UP, source=AS_TEXT[7:], error=("2026-03-10 to 2026-03-12",), partial=True, rows=STORED),
    ),
    *(
        daily(
            f"keys_of_a_lookup_are_text_and_{label}",
            Run(
                CATCH_UP,
                source=[("guest", "NO", D1)],
                before=MAKE_FACTS,
                error=("cannot match id of", "Cast one of them in a view"),
            ),
            columns={**BUYERS, "id": "varchar"},
            sql=DIMENSIONS["source"][0].replace("= sales.id", "= cast(sales.id as varchar)"),
            models={"{name}_sales": f"select d, {key} as id from {FACTS_TABLE}"},
            declared={},
        )
        for label, key in [("integer", "id"), ("uuid", "cast('00000000-0000-0000-0000-000000000001' as uuid)")]
    ),
    *(
        daily(
            f"{label}_two_views_below",
            Run(CATCH_UP, source=EVENTS, rows=STORED),
            Run(CATCH_UP, source=source, rows=rows),
            columns=SINCE,
            sql=READS_STAGED,
            models=LAYERS,
            declared={},
        )
        for label, source, rows in [
            ("purge", EVENTS[6:], STORED),
            ("keys_move_on", EVENTS + MOVED_ON, [*STORED[3:], *((D5, key) for _, key in STORED[:3])]),
        ]
    ),
    daily(
        "rows_move_to_an_archive",
        Run(CATCH_UP, source=FIVE_DAYS, before=MAKE_ARCHIVE, rows=FIVE_DAYS),
        Run(
            CATCH_UP,
            source=FIVE_DAYS[3:],
            before=(
                f"insert into {ARCHIVE} values (date '{D3}', 3, 10)",
                f"update {ARCHIVE} set amount = 9 where id = 2",
            ),
            rows=with_amount(D2, 9),
        ),
        Run(CATCH_UP, source=FIVE_DAYS[4:], rows=with_amount(D2, 9), says=(f"keeping {D4},",)),
        sql=READS_STAGED,
        models={"{name}_staged": WITH_ARCHIVE},
        declared={},
    ),
    *(
        case
        for dimension in ("source", "view")
        for case in [
            looking_up(
                f"first_date_of_a_looked_up_{dimension}_moves_on",
                dimension,
                Run(CATCH_UP, source=[(1, "SE", date(2026, 5, 1)), *BILLED[1:]], rows=[(D1, "SE"), *ALL_NO[1:]]),
            ),
            looking_up(
                f"looked_up_{dimension}_is_purged",
                dimension,
                Run(CATCH_UP, source=[*BILLED[2:4], (5, "SE", BILLED[4][2])], rows=[*ALL_NO[:4], (D5, "SE")]),
                Run(command=FULL_REFRESH, rows=[*ALL_NO[:4], (D5, "SE")]),
            ),
        ]
    ),
    looking_up(
        "late_fact_does_not_hide_a_purge",
        "source",
        Run(CATCH_UP, source=BILLED[2:], before=(f"insert into {FACTS_TABLE} values (date '{D1}', 5)",), rows=ALL_NO),
    ),
    looking_up(
        "deleted_fact_is_no_purge",
        "source",
        Run(
            CATCH_UP,
            source=[(1, "NO", date(2026, 5, 1)), *BILLED[1:]],
            before=(f"delete from {FACTS_TABLE} where id = 5",),
            rows=ALL_NO[:4],
        ),
    ),
    daily(
        "rates_by_exchange_date_are_purged",
        Run(CATCH_UP, source=[(key, "NO", each) for each, key, _ in FIVE_DAYS], before=MAKE_FACTS, rows=ALL_NO),
        Run(CATCH_UP, source=[(key, "NO", each) for each, key, _ in FIVE_DAYS[2:]], rows=ALL_NO),
        columns={"id": "integer", "country": "varchar", "exchange_date": "date"},
        sql=DIMENSIONS["source"][0],
        models=FACTS,
        declared={},
    ),
    looking_up(
        "ignored_source_behind_a_looked_up_view",
        "view",
        Run(CATCH_UP, source=[(key, "SE", billed) for key, _, billed in BILLED], rows=ALL_NO),
        config={"meta": {"twice": {"ignore_changes": ["{name}.{name}"]}}},
    ),
    looking_up(
        "new_rows_hide_no_purge_beside_an_ignored_input",
        "view_with_extras",
        Run(
            CATCH_UP,
            source=[*BILLED[2:], (8, "SE", date(2026, 5, 1)), (9, "SE", date(2026, 5, 1))],
            error=("may be a dimension",),
            partial=True,
            rows=ALL_NO,
        ),
        config={"meta": {"twice": {"ignore_changes": ["{name}_extras"]}}},
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.slow
@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
