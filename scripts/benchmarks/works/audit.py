"""What it costs to run a model's tests before its rows are published."""

from dataclasses import replace
from functools import partial

from benchmarks.bench import Bench
from benchmarks.dbt_project import DbtProject, Model
from benchmarks.equality import Expected
from benchmarks.events import COLUMNS, Events, Window, day_sql
from benchmarks.figures import Metric, target_of
from benchmarks.nights import PAST_DAYS, Nights, nightly_events
from benchmarks.race import Contender, Race
from benchmarks.strategies import DELETE_INSERT
from benchmarks.works.backfill import start_afresh, year_of_events

TESTS = {"id": ["unique", "not_null"], "amount": ["not_null"]}
TESTED = "The tests are one `unique` and two `not_null`."


def day_race(bench: Bench) -> Race:
    events = nightly_events(bench, "nightly_orders")

    def contender(label: str, schema: str, command: str, *, audit: bool) -> Contender:
        project = DbtProject(bench.folder / schema, bench.engine, {"orders": _model(events, audit)}, [events.name])
        nights = Nights(
            bench, project, [events], Window(0, PAST_DAYS), lambda _, days: _rows(events, schema, days.sql), command
        )
        return nights.contender(label)

    before = contender("twice, audited", "day_audited", "run", audit=True)
    after = contender("twice, then dbt's tests", "day_tested", "build", audit=False)
    description = f"A new day of {events.rows_per_day:,} rows after {PAST_DAYS} days, cold. {TESTED}"
    return Race(description, [before, after], [target_of(Metric.NODE_TIME, before.label, after.label, "at most", 1)])


def backfill_race(bench: Bench) -> Race:
    events = replace(year_of_events(bench), name="audited_year", has_revisions=False)
    bad_day, until = day_sql(events.days // 3), Window(0, events.days).catch_up_vars

    def contender(label: str, schema: str, model: Model, published: str, *, must_fail: bool) -> Contender:
        project = DbtProject(bench.folder / schema, bench.engine, {"orders": model}, [events.name])
        reset = partial(start_afresh, bench, events, project, until)
        run = partial(project.run, until, must_fail=must_fail)
        return Contender(label, reset, run, _rows(events, schema, published))

    model = _model(events, True)
    amount = f"case when event_date <> {bad_day} then amount end as amount"
    spoilt = replace(model, sql=model.sql.replace("*", ", ".join(COLUMNS).replace("amount", amount)))
    clean = contender("twice, clean", "year_clean", model, "true", must_fail=False)
    held = contender("twice, one bad day", "year_held", spoilt, f"event_date <> {bad_day}", must_fail=True)
    description = f"An audited backfill of {events.size:,} rows over {events.days} days. {TESTED}"
    return Race(description, [clean, held], [target_of(Metric.NODE_TIME, held.label, clean.label, "at most", 3)])


def _model(events: Events, audit: bool) -> Model:
    plain = DELETE_INSERT.twice(events)
    return Model(plain.sql, {**plain.config, "meta": {"twice": {"audit": audit}}}, TESTS)


def _rows(events: Events, schema: str, where: str) -> list[Expected]:
    return [Expected(f"{schema}.orders", f"select * from {events.table} where {where}", ("id",), COLUMNS)]
