"""StarDict dictionaries: an .ifo file and its companions, loose or in an archive."""

import gzip
import html
import io
import re
import shutil
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ordvis.errors import UserError
from ordvis.lexicon.formats import xdxf
from ordvis.lexicon.formats.extras import first_pronunciation
from ordvis.lexicon.formats.streams import check_unpacked, members
from ordvis.lexicon.formats.wiktionary_html import article, form_kind, form_links
from ordvis.lexicon.model import Record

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
    else:
        yield from members(path)


def _unpacked(path: Path, kinds: tuple[str, ...]) -> Iterator[tuple[str, IO[bytes] | gzip.GzipFile]]:
    for name, stream in _members(path):
        if (match := _PART.fullmatch(name)) and (kind := match[2].lower()) in kinds:
            yield kind, gzip.GzipFile(fileobj=stream) if match[3] else stream


def _parts(path: Path, needed: tuple[str, ...], *optional: str) -> dict[str, bytes]:
    """The unpacked bytes of each kind of file. Nothing is written to disk."""
    # The size is checked in a first pass, so that a decompression bomb is refused without filling the memory.
    size = 0
    for _, stream in _unpacked(path, (*needed, *optional)):
        while chunk := stream.read(1 << 20):
            size += len(chunk)
            check_unpacked(size, path)
    parts: dict[str, bytes] = {}
    for kind, stream in _unpacked(path, (*needed, *optional)):
        if kind == "ifo" and kind in parts:
            raise UserError("%(name)s holds several dictionaries. Unpack it and add each.", name=path.name)
        shutil.copyfileobj(stream, buffer := io.BytesIO())
        parts[kind] = buffer.getvalue()
    for kind in needed:
        if kind not in parts:
            raise UserError(
                "%(name)s lacks its .%(kind)s file. Keep the dictionary’s files in one folder, or put them "
                "all in a zip.",
                name=path.name,
                kind=kind,
            )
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
    """An article's text fields as markup. Sounds and pictures are left out."""
    count = at = 0
    while at < len(data):
        kind, at = (types[count], at) if types else (chr(data[at]), at + 1)
        count += 1
        if count == len(types):
            field, at = data[at:], len(data)
        elif kind.isupper():
            field, at = b"", at + 4 + int.from_bytes(data[at : at + 4])
        else:
            end = data.find(0, at)
            field, at = (data[at:], len(data)) if end < 0 else (data[at:end], end + 1)
        if kind in "hg":
            yield field.decode()
        elif kind == "x":
            yield from map(html.escape, xdxf.lines(field.decode()))
        elif kind in "ty" and field:
            yield html.escape(f"[{first_pronunciation([field.decode(errors='replace')])}]")
        elif kind in "ml":
            yield html.escape(field.decode())
