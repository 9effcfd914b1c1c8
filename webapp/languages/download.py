"""Fetching pinned files, from their addresses or from a mirror folder, and checking them."""

import hashlib
import http.client
import os
import unicodedata
import urllib.error
import urllib.request
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from webapp import limits
from webapp.errors import UserError
from webapp.jobs.progress import Report

_TIMEOUT_SECONDS = 30
_CHUNK_BYTES = 1 << 16


@dataclass(frozen=True)
class Download:
    # What the file is called, in a mirror too.
    name: str
    url: str
    size: int | None
    # "sha256:HEX", or "git-blob:HEX" for git's SHA-1 of the length and the bytes.
    checksum: str


def default_mirror() -> Path | None:
    chosen = os.environ.get("ORDVIS_MIRROR")
    return Path(chosen).expanduser() if chosen else None


def fetch_all(
    downloads: Iterable[Download], size: int | None, folder: Path, report: Report, mirror: Path | None
) -> dict[str, Path]:
    """The files by name, reported as one step of ``size`` bytes."""
    files: dict[str, Path] = {}

    def progress(done: int) -> None:
        report("download", done + sum(path.stat().st_size for path in files.values()), size)

    progress(0)
    for download in downloads:
        files[download.name] = fetch(download, folder, progress, mirror)
    return files


def fetch(
    download: Download, folder: Path, progress: Callable[[int], None], mirror: Path | None = None
) -> Path:
    """Put a checked copy in the scratch ``folder``. ``progress`` hears the bytes so far."""
    path, done = folder / download.name, 0
    most = download.size or limits.DICTIONARY_UPLOAD_BYTES
    with path.open("wb") as file:
        for chunk in _from_mirror(download, mirror) if mirror else _from_network(download):
            done += file.write(chunk)
            if done > most:
                break
            progress(done)
    if done > most or _checksum(path, download.checksum.partition(":")[0]) != download.checksum:
        raise UserError(
            "“%(name)s” has the wrong checksum, so nothing was changed. The copy is damaged or another "
            "version: download it again.",
            name=download.name,
        )
    return path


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
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk


def _from_network(download: Download) -> Iterator[bytes]:
    try:
        with urllib.request.urlopen(download.url, timeout=_TIMEOUT_SECONDS) as response:
            while chunk := response.read1(_CHUNK_BYTES):
                yield chunk
            if response.length:
                raise ConnectionError("the connection closed before the file was complete")
    except (OSError, http.client.HTTPException) as error:
        raise UserError(
            "Could not download “%(name)s” from %(host)s (%(cause)s), so nothing was changed. Check the "
            "network connection and try again, or use “ordvis add --mirror” with a folder that has the file.",
            name=download.name,
            host=urlsplit(download.url).hostname,
            cause=error.reason if type(error) is urllib.error.URLError else error,
        ) from error
