"""CSV and its relatives."""

import re
from collections.abc import Iterator, Set
from itertools import chain, islice
from pathlib import Path

from twice.load.formats.header import Layout, find_layout
from twice.load.formats.records import Record, records
from twice.load.formats.source import Source
from twice.load.formats.text import query_of_copy, write_copy
from twice.load.rules import BadFile, Notation

TOTAL = re.compile(r"(?:grand )?totals?:?", re.IGNORECASE)
SAMPLE_LINES = 1_000


def read_delimited(lines: Iterator[str], notation: Notation, scratch: Path, known: Set[str]) -> Source:
    head = list(islice(lines, (notation.header_line or 0) + SAMPLE_LINES))
    layout = find_layout(head, notation, known)
    header, delimiter = layout.header, layout.delimiter

    table = records(chain(head, lines), header.line, delimiter, is_spaced=layout.is_spaced(head), strict=True)
    rows: Iterator[Record] = islice(table, 1, None)
    if notation.total_line != "keep" and len(header.cells) > 1:
        rows = _without_total(rows, notation)
    write_copy(((row.line, _values(row, layout)) for row in rows), "Line", scratch)
    below_header = layout.rows[0].line if layout.rows else None
    return Source(header.cells, query_of_copy(len(header.cells), scratch), "Line", delimiter, below_header)


def _values(row: Record, layout: Layout) -> list[str | None]:
    header = layout.header
    if not row.fits(len(header.cells)):
        raise BadFile(
            f"Line {row.line} has {len(row.cells)} fields, but the header on line {header.line} has "
            f"{len(header.cells)}. Mend the row; a value with {layout.delimiter!r} in it needs quotes. "
            "If the header is on another line, give --header-line."
        )
    return [cell or None for cell in row.cells]


def _without_total(rows: Iterator[Record], notation: Notation) -> Iterator[Record]:
    """Loaded as a row, a spreadsheet's last line of totals would double every sum."""
    last = next(rows, None)
    if last is None:
        return
    for row in rows:
        yield last
        last = row
    if not TOTAL.fullmatch(next(cell.strip() for cell in last.cells if cell.strip())):
        yield last
    elif notation.total_line is None:
        raise BadFile(f"Line {last.line} looks like a line of totals. Give --total-line skip, or keep if it is data.")
