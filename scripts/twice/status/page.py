"""The report as one page that needs no network and no script."""

import math
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from twice.errors import CouldNotRun
from twice.status.layout import GRIDS, lines
from twice.status.survey import Report
from twice.status.windows import State

SHADES = 4
UNITS = ("", "k", "M", "G", "T")


def write(report: Report, file: Path) -> None:
    environment = Environment(
        loader=PackageLoader("twice.status"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(in_full="{:,}".format, in_short=in_short, shade=shade)
    page = environment.get_template("page.html").render(report=report, grids=GRIDS, lines=lines, states=State)
    try:
        file.write_text(page, encoding="utf-8")
    except OSError as error:
        raise CouldNotRun(f"Could not write the page: {error}. Name a file in a folder that exists.") from error


def in_short(rows: int) -> str:
    """In at most four characters, which is what fits a cell."""
    power = sum(rows >= 999.5 * 1000**each for each in range(len(UNITS) - 1))
    amount = rows / 1000**power
    return f"{amount:.{1 if power and amount < 9.95 else 0}f}{UNITS[power]}"


def shade(rows: int, most: int) -> int:
    """Only an empty window gets 0."""
    return min(SHADES, math.ceil(SHADES * rows / most)) if rows else 0
