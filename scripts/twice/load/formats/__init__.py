"""Each format gives a file's rows as text, in a query for DuckDB."""

from collections.abc import Set
from pathlib import Path

from duckdb import DuckDBPyConnection

from twice.load.delivery import Delivery, unpacked_name
from twice.load.formats.delimited import read_delimited
from twice.load.formats.json_objects import read_json
from twice.load.formats.parquet import read_parquet
from twice.load.formats.source import Source
from twice.load.formats.text import text_lines
from twice.load.rules import BadFile, Notation


def open_source(
    delivery: Delivery, notation: Notation, reader: DuckDBPyConnection, scratch: Path, known: Set[str]
) -> Source:
    """`known` are the names of columns to expect, which help to find a header."""
    match Path(unpacked_name(delivery.name)).suffix.lower():
        case ".csv" | ".tsv" | ".txt":
            with text_lines(delivery, notation.encoding) as lines:
                return read_delimited(lines, notation, scratch, known)
        case ".jsonl" | ".ndjson" | ".json":
            with text_lines(delivery, notation.encoding) as lines:
                return read_json(lines, scratch)
        case ".parquet":
            return read_parquet(delivery.content, reader)
    raise BadFile("Its name must end in .csv, .tsv, .txt, .jsonl, .ndjson, .json or .parquet, with or without .gz.")
