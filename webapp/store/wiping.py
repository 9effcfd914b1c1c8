"""Removing the bytes of deleted rows from the database's files.

SQLite leaves them in free pages, in the unused parts of other pages, and in its write-ahead log.
"""

import sqlite3


def request_wipe(connection: sqlite3.Connection) -> None:
    """Request a wipe. Call this in the transaction that deletes, so that the request survives a crash."""
    connection.execute("INSERT INTO pending_wipes DEFAULT VALUES")


def wipe_if_requested(connection: sqlite3.Connection) -> None:
    """Carry out a requested wipe. The request stays if that fails, or if a long read keeps the log in use."""
    (last,) = connection.execute("SELECT max(id) FROM pending_wipes").fetchone()
    # Emptying the log first detects a long read before VACUUM writes the whole database to the log.
    if last is None or not _empty_log(connection):
        return
    try:
        connection.execute("VACUUM")
    finally:
        # The log is emptied after a failure too, since it may have filled the disk.
        is_wiped = _empty_log(connection)
    if is_wiped:
        with connection:
            connection.execute("DELETE FROM pending_wipes WHERE id <= ?", [last])


def _empty_log(connection: sqlite3.Connection) -> bool:
    """Empty the write-ahead log, and return whether that worked.

    No one can write while this waits for readers, so it waits only a second.
    """
    (usual,) = connection.execute("PRAGMA busy_timeout").fetchone()
    connection.execute("PRAGMA busy_timeout = 1000")
    try:
        is_blocked, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        connection.execute(f"PRAGMA busy_timeout = {usual}")
    return not is_blocked
