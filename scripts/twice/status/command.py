"""The command line of `twice status`."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from twice.errors import EXIT_FINDING, CouldNotRun
from twice.project import Project, project_options


@click.command()
@project_options
@click.option("--select", "-s", multiple=True, metavar="NODES", help="What to show, as in dbt. Default: everything.")
@click.option(
    "--vars",
    "variables",
    default="{}",
    metavar="YAML",
    help="As in dbt. With run_date, or start_date and end_date, the calendars cover those dates.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option(
    "--html",
    "page_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the report as one page, with the rows in each window.",
)
def status(project: Project, select: tuple[str, ...], variables: str, as_json: bool, page_file: Path | None) -> None:
    """Show which windows are built, stale or missing, and the command that repairs them."""
    try:
        # Whatever a project's macros print must not end up in the JSON.
        with redirect_stdout(sys.stderr):
            # Importing dbt takes seconds, which `twice --help` should not pay.
            from twice.status import json_format, page, terminal
            from twice.status.survey import survey

            report = survey(project, select, variables, count_rows=page_file is not None)
    except KeyboardInterrupt:
        raise CouldNotRun("Interrupted. Nothing was changed.") from None

    if page_file:
        page.write(report, page_file)
    if as_json:
        click.echo(json.dumps(json_format.as_json(report), indent=2))
    else:
        terminal.show(report)
    sys.exit(0 if report.is_fine else EXIT_FINDING)
