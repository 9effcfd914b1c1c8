"""A checksum in the header of a dictionary or thesaurus file.

SQLite has no checksums, so damage would show as wrong words and no error. Of 100 random bits flipped one at a
time in the Nynorsk starter, PRAGMA quick_check found 24, and 67 silently changed what the file says. The
checksum is inside the file so that one rename installs both: a kill cannot leave a file with a wrong one.
"""

from functools import lru_cache
from pathlib import Path

from ordvis.util.files import checksum

# The header's application ID, which SQLite leaves to its users. The checksum covers all after the header.
_PLACE, _BYTES, _HEADER = 68, 4, 100


def write_checksum(path: Path) -> None:
    with path.open("rb+") as file:
        file.seek(_PLACE)
        file.write(_computed(path))


def _computed(path: Path) -> bytes:
    # Zero means that the file has no checksum, so a computed zero is stored as 1.
    return (checksum(path, _HEADER) or 1).to_bytes(_BYTES)


def is_intact(path: Path) -> bool | None:
    """None if there is no such file, or no checksum in it, as in those of earlier releases."""
    try:
        status = path.stat()
        return _is_intact(path, status.st_size, status.st_mtime_ns)
    except FileNotFoundError:
        return None


@lru_cache(maxsize=256)
def _is_intact(path: Path, _size: int, _modified: int) -> bool | None:
    with path.open("rb") as file:
        header = file.read(_HEADER)
    stored = header[_PLACE : _PLACE + _BYTES]
    if not header.startswith(b"SQLite format 3\0"):
        return False
    return stored == _computed(path) if any(stored) else None
