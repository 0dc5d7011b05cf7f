"""A step of the repair, as a line to paste into a shell."""

import math
import shlex
from collections.abc import Collection
from datetime import date, datetime, time

import yaml

from twice.project import Project
from twice.status.graph import Graph
from twice.status.repair import Step

REPLACED_VARS = ("run_date", "start_date", "end_date", "twice_resume")


def repair_command(step: Step, graph: Graph, absent: Collection[str], project: Project, variables: str) -> str:
    models = {task.model.id for task in step.tasks}
    nodes = graph.in_order(models | graph.prerequisites(models, absent))

    given = yaml.safe_load(variables) or {}
    values = {name: value for name, value in given.items() if name not in REPLACED_VARS}
    if dates := step.dates:
        values |= {"start_date": _as_var(dates.start), "end_date": _as_var(dates.end), "twice_resume": True}
    if step.timezone != "UTC":
        values["twice_timezone"] = step.timezone

    words = ["dbt", "build", *project.dbt_arguments(), "--select", *map(graph.selector, nodes)]
    if values:
        words += ["--vars", yaml.safe_dump(values, default_flow_style=True, sort_keys=False, width=math.inf).strip()]
    return shlex.join(words)


def _as_var(bound: datetime) -> date | str:
    # YAML would quote a time that has a colon, and the shell would then have to quote the quotes.
    return bound.date() if bound.time() == time.min else f"{bound.date()}T{bound:%H%M}"
