"""What text each type of column can hold exactly.

A plain cast will not do: DuckDB casts 1.5 to the integer 2 and 26-10-01 to the year 26, and drops a time or an offset
that the type has no room for. So each type says which text it accepts, and only that is cast.
"""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from twice.load.rules import Notation
from twice.sql import literal

DATE = r"\d{4}-\d\d?-\d\d?"
OFFSET = r"(Z|[+-](0\d|1[0-5])(:?[0-5]\d)?)"
MONTHS = "january february march april may june july august september october november december"
MONTH_NUMBERS = {name[:size]: number for number, name in enumerate(MONTHS.split(), 1) for size in (3, None)} | {
    "sept": 9
}
# In much of the world this is a whole number with its thousands marked.
THOUSANDS_OR_FRACTION = r"[+-]?[1-9]\d{0,2}\.\d{3}"
MARKED_NUMBER = re.compile(r",\d|\d[.'\s]\d{3}\b")
YEAR_LAST = re.compile(r"\b\d\d?[-/.]\d\d?[-/.]\d{4}\b")


@dataclass(frozen=True)
class Reading:
    """How to read one file's values: what the user said, and the delimiter if the format has one."""

    notation: Notation
    delimiter: str | None


@dataclass(frozen=True)
class ColumnType(ABC):
    """The methods take and give DuckDB SQL, where NULL means that the text does not fit."""

    name: str = field(compare=False)

    def native(self, reading: Reading) -> str | None:
        """A DuckDB type, if any, such that text which DuckDB itself would write for it needs no other check."""
        return None

    def respelled(self, text: str, reading: Reading) -> str:
        """The text in the one spelling that `value` knows."""
        return text

    @abstractmethod
    def value(self, text: str, reading: Reading) -> str:
        """The value that the text spells."""

    @abstractmethod
    def cure(self, reading: Reading) -> str:
        """What to tell the user about text that did not fit."""

    def option_for(self, text: str, reading: Reading) -> str:
        """The option, if any, with which this very text may fit."""
        return ""


@dataclass(frozen=True)
class Text(ColumnType):
    length: int | None = None
    holds_nul: bool = True

    def value(self, text: str, reading: Reading) -> str:
        conditions = [f"length({text}) <= {self.length}"] if self.length else []
        if not self.holds_nul:
            conditions.append(f"not contains({text}, chr(0))")
        return _when(" and ".join(conditions), text) if conditions else text

    def cure(self, reading: Reading) -> str:
        limits = [f"more than {self.length} characters"] if self.length else []
        if not self.holds_nul:
            limits.append("a NUL character")
        return f"It cannot hold {' or '.join(limits)}."


@dataclass(frozen=True)
class Number(ColumnType):
    @property
    def holds_thousandths(self) -> bool:
        return True

    def respelled(self, text: str, reading: Reading) -> str:
        if not reading.delimiter:
            return text
        if point := reading.notation.decimal_separator:
            marks = f"[{'.' if point == ',' else ','} '\u00a0\u202f]"
            grouped = _matches(text, rf"[+-]?(\d*|[1-9]\d{{0,2}}({marks}\d{{3}})+)([{point}]\d*)?([eE][+-]?\d+)?")
            return _when(grouped, f"replace(regexp_replace({text}, {literal(marks)}, '', 'g'), ',', '.')")
        if self.holds_thousandths and reading.delimiter != ";":
            return text
        return _when(f"not {_matches(text, THOUSANDS_OR_FRACTION)}", text)

    def option_for(self, text: str, reading: Reading) -> str:
        if reading.notation.decimal_separator or not reading.delimiter or not MARKED_NUMBER.search(text):
            return ""
        return " For 1,234.5 give --decimal-separator '.', and for 1.234,5 give --decimal-separator ','."


