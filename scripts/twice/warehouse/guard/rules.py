"""What each engine's rules have in common."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from twice.warehouse.guard.statements import Statement


@dataclass(frozen=True)
class Origin:
    """`package` is that of the macro that sends the statement, and `header` is the model's `sql_header`."""

    node: str
    package: str | None
    header: str
    is_hook: bool
    is_cancel: bool


@dataclass(frozen=True)
class Bounds:
    """The scratch space: the schemas in `databases` that start with one of `prefixes`, and `folder`."""

    prefixes: tuple[str, ...]
    databases: Collection[str]
    folder: Path

    def has_schema(self, schema: str, database: str | None = None) -> bool:
        return schema.startswith(self.prefixes) and (database is None or database.lower() in self.databases)


@dataclass(frozen=True)
class Request:
    """One text that dbt is about to send on `handle`, the driver's connection.

    `send` passes text on to dbt's own code. `may_write_anywhere` is the user's consent, given by a flag.
    """

    sql: str
    statements: Sequence[Statement]
    origin: Origin
    may_write_anywhere: bool
    handle: Any
    send: Callable[[str], Any]


class Rules:
    """`dialect` is sqlglot's name for the engine."""

    dialect: ClassVar[str]

    def __init__(self, bounds: Bounds) -> None:
        self.bounds = bounds

    def send(self, request: Request) -> Any:
        """Send the request, or raise Refused."""
        for statement in request.statements:
            if request.may_write_anywhere:
                self.check_allowed(statement)
            else:
                self.check(statement, request)
        return request.send(request.sql)

    def check(self, statement: Statement, request: Request) -> None:
        """Raise Refused unless the statement writes only to scratch space."""
        raise NotImplementedError

    def check_allowed(self, statement: Statement) -> None:
        """Raise Refused if a write that the user allowed would let the clean-up break something real."""
