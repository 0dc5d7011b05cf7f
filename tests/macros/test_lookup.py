"""One story of a changing dimension, told to every way of looking it up. Only the days that it reaches are rebuilt."""

from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

import pytest

from support.cases import D1, D2, D3, D4, D5

ORDERS = {"d": "date", "customer_id": "integer", "shop": "varchar", "amount": "integer"}
CUSTOMERS = {"id": "integer", "shop": "varchar", "country": "varchar", "logins": "integer"}
DAY = timedelta(1)


class Order(NamedTuple):
    d: date
    customer_id: int | None
    shop: str | None
    amount: int


class Customer(NamedTuple):
    id: int | None
    shop: str | None
    country: str
    logins: int = 0


class Night(NamedTuple):
    name: str
    customers: list
    until: date = D5


SOLD = [Order(D1, 1, "a", 1), Order(D1, 2, "a", 2), Order(D2, 2, "b", 4), Order(D2, None, "a", 8)]
SOLD += [Order(D3, 3, None, 16), Order(D4, 1, "a", 32), Order(D4, 9, "a", 64), Order(D5, 2, "a", 128)]
ONE, TWO, THREE = Customer(1, "a", "DE"), Customer(2, "a", "FR"), Customer(3, None, "IT")
LATE, NAMELESS, MOVED = Customer(9, "a", "PT"), Customer(None, "a", "??"), Customer(1, "a", "AT")
NIGHTS = [
    Night("first", [ONE, TWO, THREE]),
    Night("unread_column_and_new_key", [c._replace(logins=1) for c in (ONE, TWO, THREE, Customer(5, "a", "ES"))]),
    Night("corrected_beside_a_new_day", [MOVED, TWO, THREE], D5 + DAY),
    Night("late_key_and_null_key", [MOVED, TWO, THREE, LATE, NAMELESS], D5 + DAY),
    Night("deleted", [MOVED, TWO, LATE, NAMELESS], D5 + DAY),
    Night("doubled", [MOVED, TWO, TWO, LATE, NAMELESS], D5 + DAY),
]

READ = "{{ twice.read(source('raw', 'orders'), 'd') }}"
SOURCE = "source('raw', 'customers')"


def looked_up(relation=SOURCE, key="'id'", by="'customer_id'", columns="['country']"):
    return f"{{{{ twice.lookup({relation}, {key}, columns={columns}, matching=source('raw', 'orders'), by={by}) }}}}"


def joined(dimension, how="left", on="o.customer_id = c.id", read=READ):
    return f"select o.d, c.country, o.amount from {read} as o {how} join {dimension} as c on {on}"


def by_id(order, customer):
    return order.customer_id == customer.id


def by_id_and_shop(order, customer):
    return (order.customer_id, order.shop) == (customer.id, customer.shop)


def left_join(orders, customers, matches=lambda order, customer: by_id(order, customer) and customer.id):
    return [
        (order.d, country, order.amount)
        for order in orders
        for country in [each.country for each in customers if matches(order, each)] or [None]
    ]


def totals(rows):
    sums = Counter()
    for day, country, amount in rows:
        sums[day, country] += amount
    return [(*key, amount) for key, amount in sums.items()]


def with_day_before(orders, customers):
    rows = left_join(orders, customers)
    return totals(rows + [(day + DAY, country, amount) for day, country, amount in rows])


def slice_of(matches=by_id, seen=lambda customer: (customer.id, customer.country), before=0):
    """What one day looks up."""
    return lambda day, customers: Counter(
        seen(customer)
        for customer in customers
        if any(matches(order, customer) for order in SOLD if day - before * DAY <= order.d <= day)
    )


class Way(NamedTuple):
    sql: str
    rows: Callable = left_join
    slice: Callable = slice_of()
    holds: Callable = list  # what its dimension makes of the source's rows


def unique(customers):
    return list(dict.fromkeys(customers))


