"""The query that turns a file's text into the table's values, and the search for the value that stopped it."""

import re
import shlex
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from twice.load import progress
from twice.load.column_types import Reading, Text
from twice.load.columns import Match
from twice.load.formats.source import Source, field
from twice.load.rules import Notation, shown
from twice.sql import literal

STOP = "error('a value does not fit its column')"
# Such as n/a, NULL, - and \N.
NULL_MARKER = re.compile(r"[ -/:-~]{1,20}")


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
            from ({self._prepared()})
            where case when {has_stray_value} then {STOP} else true end"""

    def find_bad_value(self, reader: DuckDBPyConnection) -> str | None:
        """Read the file again, in order, and describe the first value that does not fit."""
        tests = {each.position: f"{self._value(each)} is null and not ({_may_be_null(each)})" for each in self.matches}
        tests |= {position: _is_filled(position) for position in self._unnamed}
        cases = (f"when {test} then row({position}, {field(position)})" for position, test in tests.items())
        search = f"""
            select place, case {" ".join(cases)} end as bad_value
            from ({self._prepared()})
            where bad_value is not null
            limit 1"""
        found = progress.follow(reader, "Looking for the bad row", lambda: reader.execute(search).fetchall())
        if not found:
            return None
        [(place, (position, text))] = found
        hint = self.source.header_hint if place == self.source.below_header else ""
        return f"{self.source.unit} {place}: {self._describe(position, text or '')}{hint}"

    def _describe(self, position: int, text: str) -> str:
        match = next((match for match in self.matches if match.position == position), None)
        if match is None:
            return f"{shown(text)} is in column {position + 1}, which has no name. Name it in the header."
        if not text.strip():
            return f"column {shown(match.name)} is empty, but the table requires a value."
        cure = match.type.cure(self._reading) + match.type.option_for(text, self._reading)
        if match.is_nullable and not isinstance(match.type, Text) and NULL_MARKER.fullmatch(text.strip()):
            cure += f" If it stands for no value, give --null {shlex.quote(text.strip())} to load NULL."
        return f"{shown(text)} does not fit column {shown(match.name)} ({match.type.name}). {cure}"

    def _prepared(self) -> str:
        """Add the columns that `_value` reads.

        Most text is already what DuckDB would write for its value, which proves the cast exact. Only the rest is
        respelled and put to the type's patterns, which cost several times as much.
        """
        casts, proofs, spellings = ["*"], ["*"], ["*"]
        for match in self.matches:
            at, spelling = match.position, match.type.respelled(_text(match), self._reading)
            if native := match.type.native(self._reading):
                casts.append(f"try_cast({field(at)} as {native}) as cast_{at}")
                proofs.append(f"cast(cast_{at} as varchar) = {field(at)} as is_exact_{at}")
                spelling = f"case when is_exact_{at} then null else {spelling} end"
            spellings.append(f"{spelling} as respelled_{at}")
        query = self.source.query
        for step in self._without_null_markers(), casts, proofs, spellings:
            query = f"select {', '.join(step)} from ({query})"
        return query

    def _without_null_markers(self) -> list[str]:
        if not self.notation.nulls:
            return ["*"]
        markers = ", ".join(literal(marker.strip()) for marker in self.notation.nulls)
        fields = map(field, range(len(self.source.names)))
        return ["place", *(f"case when trim({each}) not in ({markers}) then {each} end as {each}" for each in fields)]

    def _value(self, match: Match) -> str:
        at = match.position
        checked = match.type.value(f"respelled_{at}", self._reading)
        if match.type.native(self._reading):
            return f"case when is_exact_{at} then cast_{at} else {checked} end"
        return checked

    @property
    def _reading(self) -> Reading:
        return Reading(self.notation, self.source.delimiter)

    @property
    def _unnamed(self) -> list[int]:
        return sorted(set(range(len(self.source.names))) - {match.position for match in self.matches})


def _text(match: Match) -> str:
    """Spaces are data in a text column, and padding in any other."""
    return field(match.position) if isinstance(match.type, Text) else f"trim({field(match.position)})"


def _may_be_null(match: Match) -> str:
    return f"coalesce({_text(match)}, '') = ''" if match.is_nullable else "false"


def _is_filled(position: int) -> str:
    return f"trim({field(position)}) <> ''"
