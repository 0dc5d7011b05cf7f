"""Purges that end on no clean day: they go by another time, or leave some old rows behind."""

from datetime import date, datetime, timedelta

import pytest

from support.cases import D0, D1, D2, D3, D4, D5, Run, as_parameters, cases_fixture, check
from support.shapes import CATCH_UP, FULL_REFRESH, daily, merged

DAYS = [D0, D1, D2, D3, D4, D5]
COLUMNS = {"d": "date", "id": "integer", "closed_on": "date", "copied_at": "timestamp"}
STORED = "select d, id from {{ twice.read({declared}, 'd') }} as orders"
PER_DAY = "select d, cast(count(*) as integer) as total from {{ twice.read({declared}, 'd') }} as orders group by d"
ACCEPT = ("run-operation", "twice.accept")
FIRST_COPY, SECOND_COPY = datetime(2026, 3, 20, 2), datetime(2026, 3, 21, 2)


def orders(per_day):
    """They take up to three days to close."""
    return [(d, d.day * 100 + key, d + timedelta(key % 4), FIRST_COPY) for d in DAYS for key in range(per_day)]


def closed_since(first, rows):
    return [row for row in rows if row[2] >= first]


def open_or_since(first, rows):
    """The first two orders of each day stay open, and are never archived."""
    return [(d, key, None, at) for d, key, _, at in rows if d >= first or key % 100 < 2]


def first_or_since(first, rows):
    return [row for row in rows if row[0] >= first or row[1] % 100 == 0]


def without(key, rows):
    return [row for row in rows if row[1] != key]


def stored(rows):
    return [row[:2] for row in rows]


def case(name, *runs, sql=STORED, columns=COLUMNS, **options):
    return daily(name, *runs, columns=columns, sql=sql, declared={}, **options)


FEW, MANY = orders(4), orders(48)
LATE, JUNK = D4.day * 100, [(D2, key, None, FIRST_COPY) for key in range(20)]
REFUNDED = [(d, key, d if key in (LATE, LATE + 100) else None, None) for d, key, _, _ in MANY]
AT_NOON = [(datetime(2026, 3, d.day, 12), *rest) for d, *rest in MANY]
GROWING = [(d, key, None, None) for d, key, _, _ in orders(80) if d > D1 or key % 4 == 0]
WITHOUT_LARGE = [row for row in GROWING if row[1] % 4 == 0]
ARCHIVE, OLD = "{schema}.{name}_archive", f"where d < date '{D2}'"
MAKE_ARCHIVE = (
    "create schema if not exists {schema}",
    f"create table {ARCHIVE} as select * from {{source}} where 1 = 0",
)
MOVE_TO_ARCHIVE = (f"insert into {ARCHIVE} select * from {{source}} {OLD}", f"delete from {{source}} {OLD}")
THINNED = open_or_since(D2, MANY)
# Payments come up to three days after their orders, and do not say when those were.
PAID = [(d, key, None, None) for d, key, _, _ in orders(60)]
ASKS = (f"has lost many rows of {D3}", "frozen_before", "twice accept")


def ordered_since(first):
    return [row for row in PAID if row[0] - timedelta(row[1] % 5 % 4) >= first]


def shipments(late):
    """So many orders of the first two days are shipped four days later."""
    return [(d + timedelta(4 * (d <= D1 and key < late)), d.day * 1000 + key, d) for d in DAYS for key in range(200)]


def ordered_from(first, late):
    return [row for row in shipments(late) if row[2] >= first]


SHIPPED = {"d": "date", "id": "integer", "ordered_on": "date"}
BY_SHIPMENT = STORED.replace("d, id", "*")
SIGNED_UP = [(d, key, d - timedelta(900 if key == LATE else 400)) for d, key, _, _ in MANY]
SUBSCRIPTIONS = [(d, key, d + timedelta(key % 12), at) for d, key, _, at in MANY]
SO_FAR = """select days.d, count(*) as total
    from (select distinct cast(d + interval '0' day as date) as d from {{ {declared} }}) as days
    inner join {{ {declared} }} as orders on orders.d <= days.d
    group by 1"""
