"""Opening the user's database, and writing to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlite_utils import Database, Migrations

from ordvis.errors import UserError
from ordvis.util.disk_errors import damaged_database, explaining
from webapp.store.backups import back_up, backups
from webapp.store.migrations import migrations

_BUSY_SECONDS = 30


def database_file(instance: Path) -> Path:
    return instance / "ordvis.sqlite"


def connect(instance: Path) -> Database:
    """A connection to a database that ``migrate`` has prepared."""
    connection = sqlite3.connect(
        database_file(instance), timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
    except sqlite3.Error:
        connection.close()
        raise
    return Database(connection, execute_plugins=False)


def migrate(instance: Path) -> None:
    """Create the database, or back it up and bring it up to date."""
    path = database_file(instance)
    with explaining(instance):
        instance.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            # It will hold password hashes. SQLite gives its logs the same permissions.
            path.touch(0o600)
        elif not path.stat().st_size and backups(instance):
            # SQLite would take it for a new database.
            raise damaged_database(instance)
        with closing(connect(instance)) as db:
            refuse_newer(db, path)
            db.enable_wal()
            if migrations.pending(db):
                with writing(db):
                    # Asked again under the lock, since another process may have been first.
                    if migrations.applied(db) and migrations.pending(db):
                        _back_up_before_upgrade(instance)
                    migrations.apply(db)


def refuse_newer(db: Database, path: Path) -> None:
    if {step.name for step in migrations.applied(db)} - _names(migrations):
        raise UserError("%(path)s was written by a newer Ordvis. Upgrade Ordvis to open it.", path=path)


def _back_up_before_upgrade(instance: Path) -> None:
    try:
        # A connection cannot copy the database from inside its own transaction.
        with closing(connect(instance)) as reader:
            back_up(reader.conn, instance, "before-upgrade")
    except UserError as error:
        raise UserError(
            "The database was not upgraded, because it could not be backed up first. %(cause)s", cause=error
        ) from error


def _names(steps: Migrations) -> set[str]:
    with closing(Database(memory=True, execute_plugins=False)) as empty:
        return {step.name for step in steps.pending(empty)}


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """A transaction that takes the write lock at its start.

    Under WAL, a deferred transaction that reads and then writes can fail at once with "database is locked".
    """
    if db.conn.in_transaction:
        yield
        return
    db.conn.execute("BEGIN IMMEDIATE")
    with db.conn:
        yield


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
