"""Putting a backup in the database's place. Stopped at any point, it leaves the old one or the new one."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from filelock import Timeout
from sqlite_utils import Database

from webapp.errors import UserError
from webapp.faults import DamagedDatabase, explaining, is_busy, is_damage
from webapp.files import replacing
from webapp.store.backups import back_up, is_sound, new_backup, read_only
from webapp.store.database import database_file, refuse_newer
from webapp.store.migrations import migrations
from webapp.store.schedule import server_lock


def restore(instance: Path, path: Path) -> Path | None:
    """Returns where the database that was there is kept."""
    present = database_file(instance)
    if present.exists() and path.samefile(present):
        raise UserError("%(path)s is the database itself. “ordvis restore” lists its backups.", path=path)
    with explaining(instance), read_only(path) as source:
        _check(source, path)
        instance.mkdir(parents=True, exist_ok=True)
        try:
            with server_lock(instance):
                kept = _overwrite(instance, source) if present.exists() else None
                return kept or _replace(instance, source)
        except (Timeout, sqlite3.OperationalError) as error:
            if not (isinstance(error, Timeout) or is_busy(error)):
                raise
            raise UserError(
                "Ordvis or another program is using the database in %(folder)s, so nothing was changed. "
                "Stop it first.",
                folder=instance,
            ) from error


def _check(source: sqlite3.Connection, path: Path) -> None:
    try:
        is_good = is_sound(source)
    except sqlite3.DatabaseError:
        is_good = False
    if not is_good:
        raise UserError(
            "%(path)s is damaged or is no database, so nothing was changed. Choose another backup.", path=path
        )
    db = Database(source, execute_plugins=False)
    if not migrations.applied(db):
        raise UserError("%(path)s is not an Ordvis database, so nothing was changed.", path=path)
    refuse_newer(db, path)


def _overwrite(instance: Path, source: sqlite3.Connection) -> Path | None:
    """In one transaction, so SQLite sees to its own log. None if the database is too damaged for that."""
    with closing(sqlite3.connect(database_file(instance), timeout=1, isolation_level=None)) as present:
        try:
            # Fails while any other connection is open, and keeps all others out from here on.
            present.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            kept = back_up(present, instance, "before-restore")
            # With a write-ahead log, SQLite takes no backup whose pages are of another size.
            present.execute("PRAGMA journal_mode = DELETE")
            source.backup(present)
        except DamagedDatabase:
            return None
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            return None
    return kept


def _replace(instance: Path, source: sqlite3.Connection) -> Path | None:
    """By renaming a new file over a damaged or missing one, whose bytes are kept as they are."""
    present = database_file(instance)
    for left in instance.glob(f".{present.name}.*.part*"):
        left.unlink()
    kept = None
    with replacing(present, private=True) as scratch:
        with closing(sqlite3.connect(scratch)) as copy:
            source.backup(copy)
        if endings := [ending for ending in ("-wal", "") if Path(f"{present}{ending}").exists()]:
            with new_backup(instance, "damaged") as name:
                for ending in endings:
                    kept = Path(f"{name}{ending}")
                    with replacing(kept, private=True) as part:
                        shutil.copyfile(f"{present}{ending}", part)
        # SQLite would play the old database's log into the new one.
        for ending in ("-wal", "-shm", "-journal"):
            Path(f"{present}{ending}").unlink(missing_ok=True)
    return kept
