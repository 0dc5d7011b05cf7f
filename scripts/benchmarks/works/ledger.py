"""What a long history in the ledger costs a one-day run, a resumed run and `twice status`."""

from collections.abc import Callable, Mapping
from functools import partial

from benchmarks.bench import Bench
from benchmarks.figures import Metric, Ratio, ratio_of, target_of
from benchmarks.long_ledger import MODELS, LongLedger, Shape
from benchmarks.race import Contender, Race

ROWS = (1_000, 100_000)
HOURS_A_YEAR = 365 * 24
DAYS = 100
FEWEST_BATCHES = 10
COMMANDS = {
    "resumed day": (LongLedger.resume_last_day, Metric.MODEL_TIME),
    "status": (LongLedger.status, Metric.STATUS_TIME),
    "one-day run": (LongLedger.rebuild_last_day, Metric.MODEL_TIME),
}


def hourly_race(bench: Bench) -> Race:
    rows = [len(MODELS) * years * HOURS_A_YEAR for years in (1, 10)]
    shape = partial(_distinct_windows, grain="hour")
    return _race(bench, "hourly", rows, shape, "one year and ten of hourly batches", {"resumed day": 1.3})


def status_race(bench: Bench) -> Race:
    return _race(bench, "windows", list(ROWS), _distinct_windows, "all of different days", {"status": 3})


def reruns_race(bench: Bench) -> Race:
    def shape(rows: int) -> Shape:
        return Shape(batches=rows // len(MODELS), windows=DAYS)

    return _race(bench, "reruns", list(ROWS), shape, f"reruns of the same {DAYS} days", {})


def other_models_race(bench: Bench) -> Race:
    def shape(rows: int) -> Shape:
        return Shape(batches=DAYS, windows=DAYS, models=max(len(MODELS), rows // DAYS))

    return _race(bench, "others", list(ROWS), shape, "mostly of other models", {})


def _distinct_windows(rows: int, grain: str = "day") -> Shape:
    return Shape(batches=rows // len(MODELS), windows=rows // len(MODELS), grain=grain)


def _race(
    bench: Bench, name: str, sizes: list[int], shape: Callable[[int], Shape], rows_are: str, bounds: Mapping[str, float]
) -> Race:
    few, many = (max(bench.scaled(rows), len(MODELS) * (FEWEST_BATCHES + n)) for n, rows in enumerate(sizes))
    ledgers = {rows: LongLedger(bench, f"ledger_{name}_{rows}", shape(rows)) for rows in (few, many)}
    contenders = []
    ratios: list[Ratio] = []
    for command, (run, metric) in COMMANDS.items():
        labels = {rows: f"twice, {command}, {rows:,} rows" for rows in ledgers}
        contenders += [
            Contender(labels[n], each.fill, partial(run, each), each.expected) for n, each in ledgers.items()
        ]
        pair = metric, labels[many], labels[few]
        ratios.append(target_of(*pair, "at most", bounds[command]) if command in bounds else ratio_of(*pair))
    description = f"Two models with {few:,} and {many:,} ledger rows, which are {rows_are}. dbt is warm."
    return Race(description, contenders, ratios)
