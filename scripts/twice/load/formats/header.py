"""Finds a delimited file's header and delimiter. Where the first lines leave a doubt, the user is asked."""

import re
from collections.abc import Set
from dataclasses import dataclass
from itertools import islice

from twice.load.formats.records import Record, records
from twice.load.formats.title import NUMBER_OR_DATE, is_title, names_known_columns
from twice.load.rules import BadFile, Notation, check_width, shown

DELIMITERS = ",;\t|"
SAMPLE_RECORDS = 20


@dataclass(frozen=True)
class Layout:
    delimiter: str
    header: Record
    rows: list[Record]

    def is_spaced(self, head: list[str]) -> bool:
        """Whether a space follows every delimiter, as in `a, b, c`."""
        unspaced = re.compile(re.escape(self.delimiter) + r"[^ \r\n]")
        sample = head[self.header.line - 1 : [self.header, *self.rows][-1].line]
        return len(self.header.cells) > 1 and not any(map(unspaced.search, sample))

    @property
    def merit(self) -> tuple[bool, bool, int]:
        is_split = len(self.header.cells) > 1
        is_regular = all(row.fits(len(self.header.cells)) for row in self.rows)
        # Of two layouts that both fit, the one that takes fewer lines for a title is the plainer reading.
        return is_split, is_regular, -self.header.line if is_regular else len(self.header.cells)


def find_layout(head: list[str], notation: Notation, known: Set[str]) -> Layout:
    """`head` are the file's first lines."""
    layouts = [_layout(head, delimiter, notation) for delimiter in notation.delimiter or DELIMITERS]
    best = max(layouts, key=lambda layout: layout.merit)
    rivals = [layout.delimiter for layout in layouts if layout.merit == best.merit]
    if len(rivals) > 1 and len(best.header.cells) > 1:
        raise BadFile(
            f"Its columns could be separated by {' or '.join(map(repr, rivals))}. Say which with --delimiter."
        )
    _check_header(best.header, notation)
    _check_lines_above(head, best, notation, known)
    return best


def _layout(head: list[str], delimiter: str, notation: Notation) -> Layout:
    # Not strict, since under the wrong delimiter every quote is out of place.
    found = records(head, notation.header_line or 1, delimiter, is_spaced=True, strict=False)
    sample = list(islice(found, SAMPLE_RECORDS))
    if not sample:
        raise BadFile("It is empty, without even a header. Have it delivered again.")
    # A title fills at most one cell. Anything wider might be data, so it is never passed over.
    wide = (position for position, record in enumerate(sample) if record.filled > 1)
    position = 0 if notation.header_line else next(wide, 0)
    if position == len(sample) - 1:
        # With no rows below it, this may as well be the last value of a file that has one column.
        position = 0
    return Layout(delimiter, sample[position], sample[position + 1 :])


def _check_header(header: Record, notation: Notation) -> None:
    check_width(len(header.cells))
    value = next((cell for cell in header.cells if NUMBER_OR_DATE.fullmatch(cell.strip())), None)
    if value and not notation.header_line:
        raise BadFile(
            f"Line {header.line} should be the header, but {shown(value)} looks like a value. "
            "Add a header, or say which line it is on with --header-line."
        )


def _check_lines_above(head: list[str], layout: Layout, notation: Notation, known: Set[str]) -> None:
    header, first = layout.header, notation.header_line or 1
    *above, written = (line.rstrip("\r\n") for line in head[first - 1 : header.line])
    if notation.header_line:
        if above and not names_known_columns(header, above, layout.delimiter, known):
            raise BadFile(f"Line {first} has no names. Name the columns there, or give another --header-line.")
    elif not is_title(above, header, layout.rows, layout.delimiter, known):
        raise BadFile(
            f"Line {header.line}, {shown(written)}, may be the header below a title, or a row below a header that "
            f"lacks names. If it is the header, give --header-line {header.line}. If it is a row, name every column "
            "in the header and give --header-line with that line's number."
        )