BY_BOTH = looked_up(key="['id', 'shop']", by="['customer_id', 'shop']")
NULL_SAFE = "o.customer_id is not distinct from c.id and o.shop is not distinct from c.shop"
WAYS = {
    "outer_join": Way(joined(looked_up())),
    "inner_join": Way(joined(looked_up(), "inner"), lambda *both: [row for row in left_join(*both) if row[1]]),
    "aggregate": Way(
        f"select d, country, sum(amount) as amount from ({joined(looked_up())}) as joined group by 1, 2",
        lambda *both: totals(left_join(*both)),
    ),
    "before_its_read": Way(f"with c as (select * from {looked_up()} as c)\n" + joined("c")),
    "composite_key_with_nulls": Way(
        joined(BY_BOTH, on=NULL_SAFE), lambda *both: left_join(*both, by_id_and_shop), slice_of(by_id_and_shop)
    ),
    "all_columns": Way(joined(looked_up(columns="none")), slice=slice_of(seen=tuple)),
    "not_matching": Way(
        joined(f"{{{{ twice.lookup({SOURCE}, 'id', 'country') }}}}"), slice=slice_of(lambda order, customer: True)
    ),
    "matching_an_ephemeral": Way(
        joined(looked_up()).replace("source('raw', 'orders')", "ref('staged_orders')"),
        slice=slice_of(lambda order, customer: True),
    ),
    "two_lookups": Way(
        joined(looked_up())
        + f" where not exists (select 1 from {looked_up(columns=['logins'])} as l where l.logins < 0 and l.id = c.id)",
        slice=slice_of(seen=lambda customer: (customer.id, customer.country, customer.logins)),
    ),
    "day_before": Way(
        "select cast(d + days * interval '1' day as date) as d, country, sum(amount) as amount from ("
        + joined(looked_up(), read=READ.replace("'d'", "'d', before=1"))
        + ") as joined cross join (values (0), (1)) as later (days) group by 1, 2",
        with_day_before,
        slice_of(before=1),
    ),
    **{f"of_{kind}": Way(joined(looked_up(f"ref('{kind}')"))) for kind in ("a_seed", "a_view", "a_table")},
    "of_a_merge": Way(joined(looked_up("ref('a_merge')")), holds=unique),
}
DIMENSIONS = {
    "a_view": "materialized='view'",
    "a_table": "materialized='table'",
    "a_merge": "materialized='idempotent', incremental_strategy='merge', unique_key='id',"
    " meta={'twice': {'vanished': 'delete'}}",
}


def write_model(project, name, sql, config="materialized='idempotent', event_time='d'"):
    project.write(f"models/{name}.sql", f"{{{{ config({config}) }}}}\n{sql}")


def with_sources(project, *others):
    tables = [{"name": name} for name in ("orders", "customers", *others)]
    project.write_yaml(
        "models/raw.yml", {"sources": [{"name": "raw", "schema": project.database.raw, "tables": tables}]}
    )
    project.database.fill("orders", ORDERS, SOLD)
    return project


def refill(database, table, columns, rows):
    database.run_all(database.fill_statements(table, columns, rows, create=False))


def days_built(database, name, batches_before):
    ledger = database.rows("twice_ledger", "relation, batch_number, window_start, window_end")
    windows = [row[2:] for row in ledger if row[0].endswith(f".{name}") and row[1] > batches_before]
    return {start.date() + days * DAY for start, end in windows for days in range((end - start).days)}, len(windows)


@pytest.fixture(scope="module")
def seen(new_project):
    """The rows and the rebuilt days, by night and model."""
    project = with_sources(new_project())
    database, batches, seen = project.database, Counter(), {}
    database.fill("customers", CUSTOMERS, [])
    for name, way in WAYS.items():
        write_model(project, name, way.sql)
    for name, config in DIMENSIONS.items():
        write_model(project, name, f"select * from {{{{ {SOURCE} }}}}", config)
    write_model(project, "staged_orders", "select * from {{ source('raw', 'orders') }}", "materialized='ephemeral'")
    for night in NIGHTS:
        refill(database, "customers", CUSTOMERS, night.customers)
        lines = [",".join("" if value is None else str(value) for value in row) for row in night.customers]
        project.write("seeds/a_seed.csv", "\n".join([",".join(CUSTOMERS), *lines]))
        project.succeed("build", twice_until=night.until)
        with database.session():
            for name in WAYS:
                days, count = days_built(database, name, batches[name])
                batches[name] += count
                seen[night.name, name] = database.rows(name), days
    return seen


