"""Which column of the file goes into which column of the table."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from twice.errors import CouldNotRun
from twice.load.column_types import ColumnType
from twice.load.formats.source import Source
from twice.load.names import folded
from twice.load.rules import MAX_NAME_BYTES, BadFile, shown
from twice.warehouse.tables import Table

FILE = "_file"
BATCH_DATE = "_batch_date"
OWN_COLUMNS = {FILE: "text", BATCH_DATE: "date"}


@dataclass(frozen=True)
class TargetColumn:
    """A column of the table. `type` is None if files cannot be loaded into it."""

    name: str
    type_name: str
    type: ColumnType | None
    is_nullable: bool
    has_default: bool


@dataclass(frozen=True)
class Match:
    """The file's column at `position` goes into the table's column `name`."""

    position: int
    name: str
    type: ColumnType
    is_nullable: bool


def named_positions(source: Source) -> dict[str, int]:
    """The file's columns by name. One with no name, as a trailing separator makes, is left out."""
    positions: dict[str, int] = {}
    for position, name in enumerate(map(folded, source.names)):
        if name in positions:
            raise BadFile(f"It has two columns named {shown(name)}. Rename one.{source.header_hint}")
        if name in OWN_COLUMNS:
            raise BadFile(f"It has a column named {name}, which twice fills itself. Rename it.")
        if re.search("[\ud800-\udfff]", name):
            raise BadFile(f"The name {shown(name)} holds half a character. Have it delivered again.")
        if len(name.encode()) > MAX_NAME_BYTES or "\0" in name:
            raise BadFile(f"The name {shown(name)} is over {MAX_NAME_BYTES} bytes long or holds a NUL. Rename it.")
        if name:
            positions[name] = position
    if not positions:
        raise BadFile("None of its columns has a name. Have it delivered again.")
    return positions


def new_columns(source: Source, declared: Mapping[str, str]) -> dict[str, str]:
    """A new table's names and types. Any type but text would be a guess that the next file may prove wrong."""
    names = list(named_positions(source))
    if source.is_sparse:
        names += [name for name in declared if name not in names]
    if absent := [name for name in declared if name not in names]:
        raise BadFile(
            f"It has no column {_listed(absent)}, which --type names. Its columns are {_listed(names)}."
            f"{source.header_hint}"
        )
    return {name: declared.get(name, "text") for name in names} | OWN_COLUMNS


def match_columns(source: Source, table: Table, columns: list[TargetColumn], *, allow_missing: bool) -> list[Match]:
    positions = named_positions(source)
    by_name = {folded(column.name): column for column in columns if column.name not in OWN_COLUMNS}
    if unknown := [name for name in positions if name not in by_name]:
        raise BadFile(
            f"{table} has no column {_listed(unknown)}. Add it to the table, or rename it in the file. "
            f"The table has {_listed(list(by_name))}.{source.header_hint}"
        )
    missing = {name: column for name, column in by_name.items() if name not in positions and not column.has_default}
    if required := [name for name, column in missing.items() if not column.is_nullable]:
        raise BadFile(f"It lacks the column {_listed(required)}, which {table} requires. Add it to the file.")
    if missing and not (allow_missing or source.is_sparse):
        raise BadFile(
            f"It lacks the column {_listed(list(missing))}. To load NULL there, give --allow-missing-columns."
        )
    return [_match(position, by_name[name], table) for name, position in positions.items()]


def _match(position: int, column: TargetColumn, table: Table) -> Match:
    if column.type is None:
        raise CouldNotRun(
            f"Column {column.name} of {table} has the type {column.type_name}, which twice load cannot fill exactly. "
            "Make it text, and cast it in a model."
        )
    return Match(position, column.name, column.type, column.is_nullable)


def _listed(names: list[str]) -> str:
    return ", ".join(map(shown, names[:20])) + (f" and {len(names) - 20} more" if len(names) > 20 else "")
