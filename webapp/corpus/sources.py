"""Streaming running text out of plain files, compressed files and Leipzig archives."""

import bz2
import codecs
import gzip
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from webapp.errors import UserError

_CHUNK_BYTES = 1 << 21
_OPENERS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_LEIPZIG_SENTENCES = "-sentences.txt"
# Leipzig's sentence numbers and WikiExtractor's article marks.
_MARKUP = re.compile(r"^(?:\d+\t|</?doc\b.*)", re.MULTILINE)


def chunks(path: Path, encoding: str, advance: Callable[[int], object]) -> Iterator[str]:
    """The file's text in pieces of bounded size. ``advance`` is told how many of its bytes were read."""
    with path.open("rb") as raw:
        reported = 0
        try:
            for stream in _streams(path, raw):
                for chunk in _decoded(stream, encoding):
                    yield _MARKUP.sub("", chunk)
                    advance(max(0, raw.tell() - reported))
                    reported = max(reported, raw.tell())
        except UnicodeError as error:
            raise UserError(
                "%(name)s is not %(encoding)s text. Name its encoding with --encoding.",
                name=path.name,
                encoding=encoding,
            ) from error
        except (OSError, EOFError, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error) as error:
            raise UserError(
                "%(name)s is damaged or cut short: %(cause)s", name=path.name, cause=error
            ) from error


def _streams(path: Path, raw: IO[bytes]) -> Iterator[IO[bytes]]:
    suffixes = [suffix.lower() for suffix in path.suffixes[-2:]] or [""]
    if ".tar" in suffixes or suffixes[-1] == ".tgz":
        yield from _leipzig_streams(path, raw)
    elif suffixes[-1] == ".zip":
        with zipfile.ZipFile(raw) as archive:
            yield from (archive.open(name) for name in archive.namelist() if name.lower().endswith(".txt"))
    else:
        yield _OPENERS[suffixes[-1]](raw) if suffixes[-1] in _OPENERS else raw


def _leipzig_streams(path: Path, raw: IO[bytes]) -> Iterator[IO[bytes]]:
    found = False
    with tarfile.open(fileobj=raw, mode="r|*") as archive:
        for member in archive:
            if member.name.endswith(_LEIPZIG_SENTENCES) and (stream := archive.extractfile(member)):
                found = True
                yield stream
    if not found:
        raise UserError(
            "%(name)s holds no Leipzig NAME-sentences.txt. Unpack it and name its text files.",
            name=path.name,
        )


def _decoded(stream: IO[bytes], encoding: str) -> Iterator[str]:
    rest = ""
    for piece in codecs.iterdecode(iter(lambda: stream.read(_CHUNK_BYTES), b""), encoding):
        text = rest + piece.replace("\r", "\n").replace("\ufeff", "")
        cut = text.rfind("\n") + 1 or text.rfind(" ") + 1 or len(text)
        yield text[:cut]
        rest = text[cut:]
    yield rest
