"""Opening a dictionary that may be compressed, archived or damaged."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from ordvis import limits
from ordvis.errors import UserError

_OPENERS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile)


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.strerror:
            raise UserError(
                "%(name)s cannot be read: %(cause)s.", name=path.name, cause=error.strerror
            ) from error
        raise UserError(
            "%(name)s is damaged or incomplete (%(cause)s). Download it again.", name=path.name, cause=error
        ) from error


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """The file's bytes, with any gzip, bzip2 or xz compression undone."""
    with reporting_damage(path):
        with path.open("rb") as raw:
            start = raw.read(8)
        opener = next((opener for magic, opener in _OPENERS.items() if start.startswith(magic)), open)
        with opener(path, "rb") as stream:
            yield stream


def first_bytes(path: Path) -> bytes:
    with opened(path) as stream:
        return stream.read(16_384)


def whole(path: Path) -> bytes:
    """The unpacked bytes of a file that is read in one piece."""
    with opened(path) as stream:
        return whole_stream(stream, path.name)


def whole_stream(stream: IO[bytes], name: str) -> bytes:
    data = io.BytesIO()
    while piece := stream.read(1 << 20):
        if data.tell() + len(piece) > limits.WHOLE_FILE_BYTES:
            raise _unpacks_too_far(name, limits.WHOLE_FILE_BYTES)
        data.write(piece)
    return data.getvalue()


def is_archive(start: bytes) -> bool:
    """Whether these are the first bytes of a zip or tar file."""
    return start.startswith((b"PK\x03\x04", b"PK\x05\x06")) or start[257:262] == b"ustar"


def check_unpacked(size: int, path: Path) -> None:
    if size > limits.DICTIONARY_UNPACKED_BYTES:
        raise _unpacks_too_far(path.name, limits.DICTIONARY_UNPACKED_BYTES)


def _unpacks_too_far(name: str, most: int) -> UserError:
    return UserError(
        "%(name)s unpacks to more than the limit of %(limit)s MB.", name=name, limit=most // 10**6
    )


def check_entry(size: int, path: Path) -> None:
    if size > limits.ENTRY_BYTES:
        raise UserError(
            "%(name)s has an entry of more than %(most)s MB, so it is damaged or is not a dictionary. Check "
            "that it is the right file.",
            name=path.name,
            most=limits.ENTRY_BYTES // 10**6,
        )


def members(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    """The name, without folders, and content of each file in a zip or tar. Hidden files are left out."""
    with reporting_damage(path):
        for name, stream in _zipped(path) if first_bytes(path).startswith(b"PK") else _tarred(path):
            if not Path(name).name.startswith("."):
                yield Path(name).name, stream


def _zipped(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    try:
        archive = zipfile.ZipFile(path)
    except (ValueError, NotImplementedError) as error:
        raise zipfile.BadZipFile(error) from error
    with archive:
        files = [info for info in archive.infolist() if not info.filename.endswith("/")]
        check_unpacked(sum(info.file_size for info in files), path)
        # Yomitan's term banks are numbered without leading zeros, so shorter names are sorted first.
        for info in sorted(files, key=lambda info: (len(info.filename), info.filename)):
            try:
                stream = archive.open(info)
            except (ValueError, OverflowError) as error:
                raise zipfile.BadZipFile(error) from error
            except RuntimeError as error:
                raise UserError(
                    "%(name)s has a password or an unusual compression. Unpack it first.", name=path.name
                ) from error
            with stream:
                yield info.filename, stream


def _tarred(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(path) as archive:
        for info in archive:
            check_unpacked(info.offset_data + info.size, path)
            if info.isfile() and (stream := archive.extractfile(info)):
                yield info.name, stream
