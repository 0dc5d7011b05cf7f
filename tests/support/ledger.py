"""The tables that the first run of an idempotent model creates in the target schema."""

LEDGER_TABLES = frozenset({"twice_ledger", "twice_digests"})
