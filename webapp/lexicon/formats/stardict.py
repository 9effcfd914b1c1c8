"""StarDict dictionaries: an .ifo file and its companions, loose or in an archive."""

import gzip
import html
import io
import re
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from webapp import limits
from webapp.errors import UserError
from webapp.lexicon.formats.wiktionary_html import article, form_kind, form_links
from webapp.lexicon.model import Record

_PART = re.compile(r"(.*)\.(ifo|idx|dict|syn)(\.gz|\.dz)?", re.I)


def title(path: Path) -> str:
    with _reporting_damage(path):
        return _settings(_parts(path, ("ifo",))).get("bookname") or path.stem


def read(path: Path, source: str, target: str) -> Iterator[Record]:
    with _reporting_damage(path):
        parts = _parts(path, ("ifo", "idx", "dict"), "syn")
        settings = _settings(parts)
        layout = ">QI" if settings.get("idxoffsetbits") == "64" else ">II"
        words = []
        for lemma, (offset, size) in _index(parts["idx"], layout):
            data = parts["dict"][offset : offset + size]
            if len(data) < size:
                raise EOFError
            markup = "\n".join(_fields(data, settings.get("sametypesequence", "")))
            found = article(lemma, markup, target)
            yield from found
            words.append((lemma, form_kind(markup, found)))
        if len(words) < int(settings.get("wordcount", 0)):
            raise EOFError
        for form, (number,) in _index(parts.get("syn", b""), ">I"):
            lemma, kind = words[number]
            yield from form_links(lemma, [form], *kind)


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    packing = (gzip.BadGzipFile, tarfile.TarError, zipfile.BadZipFile, zlib.error)
    try:
        yield
    except (EOFError, IndexError, ValueError, struct.error, *packing) as error:
        raise UserError("%(name)s is damaged or cut short. Download it again.", name=path.name) from error


def _members(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if path.suffix.lower() == ".ifo":
        for sibling in path.parent.iterdir():
            if (match := _PART.fullmatch(sibling.name)) and match[1] == path.stem:
                with sibling.open("rb") as stream:
                    yield sibling.name, stream
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            yield from ((name, archive.open(name)) for name in archive.namelist())
    else:
        with tarfile.open(path) as tar:
            yield from ((m.name, file) for m in tar if m.isfile() and (file := tar.extractfile(m)))


def _parts(path: Path, needed: tuple[str, ...], *optional: str) -> dict[str, bytes]:
    """The unpacked bytes of each kind of file. Nothing is written to disk."""
    parts: dict[str, bytes] = {}
    room = limits.DICTIONARY_UNPACKED_BYTES
    for name, stream in _members(path):
        match = _PART.fullmatch(Path(name).name)
        if not match or match[1].startswith("._") or (kind := match[2].lower()) not in (*needed, *optional):
            continue
        if kind == "ifo" and kind in parts:
            raise UserError("%(name)s holds several dictionaries. Unpack it and add each.", name=path.name)
        unpacked, buffer = gzip.GzipFile(fileobj=stream) if match[3] else stream, io.BytesIO()
        while chunk := unpacked.read(1 << 20):
            room -= buffer.write(chunk)
            if room < 0:
                raise UserError("%(name)s is too large when unpacked.", name=path.name)
        parts[kind] = buffer.getvalue()
    for kind in needed:
        if kind not in parts:
            raise UserError("%(name)s lacks its .%(kind)s file.", name=path.name, kind=kind)
    return parts


def _settings(parts: dict[str, bytes]) -> dict[str, str]:
    lines = (line.partition("=") for line in parts["ifo"].decode("utf-8-sig").splitlines())
    return {key.strip(): value.strip() for key, _, value in lines}


def _index(data: bytes, layout: str) -> Iterator[tuple[str, tuple[int, ...]]]:
    numbers, start = struct.Struct(layout), 0
    while start < len(data):
        end = data.index(0, start)
        yield data[start:end].decode(), numbers.unpack_from(data, end + 1)
        start = end + 1 + numbers.size


def _fields(data: bytes, types: str) -> Iterator[str]:
    """An article's text fields as markup. Pronunciations, sounds and pictures are left out."""
    count = 0
    while data:
        kind, data = (types[count], data) if types else (chr(data[0]), data[1:])
        count += 1
        if count == len(types):
            field, data = data, b""
        elif kind.isupper():
            field, data = b"", data[4 + int.from_bytes(data[:4]) :]
        else:
            field, _, data = data.partition(b"\0")
        if kind in "hgx":
            yield field.decode()
        elif kind in "ml":
            yield html.escape(field.decode())
