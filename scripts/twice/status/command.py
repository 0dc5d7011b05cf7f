"""The command line of `twice status`."""

import json
import sys
from pathlib import Path

import click

from twice.errors import EXIT_FINDING, CouldNotRun
from twice.project import Project, SelectingCommand, project_options, selection_options


@click.command(cls=SelectingCommand)
@project_options
@selection_options(select="What to show", dates="the calendars cover them")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option(
    "--html",
    "page_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the report as one page, with the rows in each window.",
)
def status(project: Project, select: tuple[str, ...], variables: str, as_json: bool, page_file: Path | None) -> None:
    """Show which windows are built, kept, held, stale or missing, and the command that repairs them."""
    try:
        # Importing dbt takes seconds, which `twice --help` should not pay.
        from twice.selection import open_selection
        from twice.status import json_format, page, terminal
        from twice.status.survey import survey

        with open_selection(project, variables, select) as selection:
            report = survey(selection, count_rows=page_file is not None)
    except KeyboardInterrupt:
        raise CouldNotRun("Interrupted. Nothing was changed.") from None

    if page_file:
        page.write(report, page_file)
    if as_json:
        click.echo(json.dumps(json_format.as_json(report), indent=2))
    else:
        terminal.show(report)
    sys.exit(0 if report.is_fine else EXIT_FINDING)
