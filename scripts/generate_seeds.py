"""Writes the example shop's seeds: 90 days of events, delivered as badly as a real queue delivers them.

Run `python scripts/generate_seeds.py`. The same files come out every time.
"""

import csv
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import TypeVar

SEEDS = Path(__file__).parents[1] / "seeds"

START = datetime(2026, 1, 1)
END = datetime(2026, 4, 1)
CLOSED_DAY = date(2026, 2, 15)

# Lower ids are kept for the cases that are written out below.
CUSTOMER_IDS = [f"{number:05}" for number in range(10, 130)]
ORDER_IDS = [f"{number:06}" for number in range(10, 910)]
CITIES = ["Accra", "Kraków", "Lima", "Lisbon", "Osaka", "Oslo", "Perth", "Pune", "Quito", "Tunis"]


@dataclass(frozen=True)
class OrderEvent:
    event_id: str
    order_id: str
    version: int
    customer_id: str | None
    order_date: date
    status: str
    amount: Decimal
    is_deleted: bool
    received_at: datetime


@dataclass(frozen=True)
class CustomerEvent:
    customer_id: str
    city: str
    updated_at: datetime
    is_deleted: bool
    received_at: datetime


@dataclass(frozen=True)
class Payment:
    invoice_id: str
    instalment: int | None
    account_id: str
    kind: str
    amount: Decimal
    received_at: datetime


Event = TypeVar("Event", OrderEvent, CustomerEvent, Payment)
Choice = TypeVar("Choice")


class Dice:
    """Draws only on `random()`, the one method whose sequence Python keeps from version to version."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def below(self, limit: float) -> int:
        return int(self._random() * limit)

    def pick(self, choices: Sequence[Choice]) -> Choice:
        return choices[self.below(len(choices))]

    def money(self, most: int) -> Decimal:
        return Decimal(100 + self.below(100 * (most - 1))).scaleb(-2)

    def after(self, moment: datetime, days: float) -> datetime:
        """A later moment, at most this many days on, when the shop is open."""
        later = moment + timedelta(seconds=1 + self.below(days * 86_400))
        return later + timedelta(days=1) if later.date() == CLOSED_DAY else later


def delivered(dice: Dice, events: Iterable[Event]) -> Iterator[Event]:
    """The events as the queue hands them over: some late, and so out of order, and some more than once."""
    for event in events:
        arrival = dice.after(event.received_at, days=20 if dice.chance(0.08) else 0.01)
        while arrival < END:
            yield replace(event, received_at=arrival)
            if not dice.chance(0.08):
                break
            arrival = dice.after(arrival, days=dice.pick([0.01, 3, 30]))


def order_histories(dice: Dice) -> Iterator[OrderEvent]:
    moments = sorted(dice.after(START, days=90) for _ in ORDER_IDS)
    for order_id, placed_at in zip(ORDER_IDS, moments, strict=True):
        customer_id = None if dice.chance(0.1) else dice.pick(CUSTOMER_IDS)
        event = OrderEvent(
            f"{order_id}-1", order_id, 1, customer_id, placed_at.date(), "placed", dice.money(200), False, placed_at
        )
        yield event
        if dice.chance(0.04):
            yield (event := revised(event, dice.after(event.received_at, days=10), order_date=open_day(dice, event)))
        if dice.chance(0.6):
            yield (event := revised(event, dice.after(event.received_at, days=3), status="shipped"))
        if dice.chance(0.08):
            yield (event := revised(event, dice.after(event.received_at, days=60), status="refunded"))
        if dice.chance(0.04):
            yield revised(event, dice.after(event.received_at, days=20), is_deleted=True)


def open_day(dice: Dice, event: OrderEvent) -> date:
    """A day in the week before the order's date on which the shop was open."""
    week = [event.order_date - timedelta(days=back) for back in range(1, 8)]
    return dice.pick([day for day in week if day >= START.date() and day != CLOSED_DAY] or [event.order_date])


def revised(
    event: OrderEvent,
    received_at: datetime,
    *,
    order_date: date | None = None,
    status: str | None = None,
    is_deleted: bool = False,
) -> OrderEvent:
    return replace(
        event,
        event_id=f"{event.order_id}-{event.version + 1}",
        version=event.version + 1,
        order_date=order_date or event.order_date,
        status=status or event.status,
        is_deleted=is_deleted,
        received_at=received_at,
    )


