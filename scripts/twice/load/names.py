"""The names of tables and columns."""

import unicodedata
from dataclasses import dataclass

from twice.sql import quoted


def folded(name: str) -> str:
    """The form in which column names are compared, and in which a new table gets them."""
    return unicodedata.normalize("NFC", name).strip().lower()


@dataclass(frozen=True)
class Table:
    schema: str
    name: str

    @property
    def sql(self) -> str:
        return quoted(self.schema, self.name)

    def __str__(self) -> str:
        return f"{self.schema}.{self.name}"
