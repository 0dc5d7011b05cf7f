"""A text file's lines, and the copy in which DuckDB gets the rows that Python has read from them.

DuckDB's own readers lose data without an error: the rows after a quote that is never closed, a very long last line,
and the digits of a JSON number that a double cannot hold.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from json.encoder import encode_basestring
from pathlib import Path

from twice.load import progress
from twice.load.delivery import Delivery
from twice.load.formats.source import field, only_file
from twice.load.rules import MAX_ROW_BYTES, BadFile

COPY = "rows.jsonl"


@contextmanager
def text_lines(delivery: Delivery, encoding: str) -> Iterator[Iterator[str]]:
    """The lines with their endings."""
    with progress.reading(delivery.content, f"Reading {delivery.name}") as file:
        # With surrogateescape a bad byte is found on its own line, not somewhere in a buffer.
        yield _checked(TextIOWrapper(file, encoding, errors="surrogateescape", newline=""), encoding)


def _checked(lines: Iterator[str], encoding: str) -> Iterator[str]:
    number = 1
    try:
        # Not left to the codec, since utf-16-le and others keep a byte order mark.
        line = next(lines, "").removeprefix("\ufeff")
        if "\0" in line:
            raise UnicodeError
        while line:
            line.encode()
            yield line
            number += 1
            line = next(lines, "")
    except UnicodeError as error:
        raise BadFile(
            f"Line {number} is not {encoding} text. Name its encoding, as in --encoding cp1252 or --encoding utf-16."
        ) from error


def write_copy(rows: Iterable[tuple[int, Iterable[str | None]]], unit: str, scratch: Path) -> bool:
    """Each row, with its place, becomes a JSON array of texts. Says whether there were any."""
    with (scratch / COPY).open("wb") as copy:
        for place, cells in rows:
            texts = ",".join(["null" if cell is None else encode_basestring(cell) for cell in cells]) or "null"
            try:
                size = copy.write(f"[{place},{texts}]\n".encode())
            except UnicodeError as error:
                raise BadFile(f"{unit} {place} holds half a character. Have it delivered again.") from error
            if size > MAX_ROW_BYTES:
                raise BadFile(f"{unit} {place} is over {MAX_ROW_BYTES:,} bytes long. Deliver the rows as Parquet.")
        return copy.tell() > 0


def query_of_copy(width: int, scratch: Path) -> str:
    fields = "".join(f", cells[{position + 2}] as {field(position)}" for position in range(width))
    return f"""
        select cast(cells[1] as bigint) as place {fields}
        from read_json(
            {only_file(scratch / COPY)}, hive_partitioning = false,
            format = 'newline_delimited', records = false, columns = {{cells: 'varchar[]'}}
        )"""
