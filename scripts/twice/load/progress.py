"""The progress bar. It shows on a terminal only, and leaves nothing behind."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar

from duckdb import DuckDBPyConnection
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

POLL_SECONDS = 0.2

Result = TypeVar("Result")


def _bar() -> Progress:
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


@contextmanager
def reading(path: Path, description: str) -> Iterator[BinaryIO]:
    """Open a file, with a bar that follows how much of it has been read."""
    with _bar() as bar, bar.open(path, "rb", description=description) as file:
        yield file


def follow(connection: DuckDBPyConnection, description: str, work: Callable[[], Result]) -> Result:
    """Do work that runs a query on this connection, with a bar that follows the query."""
    connection.execute("set enable_progress_bar = true; set enable_progress_bar_print = false")
    # A thread that is inside DuckDB may not see Ctrl-C until the query ends, so this one stays outside.
    with _bar() as bar, ThreadPoolExecutor(max_workers=1) as worker:
        task = bar.add_task(description, total=100)
        future = worker.submit(work)
        try:
            while wait([future], POLL_SECONDS).not_done:
                bar.update(task, completed=max(connection.query_progress(), 0))
        finally:
            while wait([future], POLL_SECONDS).not_done:
                connection.interrupt()
        return future.result()
