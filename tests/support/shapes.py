"""Model shapes that many cases share."""

from datetime import datetime

from support.cases import D1, D2, D3, D4, D5, Case, days

DAILY = {"incremental_strategy": "delete+insert", "event_time": "d"}
AMOUNTS = {"d": "date", "id": "integer", "amount": "integer"}
VERSIONS = {"d": "date", "id": "integer", "v": "integer", "status": "varchar"}
EVENTS = {"d": "date", "id": "integer", "v": "integer", "gone": "boolean"}
FULL_REFRESH = ("run", "--full-refresh")

FIVE_DAYS = [(each, number, 10) for number, each in enumerate([D1, D2, D3, D4, D5], start=1)]
ALL, RESUME = days(D1, D5), days(D1, D5, twice_resume=True)
CATCH_UP = {"twice_until": "2026-03-15"}
WATCHED = {"config": {"event_time": "d"}}
UNWATCHED = {"config": {"event_time": "d", "meta": {"twice": {"watch": False}}}}
READS_SOURCE = "select * from {{ twice.read({declared}) }} as events"
UPSTREAM = """{{ config(materialized='idempotent', event_time='d', tags='up') }}
    select * from {source} where {{ twice.in_window('d') }}"""
READS_UPSTREAM = "select * from {{ twice.read(ref('{name}_up')) }} as events"
FORGET = tuple(
    f"delete from {{schema}}.twice_{name} where relation = '{{schema}}.{{name}}'" for name in ("ledger", "digests")
)
ONLY_UPSTREAM = ("run", "--select", "tag:up")


def with_amount(changed_day, amount):
    return [(each, number, amount if each == changed_day else old) for each, number, old in FIVE_DAYS]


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
