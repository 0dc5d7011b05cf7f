"""`twice accept`: count stale windows as built, without building them."""

import sys
from functools import partial
from typing import TextIO

import click

from twice.errors import CouldNotRun
from twice.project import Project, SelectingCommand, project_options, selection_options


@click.command(cls=SelectingCommand)
@project_options
@selection_options(select="The models whose windows to accept", dates="only windows within them are accepted")
def accept(project: Project, select: tuple[str, ...], variables: str) -> None:
    """Count stale windows as built. It writes only the ledger."""
    # Taken now, because an open selection sends what is printed to stderr.
    report = partial(_report, sys.stdout)
    try:
        # Importing dbt takes seconds, which `twice --help` should not pay.
        from twice.selection import open_selection

        with open_selection(project, variables, select) as selection:
            selection.dbt.operate("twice.accept", report, select=sorted(selection.models))
    except KeyboardInterrupt:
        raise CouldNotRun("Interrupted. Run the same command again to accept the rest.") from None

    if not selection.models:
        click.echo("No model is materialized as idempotent.")


def _report(output: TextIO, line: str) -> None:
    """Each model commits alone, so it is reported at once: a later one may fail."""
    if line.startswith("twice: "):
        click.echo(line.removeprefix("twice: "), file=output)
