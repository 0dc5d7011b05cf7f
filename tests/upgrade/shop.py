"""A small project as its users wrote it for earlier releases, and what reaches it day by day.

Its files must not change: they stand for projects that follow the docs of those releases.
"""

import csv
import shutil
from datetime import date, datetime
from pathlib import Path

HERE = Path(__file__).parent
D1, D2, D3 = BUILT_DAYS = date(2026, 1, 30), date(2026, 1, 31), date(2026, 2, 1)
NEW_DAY = date(2026, 2, 2)
FORMAT_1, FORMAT_2 = RELEASES = "59adeea", "326b03a"

EVENT_COLUMNS = {
    "event_id": "integer",
    "order_id": "integer",
    "order_date": "date",
    "country": "varchar",
    "amount": "integer",
    "revision": "integer",
    "is_deleted": "boolean",
    "received_at": "timestamp",
}
TILL_COLUMNS = {"receipt": "varchar", "amount": "integer", "_file": "varchar", "_batch_date": "date"}


def at(day, hour):
    return datetime(day.year, day.month, day.day, hour)


EVENTS = [
    (1, 1, D1, "fr", 10, 1, False, at(D1, 8)),
    (2, 2, D1, "jp", 20, 1, False, at(D1, 9)),
    (3, 3, D2, "fr", 30, 1, False, at(D2, 8)),
    (1, 1, D1, "fr", 10, 1, False, at(D2, 9)),  # delivered again
    (5, 2, D1, "jp", 20, 3, True, at(D3, 8)),  # order 2 is deleted
    (6, 4, D3, "fr", 40, 1, False, at(D3, 9)),
    (4, 2, D1, "jp", 25, 2, False, at(NEW_DAY, 8)),  # older than the delete
    (7, 3, D2, "fr", 35, 2, False, at(NEW_DAY, 9)),  # corrects an earlier day
    (6, 4, D3, "fr", 40, 1, False, at(NEW_DAY, 10)),  # delivered again
    (8, 5, NEW_DAY, "de", 50, 1, False, at(NEW_DAY, 11)),
]


PAGE_VIEWS = [(D1, 5), (D1, 6), (D2, 7), (D3, 8), (NEW_DAY, 9)]
STOCK = [(D1, 1, 4), (D1, 2, 1), (D2, 1, 3), (D3, 1, 3), (NEW_DAY, 1, 3), (NEW_DAY, 2, 6)]


def copy_files(project, release):
    shutil.copytree(HERE / "project", project.folder, dirs_exist_ok=True)
    if release == FORMAT_2:
        shutil.copytree(HERE / "added_in_format_2", project.folder, dirs_exist_ok=True)


def till_file(project, day):
    return project.folder / "incoming" / f"till_{day:%Y_%m_%d}.csv"


def load_arguments(project, *days):
    files = [str(till_file(project, day)) for day in days]
    return project.arguments("load", *files, "--into", f"{project.database.raw}.till", "--type", "amount=integer")


def has_loader(database):
    return database.engine != "trino"


def deliver(project, day, release):
    """Add a day's events to the source, and its till file too where `twice load` cannot."""
    database = project.database
    _append(database, "order_events", EVENT_COLUMNS, [event for event in EVENTS if event[-1].date() == day], day)
    if release == FORMAT_2:
        views, stock = ([row for row in rows if row[0] == day] for rows in (PAGE_VIEWS, STOCK))
        _append(database, "page_views", {"viewed_on": "date", "views": "integer"}, views, day)
        _append(database, "stock", {"counted_on": "date", "item": "integer", "units": "integer"}, stock, day)
    if not has_loader(database):
        file = till_file(project, day)
        _, *rows = csv.reader(file.read_text().splitlines())
        _append(database, "till", TILL_COLUMNS, [(*row, file.name, day) for row in rows], day)


def _append(database, table, columns, rows, day):
    if day == D1:
        database.fill(table, columns, rows)
    else:
        database.sql(f"insert into {database.raw}.{table} {database.values(columns, rows)}")
