"""The files that a full backup holds besides the database.

They are stored in two more tables of the database's copy. So every backup is one SQLite file, which is
checked, opened and restored in the same way whether it has these tables or not.
"""

import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from ordvis.util.files import replacing

SECRET_KEY = "secret-key"
# The files that the user made, which cannot be downloaded again. A * stands for part of one file or folder
# name.
_OWN_FILES = (SECRET_KEY, "languages/*/own-*.sqlite", "thesauri/*/own-*.sqlite", "tables/*", "rankers/*/*")
# The files that can be downloaded again, each with the arguments of ``ordvis add``. {0} is the second part of
# the path.
_DOWNLOADS = {
    "languages/*/catalogue.sqlite": "{0}",
    "languages/*/through-english": "{0}",
    "languages/*/freedict.sqlite": "{0} --system",
    "thesauri/*/catalogue.sqlite": "{0}-{0}",
    "stanza/*": "stanza-{0}",
    "encoder": "encoder",
}
# Files are stored in chunks, because SQLite holds a whole value in memory and refuses one over a gigabyte.
_CHUNK_BYTES = 1 << 20
_DROP_TABLES = "DROP TABLE IF EXISTS backup_files; DROP TABLE IF EXISTS backup_downloads;"


class DamagedArchive(Exception):
    """A stored file cannot be unpacked, or does not belong in an instance folder."""


def _matches(name: str, pattern: str) -> bool:
    """Whether a relative path matches a pattern.

    A * matches no hidden name and no separator. That skips temporary files, and keeps a path inside its
    folder.
    """
    return bool(re.fullmatch(re.escape(pattern).replace(r"\*", r"[\w-][\w.-]*"), name))


def _present(instance: Path, pattern: str) -> list[str]:
    names = (path.relative_to(instance).as_posix() for path in instance.glob(pattern))
    return sorted(name for name in names if _matches(name, pattern))


def _chunks(path: Path) -> Iterator[bytes]:
    # The running app may have removed the file since it was listed.
    with suppress(FileNotFoundError), path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            yield zlib.compress(chunk, 1)


def pack(copy: Path, instance: Path) -> None:
    """Add the instance's own files, and the list of its downloads, to a copy of its database."""
    with closing(sqlite3.connect(copy)) as archive:
        archive.executescript(
            f"""PRAGMA journal_mode = OFF; {_DROP_TABLES}
            CREATE TABLE backup_files (path TEXT, position INTEGER, data BLOB, PRIMARY KEY (path, position));
            CREATE TABLE backup_downloads (path TEXT PRIMARY KEY)"""
        )
        for name in (name for pattern in _OWN_FILES for name in _present(instance, pattern)):
            if (instance / name).is_file():
                rows = ((name, position, chunk) for position, chunk in enumerate(_chunks(instance / name)))
                archive.executemany("INSERT INTO backup_files VALUES (?, ?, ?)", rows)
        downloads = ([name] for pattern in _DOWNLOADS for name in _present(instance, pattern))
        archive.executemany("INSERT INTO backup_downloads VALUES (?)", downloads)
        archive.commit()


def is_full_backup(backup: sqlite3.Connection) -> bool:
    return bool(backup.execute("SELECT 1 FROM sqlite_master WHERE name = 'backup_files'").fetchone())


def extract_database(archive: sqlite3.Connection, path: Path) -> None:
    """Write the database as it was before ``pack``."""
    with closing(sqlite3.connect(path)) as copy:
        archive.backup(copy)
        copy.executescript(f"PRAGMA journal_mode = OFF; {_DROP_TABLES} VACUUM")


def extract_files(archive: sqlite3.Connection, folder: Path) -> list[str]:
    """Unpack the stored files into ``folder``, and return their paths relative to it."""
    names = []
    rows = archive.execute("SELECT path, data FROM backup_files ORDER BY path, position")
    for name, chunks in groupby(rows, itemgetter(0)):
        if not any(_matches(str(name), pattern) for pattern in _OWN_FILES):
            raise DamagedArchive(name)
        with replacing(folder / name, private=name == SECRET_KEY) as scratch, scratch.open("wb") as file:
            file.writelines(_unpacked(chunk) for _, chunk in chunks)
        names.append(name)
    return names


def _unpacked(chunk: bytes) -> bytes:
    """Decompress a chunk. zlib's checksum detects damage inside a value, which SQLite's check does not."""
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(chunk, _CHUNK_BYTES + 1)
    except (zlib.error, TypeError) as error:
        raise DamagedArchive from error
    if not unpacker.eof:
        raise DamagedArchive
    return data


def missing_downloads(archive: sqlite3.Connection, instance: Path) -> list[str]:
    """The arguments of ``ordvis add`` for all that was installed at the backup's time and is not now."""
    return [
        arguments.format(*name.split("/")[1:])
        for (name,) in archive.execute("SELECT CAST(path AS TEXT) FROM backup_downloads ORDER BY path")
        for pattern, arguments in _DOWNLOADS.items()
        if _matches(name, pattern) and not (instance / name).exists()
    ]
