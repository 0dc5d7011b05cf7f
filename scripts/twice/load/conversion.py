"""The query that turns a file's text into the table's values, and the search for the value that stopped it."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from twice.load.column_types import Reading, Text
from twice.load.columns import Match
from twice.load.formats.source import Source, field
from twice.load.rules import Notation, shown

STOP = "error('a value does not fit its column')"


@dataclass(frozen=True)
class Conversion:
    source: Source
    matches: list[Match]
    notation: Notation

    @property
    def query(self) -> str:
        """The matched columns in order. It stops with an error at a value that does not fit."""
        values = (
            f"coalesce({self._value(match)}, case when not ({_may_be_null(match)}) then {STOP} end)"
            for match in self.matches
        )
        has_stray_value = " or ".join(map(_is_filled, self._unnamed)) or "false"
        return f"""
            select {", ".join(values)}
            from ({self._respelled(self.source.query)})
            where case when {has_stray_value} then {STOP} else true end"""

    def find_misfit(self, reader: DuckDBPyConnection) -> str | None:
        """Read the file again, in order, and describe the first value that does not fit."""
        misfits = {
            each.position: f"{self._value(each)} is null and not ({_may_be_null(each)})" for each in self.matches
        }
        misfits |= {position: _is_filled(position) for position in self._unnamed}
        cases = (f"when {test} then row({position}, {field(position)})" for position, test in misfits.items())
        numbered = f"select *, row_number() over () as row_index from ({self.source.query})"
        found = reader.execute(f"""
            select row_index, case {" ".join(cases)} end as misfit
            from ({self._respelled(numbered)})
            where misfit is not null
            limit 1""").fetchall()
        return next((f"{self.source.locate(row)}: {self._describe(*misfit)}" for row, misfit in found), None)

    def _describe(self, position: int, text: str | None) -> str:
        match = next((match for match in self.matches if match.position == position), None)
        if match is None:
            return f"{shown(text or '')} is in column {position + 1}, which has no name. Name it in the header."
        if not (text and text.strip()):
            return f"column {shown(match.name)} is empty, but the table requires a value."
        cure = match.type.cure(self._reading)
        return f"{shown(text)} does not fit column {shown(match.name)} ({match.type.name}). {cure}"

    def _respelled(self, rows: str) -> str:
        spellings = (
            f"{match.type.respelled(_text(match), self._reading)} as respelled_{match.position}"
            for match in self.matches
        )
        return f"select *, {', '.join(spellings)} from ({rows}) where {self.source.is_data}"

    def _value(self, match: Match) -> str:
        return match.type.value(f"respelled_{match.position}", self._reading)

    @property
    def _reading(self) -> Reading:
        return Reading(self.notation, self.source.delimiter)

    @property
    def _unnamed(self) -> list[int]:
        return sorted(set(range(len(self.source.names))) - {match.position for match in self.matches})


def _text(match: Match) -> str:
    """Spaces are data in a text column, and padding in any other."""
    return field(match.position) if isinstance(match.type, Text) else _trimmed(match.position)


def _may_be_null(match: Match) -> str:
    return f"coalesce({_text(match)}, '') = ''" if match.is_nullable else "false"


def _is_filled(position: int) -> str:
    return f"{_trimmed(position)} <> ''"


def _trimmed(position: int) -> str:
    return f"trim({field(position)})"
