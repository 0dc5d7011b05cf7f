"""What a model can be: SQL as users write it, beside the same thing in Python.

Every relation has an `id`, two times and an `amount`. In the SQL, {a} and {b} are the inputs, {t} and {u} the times of
{a}, {bt} and {bu} those of {b}, {T} and {U} the names that the model gives its own, and {n} a number to edit.
Many shapes give an old name to a new time, or need rows of other days, to mislead the tracing of a window's inputs.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from dags.times import DAY, as_timestamp, day_of, start_of, wall_clock


class Row(NamedTuple):
    id: int
    t: date
    u: date
    amount: int


class Reach(NamedTuple):
    """A row of the result needs the input's rows whose `column` is from `before` days earlier to `after` days later."""

    column: str = "t"
    before: int | str = 0
    after: int = 0


@dataclass(frozen=True)
class Shape:
    """`rows(a, b, n, zone)` is the result. An input with no reach is read whole, and so is any below the `grain`.

    If it `joins_by_id`, it needs only those rows of {b} whose id is in {a}.
    """

    sql: str
    rows: Callable
    a: Reach | None = None
    b: Reach | None = None
    grain: str | None = None
    joins_by_id: bool = False

    @property
    def has_two_inputs(self):
        return "{b}" in self.sql

    @property
    def keeps_names(self):
        return "{T}" not in self.sql


def total(rows):
    return sum(row.amount for row in rows)


def groups(rows, key):
    found = defaultdict(list)
    for row in rows:
        found[key(row)].append(row)
    return found


def plus(rows, extra):
    return [row._replace(amount=row.amount + extra(row)) for row in rows]


def summed(rows, time, n=0):
    by_time = groups(rows, lambda row: (row.id, time(row.t)))
    return [Row(*key, max(row.u for row in some), total(some) + n) for key, some in by_time.items()]


def shifted(rows, days, n):
    return [Row(row.id, as_timestamp(row.t) + days * DAY, row.u, row.amount + n) for row in rows]


def in_days(rows, zone):
    return [Row(row.id, day_of(row.t, zone), day_of(row.u, zone), row.amount) for row in rows]


def near(rows, row, first, last):
    return [other for other in rows if first * DAY <= other.t - row.t <= last * DAY]


def others(a, b, n, zone):
    return [row for row in a if row.id != n]


def same(a, b, n, zone):
    return plus(a, lambda row: n)


def by_grain(grain):
    return Shape(
        f"select id, cast(date_trunc('{grain}', {{t}}) as date) as {{T}}, max({{u}}) as {{U}},\n"
        "sum(amount) + {n} as amount from {a} as a group by 1, 2",
        lambda a, b, n, zone: summed(a, lambda t: start_of(wall_clock(t, zone), grain).date(), n),
        Reach(),
        grain=grain,
    )


COLUMNS = "select id, {t} as {T}, {u} as {U}, "
QUALIFIED = "select a.id, a.{t} as {T}, a.{u} as {U}, "

# These leave each row in its own time.
PLAIN = {
    "star": Shape("select * from {a} as a where id <> {n}", others, Reach()),
    "renamed": Shape(COLUMNS + "amount + {n} as amount from {a} as a", same, Reach()),
    "import_ctes": Shape(
        "with source as (select * from {a} as a),\nfinal as (" + COLUMNS + "amount + {n} as amount from source)\n"
        "select * from final",
        same,
        Reach(),
    ),
}

