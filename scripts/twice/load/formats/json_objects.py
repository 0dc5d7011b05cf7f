"""JSON objects, one on each line or all in one array."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from twice.load.formats.source import Source
from twice.load.formats.text import query_of_copy, write_copy
from twice.load.names import folded
from twice.load.rules import BadFile, check_width, shown

SHAPE_HINT = 'Write one whole object on each line, such as {"id": 1}, or one array of them.'


class Number(str):
    """A JSON number with the very digits that it was written in."""


def read_json(lines: Iterator[str], scratch: Path) -> Source:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    first, start = next(filled, (1, ""))
    if not start:
        raise BadFile("It is empty. Have it delivered again.")
    if start.lstrip().startswith("["):
        unit, values = "Element", _elements(start + "".join(lines), first)
    else:
        unit, values = "Line", ((at, _decode(line, at, f"Line {at}")) for at, line in chain([(first, start)], filled))

    names: dict[str, None] = {}
    rows = ((place, _cells(value, names, f"{unit} {place}")) for place, value in values)
    # Unlike an empty file, [] cannot be a delivery that was cut short.
    if write_copy(rows, unit, scratch) and not names:
        raise BadFile("It is empty, without a single key. Have it delivered again.")
    return Source(list(names), query_of_copy(len(names), scratch), unit, is_sparse=True)


def _elements(text: str, line: int) -> Iterator[tuple[int, Any]]:
    return enumerate(_decode(text, line, "The array"), 1)


def _decode(text: str, line: int, subject: str) -> Any:
    try:
        return DECODER.decode(text.rstrip())
    except json.JSONDecodeError as error:
        raise BadFile(f"Line {line + error.lineno - 1} is not JSON ({error.msg}). {SHAPE_HINT}") from error
    except (ValueError, RecursionError) as error:
        raise BadFile(f"{subject} cannot be read: {error}.") from error


def _cells(members: Any, names: dict[str, None], subject: str) -> list[str | None]:
    """The object's values in the order of `names`, to which its new keys are added."""
    if not isinstance(members, dict):
        raise BadFile(f"{subject} is not an object. {SHAPE_HINT}")
    try:
        row = {folded(key): each if isinstance(each, str | None) else _as_json(each) for key, each in members.items()}
    except RecursionError as error:
        raise BadFile(f"{subject} is nested too deeply. Deliver that value as text.") from error
    if len(row) < len(members):
        raise BadFile(f"{subject} has two keys that differ only in case or spaces. Rename one.")
    names.update(dict.fromkeys(row))
    check_width(len(names))
    return list(map(row.get, names))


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


DECODER = json.JSONDecoder(
    parse_int=Number, parse_float=Number, parse_constant=Number, object_pairs_hook=_without_repeats
)
_encode = json.JSONEncoder(ensure_ascii=False).encode
