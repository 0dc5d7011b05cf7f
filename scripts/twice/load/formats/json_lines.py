"""JSON Lines. DuckDB passes a JSON number through a double, so it is given a copy in which every value is text."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from twice.load import progress
from twice.load.formats.source import Source, field, numbered_lines, only_file, text_fields
from twice.load.names import folded
from twice.load.rules import BadFile, Notation, check_width, shown

SHAPE_HINT = 'Each line must be one whole object, such as {"id": 1}.'


class Number(str):
    """A JSON number with the very digits that it was written in."""


class JsonLines(Source):
    is_sparse = True

    def __init__(self, path: Path, notation: Notation, scratch: Path) -> None:
        self.names = []
        self._path = path
        self._encoding = notation.encoding
        self._copy = scratch / "text.jsonl"
        self._fields: dict[str, str] = {}
        with self._lines() as lines, self._copy.open("w", encoding="utf-8") as copy:
            for number, line in lines:
                try:
                    copy.write(_encode(self._row(line)) + "\n")
                except json.JSONDecodeError as error:
                    raise BadFile(f"Line {number} is not JSON ({error.msg}). {SHAPE_HINT}") from error
                except (ValueError, RecursionError) as error:
                    raise BadFile(f"Line {number} cannot be read: {error}. {SHAPE_HINT}") from error
        if not self.names:
            raise BadFile("It is empty, without a single key. Have it delivered again.")

    @property
    def query(self) -> str:
        return f"""
            from read_json(
                {only_file(self._copy)}, hive_partitioning = false,
                format = 'newline_delimited', columns = {text_fields(len(self.names))}
            )"""

    def locate(self, row: int) -> str:
        with self._lines() as lines:
            return f"Line {max(number for number, _ in islice(lines, row))}"

    @contextmanager
    def _lines(self) -> Iterator[Iterator[tuple[int, str]]]:
        with progress.reading(self._path, "Reading line by line") as file:
            yield ((number, line) for number, line in numbered_lines(file, self._encoding) if line.strip())

    def _row(self, line: str) -> dict[str, str | None]:
        members = _decode(line)
        if not isinstance(members, dict):
            raise ValueError("it is not an object")
        row = {
            self._fields.get(key) or self._add_field(key): value if isinstance(value, str | None) else _as_json(value)
            for key, value in members.items()
        }
        if len(row) < len(members):
            raise ValueError("two of its keys differ only in case or spaces")
        return row

    def _add_field(self, key: str) -> str:
        if folded(key) not in self.names:
            self.names.append(folded(key))
            check_width(len(self.names))
        self._fields[key] = field(self.names.index(folded(key)))
        return self._fields[key]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        repeated, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise ValueError(f"it has the key {shown(repeated)} twice")
    return members


def _as_json(value: Any) -> str:
    match value:
        case Number():
            return value
        case dict():
            return "{" + ",".join(f"{_encode(key)}:{_as_json(member)}" for key, member in value.items()) + "}"
        case list():
            return "[" + ",".join(map(_as_json, value)) + "]"
    return _encode(value)


_decode = json.JSONDecoder(
    parse_int=Number, parse_float=Number, parse_constant=Number, object_pairs_hook=_without_repeats
).decode
_encode = json.JSONEncoder(ensure_ascii=False).encode
