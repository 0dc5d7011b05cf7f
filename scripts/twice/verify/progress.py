"""Shows how far a step has come: a bar on a terminal, and one line a step in a log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

Advance = Callable[[str], None]


def say(text: str) -> None:
    Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True).print(text)


@contextmanager
def step(title: str, total: int) -> Iterator[Advance]:
    """Yields a function to call with the name of each model that is done."""
    console = Console(stderr=True)
    if not console.is_terminal:
        say(f"{title} ({total})")
    columns = (
        TextColumn("{task.description:<32}"),
        BarColumn(bar_width=20),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.fields[latest]}", markup=False),
    )
    with Progress(*columns, console=console, disable=not console.is_terminal) as progress:
        task = progress.add_task(title, total=total, latest="")
        yield lambda name: progress.update(task, advance=1, latest=name)
        progress.update(task, latest="")
