"""Keeping dictionary and thesaurus files open only while they are in use.

Windows refuses to replace or delete a file that any process has open.
"""

import sqlite3
import threading
import weakref
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import tenacity

from ordvis.errors import UserError
from ordvis.util.files import move
from ordvis.util.sqlite_uri import read_only_uri

# A connection closes after at most twice the idle time. Another process waits longer than that for it.
_IDLE_SECONDS, _WAIT_SECONDS = 1.0, 5.0
_connections: weakref.WeakSet["Connection"] = weakref.WeakSet()
_listing = threading.Lock()
_replacements_noticed = 0


def replacements_noticed() -> int:
    """How often a connection has found its file replaced, which also happens when someone copies over it."""
    return _replacements_noticed


class Connection:
    """A connection to one version of a read-only SQLite file. It closes when idle and reopens on demand."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.lock = threading.RLock()
        self._modified = _modified(self.path)
        self._db: sqlite3.Connection | None = None
        self._was_used = False
        with _listing:
            _connections.add(self)

    def query(self, sql: str, values: Sequence[object]) -> list[Any]:
        with self.lock:
            self._was_used = True
            return (self._db or self._open()).execute(sql, values).fetchall()

    def close(self) -> None:
        with self.lock:
            if self._db:
                self._db.close()
                self._db = None

    def _open(self) -> sqlite3.Connection:
        global _replacements_noticed
        if _modified(self.path) != self._modified:
            _replacements_noticed += 1
            raise UserError("%(path)s was replaced or removed just now. Try again.", path=self.path)
        self._db = sqlite3.connect(read_only_uri(self.path), uri=True, check_same_thread=False)
        self._watch(self._db)
        # The system caches the file's pages already. By default SQLite keeps another 2 MB for each file.
        self._db.execute("PRAGMA cache_size = -300")
        return self._db

    def _watch(self, db: sqlite3.Connection) -> None:
        self._was_used = False
        timer = threading.Timer(_IDLE_SECONDS, self._close_if_idle, [db])
        timer.daemon = True
        timer.start()

    def _close_if_idle(self, db: sqlite3.Connection) -> None:
        with self.lock:
            if db is not self._db:
                return
            if self._was_used:
                self._watch(db)
            else:
                self.close()


def _modified(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except FileNotFoundError:
        return None


def replace_file(finished: Path, path: Path) -> None:
    _change(path, lambda: move(finished, path))


def remove_file(path: Path) -> None:
    _change(path, lambda: path.unlink(missing_ok=True))


def _change(path: Path, change: Callable[[], None]) -> None:
    try:
        # Where the system allows this, work in progress goes on reading the old file.
        change()
    except PermissionError:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(PermissionError),
            wait=tenacity.wait_fixed(0.1),
            stop=tenacity.stop_after_delay(_WAIT_SECONDS),
        )
        try:
            retrying(_while_closed, path, change)
        except tenacity.RetryError as error:
            raise UserError(
                "%(path)s is read-only, or another program is using it. If Ordvis is running, make the "
                "change on its Languages page.",
                path=path,
            ) from error


def _while_closed(path: Path, change: Callable[[], None]) -> None:
    resolved = path.resolve()
    with _listing, ExitStack() as held:
        for connection in _connections:
            if connection.path == resolved:
                held.enter_context(connection.lock)
                connection.close()
        change()
