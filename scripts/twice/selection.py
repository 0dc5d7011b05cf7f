"""The idempotent models that a command is about, and dbt, ready to be asked about them."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from typing import Any

from twice.errors import CouldNotRun
from twice.graph import Graph
from twice.project import Project
from twice.runner import dbt_for
from twice.runner.base import Dbt
from twice.variables import check_environment
from twice.warehouse.engines import engine_for

# The newest macro that the commands call, by which an older package is known.
NEWEST_MACRO = "twice._judge"


@dataclass(frozen=True)
class Selection:
    """`nodes` is all that is selected, and `models` the idempotent ones among them."""

    dbt: Dbt
    config: Any
    graph: Graph
    nodes: set[str]
    models: set[str]


@contextmanager
def open_selection(
    project: Project, variables: str, select: Sequence[str], exclude: Sequence[str] = (), as_build: bool = False
) -> Iterator[Selection]:
    """With no `select` or `exclude` everything is selected or, `as_build`, what the project's default selector says."""
    check_environment(os.environ)
    # Whatever a project's macros print must not end up in the JSON.
    with redirect_stdout(sys.stderr), dbt_for(project, variables) as dbt:
        dbt.require(NEWEST_MACRO)
        _require_database(dbt.config.credentials)
        graph = Graph(dbt.manifest)
        nodes = set(dbt.selected_ids(select, exclude) if select or exclude or as_build else dbt.manifest.nodes)
        models = nodes & graph.materialized_as("idempotent")
        if select and not models:
            raise CouldNotRun(
                f"--select {' '.join(select)} matches no idempotent model.\n"
                "List them with: dbt list --select config.materialized:idempotent"
            )
        yield Selection(dbt, dbt.config, graph, nodes, models)


def _require_database(credentials: Any) -> None:
    """Connecting to a database file that is not there would create it."""
    engine = engine_for(credentials)
    if engine and (path := engine.missing_file()):
        raise CouldNotRun(
            f"There is no database file at {path}.\n"
            "Run `dbt build` first. If you have, run this from the same folder as dbt."
        )
