"""The outline of a load: one transaction for each file, holding its rows and its line in the ledger."""

import tempfile
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import duckdb

from twice.load import progress
from twice.load.columns import BATCH_DATE, FILE, match_columns
from twice.load.conversion import Conversion
from twice.load.decision import decide
from twice.load.delivery import Delivery, date_in_name, receive, unpacked_name
from twice.load.formats import open_source
from twice.load.formats.source import unreadable
from twice.load.rules import BadFile, Notation
from twice.load.target import Target
from twice.loaded_files.ledger import Attempt, Ledger
from twice.sql import literal
from twice.warehouse.direct import RowRefused


class Stopped(Exception):
    """DuckDB stopped partway through a file. Why can be found only once the transaction is undone."""

    def __init__(self, conversion: Conversion, error: duckdb.Error) -> None:
        self._conversion = conversion
        self._error = error

    def cause(self, reader: duckdb.DuckDBPyConnection) -> Exception:
        try:
            bad_value = self._conversion.find_bad_value(reader)
        except duckdb.Error as error:
            return unreadable(error)
        # If the file reads well by itself, the database is at fault.
        return BadFile(bad_value) if bad_value else self._error


@dataclass
class Loader:
    target: Target
    ledger: Ledger
    notation: Notation
    allow_missing_columns: bool
    reload: bool
    is_dated: bool
    _seen: dict[tuple[str, date | None], Delivery] = field(default_factory=dict)

    def load(self, path: Path, batch_date: date | None) -> Attempt:
        """Load one file. If the file is at fault, that is recorded and nothing else changes."""
        delivery = None
        try:
            if self.is_dated:
                batch_date = batch_date or date_in_name(path.name)
            with tempfile.TemporaryDirectory(prefix="twice-load-") as scratch:
                delivery = receive(path, batch_date, Path(scratch))
                self._check_no_namesake(delivery)
                return self._deliver(delivery, Path(scratch))
        except BadFile as error:
            size_bytes, sha256 = (delivery.size_bytes, delivery.sha256) if delivery else (None, None)
            failure = Attempt(path.name, batch_date, size_bytes, sha256, "failed", message=str(error).replace("\0", ""))
        with self.target.warehouse.transaction(self.target.table):
            self.ledger.record(self.target.table, failure)
        return failure

    def _check_no_namesake(self, delivery: Delivery) -> None:
        """In one command, north/sales.csv and south/sales.csv are hardly a file and its correction."""
        first = self._seen.setdefault((unpacked_name(delivery.name), delivery.batch_date), delivery)
        if first.sha256 != delivery.sha256:
            raise BadFile(
                f"It would replace {first.path}, which has the same name and batch date. "
                "Rename one to keep both, or load only the right one."
            )

    def _deliver(self, delivery: Delivery, scratch: Path) -> Attempt:
        try:
            with self.target.warehouse.transaction(self.target.table):
                return self._write(delivery, scratch)
        except Stopped as stopped:
            raise stopped.cause(self.target.warehouse.reader) from None

    def _write(self, delivery: Delivery, scratch: Path) -> Attempt:
        earlier = self.ledger.attempts(self.target.table, delivery.batch_date)
        rows_by_file = self.target.rows_by_file(delivery.batch_date)
        decision = decide(delivery, earlier, rows_by_file, reload=self.reload)

        for name in decision.replaces:
            self.target.remove(name, delivery.batch_date)
        attempt = Attempt(
            delivery.name,
            delivery.batch_date,
            delivery.size_bytes,
            delivery.sha256,
            status="skipped" if decision.reason_to_skip else "loaded",
            rows_loaded=0 if decision.reason_to_skip else self._insert(delivery, scratch),
            rows_removed=sum(rows_by_file[name] for name in decision.replaces),
            message=decision.reason_to_skip,
        )
        delivery.check_unchanged()
        if _is_news(attempt, earlier):
            self.ledger.record(self.target.table, attempt)
        return attempt

    def _insert(self, delivery: Delivery, scratch: Path) -> int:
        warehouse, table = self.target.warehouse, self.target.table
        source = open_source(delivery, self.notation, warehouse.reader, scratch, self.target.known_names())
        if not source.names:
            # An empty JSON array has no rows, and no names to make a table from.
            return 0
        matches = match_columns(source, table, self.target.columns(source), allow_missing=self.allow_missing_columns)
        conversion = Conversion(source, matches, self.notation)
        columns = [*(match.name for match in matches), FILE, BATCH_DATE]
        own_values = f"{literal(delivery.name)}, cast({literal(delivery.batch_date)} as date)"
        rows = f"select *, {own_values} from ({conversion.query})"
        try:
            return progress.follow(
                warehouse.reader, f"Loading {delivery.name}", lambda: warehouse.insert(table, columns, rows)
            )
        except RowRefused as error:
            raise BadFile(str(error)) from error
        except duckdb.OutOfMemoryException:
            raise
        except duckdb.Error as error:
            raise Stopped(conversion, error) from error


def _is_news(attempt: Attempt, earlier: list[Attempt]) -> bool:
    """A folder that is loaded every hour should not add a row for each of its files every hour."""
    last = next((each for each in reversed(earlier) if each.file_name == attempt.file_name), None)
    is_repeat = last is not None and last.status != "failed" and last.sha256 == attempt.sha256
    return attempt.status == "loaded" or attempt.rows_removed > 0 or not is_repeat
