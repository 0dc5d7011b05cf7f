"""The command line of `twice plan`."""

import json
import sys

import click

from twice.errors import EXIT_FINDING, CouldNotRun
from twice.project import Project, SelectingCommand, project_options, selection_options


@click.command(cls=SelectingCommand)
@project_options
@selection_options(select="What the run would select", dates="the plan is that of a run for them")
@click.option("--exclude", multiple=True, metavar="NODES", help="What the run would leave out, as in dbt.")
@click.option(
    "--rows", is_flag=True, help="Also count the rows that each batch would write. This runs the models' SQL."
)
@click.option("--json", "as_json", is_flag=True, help="Print the plan as JSON.")
def plan(
    project: Project, select: tuple[str, ...], exclude: tuple[str, ...], variables: str, rows: bool, as_json: bool
) -> None:
    """Show what `dbt build` would build, and why. It writes nothing."""
    try:
        # Importing dbt takes seconds, which `twice --help` should not pay.
        from twice.plan import json_format, terminal
        from twice.plan.report import make_plan
        from twice.selection import open_selection

        with open_selection(project, variables, select, exclude, as_build=True) as selection:
            result = make_plan(selection, count_rows=rows)
    except KeyboardInterrupt:
        raise CouldNotRun("Interrupted. Nothing was changed.") from None

    if as_json:
        click.echo(json.dumps(json_format.as_json(result), indent=2))
    else:
        terminal.show(result)
    sys.exit(EXIT_FINDING if result.has_work else 0)
