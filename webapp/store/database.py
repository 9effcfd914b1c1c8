"""Opening the user's database, and writing to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlite_utils import Database, Migrations

from webapp.errors import UserError
from webapp.store.migrations import migrations

_BUSY_SECONDS = 30


def database_file(instance: Path) -> Path:
    return instance / "ordvis.sqlite"


def connect(instance: Path) -> Database:
    """A connection to a database that ``migrate`` has prepared."""
    connection = sqlite3.connect(database_file(instance), timeout=_BUSY_SECONDS, isolation_level=None)
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    return Database(connection, execute_plugins=False)


def migrate(instance: Path) -> None:
    """Create the database or bring it up to date."""
    instance.mkdir(parents=True, exist_ok=True)
    path = database_file(instance)
    try:
        with closing(connect(instance)) as db:
            if {step.name for step in migrations.applied(db)} - _names(migrations):
                raise UserError(
                    "%(path)s was written by a newer Ordvis. Upgrade Ordvis to open it.", path=path
                )
            if migrations.pending(db):
                db.enable_wal()
                with writing(db):
                    migrations.apply(db)
    except sqlite3.DatabaseError as error:
        raise UserError(
            "The database %(path)s cannot be opened: %(cause)s.", path=path, cause=error
        ) from error


def _names(steps: Migrations) -> set[str]:
    with closing(Database(memory=True, execute_plugins=False)) as empty:
        return {step.name for step in steps.pending(empty)}


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """A transaction that takes the write lock first. A deferred one can fail at once under WAL."""
    if db.conn.in_transaction:
        yield
        return
    db.conn.execute("BEGIN IMMEDIATE")
    with db.conn:
        yield


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
