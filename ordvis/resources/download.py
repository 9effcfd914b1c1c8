"""Fetching files, from their addresses or from a mirror folder, and checking them."""

import hashlib
import os
import shutil
import unicodedata
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from urllib.error import URLError
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from ordvis import limits
from ordvis.errors import UserError, translatable
from ordvis.resources.http_transfer import CHUNK_BYTES, NETWORK_ERRORS, Transfer
from ordvis.util.progress import Report


class _Interrupted(UserError):
    """The network failed. The bytes received so far are kept for the next attempt."""


class AlreadyDownloading(UserError):
    """Another job or command is fetching the same files."""


@dataclass(frozen=True)
class Download:
    # The file's name, which is also its name in a mirror folder.
    name: str
    url: str
    size: int | None
    # "sha256:HEX", or "git-blob:HEX" for git's SHA-1 of the length and the bytes.
    # It is empty for a file that changes upstream, which the caller must check in another way.
    checksum: str


def default_mirror() -> Path | None:
    chosen = os.environ.get("ORDVIS_MIRROR")
    return Path(chosen).expanduser() if chosen else None


def fetch_all(
    instance: Path, downloads: Sequence[Download], folder: Path, report: Report, mirror: Path | None
) -> dict[str, Path]:
    """Fetch and verify the files, move them to ``folder``, and return their paths by name.

    Their progress is reported together, as one step.
    """
    sizes = [download.size for download in downloads]
    total, earlier = sum(filter(None, sizes)) if all(sizes) else None, 0
    report("download", 0, total)
    with _unfinished_folder(instance, downloads) as unfinished:
        for download in downloads:
            path = unfinished / download.name
            with closing(_fetch(download, path, mirror)) as fetching:
                for done in fetching:
                    report("download", earlier + done, total)
            earlier += path.stat().st_size
        return {file.name: (unfinished / file.name).replace(folder / file.name) for file in downloads}


@contextmanager
def _unfinished_folder(instance: Path, downloads: Sequence[Download]) -> Iterator[Path]:
    """Lock and yield the folder for partial downloads.

    The folder is kept after a network failure or an interrupted process, so that the download can resume.
    Otherwise it is deleted.
    """
    # A file that changes upstream is resumed only on the same day.
    versions = (download.checksum or f"{download.url} {date.today()}" for download in downloads)
    name = hashlib.sha256(" ".join(versions).encode()).hexdigest()[:16]
    folder = instance / "cache" / "downloads" / name
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        locked = FileLock(folder.with_suffix(".lock")).acquire(blocking=False)
    except Timeout:
        raise AlreadyDownloading(
            translatable("“%(name)s” is already being downloaded. Wait until that download has finished."),
            name=downloads[0].name,
        ) from None
    with locked:
        folder.mkdir(exist_ok=True)
        keep = False
        try:
            yield folder
        except (_Interrupted, KeyboardInterrupt):
            keep = any(path.stat().st_size for path in folder.iterdir())
            raise
        finally:
            if not keep:
                shutil.rmtree(folder, ignore_errors=True)


def _fetch(download: Download, path: Path, mirror: Path | None) -> Generator[int, None, None]:
    """Download the rest of the file and verify it. Yields its size as it grows."""
    most = download.size or limits.DICTIONARY_UPLOAD_BYTES
    with path.open("wb" if mirror else "ab") as file:
        done = file.tell()
        for chunk in _from_mirror(download, mirror) if mirror else _from_network(download, done):
            done += file.write(chunk)
            if done > most:
                break
            yield done
    if not download.checksum:
        if done > most:
            raise _too_large(download)
    elif done > most or _checksum(path, download.checksum.partition(":")[0]) != download.checksum:
        raise UserError(
            "“%(name)s” has the wrong checksum, so nothing was changed. The copy is damaged or another "
            "version: download it again.",
            name=download.name,
        )


def fetch_small(download: Download) -> bytes:
    """Download a file of a few lines into memory."""
    data = b""
    for chunk in _from_network(download, 0):
        data += chunk
        if len(data) > CHUNK_BYTES:
            raise _too_large(download)
    return data


def _too_large(download: Download) -> UserError:
    return UserError(
        "“%(name)s” is far larger than expected, so it is probably the wrong file. Try again later.",
        name=download.name,
    )


def _checksum(path: Path, kind: str) -> str:
    digest = hashlib.sha256() if kind == "sha256" else hashlib.sha1(b"blob %d\0" % path.stat().st_size)
    with path.open("rb") as file:
        return f"{kind}:{hashlib.file_digest(file, lambda: digest).hexdigest()}"


def _from_mirror(download: Download, mirror: Path) -> Iterator[bytes]:
    # A folder copied from a Mac may spell the å of Bokmål as two characters.
    choices = (mirror / unicodedata.normalize(form, download.name) for form in ("NFC", "NFD"))
    path = next(filter(Path.is_file, choices), None)
    if path is None:
        raise UserError(
            "The mirror %(mirror)s has no “%(name)s”, so nothing was changed. Save it there from %(url)s",
            mirror=mirror,
            name=download.name,
            url=download.url,
        )
    with path.open("rb") as file:
        while chunk := file.read(CHUNK_BYTES):
            yield chunk


def _from_network(download: Download, start: int) -> Iterator[bytes]:
    try:
        if start != download.size:
            yield from Transfer(download.url, start)
    except NETWORK_ERRORS as error:
        raise _Interrupted(
            translatable(
                "Could not download “%(name)s” from %(host)s (%(cause)s), so nothing was changed. Check the "
                "network connection and try again, or use “ordvis add --mirror” with a folder that has the "
                "file."
            ),
            name=download.name,
            host=urlsplit(download.url).hostname,
            cause=error.reason if type(error) is URLError else error,
        ) from error
