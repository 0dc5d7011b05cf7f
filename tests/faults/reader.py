"""Reads Postgres tables over and over while something else happens to them."""

import threading
from collections import defaultdict
from contextlib import closing, suppress

import psycopg2
from psycopg2 import errors


def frozen(rows):
    return None if rows is None else tuple(sorted(map(tuple, rows), key=repr))


class PollingReader:
    """`seen` holds every state in which each relation was found, with None for a missing one."""

    def __init__(self, database, relations):
        self.database, self.relations = database, relations
        self.seen = defaultdict(set)
        self.errors = []
        self.stopping = threading.Event()
        self.thread = threading.Thread(target=self.poll)

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *error):
        self.stopping.set()
        self.thread.join()
        self.read_all()
        assert not self.errors

    def poll(self):
        # The pause leaves dbt some of the processor.
        while not self.stopping.wait(0.01 * len(self.relations) + 0.05):
            try:
                self.read_all()
            except psycopg2.Error as error:
                # A restart drops the connection, which leaves no error code or one that says so.
                if error.pgcode and not error.pgcode.startswith("57P"):
                    self.errors.append(error)

    def read_all(self):
        with closing(self.database.connect()) as connection:
            cursor = connection.cursor()
            # Paused writers hold their locks, and the other tables must still be read.
            cursor.execute("set lock_timeout = '20ms'")
            for relation in self.relations:
                with suppress(errors.LockNotAvailable, errors.QueryCanceled):
                    self.seen[relation].add(self.read(cursor, relation))

    def read(self, cursor, relation):
        try:
            cursor.execute(f"select * from {self.database.schema}.{relation}")
        except errors.UndefinedTable:
            return None
        return frozen(cursor.fetchall())
