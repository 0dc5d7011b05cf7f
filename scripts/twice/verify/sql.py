"""Names and columns, in SQL that every engine accepts."""

import re
from dataclasses import dataclass

FLOAT = re.compile(r"real|float|double( precision)?")
EXACT_NUMBER = re.compile(r"u?(tiny|small|big|huge)int|u?integer|(numeric|decimal)(\([\d, ]+\))?")


def quote(*names: str) -> str:
    """A name, or the parts of a qualified name."""
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


@dataclass(frozen=True)
class Table:
    database: str
    schema: str
    name: str

    def __str__(self) -> str:
        return quote(self.database, self.schema, self.name)


@dataclass(frozen=True)
class Column:
    """`type` is as information_schema spells it, in lower case."""

    name: str
    type: str

    @property
    def is_float(self) -> bool:
        return FLOAT.fullmatch(self.type) is not None

    @property
    def is_number(self) -> bool:
        return self.is_float or EXACT_NUMBER.fullmatch(self.type) is not None

    @property
    def is_sortable(self) -> bool:
        return "map(" not in self.type
