"""The command line of `twice verify`."""

import json
import sys
from contextlib import redirect_stdout
from typing import Any

import click

from twice.errors import CouldNotRun
from twice.project import SelectingCommand, project_options
from twice.signals import interruptible
from twice.verify.options import Options
from twice.warehouse.tables import FLOAT_TOLERANCE


def _fraction(context: click.Context, parameter: click.Parameter, value: float) -> float:
    if not 0 <= value < 1:
        raise click.BadParameter(f"{value} is not a fraction from 0 to below 1. Try 1e-6.")
    return value


@click.command(cls=SelectingCommand)
@project_options
@click.option("--select", "-s", multiple=True, metavar="NODES", help="What to verify, as in dbt. Default: everything.")
@click.option("--exclude", multiple=True, metavar="NODES", help="What to leave out, as in dbt.")
@click.option("--vars", "variables", default="{}", metavar="YAML", help="The vars of both runs, as in dbt.")
@click.option("--state", metavar="DIR", help="The folder of another run's manifest.json, as in dbt.")
@click.option("--defer", is_flag=True, help="Read an unselected model that the target lacks where --state has it.")
@click.option("--event-time-start", metavar="DATE", help="Where microbatch models start, as in dbt.")
@click.option("--event-time-end", metavar="DATE", help="Where microbatch models end, as in dbt.")
@click.option(
    "--ignore-column",
    "ignored_columns",
    multiple=True,
    metavar="[MODEL.]COLUMN",
    help="A column that may differ between runs. Repeat it for more.",
)
@click.option(
    "--tolerance",
    default=FLOAT_TOLERANCE,
    callback=_fraction,
    show_default=True,
    help="The relative difference below which two floats are equal.",
)
@click.option(
    "--samples",
    type=click.IntRange(0, 1000),
    default=4,
    show_default=True,
    help="How many differing rows to show for a model.",
)
@click.option("--allow-hooks", is_flag=True, help="Let hooks write outside the scratch space.")
@click.option("--allow-writes", is_flag=True, help="Let any code write outside it: hooks, macros and Python models.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def verify(as_json: bool, **options: Any) -> None:
    """Run a dbt project twice in scratch space, and name the models that changed."""
    try:
        # Whatever a model prints must not end up in the JSON.
        with interruptible(), redirect_stdout(sys.stderr):
            # Importing dbt takes seconds, which `twice --help` should not pay.
            from twice.runner.installed import require_dbt_1

            require_dbt_1("verify")
            from twice.verify import report
            from twice.verify.experiment import run_experiment

            findings = run_experiment(Options(**options))
    except KeyboardInterrupt:
        raise CouldNotRun("Interrupted. The scratch space was removed.") from None

    if as_json:
        click.echo(json.dumps(report.as_json(findings), indent=2))
    else:
        report.print_findings(findings)
    sys.exit(report.exit_code(findings))
