"""Temporary folders for installing. If their process is killed, a later run deletes them."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ordvis.resources.changes import announce_change
from ordvis.util.disk_errors import explaining_only_full


@contextmanager
def scratch_folder(instance: Path) -> Iterator[Path]:
    """A folder on the instance's disk, so that a finished file can be renamed into place.

    Leaving the block calls ``announce_change``, so that running processes see what was installed.
    """
    root = instance / "scratch"
    with explaining_only_full(instance):
        root.mkdir(parents=True, exist_ok=True)
        sweep(instance)
        with _holding(root / secrets.token_hex(8)) as folder:
            folder.mkdir()
            try:
                yield folder
            finally:
                announce_change(instance)


def sweep(instance: Path) -> None:
    """Delete the scratch folders of processes that were killed."""
    for left in [path for path in instance.glob("scratch/*") if path.is_dir()]:
        # The system releases a dead process's locks, so a folder that can be locked is no longer in use.
        with suppress(Timeout), _holding(left):
            pass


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
