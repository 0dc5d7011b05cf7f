"""A delimited file's records, with the lines on which they start."""

import csv
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from twice.load.rules import MAX_ROW_BYTES, BadFile


class Record(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    def fits(self, width: int) -> bool:
        """Extra separators may trail."""
        return len(self.cells) >= width and not any(self.cells[width:])


def records(lines: Iterable[str], first: int, delimiter: str, *, is_spaced: bool, strict: bool) -> Iterator[Record]:
    """Every record that is not blank, from line `first` on."""
    csv.field_size_limit(MAX_ROW_BYTES)
    reader = csv.reader(islice(lines, first - 1, None), delimiter=delimiter, skipinitialspace=is_spaced, strict=strict)
    line = first
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Record(line, cells)
            line = first + reader.line_num
    except csv.Error as error:
        raise BadFile(
            f"Line {line} cannot be read ({error}). Look for a quote out of place: "
            'put the whole value in quotes, and write a quote in it as "".'
        ) from error