@dataclass(frozen=True)
class Exact(Number):
    """An integer or a decimal. `cast` checks the range; None leaves that to a Postgres numeric too wide for DuckDB."""

    scale: int | None
    cast: str | None

    @property
    def holds_thousandths(self) -> bool:
        return self.scale is None or self.scale >= 3

    def native(self, reading: Reading) -> str | None:
        # With three decimals, DuckDB's own 1.234 may be another's 1234.
        return None if self.scale == 3 or (self.scale and reading.notation.decimal_separator == ",") else self.cast

    def respelled(self, text: str, reading: Reading) -> str:
        number = super().respelled(text, reading)
        return f"case when contains(lower({text}), 'e') then {_without_exponent(number)} else {number} end"

    def value(self, text: str, reading: Reading) -> str:
        decimals = r"\d*" if self.scale is None else rf"\d{{0,{self.scale}}}0*"
        bare_fraction = rf"|\.\d{{1,{self.scale or ''}}}0*" if self.scale != 0 else ""
        fits = _matches(text, rf"[+-]?(\d+(\.{decimals})?{bare_fraction})")
        return _when(fits, f"try_cast({text} as {self.cast})" if self.cast else text)

    def cure(self, reading: Reading) -> str:
        return "Write it in plain digits that fit the type; it is never rounded."


@dataclass(frozen=True)
class Float(Number):
    """Holds a number if it gives the same digits back, in their shortest form or in full."""

    cast: str
    safe_digits: int
    full_digits: int

    def value(self, text: str, reading: Reading) -> str:
        value = f"try_cast({text} as {self.cast})"
        plain = r"[+-]?(\d+\.?\d*|\.\d+)"
        is_short = f"strlen({text}) <= {self.safe_digits} and {_matches(text, plain)}"
        is_number = _matches(text, rf"(?i){plain}(e[+-]?\d+)?|nan|[+-]?inf(inity)?")
        forms = f"cast({value} as varchar)", f"printf('%.{self.full_digits - 1}e', {value})"
        comes_back = f"{_digits(text)} in ({', '.join(map(_digits, forms))})"
        return f"case when {is_short} then {value} when {is_number} and {comes_back} then {value} end"

    def cure(self, reading: Reading) -> str:
        return f"Write a number of up to {self.safe_digits} digits, or use a decimal column."


@dataclass(frozen=True)
class Dated(ColumnType):
    def respelled(self, text: str, reading: Reading) -> str:
        year_first = rf"regexp_replace({text}, '^(\d{{4}})(?:[/.](\d\d?)[/.](\d\d?)|(\d\d)(\d\d))\b', '\1-\2\4-\3\5')"
        if order := reading.notation.date_order:
            parts = r"\3-\2-\1" if order == "dmy" else r"\3-\1-\2"
            year_first = rf"regexp_replace({year_first}, '^(\d\d?)[-/.](\d\d?)[-/.](\d{{4}})\b', '{parts}')"
        return rf"""case
            when regexp_matches({text}, '^\d{{4}}-') then {text}
            when regexp_matches({text}, '^[^:]*[A-Za-z]{{3}}') then {_without_month_name(text)}
            else {year_first}
        end"""

    def option_for(self, text: str, reading: Reading) -> str:
        if reading.notation.date_order or not YEAR_LAST.search(text):
            return ""
        return " For 01/02/2026 give --date-order dmy or --date-order mdy."


@dataclass(frozen=True)
class Date(Dated):
    def native(self, reading: Reading) -> str | None:
        return "date"

    def value(self, text: str, reading: Reading) -> str:
        return _when(_matches(text, rf"{DATE}([T ]0?0:00(:00(\.0+)?)?)?"), f"try_cast({text} as date)")

    def cure(self, reading: Reading) -> str:
        return "Write a real date as 2026-10-01 or 1 Oct 2026, with no time of day."


@dataclass(frozen=True)
class Timestamp(Dated):
    precision: int

    def native(self, reading: Reading) -> str | None:
        return "timestamp" if self.precision == 6 else None

    def value(self, text: str, reading: Reading) -> str:
        cast = "timestamp_ns" if self.precision > 6 else "timestamp"
        return _when(_matches(text, rf"{DATE}([T ]{time_pattern(self.precision)})?"), f"try_cast({text} as {cast})")

    def cure(self, reading: Reading) -> str:
        return (
            f"Write a real time as 2026-10-01 08:30:00, with up to {self.precision} decimals and no offset, "
            f"for which the column has no room."
        )


