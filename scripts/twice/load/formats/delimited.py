"""CSV and its relatives. DuckDB reads a plain file where it lies, and any other from a tidied copy."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from twice.load import progress
from twice.load.formats.header import HEADER_HINT, find_layout
from twice.load.formats.records import Record, records
from twice.load.formats.source import Source, field, numbered_lines, only_file, text_fields, too_long
from twice.load.rules import MAX_LINE_BYTES, BadFile, Notation
from twice.load.sql import literal


class Delimited(Source):
    delimiter: str

    def __init__(self, path: Path, notation: Notation, scratch: Path) -> None:
        layout = find_layout(path, notation)
        self.names = layout.header.cells
        self.delimiter = layout.delimiter
        self._header = layout.header
        self._encoding = notation.encoding
        self._original = path
        self._copy = scratch / "tidied.csv"
        self._is_tidied = False
        for row in layout.rows:
            self._check_shape(row)
        # DuckDB takes the first line break for the file's kind, even one in quotes, and then silently reads no rows.
        is_plain_header = self._header.line == 1 and not re.search("[\r\n]", self._header.text)
        if not is_plain_header or codecs.lookup(self._encoding).name != "utf-8":
            self.tidy()

    @property
    def query(self) -> str:
        # A file that needed tidying may also have quoted line breaks that mislead a reader who starts in the middle.
        return f"""
            from read_csv(
                {only_file(self._copy if self._is_tidied else self._original)}, hive_partitioning = false,
                compression = 'none', auto_detect = false, header = true, columns = {text_fields(len(self.names))},
                delim = {literal(self.delimiter)}, quote = '"', escape = '"', strict_mode = true,
                max_line_size = {MAX_LINE_BYTES}, parallel = {not self._is_tidied}
            )"""

    @property
    def is_data(self) -> str:
        return " or ".join(f"regexp_matches({field(position)}, '\\S')" for position in range(len(self.names)))

    def tidy(self) -> bool:
        """Copy the rows as they are written, in UTF-8, with one kind of line ending and no title or blank lines."""
        if self._is_tidied:
            return False
        with self._rows() as rows, self._copy.open("w", encoding="utf-8", newline="") as copy:
            copy.write(self.delimiter.join(map(field, range(len(self.names)))) + "\n")
            for row in rows:
                self._check_shape(row)
                copy.write(row.text + "\n")
        self._is_tidied = True
        return True

    def locate(self, row: int) -> str:
        return f"Line {self._line_of(row)}"

    def explain(self, error: Exception) -> str:
        # What DuckDB calls a line is a record, and the header is the first.
        record = re.search(r"CSV Error on Line: (\d+)", str(error))
        if not record:
            return super().explain(error)
        line = self._line_of(int(record[1]) - 1)
        if "Maximum line size" in str(error):
            return str(too_long(line))
        return f'Line {line} has a quote out of place. Put the whole value in quotes, and write a quote in it as "".'

    def _line_of(self, row: int) -> int:
        with self._rows() as rows:
            return max(record.line for record in islice(rows, row))

    @contextmanager
    def _rows(self) -> Iterator[Iterator[Record]]:
        with progress.reading(self._original, "Reading line by line") as file:
            lines = islice(numbered_lines(file, self._encoding), self._header.line - 1, None)
            yield islice(records(lines, self.delimiter), 1, None)

    def _check_shape(self, row: Record) -> None:
        if not row.fits(len(self.names)):
            raise BadFile(
                f"Line {row.line} has {len(row.cells)} fields, but the header on line {self._header.line} has "
                f"{len(self.names)}. Mend the row; a value with {self.delimiter!r} in it needs quotes. {HEADER_HINT}"
            )
