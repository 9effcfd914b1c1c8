"""Restoring a backup. If it is interrupted at any point, either the old database or the new one remains."""

import filecmp
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import Timeout
from sqlite_utils import Database

from ordvis.errors import UserError
from ordvis.util.disk_errors import DamagedDatabase, explaining, is_busy, is_damage
from ordvis.util.files import delete_parts_of, move, replacing
from webapp.store import archive
from webapp.store.backups import back_up, is_sound, new_backup, read_only
from webapp.store.database import database_file, refuse_newer
from webapp.store.migrations import migrations
from webapp.store.schedule import server_lock


@dataclass(frozen=True)
class Restored:
    # The backups that hold what was replaced.
    kept: list[Path]
    # The files that were restored besides the database. None if the backup holds only the database.
    files: list[str] | None
    # The arguments of ``ordvis add`` for each download that is missing.
    downloads: list[str]


def restore(instance: Path, path: Path, scratch: Path) -> Restored:
    """Restore a backup. Nothing is replaced until everything is unpacked in ``scratch``.

    ``scratch`` must be an empty folder on the instance's disk.
    """
    present = database_file(instance)
    if present.exists() and path.samefile(present):
        raise UserError("%(path)s is the database itself. “ordvis restore” lists its backups.", path=path)
    with explaining(instance), read_only(path) as backup:
        _check(backup, path)
        with _excluding_others(instance):
            if not archive.is_full_backup(backup):
                return Restored(_put_back(instance, backup, {}), None, [])
            # The unpacked database holds password hashes.
            scratch.chmod(0o700)
            archive.extract_database(backup, database_file(scratch))
            try:
                names = archive.extract_files(backup, scratch)
            except archive.DamagedArchive as error:
                raise _damaged(path) from error
            downloads = archive.missing_downloads(backup, instance)
            with read_only(database_file(scratch)) as source:
                kept = _put_back(instance, source, {scratch / name: instance / name for name in names})
            return Restored(kept, names, downloads)


@contextmanager
def _excluding_others(instance: Path) -> Iterator[None]:
    try:
        with server_lock(instance):
            yield
    except (Timeout, sqlite3.OperationalError) as error:
        if not (isinstance(error, Timeout) or is_busy(error)):
            raise
        raise UserError(
            "Ordvis or another program is using the database in %(folder)s, so nothing was changed. "
            "Stop it first.",
            folder=instance,
        ) from error


def _put_back(instance: Path, source: sqlite3.Connection, moves: dict[Path, Path]) -> list[Path]:
    """Restore the database and then the files. Returns the backups that hold what they replaced."""
    if database_file(instance).exists() and (everything := _overwrite(instance, source)):
        kept = [everything]
    else:
        kept = [damaged] if (damaged := _replace(instance, source)) else []
        if any(old.exists() and not filecmp.cmp(new, old, shallow=False) for new, old in moves.items()):
            # The old database could not be backed up, so the old files are saved with the new one.
            kept.append(back_up(source, instance, "before-restore"))
    for new, old in moves.items():
        move(new, old)
    return kept


def _damaged(path: Path) -> UserError:
    return UserError(
        "%(path)s is damaged or is not a database, so nothing was changed. Choose another backup.", path=path
    )


def _check(source: sqlite3.Connection, path: Path) -> None:
    try:
        is_good = is_sound(source)
    except sqlite3.DatabaseError:
        is_good = False
    if not is_good:
        raise _damaged(path)
    db = Database(source, execute_plugins=False)
    if not migrations.applied(db):
        raise UserError("%(path)s is not an Ordvis database, so nothing was changed.", path=path)
    refuse_newer(db, path)


def _overwrite(instance: Path, source: sqlite3.Connection) -> Path | None:
    """Overwrite the database in one transaction, so that SQLite handles its log.

    Returns the backup of the old contents, or None if the database is too damaged to be overwritten.
    """
    with closing(sqlite3.connect(database_file(instance), timeout=1, isolation_level=None)) as present:
        try:
            # This fails while any other connection is open, and locks all others out from here on.
            present.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            kept = back_up(present, instance, "before-restore")
            # In write-ahead mode, SQLite refuses to restore a backup that has a different page size.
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
    """Rename a new file over a damaged or missing database. Returns the path of a copy of the damaged one."""
    present = database_file(instance)
    delete_parts_of(present)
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
        # SQLite would otherwise apply the old database's log to the new one.
        for ending in ("-wal", "-shm", "-journal"):
            Path(f"{present}{ending}").unlink(missing_ok=True)
    return kept
