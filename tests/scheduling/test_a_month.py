"""A month of plain `dbt build`, in which most things go wrong once. The environment says which night it is."""

from collections import Counter
from datetime import date, timedelta

import pytest

from status.commands import declare_sources, write_model

pytestmark = pytest.mark.slow

EVENTS = {"id": "integer", "d": "date", "amount": "varchar"}
SALES = "select id, d, cast(amount as integer) as amount from {{ twice.read(source('raw', 'events')) }} as events"
DAILY = "select d, sum(amount) * RATE as amount from {{ twice.read(ref('sales')) }} as sales group by d"
ROLLING = """
    select d, sum(amount) over (order by d range between interval '2' day preceding and current row) as amount
    from {{ twice.read(ref('daily'), before=2) }} as daily
"""
MONTHLY = """
    select cast(date_trunc('month', d) as date) as d, sum(amount) as amount
    from {{ twice.read(ref('daily')) }} as daily
    group by 1
"""


def march(day):
    return date(2026, 3, 1) + timedelta(days=day - 1)


def clean_build(events, rate):
    sales = [(key, d, int(amount)) for key, (d, amount) in events.items()]
    daily = Counter()
    for _, d, amount in sales:
        daily[d] += amount * rate
    return {
        "sales": sales,
        "daily": list(daily.items()),
        "rolling": [(d, sum(daily[d - timedelta(days=back)] for back in range(3))) for d in daily],
        "monthly": [(march(1), daily.total())],
    }


@pytest.mark.engine_neutral
def test_every_successful_night_equals_a_clean_build(project, monkeypatch):
    database = project.database
    declare_sources(project, watched=["events"])
    write_model(project, "sales", SALES, incremental_strategy="merge", unique_key="id")
    write_model(project, "daily", DAILY.replace("RATE", "1"))
    write_model(project, "rolling", ROLLING)
    monkeypatch.setenv("DBT_TWICE_BATCH_DAYS", "10")
    events, rate, models = {day: (march(day), 10 * day) for day in range(1, 32)}, 1, ["sales", "daily", "rolling"]

    def night(day, succeeds=True):
        arrived = {key: row for key, row in events.items() if row[0] < march(day)}
        database.fill("events", EVENTS, [(key, *row) for key, row in arrived.items()])
        monkeypatch.setenv("DBT_TWICE_UNTIL", str(march(day)))
        outcome = project.dbt("build")
        assert outcome.success == succeeds, outcome.log
        if succeeds:
            expected = clean_build(arrived, rate)
            assert {name: database.rows(name) for name in models} == {
                name: sorted(expected[name], key=repr) for name in models
            }, f"on the night of {march(day)}"
        return outcome

    night(3)
    after_skipped_nights = night(6)
    assert "twice: built 9 windows in 3 models: 9 missing. Nothing is left stale." in after_skipped_nights.log

    events[17] = (march(17), "oops")
    crashed = night(19, succeeds=False)
    assert "not finished: sales, daily, rolling" in crashed.log
    assert max(database.rows("sales", "d")) == (march(15),), "the first batch is kept"
    events[17] = (march(17), 170)
    night(20)

    events[100], events[101] = (march(2), 7), (march(12), 5)
    late = night(21)
    assert late.message("daily").endswith("3 inserted, 0 updated, 2 deleted")

    events[9] = (march(9), 1)
    assert "with changed inputs" in night(23).log

    rate = 2
    write_model(project, "daily", DAILY.replace("RATE", "2"))
    assert "with changed code" in night(26).log

    models.append("monthly")
    write_model(project, "monthly", MONTHLY, batch_size="month")
    night(32)
