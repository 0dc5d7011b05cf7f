"""Waits on conditions. The bound only keeps a broken test from hanging."""

import time

PATIENCE = 600


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)


def sessions(database, condition):
    """How many of a Postgres database's sessions meet the condition."""
    return len(database.sql(f"select pid from pg_stat_activity where datname = current_database() and {condition}"))
