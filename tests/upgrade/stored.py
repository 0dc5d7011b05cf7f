"""Compares what is stored now with what an earlier release stored, whatever a later format adds."""

from upgrade.dumps import columns_of
from upgrade.shop import D1, D2, D3, NEW_DAY, at

AFTER_THE_NEW_DAY = {
    "orders": [
        (1, D1, 10, 1, False, at(D2, 9)),
        (3, D2, 35, 2, False, at(NEW_DAY, 9)),
        (4, D3, 40, 1, False, at(NEW_DAY, 10)),
        (5, NEW_DAY, 50, 1, False, at(NEW_DAY, 11)),
    ],
    "order_events": [
        (1, 1, D1, at(D1, 8)),
        (2, 2, D1, at(D1, 9)),
        (3, 3, D2, at(D2, 8)),
        (4, 2, D1, at(NEW_DAY, 8)),
        (5, 2, D1, at(D3, 8)),
        (6, 4, D3, at(D3, 9)),
        (7, 3, D2, at(NEW_DAY, 9)),
        (8, 5, NEW_DAY, at(NEW_DAY, 11)),
    ],
    "order_arrivals": [
        (1, at(D1, 8)),
        (1, at(D2, 9)),
        (2, at(D1, 9)),
        (3, at(D2, 8)),
        (4, at(D3, 9)),
        (4, at(NEW_DAY, 10)),
        (5, at(NEW_DAY, 11)),
    ],
    "first_orders": [("de", 5), ("fr", 1), ("jp", 2)],
    "daily_sales": [(D1, 10), (D2, 35), (D3, 40), (NEW_DAY, 50)],
    "daily_deliveries": [(D1, 2), (D2, 2), (D3, 2), (NEW_DAY, 4)],
    "monthly_deliveries": [(D1.replace(day=1), 4), (D3, 6)],
    "daily_regions": [
        (D1, "Asia", 1),
        (D1, "Europe", 1),
        (D2, "Europe", 2),
        (D3, "Asia", 1),
        (D3, "Europe", 1),
        (NEW_DAY, "Asia", 1),
        (NEW_DAY, "Europe", 3),
    ],
    "daily_large_events": [(D2, 1), (D3, 1), (NEW_DAY, 3)],
    "daily_takings": [(D1, 10), (D2, 7), (D3, 8), (NEW_DAY, 9)],
}


# Its source had lost D1 and corrected D3 before the upgrade.
ADDED_IN_FORMAT_2 = {
    "daily_views": [(D1, 11), (D2, 7), (D3, 80), (NEW_DAY, 9)],
    "frozen_views": [(D1, 11), (D2, 7), (D3, 8), (NEW_DAY, 9)],
    "stock_levels": [(1, 3, D2, D2, None), (1, 4, D1, D1, D2), (2, 1, D1, D1, D2), (2, 6, NEW_DAY, NEW_DAY, None)],
}


class Stored:
    """Every row in the target schema at one moment."""

    def __init__(self, database):
        with database.session():
            self.tables = {
                table: [dict(zip(columns, row, strict=True)) for row in database.rows(table)]
                for table, columns in columns_of(database, database.schema).items()
            }

    @property
    def user_tables(self):
        return {table: rows for table, rows in self.tables.items() if not table.startswith("twice_")}

    def values(self, table):
        return sorted((tuple(row.values()) for row in self.tables[table]), key=repr)

    def records_lost_since(self, earlier):
        """The rows of twice's own tables that are gone or altered. A migration may add columns."""
        return [
            (table, row)
            for table in earlier.tables.keys() - earlier.user_tables.keys()
            for row in earlier.tables[table]
            if not any(row.items() <= now.items() for now in self.tables.get(table, []))
        ]

    def windows_added_since(self, earlier):
        """The relation and start of each new batch. A model with no window has none, and runs every time."""
        known = {(row["relation"], row["batch_number"]) for row in earlier.tables["twice_ledger"]}
        return [
            (row["relation"], row["window_start"])
            for row in self.tables["twice_ledger"]
            if row["extent"] in ("window", "all history") and (row["relation"], row["batch_number"]) not in known
        ]
