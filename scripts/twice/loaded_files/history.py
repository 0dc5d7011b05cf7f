"""What `twice status` shows of the files."""

from dataclasses import dataclass
from datetime import datetime, timezone
from typing import Any

from twice.loaded_files.ledger import ATTEMPT_COLUMNS, Attempt, Ledger
from twice.warehouse.direct import DirectConnection
from twice.warehouse.engines import engine_for
from twice.warehouse.tables import Table

WAIT_SECONDS = 10


@dataclass(frozen=True)
class FileState:
    """The last attempt to load a file into a table."""

    table: Table
    recorded_at: datetime
    attempt: Attempt


def file_states(credentials: Any, recent: int = 10) -> list[FileState]:
    """Every file whose last attempt failed, and the `recent` latest others, newest first. It writes nothing."""
    engine = engine_for(credentials)
    if engine is None or engine.direct is None or engine.missing_file():
        return []
    with engine.direct.connect(credentials, WAIT_SECONDS) as warehouse:
        return last_attempts(warehouse, Ledger(warehouse, credentials.schema), recent)


def last_attempts(warehouse: DirectConnection, ledger: Ledger, recent: int) -> list[FileState]:
    if not ledger.exists():
        return []
    return [
        FileState(Table(schema, name), at.replace(tzinfo=timezone.utc), Attempt(*attempt))
        for schema, name, at, *attempt in warehouse.query(last_attempts_sql(ledger.table.sql, recent))
    ]


def last_attempts_sql(ledger: str, recent: int) -> str:
    return f"""
        select table_schema, table_name, recorded_at at time zone 'UTC' as recorded_in_utc, {ATTEMPT_COLUMNS}
        from (
            select *, row_number() over (partition by status = 'failed' order by recorded_at desc) as recency
            from {ledger} as this
            where not exists (
                select 1 from {ledger} as later
                where later.table_schema = this.table_schema and later.table_name = this.table_name
                    and later.file_name = this.file_name and later.attempt > this.attempt
                    and (later.batch_date = this.batch_date or this.batch_date is null)
            )
        ) as latest
        where status = 'failed' or recency <= {recent:d}
        order by recorded_at desc"""
