"""Model shapes that many cases share."""

from datetime import datetime

from support.cases import Case

DAILY = {"incremental_strategy": "delete+insert", "event_time": "d"}
AMOUNTS = {"d": "date", "id": "integer", "amount": "integer"}
VERSIONS = {"d": "date", "id": "integer", "v": "integer", "status": "varchar"}
EVENTS = {"d": "date", "id": "integer", "v": "integer", "gone": "boolean"}
FULL_REFRESH = ("run", "--full-refresh")


def merged(key="id", **twice):
    return {"incremental_strategy": "merge", "event_time": "d", "unique_key": key, "meta": {"twice": twice}}


def daily(name, *runs, config=None, columns=AMOUNTS, **options):
    return Case(name, {**DAILY, **(config or {})}, columns, list(runs), **options)


def versioned(name, *runs, config=None, columns=VERSIONS, **options):
    return Case(name, {**merged(version="v"), **(config or {})}, columns, list(runs), **options)


def with_deletes(name, *runs, config=None, columns=EVENTS, **options):
    return Case(name, {**merged(version="v", deleted="gone"), **(config or {})}, columns, list(runs), **options)


def window(first, last=None):
    """A ledger row's bounds, from its first and last day."""
    return datetime.fromordinal(first.toordinal()), datetime.fromordinal((last or first).toordinal() + 1)