BACKORDER = (D4, 1, D0 - timedelta(120))
RENEWING = [(D5 - timedelta(n), n * 100 + key, D5 + timedelta(key), None) for n in range(16) for key in range(20)]
RENEWING += [(D5 - timedelta(16), key, D5 + timedelta(30), None) for key in range(2000, 2020)]
RENEWED = [row for row in RENEWING if row[2] > D5]
BUT_D2 = [row for row in shipments(0) if row[0] != D2]
TAKEN_OVER = (
    MAKE_ARCHIVE[0],
    "create table {table} as select * from {source}",
    f"delete from {{source}} where ordered_on < date '{D1}'",
)
ERASED_AFTER_D3 = stored(row for row in PAID if row[1] % 100 or row[0] <= D3)

CASES = [
    *(
        case(
            f"purge_by_a_later_time_{name}",
            Run(CATCH_UP, source=MANY),
            *(Run(CATCH_UP, source=closed_since(first, MANY), rows=rows) for first in (D1, D2, D3)),
            Run(command=FULL_REFRESH, rows=rows),
            **options,
        )
        for name, rows, options in [
            ("replaced", stored(MANY), {}),
            ("merged", stored(MANY), {"config": merged()}),
            ("summed", [(d, 48) for d in DAYS], {"sql": PER_DAY}),
        ]
    ),
    *(
        case(
            f"purge_by_an_earlier_time_{name}",
            Run(CATCH_UP, source=shipments(late)),
            *(Run(CATCH_UP, source=ordered_from(first, late), rows=stored(shipments(late))) for first in (D1, D2)),
            Run(command=FULL_REFRESH, rows=stored(shipments(late))),
            columns=SHIPPED,
        )
        for name, late in {"of_one_row": 1, "of_many": 12}.items()
    ),
    *(
        case(
            f"merge_keeps_for_good_what_{name}_time_took",
            Run(CATCH_UP, source=rows),
            *(Run(CATCH_UP, source=left, rows=stored(rows)) for _ in range(3)),
            config=merged(vanished="delete"),
            columns=columns,
        )
        for name, rows, left, columns in [
            ("an_earlier", shipments(12), ordered_from(D1, 12), SHIPPED),
            ("a_later", MANY, closed_since(D3, MANY), COLUMNS),
        ]
    ),
    case(
        "purge_by_a_later_time_takes_few_rows_of_its_last_days",
        Run(CATCH_UP, source=SUBSCRIPTIONS),
        Run(CATCH_UP, source=closed_since(D3, SUBSCRIPTIONS), rows=stored(SUBSCRIPTIONS)),
    ),
    case(
        "edit_answers_no_question",
        Run(CATCH_UP, source=MANY),
        Run(CATCH_UP, source=MANY[48:], error=("lost its first days",), partial=True),
        Run(CATCH_UP, sql=SO_FAR + " order by 1", error=("lost its first days",)),
        sql=SO_FAR,
    ),
    case(
        "customer_who_signed_up_first_is_erased_beside_a_purge",
        Run(CATCH_UP, source=SIGNED_UP),
        Run(CATCH_UP, source=without(LATE, SIGNED_UP)[48:], rows=stored(without(LATE, SIGNED_UP))),
        columns=SHIPPED,
    ),
    case(
        "dated_anew_after_a_purge",
        Run(CATCH_UP, source=shipments(12), config={"event_time": "ordered_on"}),
        Run(CATCH_UP, source=ordered_from(D1, 12)),
        Run(CATCH_UP, sql=BY_SHIPMENT, config={"event_time": "d"}, error=(f"{D4} (12 stored rows)",), partial=True),
        Run(CATCH_UP, ACCEPT, selected=False),
        Run(CATCH_UP, rows=shipments(12), windows=[]),
        sql=BY_SHIPMENT.replace("'d'", "'ordered_on'"),
        columns=SHIPPED,
    ),
    case(
        "taken_over_after_a_purge_by_an_earlier_time",
        Run(CATCH_UP, source=shipments(1), before=TAKEN_OVER, error=("of an earlier ordered_on",), partial=True),
        Run(CATCH_UP, ACCEPT, selected=False),
        Run(CATCH_UP, rows=shipments(1)),
        sql=BY_SHIPMENT,
        columns=SHIPPED,
    ),
    case(
        "purge_by_an_earlier_time_takes_an_old_backorder",
        Run(CATCH_UP, source=[*shipments(1), BACKORDER]),
        Run(CATCH_UP, source=ordered_from(D1, 1), rows=stored([*shipments(1), BACKORDER])),
        columns=SHIPPED,
    ),
    case(
        "erasure_of_a_row_a_day_beside_renewals",
        Run(CATCH_UP, source=RENEWING),
        Run(CATCH_UP, source=RENEWED, rows=stored(RENEWED)),
    ),
    case(
        "row_of_1970_is_deleted_beside_a_purge",
        Run(CATCH_UP, source=[*shipments(0), (D4, 1, date(1970, 1, 1))]),
        Run(CATCH_UP, source=ordered_from(D1, 0), rows=stored(shipments(0))),
        columns=SHIPPED,
    ),
    case(
        "erasure_empties_a_quiet_day",
        Run(CATCH_UP, source=[*BUT_D2, (D2, 1, D0 - timedelta(9)), (D4, 1, D0 - timedelta(9))]),
        Run(CATCH_UP, source=BUT_D2, rows=stored(BUT_D2)),
        columns=SHIPPED,
    ),
    case(
        "purge_by_a_later_time_beside_an_erasure",
        Run(CATCH_UP, source=FEW),
        Run(CATCH_UP, source=without(LATE, closed_since(D3, FEW)), rows=stored(without(LATE, FEW))),
    ),
    case(
        "source_that_is_copied_anew_each_night_still_shows_an_erasure",
        Run(CATCH_UP, source=FEW),
        Run(
            CATCH_UP,
            source=[(*row[:3], SECOND_COPY) for row in without(LATE, FEW) if row[0] > D0],
            rows=stored(without(LATE, FEW)),
        ),
    ),
    *(
        case(
            f"purge_leaves_open_orders_{name}",
            Run(CATCH_UP, source=THINNED),
            Run(CATCH_UP, source=open_or_since(D3, MANY), rows=stored(THINNED), says=(f"keeping {D2}",)),
            Run(CATCH_UP, source=open_or_since(D4, MANY)[1:], rows=stored(THINNED)),
            Run(CATCH_UP, rows=stored(THINNED), windows=[]),
            config=config,
        )
        for name, config in [("replaced", {}), ("merged", merged())]
    ),
    case(
        "purge_by_the_time_of_another_table",
        Run(CATCH_UP, source=PAID),
        Run(CATCH_UP, source=ordered_since(D1), error=ASKS, partial=True, rows=stored(PAID)),
        Run(CATCH_UP, ACCEPT, selected=False),
        Run(CATCH_UP, rows=stored(PAID), windows=[]),
        Run(CATCH_UP, source=[row for row in ordered_since(D1) if row[1] % 100], rows=ERASED_AFTER_D3),
        Run(
            CATCH_UP,
            source=[row for row in ordered_since(D2) if row[1] % 100],
            config={"meta": {"twice": {"frozen_before": 0}}},
            rows=ERASED_AFTER_D3,
        ),
    ),
    case(
        "rows_that_an_update_takes_from_their_day_are_not_asked_about",
        Run(CATCH_UP, source=PAID),
        Run(CATCH_UP, source=ordered_since(D1), rows=stored([*PAID[:180], *ordered_since(D1)[60:]])),
        columns={"updated_on": "date", "id": "integer", "closed_on": "date", "copied_at": "timestamp"},
        sql="select updated_on as d, id from {{ twice.read({declared}, 'updated_on') }} as orders",
    ),
    case(
        "large_customer_is_erased_beside_a_purge",
        Run(CATCH_UP, source=PAID),
        Run(
            CATCH_UP,
            source=[row for row in PAID if row[0] > D1 and row[1] % 4],
            rows=stored(row for row in PAID if row[0] <= D2 or row[1] % 4),
        ),
    ),
    case(
        "small_purge_after_its_leftovers_were_logged",
        Run(CATCH_UP, source=FEW),
        *(Run(CATCH_UP, source=first_or_since(first, FEW), rows=[(d, 4) for d in DAYS]) for first in (D1, D2)),
        sql=PER_DAY.replace("{{ twice.read({declared}, 'd') }}", "(select * from {{ {declared} }} limit 99)"),
    ),
    case(
        "accept_between_a_purge_and_the_next_build",
        Run(CATCH_UP, source=MANY),
        Run(CATCH_UP, ACCEPT, source=first_or_since(D2, MANY), sql=PER_DAY + " having true", selected=False),
        Run(CATCH_UP, rows=[(d, 48) for d in DAYS], windows=[]),
        sql=PER_DAY,
    ),
    case(
        "erasure_of_the_earliest_refund_is_no_purge",
        Run(CATCH_UP, source=REFUNDED),
        Run(CATCH_UP, source=without(LATE, REFUNDED)[48:], rows=stored(without(LATE, MANY))),
    ),
    case(
        "hours_are_purged_by_a_date",
        Run(CATCH_UP, source=AT_NOON),
        Run(CATCH_UP, source=closed_since(D2, AT_NOON), rows=stored(AT_NOON)),
        config={"batch_size": "hour"},
        columns={**COLUMNS, "d": "timestamp"},
    ),
    case(
        "large_customer_is_erased_from_a_growing_table",
        Run(CATCH_UP, source=GROWING),
        Run(CATCH_UP, source=WITHOUT_LARGE, rows=stored(WITHOUT_LARGE)),
    ),
    case(
        "day_that_moves_to_an_archive_is_still_corrected",
        Run(CATCH_UP, source=FEW, before=MAKE_ARCHIVE),
        Run(CATCH_UP, before=MOVE_TO_ARCHIVE),
        Run(CATCH_UP, before=(f"delete from {ARCHIVE} where id = 1001",), rows=stored(without(1001, FEW))),
        sql=f"{STORED} union all select d, id from {ARCHIVE} where {{{{ twice.in_window('d') }}}}",
    ),
    case(
        "day_that_moves_to_an_input_which_is_only_checked_is_kept",
        Run(CATCH_UP, source=FEW, before=MAKE_ARCHIVE),
        Run(CATCH_UP, before=MOVE_TO_ARCHIVE, rows=stored(FEW)),
        sql=f"{STORED} where id not in (select -id from {ARCHIVE} where {{{{ twice.in_window('d') }}}})",
    ),
    case(
        "junk_that_is_deleted_from_a_day_is_no_purge",
        Run(CATCH_UP, source=FEW + JUNK),
        Run(CATCH_UP, source=FEW, rows=stored(FEW)),
    ),
    case(
        "most_of_a_day_among_its_like_is_no_purge",
        Run(CATCH_UP, source=MANY),
        Run(
            CATCH_UP,
            source=[row for row in MANY if row[0] != D2 or row[1] % 100 < 2],
            rows=[row for row in stored(MANY) if row[0] != D2 or row[1] % 100 < 2],
        ),
    ),
]

seen = cases_fixture(CASES)


@pytest.mark.slow
@pytest.mark.engine_neutral
@pytest.mark.parametrize("case", as_parameters(CASES))
def test_case(case, seen):
    check(case, seen)