SHAPES = PLAIN | {
    "daily": Shape(
        "select id, cast({t} as date) as {T}, max({u}) as {U}, sum(amount) + {n} as amount\n"
        "from {a} as a group by 1, 2",
        lambda a, b, n, zone: summed(a, lambda t: day_of(t, zone), n),
        Reach(),
        grain="day",
    ),
    "weekly": by_grain("week"),
    "monthly": by_grain("month"),
    "swapped": Shape(
        "select id, {u} as {T}, {t} as {U}, amount + {n} as amount from {a} as a",
        lambda a, b, n, zone: [Row(row.id, row.u, row.t, row.amount + n) for row in a],
        Reach("u"),
    ),
    "swapped_by_column_list": Shape(
        "with named (id, {U}, {T}, amount) as (select id, {t}, {u}, amount + {n} from {a} as a)\nselect * from named",
        lambda a, b, n, zone: [Row(row.id, row.u, row.t, row.amount + n) for row in a],
        Reach("u"),
    ),
    "day_later": Shape(
        "select id, {t} + interval '24' hour as {T}, {u} as {U}, amount + {n} as amount from {a} as a",
        lambda a, b, n, zone: shifted(a, 1, n),
        Reach(before=1),
    ),
    "day_earlier": Shape(
        "select * from (\nselect id, ({t} - interval '24' hour) {T}, {u} {U}, amount + {n} amount from {a} a\n) moved",
        lambda a, b, n, zone: shifted(a, -1, n),
        Reach(after=1),
    ),
    "running_total": Shape(
        COLUMNS + "{n} + sum(amount) over (partition by id order by {t}) as amount from {a} as a",
        lambda a, b, n, zone: [r._replace(amount=n + total(o for o in a if o.id == r.id and o.t <= r.t)) for r in a],
        Reach(before="all"),
    ),
    "rolling_total": Shape(
        COLUMNS + "coalesce(sum(amount) over recent, 0) + {n} as amount from {a} as a\n"
        "window recent as (order by {t} range between interval '48' hour preceding and current row)",
        lambda a, b, n, zone: [row._replace(amount=n + total(near(a, row, -2, 0))) for row in a],
        Reach(before=2),
    ),
    "next_day_joined": Shape(
        "with events as (select * from {a} as a)\n" + QUALIFIED + "a.amount + sum(later.amount) + {n} as amount\n"
        "from events as a\njoin events as later on later.{t} between a.{t} and a.{t} + interval '24' hour\n"
        "group by a.id, a.{t}, a.{u}, a.amount",
        lambda a, b, n, zone: [r._replace(amount=r.amount + a.count(r) * total(near(a, r, 0, 1)) + n) for r in set(a)],
        Reach(after=1),
    ),
    "share_of_all": Shape(
        "with events as (select * from {a} as a)\n"
        + COLUMNS
        + "amount + {n} + (select sum(amount) from events) as amount from events",
        lambda a, b, n, zone: plus(a, lambda row: n + total(a)),
    ),
    "first_seen": Shape(
        "select id, min({t}) as {T}, max({u}) as {U}, sum(amount) + {n} as amount from {a} as a group by id",
        lambda a, b, n, zone: [
            Row(key, min(row.t for row in some), max(row.u for row in some), total(some) + n)
            for key, some in groups(a, lambda row: row.id).items()
        ],
    ),
    "latest": Shape(
        "with ranked as (select *, rank() over (partition by id order by {t} desc) as age from {a} as a)\n"
        + COLUMNS
        + "amount + {n} as amount from ranked where age <= 3",
        lambda a, b, n, zone: plus([r for r in a if sum(o.id == r.id and o.t > r.t for o in a) < 3], lambda row: n),
    ),
    "largest": Shape(
        COLUMNS + "amount + {n} as amount from {a} as a order by a.amount desc, a.id, a.{t}, a.{u} limit 15",
        lambda a, b, n, zone: plus(sorted(a, key=lambda row: (-row.amount, row))[:15], lambda row: n),
    ),
    "with_refunds": Shape(
        "with events as (select * from {a} as a)\n"
        "select id, {t} + interval '0' hour as {T}, {u} as {U}, amount from events\n"
        "union all\nselect id, {t} + interval '48' hour, {u}, amount + {n} from events",
        lambda a, b, n, zone: shifted(a, 0, 0) + shifted(a, 2, n),
        Reach(before=2),
    ),
    "union": Shape(
        "select id, cast({t} as date) as {T}, cast({u} as date) as {U}, amount + {n} as amount from {a} as a\n"
        "union all\nselect id, cast({bu} as date), cast({bt} as date), amount from {b} as b",
        lambda a, b, n, zone: (
            plus(in_days(a, zone), lambda row: n) + [Row(row.id, row.u, row.t, row.amount) for row in in_days(b, zone)]
        ),
        Reach(),
        Reach("u"),
        grain="day",
    ),
    "joined_by_key": Shape(
        QUALIFIED + "a.amount + coalesce(b.amount, 0) + {n} as amount\nfrom {a} as a\n"
        "left join (select id, max({bt}) as {t}, sum(amount) as amount from {b} as b group by id) as b on a.id = b.id",
        lambda a, b, n, zone: plus(a, lambda row: n + total(other for other in b if other.id == row.id)),
        Reach(),
        joins_by_id=True,
    ),
    "joined_by_day": Shape(
        "with days as (select cast({bt} as date) as {t}, sum(amount) as amount from {b} as b group by 1)\n"
        + QUALIFIED
        + "a.amount + coalesce(days.amount, 0) + {n} as amount\n"
        "from days right join {a} as a on days.{t} = cast(a.{t} as date)",
        lambda a, b, n, zone: plus(a, lambda r: n + total(o for o in b if day_of(o.t, zone) == day_of(r.t, zone))),
        Reach(),
        Reach(),
        grain="day",
    ),
    "star_of_second": Shape(
        "select a.* from (select id, max({bt}) as {t}, sum(amount) as amount from {b} as b group by id) as b,\n"
        "{a} as a where a.id = b.id and (a.amount + b.amount + {n}) % 5 <> 0",
        lambda a, b, n, zone: [
            row
            for key, some in groups(b, lambda row: row.id).items()
            for row in a
            if row.id == key and (row.amount + total(some) + n) % 5
        ],
        Reach(),
        joins_by_id=True,
    ),
    "not_exists": Shape(
        "select * from {a} as a\n"
        "where not exists (select 1 from {b} as b where b.amount = a.amount + {n} and b.id = a.id)",
        lambda a, b, n, zone: [r for r in a if not any((o.id, o.amount) == (r.id, r.amount + n) for o in b)],
        Reach(),
        joins_by_id=True,
    ),
}
