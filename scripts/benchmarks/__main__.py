"""The command: python -m benchmarks."""

import shlex
import sys
import tempfile
import time
import traceback
from contextlib import nullcontext
from pathlib import Path

import click

from benchmarks import report
from benchmarks.bench import Bench, Sizes
from benchmarks.engines import ENGINES
from benchmarks.figures import Results
from benchmarks.machine import describe_machine
from benchmarks.race import Race
from benchmarks.works import WORKS

WORK_NAMES = sorted({*WORKS, "audit", "day", "many-models"})
COUNT = click.IntRange(min=1)


@click.command(context_settings={"show_default": True})
@click.option("--engine", "engines", type=click.Choice(list(ENGINES)), multiple=True, default=["duckdb", "postgres"])
@click.option("--work", "works", type=click.Choice(WORK_NAMES), multiple=True, help="In order. Default: all.")
@click.option("--targets-only", is_flag=True, help="Leave out the hand-written SQL that no target names.")
@click.option(
    "--scale",
    type=click.FloatRange(min=0, min_open=True),
    default=1.0,
    help="1 is 50 million rows on DuckDB, 5 million on Postgres and 1 million on Trino.",
)
@click.option("--repeats", type=COUNT, default=3, help="Runs of each contender.")
@click.option("--slow-repeats", type=COUNT, default=1, help="The same for microbatch, which takes minutes.")
@click.option("--backfill-days", type=COUNT, default=365)
@click.option("--models", type=COUNT, default=200, help="The size of many-models and parse.")
@click.option("--keep", type=click.Path(path_type=Path), help="A new folder to leave the projects and their logs in.")
def main(
    engines: tuple[str, ...],
    works: tuple[str, ...],
    targets_only: bool,
    scale: float,
    repeats: int,
    slow_repeats: int,
    backfill_days: int,
    models: int,
    keep: Path | None,
) -> None:
    """Measure twice beside its peers, and print the results as Markdown.

    --engine and --work can be repeated. A missed target is a result. Wrong rows are an error, which
    does not stop the other works.
    """
    chosen = dict.fromkeys(name for start in works or [""] for name in WORKS if name.startswith(start))
    plan = {engine: names for engine in engines if (names := [n for n in chosen if engine in WORKS[n].engines])}
    if not plan:
        raise click.UsageError(
            "None of these works runs on these engines. parse needs duckdb, and replace-partition trino."
        )
    if keep and keep.exists():
        raise click.UsageError(f"--keep needs a new folder, and {keep} exists.")

    click.echo(f"# Benchmark\n\n`{shlex.join(['python', '-m', 'benchmarks', *sys.argv[1:]])}`\n")
    click.echo(f"{describe_machine()} Figures are medians, and the range of model times is in brackets.\n")
    sizes = Sizes(scale, backfill_days, models, laps=max(repeats, slow_repeats))
    summary, failed = [], []
    with nullcontext(keep) if keep else tempfile.TemporaryDirectory(prefix="twice-bench-") as folder:
        for engine_name, names in plan.items():
            with ENGINES[engine_name]() as engine:
                click.echo(f"## {engine_name}\n\n{engine.describe()}\n")
                bench = Bench(engine, Path(folder).resolve() / engine_name, sizes)
                for name in names:
                    started = time.monotonic()
                    try:
                        race = WORKS[name].race(bench)
                        race = race.without_extras() if targets_only else race
                        rows = print_section(name, race, race.run(engine, repeats, slow_repeats))
                        summary += [[engine_name, name, *row] for row in rows]
                    except Exception:
                        traceback.print_exc()
                        failed.append(f"{name} on {engine_name}")
                    click.echo(f"{name} on {engine_name} took {time.monotonic() - started:.0f} s.\n", err=True)
    if summary:
        click.echo("## All ratios\n\n" + report.table(["engine", "work", *report.RATIO_COLUMNS], summary), nl=False)
    if failed:
        raise click.ClickException(f"These failed: {', '.join(failed)}.")


def print_section(name: str, race: Race, results: Results) -> list[list[str]]:
    """Returns the rows of its ratios."""
    rows = report.ratio_rows(race.ratios, results)
    if results:
        click.echo(f"### {name}\n\n{race.description}\n\n{report.medians_table(results)}")
    if rows:
        click.echo(report.table(report.RATIO_COLUMNS, rows))
    return rows


if __name__ == "__main__":
    main()
