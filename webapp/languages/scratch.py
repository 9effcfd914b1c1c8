"""Scratch folders for installing, which a later run sweeps away if their process was killed."""

import errno
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from webapp.errors import UserError


@contextmanager
def scratch_folder(instance: Path) -> Iterator[Path]:
    """A folder on the instance's disk, so that a finished file can be renamed into place."""
    root = instance / "scratch"
    with _reporting_full_disk(instance):
        root.mkdir(parents=True, exist_ok=True)
        for left in [path for path in root.iterdir() if path.is_dir()]:
            # The system releases a dead process's locks.
            with suppress(Timeout), _holding(left):
                pass
        with _holding(root / secrets.token_hex(8)) as folder:
            folder.mkdir()
            yield folder


@contextmanager
def _holding(folder: Path) -> Iterator[Path]:
    """Lock the folder, and delete it afterwards."""
    lock = FileLock(folder.with_suffix(".lock"), thread_local=False)
    lock.acquire(blocking=False)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)


@contextmanager
def _reporting_full_disk(instance: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        if isinstance(error, OSError):
            full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        else:
            # SQLite reports a quota as a failed write.
            full = error.sqlite_errorcode in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE)
        if not full:
            raise
        raise UserError(
            "The disk that holds %(folder)s is full or refuses more data, so nothing was changed. "
            "Free some space and try again.",
            folder=instance,
        ) from error
