"""The progress bar. It shows on a terminal only, and leaves nothing behind."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from duckdb import DuckDBPyConnection
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

POLL_SECONDS = 0.2


def _bar() -> Progress:
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


@contextmanager
def reading(path: Path, description: str) -> Iterator[BinaryIO]:
    """Open a file, with a bar that follows how much of it has been read."""
    with _bar() as bar, bar.open(path, "rb", description=description) as file:
        yield file


@contextmanager
def following(connection: DuckDBPyConnection, description: str) -> Iterator[None]:
    """Show a bar that follows the query that runs on this connection."""
    connection.execute("set enable_progress_bar = true; set enable_progress_bar_print = false")
    finished = threading.Event()
    with _bar() as bar:
        task = bar.add_task(description, total=100)

        def poll() -> None:
            while not finished.wait(POLL_SECONDS):
                bar.update(task, completed=max(connection.query_progress(), 0))

        poller = threading.Thread(target=poll)
        poller.start()
        try:
            yield
        except RuntimeError as error:
            # This is how DuckDB reports Ctrl-C.
            if isinstance(error.__cause__, KeyboardInterrupt):
                connection.interrupt()
                raise error.__cause__ from None
            raise
        finally:
            finished.set()
            poller.join()
