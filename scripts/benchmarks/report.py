"""The results as Markdown."""

from collections.abc import Iterable, Sequence
from statistics import median

from benchmarks.figures import Figures, Metric, Results, Target

TARGET_COLUMNS = ("ratio", "measured", "target", "verdict")


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def medians_table(results: Results) -> str:
    metrics = [metric for metric in Metric if any(metric in runs[0] for runs in results.values())]
    rows = [[label, str(len(runs)), *(_cell(runs, metric) for metric in metrics)] for label, runs in results.items()]
    return table(["contender", "runs", *(metric.label for metric in metrics)], rows)


def target_rows(targets: Iterable[Target], results: Results) -> list[list[str]]:
    """A row for each target whose contenders both ran."""
    rows = []
    for target in targets:
        (first, first_metric), (second, second_metric) = target.numerator, target.denominator
        if first in results and second in results:
            ratio = _median(results[first], first_metric) / _median(results[second], second_metric)
            if first == second:
                name = f"{first}: {first_metric.label} ÷ {second_metric.label}"
            else:
                name = f"{first_metric.label}: {first} ÷ {second}"
            verdict = "met" if target.is_met(ratio) else "**missed**"
            rows.append([name, f"{ratio:.3g}", f"{target.relation} {target.bound:g}", verdict])
    return rows


def _median(runs: Sequence[Figures], metric: Metric) -> float:
    return median(run[metric] for run in runs)


def _cell(runs: Sequence[Figures], metric: Metric) -> str:
    if metric not in runs[0]:
        return ""
    text = metric.pattern.format(_median(runs, metric))
    if metric is Metric.MODEL_TIME and len(runs) > 1:
        times = [run[metric] for run in runs]
        text += f" ({min(times):.3f} to {max(times):.3f})"
    return text
