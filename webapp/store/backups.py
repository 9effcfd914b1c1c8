"""Making backups, listing them, and deleting old ones."""

import filecmp
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from filelock import FileLock, Timeout

from ordvis.util.disk_errors import damaged_database, explaining, full_disk, is_damage
from ordvis.util.files import delete_parts_of, move, replacing
from ordvis.util.sqlite_uri import read_only_uri
from webapp.store.archive import pack

Kind = Literal["automatic", "manual", "before-upgrade", "before-restore", "damaged"]

# These kinds also hold the user's own files. The others are made automatically and stay on the same disk, so
# they hold only the database.
_FULL_KINDS = ("manual", "before-restore")
# This file is in the backups folder while a backup is being written elsewhere. It holds that backup's path,
# so that an interrupted one can be cleaned up.
_DESTINATION_NOTE = ".destination"
_STAMP = "%Y%m%dT%H%M%SZ"
_NAME = re.compile(r"ordvis-([0-9]{8}T[0-9]{6}Z)-([a-z-]+)\.sqlite")
# The last automatic backup is kept for each of the latest 3 hours, 7 days and 5 weeks. Only periods that have
# a backup count, so an unused instance loses none.
_KEPT = (("%Y %j %H", 3), ("%Y %j", 7), ("%G %V", 5))
_UPGRADES_KEPT = timedelta(days=180)
# An automatic backup is made only if it leaves this much free, so that it never fills the disk.
_SPARE_BYTES = 50_000_000


class Backup(NamedTuple):
    made: datetime
    kind: str
    path: Path


def backups_folder(instance: Path) -> Path:
    return instance / "backups"


def backup_name(kind: Kind, made: datetime) -> str:
    return f"ordvis-{made:{_STAMP}}-{kind}.sqlite"


def backups(instance: Path, kind: Kind | None = None) -> list[Backup]:
    """The backups, newest first. Files whose names do not have Ordvis's pattern are ignored."""
    named = ((_NAME.fullmatch(path.name), path) for path in backups_folder(instance).glob("*.sqlite"))
    found = (Backup(datetime.fromisoformat(name[1]), name[2], path) for name, path in named if name)
    return sorted((backup for backup in found if kind in (None, backup.kind)), reverse=True)


def is_sound(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")


def _write_copy(connection: sqlite3.Connection, path: Path, instance: Path, kind: Kind) -> None:
    """Write a consistent, verified copy of the database without deleted rows. Others may write meanwhile."""
    with explaining(path.parent), replacing(path, private=True) as scratch:
        try:
            connection.execute("VACUUM INTO ?", [str(scratch)])
            with read_only(scratch) as copy:
                is_good = is_sound(copy)
        except sqlite3.DatabaseError as error:
            if not is_damage(error) and not isinstance(error, sqlite3.IntegrityError):
                raise
            is_good = False
        finally:
            Path(f"{scratch}-journal").unlink(missing_ok=True)
        if not is_good:
            raise damaged_database(instance)
        if kind in _FULL_KINDS:
            pack(scratch, instance)


@contextmanager
def read_only(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a database read-only, creating no file beside it. Its write-ahead log is read if it has one."""
    log = Path(f"{path}-wal")
    immutable = not (log.exists() and log.stat().st_size)
    connection = sqlite3.connect(read_only_uri(path.resolve(), immutable), uri=True)
    try:
        yield connection
    finally:
        connection.close()


@contextmanager
def _locked_folder(instance: Path) -> Iterator[Path]:
    """Lock the backups folder against other backups, and delete what an interrupted backup left in it."""
    folder = backups_folder(instance)
    folder.mkdir(mode=0o700, exist_ok=True)
    with FileLock(folder / ".lock"):
        _delete_parts(folder)
        yield folder


@contextmanager
def new_backup(instance: Path, kind: Kind, now: datetime | None = None) -> Iterator[Path]:
    """Yield an unused name in the folder, which no other process writes to meanwhile."""
    with explaining(backups_folder(instance)), _locked_folder(instance) as folder:
        made = now or datetime.now(UTC)
        while any(folder.glob(f"ordvis-{made:{_STAMP}}-*")):
            made += timedelta(seconds=1)
        yield folder / backup_name(kind, made)


def sweep(instance: Path) -> None:
    """Delete what a killed backup left, unless another is being made."""
    folder = backups_folder(instance)
    if folder.is_dir():
        with suppress(Timeout), FileLock(folder / ".lock", blocking=False):
            _delete_parts(folder)


def _delete_parts(folder: Path) -> None:
    for left in folder.glob(".*.part*"):
        left.unlink()
    note = folder / _DESTINATION_NOTE
    # There is usually no note, and the disk that a note names may no longer be there.
    with suppress(OSError, ValueError):
        delete_parts_of(Path(os.fsdecode(note.read_bytes())))
        note.unlink()


def back_up_to(connection: sqlite3.Connection, instance: Path, path: Path) -> None:
    """A full backup in a place of the user's choice."""
    with ExitStack() as stack:
        # Errors here are ignored. The instance's disk may be full or read-only, which is when a copy
        # elsewhere is most needed.
        with suppress(OSError):
            note = stack.enter_context(_locked_folder(instance)) / _DESTINATION_NOTE
            stack.callback(note.unlink, missing_ok=True)
            note.write_bytes(os.fsencode(path))
        with suppress(OSError):
            delete_parts_of(path)
        _write_copy(connection, path, instance, "manual")


def back_up(connection: sqlite3.Connection, instance: Path, kind: Kind, now: datetime | None = None) -> Path:
    """Make a backup in the backups folder, and return its path.

    Unless it is a manual one, the last backup of the same kind is returned instead if nothing has changed.
    """
    with new_backup(instance, kind, now) as path:
        if kind == "automatic":
            _check_room(connection, path.parent)
        staged = path.with_name(f".{path.name}.part")
        _write_copy(connection, staged, instance, kind)
        for last in backups(instance, kind)[:1]:
            if kind != "manual" and filecmp.cmp(last.path, staged, shallow=False):
                staged.unlink()
                return last.path
        move(staged, path)
        return path


def _check_room(connection: sqlite3.Connection, folder: Path) -> None:
    sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if shutil.disk_usage(folder).free < connection.execute(sql).fetchone()[0] + _SPARE_BYTES:
        raise full_disk(folder)


def rotate(instance: Path, now: datetime) -> None:
    """Delete old automatic and before-upgrade backups. The other kinds stay until someone deletes them."""
    automatic = backups(instance, "automatic")
    # Backups that a wrong clock dated in the future must not displace the correctly dated ones.
    past = [backup for backup in automatic if backup.made <= now + timedelta(minutes=1)]
    kept = set(automatic[:1])
    for period, most in _KEPT:
        last_of = {backup.made.strftime(period): backup for backup in reversed(past)}
        kept.update(list(last_of.values())[-most:])
    old_upgrades = (b for b in backups(instance, "before-upgrade")[1:] if now - b.made > _UPGRADES_KEPT)
    for backup in (*set(automatic) - kept, *old_upgrades):
        backup.path.unlink(missing_ok=True)
