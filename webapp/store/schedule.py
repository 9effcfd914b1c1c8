"""The automatic backups of a running server. The same thread finishes any wipe that was delayed."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from filelock import FileLock, Timeout

from ordvis.errors import UserError
from ordvis.util.disk_errors import explaining
from webapp.store.backups import back_up, backups, rotate
from webapp.store.database import database_file
from webapp.store.wiping import wipe_if_requested

_INTERVAL = timedelta(hours=1)
_RETRY = timedelta(minutes=10)
# The time is checked this often, because a long timer stands still while a laptop sleeps. This also delays
# the first backup until the server has started.
_TICK_SECONDS = 30


def server_lock(instance: Path) -> FileLock:
    """The lock that a running server holds. The system releases it if the process dies."""
    return FileLock(instance / ".server.lock", blocking=False, thread_local=False)


class AutomaticBackups:
    def __init__(self, instance: Path) -> None:
        self._instance = instance
        self._lock = server_lock(instance)
        # While this connection is open, the database can be read on a full disk, and no restore can lock it.
        self._connection = sqlite3.connect(database_file(instance), check_same_thread=False)
        self._saved_version: int | None = None
        self._tried: datetime | None = None
        # Why the last try failed.
        self.problem: UserError | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        stopped = threading.Event()
        thread = threading.Thread(target=self._run, args=[stopped], name="backups", daemon=True)
        with closing(self):
            self._version()
            self._is_in_charge()
            thread.start()
            try:
                yield
            finally:
                stopped.set()
                self._connection.interrupt()
                thread.join()

    def close(self) -> None:
        self._connection.close()
        self._lock.release(force=True)

    def _run(self, stopped: threading.Event) -> None:
        while not stopped.wait(_TICK_SECONDS):
            self.tick(datetime.now(UTC))

    def tick(self, now: datetime) -> None:
        """Make a backup if one is due."""
        # A wipe that fails stays requested, and must not hold up the backup.
        with suppress(sqlite3.Error):
            wipe_if_requested(self._connection)
        if self._tried and abs(now - self._tried) < (_RETRY if self.problem else _INTERVAL):
            return
        try:
            with explaining(self._instance):
                self._back_up_if_changed(now)
            self.problem = None
        except UserError as error:
            logging.getLogger(__name__).warning("The automatic backup failed. %s", error)
            self.problem, self._tried = error, now

    def _back_up_if_changed(self, now: datetime) -> None:
        version = self._version()
        is_recent = any(abs(now - last.made) < _INTERVAL for last in backups(self._instance, "automatic"))
        if version == self._saved_version or is_recent or not self._is_in_charge():
            return
        back_up(self._connection, self._instance, "automatic", now)
        rotate(self._instance, now)
        self._saved_version, self._tried = version, now

    def _version(self) -> int:
        """A number that changes whenever another connection has written to the database."""
        return int(self._connection.execute("PRAGMA data_version").fetchone()[0])

    def _is_in_charge(self) -> bool:
        """Whether this server makes the backups. Of several on one instance, only the lock's holder does."""
        with suppress(Timeout):
            self._lock.acquire()
        return self._lock.is_locked
