"""The only ways in which a name or a value enters SQL. Both engines read them alike."""

import unicodedata
from dataclasses import dataclass


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: object) -> str:
    return "null" if value is None else "'" + str(value).replace("'", "''") + "'"


def folded(name: str) -> str:
    """The form in which column names are compared, and in which a new table gets them."""
    return unicodedata.normalize("NFC", name).strip().lower()


@dataclass(frozen=True)
class Table:
    schema: str
    name: str

    @property
    def sql(self) -> str:
        return f"{quoted(self.schema)}.{quoted(self.name)}"

    def __str__(self) -> str:
        return f"{self.schema}.{self.name}"
