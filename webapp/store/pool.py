"""Connections that outlive a request. Opening one and reading the schema would take a tenth of a click."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

from webapp.store.database import connect


class Pool:
    def __init__(self, instance: Path) -> None:
        self._instance = instance
        self._idle: list[Database] = []

    @contextmanager
    def connection(self) -> Iterator[Database]:
        try:
            db = self._idle.pop()
        except IndexError:
            db = connect(self._instance)
        changes = db.conn.total_changes
        try:
            yield db
        finally:
            if db.conn.in_transaction:
                db.close()
            else:
                if db.conn.total_changes != changes:
                    # The write is already safe in the write-ahead log. The checkpoint is for people who copy
                    # only the main database file.
                    with suppress(sqlite3.Error):
                        db.conn.execute("PRAGMA wal_checkpoint(PASSIVE)")
                self._idle.append(db)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
