"""A year of a three-model chain, built from nothing."""

from functools import partial

from benchmarks import chain
from benchmarks.bench import Bench
from benchmarks.dbt_project import DbtProject, Model, Vars
from benchmarks.events import FIRST_DAY, Events, Window
from benchmarks.figures import Metric, ratio_of, target_of
from benchmarks.floor import by_hand, digest_sql
from benchmarks.race import Contender, Race


def year_of_events(bench: Bench) -> Events:
    return Events("year_of_events", bench.sizes.backfill_days, bench.rows(0.1 / 365))


def start_afresh(bench: Bench, events: Events, project: DbtProject, variables: Vars) -> None:
    bench.load(events)
    bench.engine.run(f"drop schema if exists {project.schema} cascade", *bench.engine.settle_sql([]))
    project.parse_once(variables)


def race(bench: Bench) -> Race:
    events = year_of_events(bench)
    window = Window(0, events.days)

    def contender(tool: str, models: dict[str, Model], variables: Vars, *arguments: str) -> Contender:
        project = DbtProject(bench.folder / f"backfill_{tool}", bench.engine, models, [events.name])
        reset = partial(start_afresh, bench, events, project, variables)
        run = partial(project.run, variables, *arguments)
        return Contender(tool, reset, run, chain.expected(events, project.schema), is_slow=tool == "microbatch")

    start, end = map(str, window.vars.values())
    contenders = [
        contender("twice", chain.twice_models(events), window.catch_up_vars),
        contender(
            "microbatch", _microbatch_models(bench, events), {}, "--event-time-start", start, "--event-time-end", end
        ),
        _floor(bench, events, "backfill_twice"),
    ]
    target = target_of(Metric.MODEL_TIME, "microbatch", "twice", "at least", bench.bound(duckdb=40, postgres=70))
    description = f"{events.days} days of a three-model chain over {events.size:,} rows, from nothing."
    return Race(description, contenders, [target, ratio_of(Metric.MODEL_TIME, "microbatch", "floor")])


def _floor(bench: Bench, events: Events, schema: str) -> Contender:
    steps = chain.expected(events, schema)
    creates = [f"create table {step.table} as {step.query}" for step in steps]
    digests = [digest_sql(bench.engine, table) for table in chain.tables(events, schema)]
    drops = [f"drop table {step.table}" for step in steps]
    return by_hand(bench.engine, "floor", lambda: creates + digests, steps, lambda: drops)


def _microbatch_models(bench: Bench, events: Events) -> dict[str, Model]:
    models = {}
    for step, sql in zip(chain.CHAIN, chain.dbt_sql(events, "{{{{ {} }}}}").values(), strict=True):
        config: dict[str, object] = {
            "materialized": "incremental",
            "incremental_strategy": "microbatch",
            "event_time": "event_date",
            "batch_size": "day",
            "begin": str(FIRST_DAY),
        }
        if bench.engine.name == "postgres":
            # There a batch is a merge.
            config["unique_key"] = step.key
        models[step.name] = Model(sql, config)
    return models