@dataclass(frozen=True)
class Instant(Timestamp):
    def native(self, reading: Reading) -> str | None:
        return None

    def value(self, text: str, reading: Reading) -> str:
        # DuckDB 1 reads an offset only after seconds.
        with_seconds = rf"regexp_replace({text}, '([T ]\d+:\d\d)([Z+-])', '\1:00\2')"
        instant = _when(
            _matches(text, rf"{DATE}[T ]{time_pattern(self.precision)}{OFFSET}"),
            f"coalesce(try_cast({text} as timestamptz), try_cast({with_seconds} as timestamptz))",
        )
        if zone := reading.notation.timezone:
            return f"coalesce({instant}, {_in_zone(super().value(text, reading), zone)})"
        return instant

    def cure(self, reading: Reading) -> str:
        form = f"Write a real time as 2026-10-01 08:30:00+02:00, with up to {self.precision} decimals."
        if reading.notation.timezone:
            return f"{form} A time that the clocks skip or repeat needs its offset."
        return f"{form} If it has no offset, name its zone, as in --timezone UTC."


@dataclass(frozen=True)
class Patterned(ColumnType):
    pattern: str
    cast: str
    example: str

    def value(self, text: str, reading: Reading) -> str:
        return _when(_matches(text, self.pattern), f"try_cast({text} as {self.cast})")

    def cure(self, reading: Reading) -> str:
        return f"Write it as {self.example}."


@dataclass(frozen=True)
class Json(ColumnType):
    def value(self, text: str, reading: Reading) -> str:
        return _when(f"json_valid({text})", text)

    def cure(self, reading: Reading) -> str:
        return "It must be valid JSON."


def time_pattern(precision: int) -> str:
    return rf"\d\d?:\d\d(:\d\d(\.\d{{0,{precision}}}0*)?)?"


def _when(condition: str, value: str) -> str:
    return f"case when {condition} then {value} end"


def _matches(text: str, pattern: str) -> str:
    return f"regexp_full_match({text}, {literal(pattern)})"


def _digits(number: str) -> str:
    """A number's significant digits."""
    return rf"trim(regexp_replace({number}, '[eE].*|\D', '', 'g'), '0')"


def _without_exponent(number: str) -> str:
    """Moves the point, but never past the last digit: a spreadsheet's 1.23457E+15 has lost the digits that follow."""
    pattern = r"^([+-]?)(\d+)\.?(\d*)[eE]([+-]?\d{1,3})$"
    parts = f"regexp_extract({number}, '{pattern}', ['sign', 'whole', 'fraction', 'exponent'])"
    digits, point = "(n.whole || n.fraction)", "(length(n.whole) + try_cast(n.exponent as integer))"
    return f"""list_transform([{parts}], lambda n: n.sign || case
        when {point} <= 0 then '0.' || repeat('0', -{point}) || {digits}
        when {point} <= length({digits}) then left({digits}, {point}) || '.' || substr({digits}, {point} + 1)
    end)[1]"""


def _without_month_name(text: str) -> str:
    """Jan 1, 2000 or 1-Jan-2000 as 2000-1-1. Only a year of four digits cannot be taken for the day."""
    day, month, year = r"(\d\d?)(?:st|nd|rd|th|\.)?,?[ -]+", r"([a-z]+)\.?,?[ -]+", r"(\d{4})"
    day_first = rf"regexp_replace({text}, '(?i)^{month}{day}', '\2 \1 ')"
    parts = f"regexp_extract({day_first}, '(?i)^{day}{month}{year}( .*)?$', ['day', 'month', 'year', 'time'])"
    number = " ".join(f"when '{name}' then '{number}'" for name, number in MONTH_NUMBERS.items())
    spelled = f"d.year || '-' || case lower(d.month) {number} end || '-' || d.day || coalesce(d.time, '')"
    return f"list_transform([{parts}], lambda d: {spelled})[1]"


def _in_zone(wall_clock: str, zone: str) -> str:
    """The instant at which the zone's clocks show this time, if they show it exactly once."""
    instant = f"timezone({literal(zone)}, {wall_clock})"

    def shown(minutes_later: int) -> str:
        return f"timezone({literal(zone)}, {instant} + to_minutes({minutes_later}))"

    repeats = ", ".join(map(shown, (-120, -60, -30, 30, 60, 120)))
    return _when(f"{shown(0)} = {wall_clock} and {wall_clock} not in ({repeats})", instant)
