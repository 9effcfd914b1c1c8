"""Telling every running process that an instance's language data has changed.

Whatever installs or removes something writes a new random number to one small file. A reader maps that file
into memory, so that a click can see whether its pair is still current without asking the file system.
"""

import mmap
import os
import secrets
from contextlib import suppress
from pathlib import Path

_SIZE = 8


def _marker_file(instance: Path) -> Path:
    return instance / "cache" / "last-change"


def announce_change(instance: Path) -> None:
    path = _marker_file(instance)
    # If the file cannot be created, no process has mapped it, and they check the language files instead.
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        # The file is never truncated or replaced, since other processes have it mapped.
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o666), "wb") as file:
            file.write(secrets.token_bytes(_SIZE))


class LastChange:
    def __init__(self, instance: Path) -> None:
        self._mapped: mmap.mmap | None = None
        if not _marker_file(instance).exists():
            announce_change(instance)
        with suppress(OSError, ValueError), _marker_file(instance).open("rb") as file:
            self._mapped = mmap.mmap(file.fileno(), _SIZE, access=mmap.ACCESS_READ)

    def marker(self) -> bytes:
        """A value that changes with every announced change, or on every call if mapping failed."""
        return self._mapped[:] if self._mapped else secrets.token_bytes(_SIZE)