@pytest.mark.parametrize("name", WAYS)
def test_only_the_days_that_a_change_reaches_are_rebuilt(seen, name):
    way, looked_up_before = WAYS[name], {}
    for night in NIGHTS:
        rows, days = seen[night.name, name]
        customers = way.holds(night.customers)
        assert Counter(rows) == Counter(row for row in way.rows(SOLD, customers) if row[0] < night.until), night.name
        slices = {day: way.slice(day, customers) for day in (D1, D2, D3, D4, D5) if day < night.until}
        assert days == {day for day in slices if slices[day] != looked_up_before.get(day)}, night.name
        looked_up_before = slices


def test_a_history_is_looked_up_and_mistakes_name_their_cure(project):
    database, changes = (
        with_sources(project, "changes").database,
        {"id": "integer", "country": "varchar", "day": "date"},
    )
    database.fill("customers", CUSTOMERS, [ONE, TWO])
    database.fill("changes", changes, [(1, "DE", D1), (3, "IT", D1)])
    history = "materialized='idempotent', incremental_strategy='history', unique_key='id', event_time='day'"
    write_model(project, "versions", "select * from {{ twice.read(source('raw', 'changes'), 'day') }} as c", history)
    as_of = "o.customer_id = c.id and o.d >= c.valid_from and (c.valid_to is null or o.d < c.valid_to)"
    versions = looked_up("ref('versions')", columns="['country', 'valid_from', 'valid_to']")
    write_model(project, "as_of", joined(versions, "inner", as_of))
    write_model(project, "plain", joined(f"{{{{ {SOURCE} }}}}"))
    mistakes = {
        "unread": (joined(looked_up(), read="{{ source('raw', 'orders') }}"), "Read that input with twice.read"),
        "no_column": (joined(looked_up(columns="['county']")), "Choose from: id, shop, country, logins"),
        "other_by": (joined(looked_up(by="'amount'")), "Join a lookup only where its key equals its `by`"),
        "no_by": (joined(looked_up(by="'client'")), "Choose from: d, customer_id, shop, amount"),
    }
    for name, (sql, _) in mistakes.items():
        write_model(project, name, sql)
    outcome = project.dbt("run", twice_until=D5)
    for name, (_, cure) in mistakes.items():
        assert cure in outcome.message(name)

    refill(database, "changes", changes, [(1, "DE", D1), (3, "IT", D1), (1, "AT", D3)])
    refill(database, "customers", CUSTOMERS, [MOVED, TWO])
    outcome = project.dbt("run", twice_until=D5)
    assert database.rows("as_of") == [(D1, "DE", 1), (D3, "IT", 16), (D4, "AT", 32)]
    assert days_built(database, "as_of", 1)[0] == {D1, D4}
    assert f"twice.lookup({SOURCE}, key=..., columns=[...], matching=source('raw', 'orders')" in outcome.log


def test_names_may_have_capitals_or_be_reserved(project):
    database = with_sources(project, "sold", "buyers").database
    database.fill("sold", {"d": "date", "BuyerId": "integer"}, [(D1, 1), (D2, 2)])
    database.fill(
        "buyers", {"order": "integer", "Country": "varchar", "Änderung": "integer"}, [(1, "DE", 0), (2, "FR", 0)]
    )
    columns = ["Country", "Änderung"]
    sql = """select d, "Country" as country from {{ twice.read(source('raw', 'sold'), 'd') }} as sold
        inner join {{ twice.lookup(source('raw', 'buyers'), 'order', COLUMNS, source('raw', 'sold'), 'BuyerId') }}
            as buyers on "BuyerId" = buyers."order" """
    write_model(project, "named", sql.replace("COLUMNS", str(columns)))

    project.succeed("run", "--select", "named", twice_until=D5)

    assert database.rows("named") == [(D1, "DE"), (D2, "FR")]