def order_cases() -> Iterator[OrderEvent]:
    """Trouble that is not left to chance. docs/tutorial.md tells each story."""

    def placed(order_id: str, order_date: date, received_at: datetime) -> OrderEvent:
        amount = Decimal("100.00")
        return OrderEvent(f"{order_id}-1", order_id, 1, "00010", order_date, "placed", amount, False, received_at)

    # Refunded in another month; then the first event comes again.
    yield (first := placed("000001", date(2026, 1, 5), datetime(2026, 1, 5, 9)))
    yield revised(first, datetime(2026, 3, 20, 9), status="refunded")
    yield replace(first, received_at=datetime(2026, 3, 21, 9))

    # The only order of the closed day is moved off it, which leaves that day without a row.
    yield (first := placed("000002", CLOSED_DAY, datetime(2026, 2, 16, 9)))
    yield revised(first, datetime(2026, 3, 20, 10), order_date=date(2026, 2, 16))

    # Moved into the month before.
    yield (first := placed("000003", date(2026, 2, 1), datetime(2026, 2, 1)))
    yield revised(first, datetime(2026, 3, 21, 10), order_date=date(2026, 1, 31))

    # The delete overtakes the order.
    yield (first := placed("000004", date(2026, 1, 31), datetime(2026, 2, 1, 9)))
    yield revised(first, datetime(2026, 1, 31, 23, 59, 59, 999_999), is_deleted=True)

    # Deleted, then restored.
    yield (first := placed("000005", date(2026, 1, 31), datetime(2026, 1, 31, 9)))
    yield (deleted := revised(first, datetime(2026, 2, 16, 10), is_deleted=True))
    yield revised(deleted, datetime(2026, 3, 21, 11))


def customer_histories(dice: Dice) -> Iterator[CustomerEvent]:
    for customer_id in CUSTOMER_IDS:
        moment = dice.after(START, days=1)
        yield CustomerEvent(customer_id, city := dice.pick(CITIES), moment, False, moment)
        while dice.chance(0.4):
            moment = dice.after(moment, days=45)
            yield CustomerEvent(customer_id, city := dice.pick(CITIES), moment, False, moment)
        if dice.chance(0.08):
            moment = dice.after(moment, days=45)
            yield CustomerEvent(customer_id, city, moment, True, moment)


def payment_histories(dice: Dice) -> Iterator[Payment]:
    for number, account_id in enumerate(CUSTOMER_IDS, start=100):
        yield Payment(f"{number:06}", None, account_id, "top_up", Decimal("500.00"), dice.after(START, days=5))
    for number in range(1000, 1350):
        account_id, amount, moment = dice.pick(CUSTOMER_IDS), dice.money(80), dice.after(START, days=90)
        instalments: Sequence[int | None] = (1, 2, 3) if dice.chance(0.15) else (None,)
        for instalment in instalments:
            yield Payment(f"{number:06}", instalment, account_id, "charge", amount, moment)
            moment = dice.after(moment, days=30)


def payment_cases() -> Iterator[Payment]:
    """An account of 1000 whose one charge of 100 is delivered on two days."""
    yield Payment("000001", None, "00001", "top_up", Decimal("1000.00"), datetime(2026, 1, 5, 9))
    for received_at in (datetime(2026, 1, 31, 9), datetime(2026, 2, 1, 9)):
        yield Payment("000002", None, "00001", "charge", Decimal("100.00"), received_at)


def write(path: Path, events: Iterable[Event]) -> None:
    rows = [asdict(event) for event in sorted(events, key=lambda event: event.received_at)]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(rows[0])
        for row in rows:
            writer.writerow(str(value).lower() if isinstance(value, bool) else value for value in row.values())


def generate(folder: Path) -> None:
    dice = Dice(seed=2)
    write(folder / "raw_order_events.csv", [*order_cases(), *delivered(dice, order_histories(dice))])
    write(folder / "raw_customer_events.csv", [*delivered(dice, customer_histories(dice))])
    write(folder / "raw_payments.csv", [*payment_cases(), *delivered(dice, payment_histories(dice))])


if __name__ == "__main__":
    generate(SEEDS)
