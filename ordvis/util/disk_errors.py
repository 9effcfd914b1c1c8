"""Turning disk and SQLite errors into messages that name the cause and the remedy."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ordvis.errors import UserError, translatable

# SQLite reports an exceeded quota as a write error, and no room for its shared memory as an error in sizing
# that memory.
_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)


class Fault(UserError):
    """An error caused by the computer and not by the request, so the same request may succeed later."""


class DamagedDatabase(Fault):
    """The database is damaged, and must be restored from a backup."""


def _code(error: BaseException) -> int:
    """SQLite's result code, without the bits that extend it."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: BaseException) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_busy(error: BaseException) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def is_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return getattr(error, "sqlite_errorcode", 0) in _FULL


def full_disk(folder: object) -> Fault:
    return Fault(
        translatable(
            "The disk that holds %(folder)s is full or refuses more data, so nothing was changed. "
            "Free some space and try again."
        ),
        folder=folder,
    )


def damaged_database(folder: object) -> Fault:
    return DamagedDatabase(
        translatable(
            "The database in %(folder)s is damaged. Stop Ordvis and run “ordvis restore” to list the backups "
            "that you can restore."
        ),
        folder=folder,
    )


def explained(error: OSError | sqlite3.Error, folder: Path | None) -> Fault:
    """The message for a disk or SQLite error. It names the error's own file, or else ``folder``."""
    place = getattr(error, "filename", None) or folder
    if is_full(error):
        if place:
            return full_disk(place)
        return Fault(translatable("The disk is full or refuses more data. Free some space and try again."))
    if is_damage(error):
        return damaged_database(place)
    if is_busy(error):
        return Fault(
            translatable("Another program is keeping the database busy, so nothing was changed. Try again.")
        )
    is_barred = getattr(error, "errno", None) in (errno.EROFS, errno.EACCES, errno.EPERM)
    if place and (is_barred or _code(error) in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)):
        return Fault(
            translatable(
                "%(path)s is read-only, or this user may not access it, so nothing was changed. Check its "
                "owner and permissions, or choose another folder."
            ),
            path=place,
        )
    return Fault(translatable("The system reports: %(cause)s."), cause=error)


@contextmanager
def explaining(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise explained(error, folder) from error


@contextmanager
def explaining_only_full(folder: Path) -> Iterator[None]:
    """Like ``explaining``, but only for a full disk.

    Use it for work that also reads other places, where ``folder`` may not be the cause of other errors.
    """
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        if not is_full(error):
            raise
        raise full_disk(folder) from error
