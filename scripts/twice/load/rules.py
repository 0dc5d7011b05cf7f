"""What a file must keep to, what the user may say about it, and how it is turned down."""

from dataclasses import dataclass

# Just under what DuckDB reads as one JSON value.
MAX_ROW_BYTES = 16_000_000
MAX_COLUMNS = 1_000
# Postgres cuts a longer name short without an error.
MAX_NAME_BYTES = 63
# The widest decimal that DuckDB has.
MAX_DECIMAL_DIGITS = 38


class BadFile(Exception):
    """This file cannot be loaded, though the next may be. The message names the cause and the cure."""


@dataclass(frozen=True)
class Notation:
    """How a file is written. None means that the user did not say, so what is ambiguous must be refused."""

    encoding: str = "utf-8"
    delimiter: str | None = None
    header_line: int | None = None
    total_line: str | None = None
    decimal_separator: str | None = None
    date_order: str | None = None
    timezone: str | None = None
    nulls: tuple[str, ...] = ()


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise BadFile(f"It has more than {MAX_COLUMNS:,} columns, which is the limit. Split it into narrower files.")


def shown(value: str) -> str:
    """A piece of the file, fit to be put in a message."""
    return repr(value if len(value) <= 60 else value[:60] + "...")
