"""The command: python -m benchmarks."""

import shlex
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

import click

from benchmarks import report
from benchmarks.bench import Bench, Sizes
from benchmarks.command import CommandFailed
from benchmarks.engines import ENGINES
from benchmarks.equality import WrongRows
from benchmarks.machine import describe_machine
from benchmarks.race import TOOLS
from benchmarks.works import WORKS

WORK_NAMES = sorted({*WORKS, "day", "history", "rerun", "window"})
COUNT = click.IntRange(min=1)


@click.command(context_settings={"show_default": True})
@click.option("--engine", "engines", type=click.Choice(list(ENGINES)), multiple=True, default=["duckdb", "postgres"])
@click.option("--work", "works", type=click.Choice(WORK_NAMES), multiple=True, help="Default: all.")
@click.option("--contender", "tools", type=click.Choice(TOOLS), multiple=True, default=TOOLS)
@click.option(
    "--scale",
    type=click.FloatRange(min=0, min_open=True),
    default=1.0,
    help="1 is 50 million rows on DuckDB, 5 million on Postgres and 1 million on Trino.",
)
@click.option("--repeats", type=COUNT, default=3, help="Runs of each contender.")
@click.option("--slow-repeats", type=COUNT, default=1, help="The same for daily batches, many-models and rerun.")
@click.option("--backfill-days", type=COUNT, default=365)
@click.option("--models", type=COUNT, default=200, help="The size of many-models.")
@click.option("--keep", type=click.Path(path_type=Path), help="A new folder to leave the projects and their logs in.")
def main(
    engines: tuple[str, ...],
    works: tuple[str, ...],
    tools: tuple[str, ...],
    scale: float,
    repeats: int,
    slow_repeats: int,
    backfill_days: int,
    models: int,
    keep: Path | None,
) -> None:
    """Measure twice beside its peers, and print the results as Markdown.

    --engine, --work and --contender can be repeated. A missed target is a result; wrong rows are an error.
    """
    chosen = [name for name in WORKS if name.startswith(works or "")]
    plan = {engine: names for engine in engines if (names := [n for n in chosen if engine in WORKS[n].engines])}
    if not plan:
        raise click.UsageError("None of these works runs on these engines. rerun needs postgres.")
    if keep and keep.exists():
        raise click.UsageError(f"--keep needs a new folder, and {keep} exists.")

    click.echo(f"# Benchmark\n\n`{shlex.join(['python', '-m', 'benchmarks', *sys.argv[1:]])}`\n")
    click.echo(f"{describe_machine()} Figures are medians, and the range of model times is in brackets.\n")
    summary = []
    with nullcontext(keep) if keep else tempfile.TemporaryDirectory(prefix="twice-bench-") as folder:
        for engine_name, names in plan.items():
            with ENGINES[engine_name]() as engine:
                click.echo(f"## {engine_name}\n\n{engine.describe()}\n")
                bench = Bench(engine, Path(folder).resolve() / engine_name, Sizes(scale, backfill_days, models))
                for name in names:
                    rows = run_work(name, bench, tools, repeats, slow_repeats)
                    summary += [[engine_name, name, *row] for row in rows]
    if summary:
        click.echo("## All targets\n\n" + report.table(["engine", "work", *report.TARGET_COLUMNS], summary), nl=False)


def run_work(name: str, bench: Bench, tools: tuple[str, ...], repeats: int, slow_repeats: int) -> list[list[str]]:
    """Prints the work's section, and returns the rows of its targets."""
    started = time.monotonic()
    race = WORKS[name].race(bench)
    try:
        results = race.run(bench.engine, tools, repeats, slow_repeats)
    except (CommandFailed, WrongRows) as error:
        raise click.ClickException(f"{name} on {bench.engine.name}: {error}") from error
    rows = report.target_rows(race.targets, results)
    if results:
        click.echo(f"### {name}\n\n{race.description}\n\n{report.medians_table(results)}")
    if rows:
        click.echo(report.table(report.TARGET_COLUMNS, rows))
    click.echo(f"{name} on {bench.engine.name} took {time.monotonic() - started:.0f} s.\n", err=True)
    return rows


if __name__ == "__main__":
    main()
