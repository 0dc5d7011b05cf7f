"""The user's dbt, with its artifacts kept out of the user's folders.

dbt 1 runs in this process where it can, which saves a start and a parse for each question. Any other is a program.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from twice.project import Project
from twice.runner.base import Dbt
from twice.runner.installed import program_to_start
from twice.runner.program import Program


@contextmanager
def dbt_for(project: Project, variables: str) -> Iterator[Dbt]:
    """dbt with a temporary folder of its own."""
    with tempfile.TemporaryDirectory(prefix="twice-dbt-") as folder:
        if program := program_to_start():
            yield Program(project, variables, Path(folder), program)
        else:
            from twice.runner.in_process import InProcess

            yield InProcess(project, variables, Path(folder))
