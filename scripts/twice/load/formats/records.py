"""A delimited file's records with their line numbers, which DuckDB's reader does not give."""

import csv
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from twice.load.formats.source import too_long
from twice.load.rules import MAX_LINE_BYTES

NUL_STAND_IN = "\ufffd"


class Record(NamedTuple):
    """`text` is the record as written, without its line ending. `cells` serve to judge its shape, never as data."""

    line: int
    text: str
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    def fits(self, width: int) -> bool:
        """As in DuckDB, extra separators may trail."""
        return len(self.cells) >= width and not any(self.cells[width:])


def records(lines: Iterable[tuple[int, str]], delimiter: str) -> Iterator[Record]:
    """Every record that is not blank."""
    csv.field_size_limit(MAX_LINE_BYTES)
    start, size = 0, 0
    pending: list[str] = []

    def remembered() -> Iterator[str]:
        nonlocal start, size
        for number, line in lines:
            if not pending:
                start, size = number, 0
            size += len(line)
            if size > MAX_LINE_BYTES:
                raise too_long(start)
            pending.append(line)
            # Before Python 3.11, csv refuses a NUL.
            yield line.replace("\0", NUL_STAND_IN)

    for cells in csv.reader(remembered(), delimiter=delimiter, skipinitialspace=True):
        if "".join(cells).strip():
            yield Record(start, "".join(pending).rstrip("\r\n"), cells)
        pending.clear()
