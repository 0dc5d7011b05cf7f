"""Type 2 history beside `dbt snapshot`."""

from dataclasses import replace
from functools import partial

from benchmarks.bench import Bench
from benchmarks.customers import COLUMNS, Customers
from benchmarks.dbt_project import TWIN, DbtProject, Model, environment_name, source_sql
from benchmarks.events import Window, day_sql
from benchmarks.figures import Metric, ratio_of, target_of
from benchmarks.floor import by_hand, digest_sql
from benchmarks.nights import Nights
from benchmarks.race import Contender, Race
from benchmarks.strategies import read_sql

KEYS = 1_000_000
MODEL = "customers"
STORED = Window(0, 2)
SNAPSHOT_METHOD = "The snapshot reads the day's dump by the `timestamp` strategy, and does not look for deletes."


def race(bench: Bench) -> Race:
    keys, days = bench.scaled(KEYS), STORED.end + bench.sizes.laps
    sources = {MODEL: Customers("dumps", days, keys), TWIN: Customers("few_dumps", days, 100)}
    names, expected = [each.name for each in sources.values()], partial(sources[MODEL].history, bench.engine)
    contenders = []
    for tool, write in {"twice": _history, "dbt": _snapshot}.items():
        models = {model: write(source) for model, source in sources.items()}
        project = DbtProject(bench.folder / f"history_{tool}", bench.engine, models, names)
        nights = Nights(bench, project, list(sources.values()), Window(0, 1), expected, command="build")
        contenders.append(replace(nights.contender(tool), reset=partial(_reach_a_usual_night, nights)))
        if tool == "twice":
            contenders.append(_floor(nights, f"raw.{sources[MODEL].name}"))
    description = f"A new day in the history of {keys:,} keys, of which 1% change, warm. {SNAPSHOT_METHOD}"
    target = target_of(Metric.MODEL_TIME, "twice", "dbt", "at most", 1.25)
    return Race(description, contenders, [target, ratio_of(Metric.MODEL_TIME, "floor", "dbt")])


def _floor(nights: Nights, dumps: str) -> Contender:
    engine, table = nights.bench.engine, f"{nights.project.schema}.{MODEL}"

    def write_sql() -> list[str]:
        day = nights.last_day
        return [
            digest_sql(engine, dumps, day.sql),
            f"""create temporary table changed as
                select dump.* from (select * from {dumps} where {day.sql}) as dump
                inner join {table} as stored on stored.id = dump.id and stored.valid_to is null
                where dump.updated_at > stored.updated_at""",
            f"""update {table} as stored set valid_to = changed.event_date
                from changed where stored.id = changed.id and stored.valid_to is null""",
            f"insert into {table} select *, event_date, null from changed",
        ]

    def undo_sql() -> list[str]:
        day = day_sql(nights.last_day.start)
        return [
            f"delete from {table} where valid_from = {day}",
            f"update {table} set valid_to = null where valid_to = {day}",
        ]

    return by_hand(engine, "floor", write_sql, nights.builds(), undo_sql)


def _reach_a_usual_night(nights: Nights) -> None:
    """twice tries new code once, on the night of its second day."""
    nights.prepare()
    if nights.built.end < STORED.end:
        nights.run()
        nights.prepare()


def _history(source: Customers) -> Model:
    config = {
        "materialized": "idempotent",
        "incremental_strategy": "history",
        "unique_key": "id",
        "event_time": "event_date",
        "meta": {"twice": {"dumps": True}},
    }
    return Model(f"select * from {read_sql(source.name)} as dumps", config)


def _snapshot(source: Customers) -> Model:
    config = {
        "materialized": "snapshot",
        "strategy": "timestamp",
        "unique_key": "id",
        "updated_at": "updated_at",
        "snapshot_meta_column_names": {"dbt_valid_from": "valid_from", "dbt_valid_to": "valid_to"},
    }
    # A date in --vars would cost a full parse, which a nightly snapshot does not pay.
    day = f"date '{{{{ env_var('{environment_name('start_date')}') }}}}'"
    return Model(f"select {', '.join(COLUMNS)} from {source_sql(source.name)} where event_date = {day}", config)
