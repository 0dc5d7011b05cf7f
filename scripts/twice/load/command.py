"""The command line of `twice load`."""

import shlex
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from twice.errors import EXIT_FINDING, CouldNotRun
from twice.load import options
from twice.load.rules import Notation
from twice.profile import runtime_config
from twice.project import Project, project_options
from twice.warehouse.tables import Table

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
DAY = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, type=EXISTING_FILE, callback=options.files)
@click.option("--into", metavar="SCHEMA.TABLE", required=True, callback=options.table, help="Made if it is missing.")
@click.option("--batch-date", metavar="YYYY-MM-DD", type=DAY, help="By default, the date in each file's name.")
@click.option("--no-batch-date", is_flag=True, help="For reference data: a file is known by its name alone.")
@click.option(
    "--type",
    "types",
    metavar="COLUMN=TYPE",
    multiple=True,
    callback=options.types,
    help="A column's type in a new table, as in 'amount=decimal(12,2)'. The other columns are text.",
)
@click.option("--allow-missing-columns", is_flag=True, help="Load NULL into the columns that a file lacks.")
@click.option("--reload", is_flag=True, help="Replace a file's rows even if it has not changed.")
@click.option(
    "--dismiss",
    "dismissed",
    metavar="NAME",
    multiple=True,
    help="Load nothing, and take this failed file off the list of `twice status`.",
)
@click.option("--encoding", default="utf-8", show_default=True, callback=options.encoding, help="Such as cp1252.")
@click.option("--delimiter", callback=options.delimiter, help="By default, the one of , ; | and tab that fits.")
@click.option("--header-line", metavar="N", type=click.IntRange(1, 1_000_000), help="Lines above it are ignored.")
@click.option("--total-line", type=click.Choice(["skip", "keep"]), help="For a last line that begins with Total.")
@click.option("--null", "nulls", metavar="TEXT", multiple=True, help="A value that stands for NULL, such as n/a.")
@click.option("--decimal-separator", type=click.Choice([".", ","]), help="The other may then mark thousands.")
@click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read 01/02/2026.")
@click.option("--timezone", metavar="ZONE", callback=options.timezone, help="The zone of times that have no offset.")
@click.option(
    "--wait",
    metavar="SECONDS",
    type=click.IntRange(0, 86_400),
    default=600,
    show_default=True,
    help="How long to wait for another writer.",
)
@project_options
def load(
    project: Project,
    files: tuple[Path, ...],
    into: Table,
    batch_date: datetime | None,
    no_batch_date: bool,
    types: dict[str, str],
    allow_missing_columns: bool,
    reload: bool,
    dismissed: tuple[str, ...],
    wait: int,
    **notation: Any,
) -> None:
    """Load files into a table, exactly once.

    Reads CSV, TSV, JSON and Parquet, also gzipped. Content that is already loaded is skipped, a changed file
    replaces its earlier rows, and a bad file changes nothing.
    """
    if bool(files) == bool(dismissed):
        raise click.UsageError("Give either the files to load, or --dismiss with the name of one that failed.")
    if no_batch_date and (batch_date or dismissed):
        raise click.UsageError("--no-batch-date goes with neither --batch-date nor --dismiss. Leave one out.")
    day = batch_date.date() if batch_date else None

    # `twice --help` should not wait for the database drivers.
    from twice.load.dismissal import dismiss
    from twice.load.loader import Loader
    from twice.load.target import Target, connect
    from twice.loaded_files.ledger import Ledger
    from twice.runner.installed import require_dbt_1

    require_dbt_1("load")
    credentials = runtime_config(project).credentials
    failures = 0
    with connect(credentials, wait) as warehouse:
        target = Target(warehouse, warehouse.find(into), types)
        ledger = Ledger(warehouse, credentials.schema)
        if dismissed:
            for each in dismiss(warehouse, ledger, target.table, {Path(name).name for name in dismissed}, day):
                click.echo(f"dismissed {each.file_name}" + (f" for {each.batch_date}" if each.batch_date else ""))
            return
        loader = Loader(target, ledger, Notation(**notation), allow_missing_columns, reload, is_dated=not no_batch_date)
        target.check(loader.notation)
        ledger.create_if_missing()
        for path in files:
            try:
                attempt = loader.load(path, day)
            except OSError as error:
                raise CouldNotRun(f"{path} was not loaded: {error}. Mend that and run the command again.") from error
            except KeyboardInterrupt:
                raise CouldNotRun(f"Stopped at {path}. Run the command again to load what is left.") from None
            click.echo(f"{attempt.status:<8}{path}: {attempt.summary}")
            failures += attempt.status == "failed"
    if failures:
        click.echo(f"{failures} of {len(files)} failed. A failed file changes nothing in {target.table}.")
        click.echo(f"To give one up: twice load --into {shlex.quote(str(target.table))} --dismiss NAME")
        raise SystemExit(EXIT_FINDING)
