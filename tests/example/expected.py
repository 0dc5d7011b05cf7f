"""The shop's tables, worked out from the seed files in plain Python."""

import csv
from collections import Counter, defaultdict, namedtuple
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import groupby, pairwise
from operator import attrgetter

from support.project import ROOT

PARSERS = {
    "version": int,
    "instalment": int,
    "amount": Decimal,
    "order_date": date.fromisoformat,
    "updated_at": datetime.fromisoformat,
    "received_at": datetime.fromisoformat,
    "is_deleted": {"true": True, "false": False}.__getitem__,
}


def read_seed(name, folder=ROOT / "seeds"):
    with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        reader = csv.DictReader(file)
        row_type = namedtuple(name, reader.fieldnames)
        return [
            row_type(*(PARSERS.get(column, str)(text) if text else None for column, text in row.items()))
            for row in reader
        ]


def grouped(rows, key):
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def first_deliveries(rows, *key):
    return [min(copies, key=attrgetter("received_at")) for copies in grouped(rows, attrgetter(*key)).values()]


def live_versions(rows, key, version):
    latest = (
        max(history, key=attrgetter(version, "received_at")) for history in grouped(rows, attrgetter(key)).values()
    )
    return [row for row in latest if not row.is_deleted]


def addresses(events):
    """One customer's versions: the first change of each stay in a city, and when that stay began and ended."""
    changes = [
        max(copies, key=attrgetter("received_at"))
        for _, copies in sorted(grouped(events, attrgetter("updated_at")).items())
    ]
    stays = [next(same) for _, same in groupby(changes, lambda change: change.is_deleted or change.city)]
    return [
        (*stay, stay.updated_at, following and following.updated_at)
        for stay, following in pairwise([*stays, None])
        if not stay.is_deleted
    ]


def revenue(orders):
    return sum((order.amount for order in orders if order.status != "refunded"), Decimal("0.00"))


def expected_tables(received_before=date.max, seeds=ROOT / "seeds"):
    """Each mart's rows, once everything that arrived before that day has been built."""

    def arrived(seed):
        return [row for row in read_seed(seed, seeds) if row.received_at.date() < received_before]

    events = arrived("raw_order_events")
    orders = live_versions(events, "order_id", "version")
    payments = [
        payment._replace(amount=-payment.amount) if payment.kind == "charge" else payment
        for payment in first_deliveries(arrived("raw_payments"), "invoice_id", "instalment")
    ]
    accounts = grouped(payments, attrgetter("account_id"))
    days = grouped(orders, attrgetter("order_date"))
    months = grouped(orders, lambda order: order.order_date.replace(day=1))

    customers = live_versions(arrived("raw_customer_events"), "customer_id", "updated_at")
    cities = {customer.customer_id: customer.city for customer in customers}
    activity = Counter(
        (event.received_at.date(), cities.get(event.customer_id)) for event in first_deliveries(events, "event_id")
    )

    tables = {
        "city_activity": [(*key, count) for key, count in activity.items()],
        "order_events": first_deliveries(events, "event_id"),
        "orders": [order[1:] for order in orders],
        "customers": customers,
        "customer_history": [
            version
            for each in grouped(arrived("raw_customer_events"), attrgetter("customer_id")).values()
            for version in addresses(each)
        ],
        "payments": payments,
        "daily_balances": [
            (key, day, sum(row.amount for row in rows if row.received_at.date() <= day))
            for key, rows in accounts.items()
            for day in {row.received_at.date() for row in rows}
        ],
        "account_balances": [(key, len(rows), sum(row.amount for row in rows)) for key, rows in accounts.items()],
        "daily_sales": [(day, len(rows), revenue(rows)) for day, rows in days.items()],
        "monthly_sales": [(month, len(rows), revenue(rows)) for month, rows in months.items()],
        "rolling_sales": [
            (day, sum(revenue(days.get(day - timedelta(days=back), [])) for back in range(7))) for day in days
        ],
    }
    return {name: sorted(map(tuple, rows), key=repr) for name, rows in tables.items()}
