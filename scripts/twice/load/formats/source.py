"""What every format has in common."""

import glob
from dataclasses import dataclass
from pathlib import Path

from twice.errors import first_line
from twice.load.rules import BadFile
from twice.sql import literal


@dataclass(frozen=True)
class Source:
    """The rows of one file.

    `query` gives them in order, with the text columns `field(0)`, `field(1)` and so on. Its column `place` says where
    a person finds the row, counted in `unit`.
    """

    names: list[str]
    query: str
    unit: str
    # Set where people's ways of writing numbers apply. JSON and Parquet each have one way.
    delimiter: str | None = None
    # The line of the first row, which may really be the rest of the header.
    below_header: int | None = None
    # Whether the format leaves out a column in order to say NULL.
    is_sparse: bool = False

    @property
    def header_hint(self) -> str:
        line = self.below_header
        return f" If the header has two rows and line {line} has the names, give --header-line {line}." if line else ""


def field(position: int) -> str:
    return f"field_{position}"


def only_file(path: Path) -> str:
    """DuckDB takes every path for a pattern, in which `a[1].csv` would mean `a1.csv`."""
    return literal(glob.escape(str(path.absolute())))


def unreadable(error: Exception) -> BadFile:
    return BadFile(f"It could not be read ({first_line(error)}). Have it delivered again.")
