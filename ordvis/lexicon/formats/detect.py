"""Detecting a dictionary's format from the file's name and first bytes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ordvis import limits
from ordvis.errors import UserError
from ordvis.lexicon.formats import (
    apertium,
    cedict,
    dictd,
    ding,
    edict,
    stardict,
    tei,
    wiktextract,
    wiktionary_tsv,
    word_list,
    yomitan,
)
from ordvis.lexicon.formats.streams import first_bytes, is_archive, members, reporting_damage
from ordvis.lexicon.model import Record, Source

_COMPRESSION = re.compile(r"\.(gz|bz2|xz|dz)$", re.IGNORECASE)
_STARDICT_PART = re.compile(r"\.(idx|syn|dict)(\.gz|\.dz)?$", re.IGNORECASE)
_SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_WORD_LISTS = (".csv", ".tsv", ".txt", ".tab", "")
# A line whose second cell is an article in HTML, and not merely a translation with a line break in it.
_ARTICLE_LINE = re.compile(
    rb'.*</i><br><ol>|[^\t<|]*(\|[^\t]*\t.*<(i|b|br)\b|(\|[^\t]*)?\t("?<[ib]\b|.*<(ol|li)\b))'
)
_CEDICT_LINE = re.compile(rb"[^ \t]+ [^ \t]+ \[[^\t]*\] (\{.*\} )?/.+/\s*$")
# The word class in brackets distinguishes an EDICT line from a word with its pronunciation between slashes.
_EDICT_LINE = re.compile(rb"[^ \t]+ (\[[^ \t]+\] )?/\([a-zA-Z][\w,-]*\) .+/\s*$")
_ANKI_SETTING = re.compile(rb"^#(separator|html):", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class _Format:
    read: Callable[[Path, str, str], Iterator[Record]]
    title: Callable[[Path], str] = lambda path: ""
    ordered: bool = True
    is_word_list: bool = False


_DICTD = _Format(dictd.read, dictd.title)
_STARDICT = _Format(stardict.read, stardict.title)
_YOMITAN = _Format(yomitan.read, yomitan.title)
# The formats that a program has registered, by the lower-case end of a file's name.
_REGISTERED: dict[str, _Format] = {}


def register_reader(suffix: str, read: Callable[[Path, str, str], Iterator[Record]]) -> None:
    _REGISTERED[suffix.lower()] = _Format(read)


def registered_suffix(path: Path) -> str | None:
    """The longest registered suffix that the file's name ends in."""
    return max(filter(path.name.lower().endswith, _REGISTERED), key=len, default=None)


def is_word_list(path: Path, encoding: str | None = None) -> bool:
    with reporting_damage(path):
        found = _format(_main_file(path), encoding)
    return found is not None and found.is_word_list


def open_dictionary(
    path: Path, source: str, target: str, encoding: str | None = None
) -> tuple[Source, Iterator[Record]]:
    """What the dictionary is called, and its records, which are read as they are asked for.

    ``encoding`` applies to the formats that neither prescribe nor declare one.
    """
    with reporting_damage(path):
        path = _main_file(path)
        found = _format(path, encoding)
        title = found.title(path) if found else ""
    if found is None:
        raise UserError(
            "%(name)s is in no dictionary format that Ordvis reads: Wiktextract JSONL, StarDict, dictd, "
            "FreeDict TEI, Yomitan, Apertium bidix, Ding, or a CSV or TSV word list.",
            name=path.name,
        )
    name = " ".join(title.split()) or plain_name(path).stem.removesuffix(".tar")
    about = Source(name[: limits.TITLE_CHARACTERS], ordered=found.ordered)
    return about, _reporting(found.read(path, source, target), path)


def _reporting(records: Iterator[Record], path: Path) -> Iterator[Record]:
    """Pass the records on, and turn damage that is found only while reading into a ``UserError``."""
    with reporting_damage(path):
        yield from records


def plain_name(path: Path) -> Path:
    return Path(_COMPRESSION.sub("", path.name))


def _main_file(path: Path) -> Path:
    """The file to read, given a file, a folder or any part of a dictionary that has several files."""
    if path.is_dir():
        found = [
            file
            for pattern in ("*.ifo", "*.index", "*/*.ifo", "*/*.index")
            for file in path.glob(pattern)
            if not file.name.startswith(".")
        ]
        if len(found) != 1:
            raise UserError(
                "The folder %(name)s holds %(count)s StarDict or dictd dictionaries. Name the file to read.",
                name=path.name,
                count=len(found),
            )
        return found[0]
    path.stat()
    if _STARDICT_PART.search(path.name) and not registered_suffix(path):
        stem = _STARDICT_PART.sub("", path.name)
        for suffix in (".ifo", ".index"):
            if (main := path.with_name(stem + suffix)).is_file():
                return main
        raise UserError(
            "%(name)s is only part of a dictionary: %(stem)s.ifo (StarDict) or %(stem)s.index (dictd) is "
            "missing. Keep the parts in one folder, or put them all in a zip.",
            name=path.name,
            stem=stem,
        )
    return path


def _format(path: Path, encoding: str | None) -> _Format | None:
    if registered := registered_suffix(path):
        return _REGISTERED[registered]
    suffix = plain_name(path).suffix.lower()
    if suffix in _SPREADSHEETS:
        raise UserError("%(name)s is a spreadsheet. Save it as CSV, and add that file.", name=path.name)
    start = first_bytes(path)
    if not start.strip():
        raise UserError("%(name)s is empty.", name=path.name)
    if is_archive(start):
        return _archive_format(path)
    if suffix in (".ifo", ".index"):
        return _STARDICT if suffix == ".ifo" else _DICTD
    text = ascii_marks(start, encoding)
    if b"\0" in text:
        return None
    return _structured_format(text, suffix) or _lines_format(path, text, suffix, encoding)


def ascii_marks(start: bytes, encoding: str | None = None) -> bytes:
    """A file's first bytes, prepared for ASCII patterns. The zero bytes of UTF-16 are removed."""
    is_utf16 = start.startswith((b"\xff\xfe", b"\xfe\xff")) or "16" in (encoding or "")
    return (start.replace(b"\0", b"") if is_utf16 else start).lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def _archive_format(path: Path) -> _Format | None:
    for name, _ in members(path):
        if name.lower().endswith(".ifo"):
            return _STARDICT
        if name.endswith(".index"):
            return _DICTD
        if yomitan.BANK.fullmatch(name):
            return _YOMITAN
    raise UserError(
        "%(name)s holds no StarDict, dictd or Yomitan dictionary. Unpack it, and add the file inside.",
        name=path.name,
    )


def _structured_format(text: bytes, suffix: str) -> _Format | None:
    if suffix == ".tei" or (text.startswith(b"<") and re.search(rb"<(\w+:)?TEI\b", text)):
        return _Format(tei.read, tei.title)
    if text.startswith(b"<") and re.search(rb"<(!DOCTYPE )?JMdict\b", text):
        return _Format(edict.read_xml, lambda _: "JMdict")
    if suffix == ".dix" or (text.startswith(b"<") and re.search(rb"<(sdefs|alphabet|pardefs)\b", text)):
        return _Format(apertium.read, ordered=False)
    if re.match(rb'\[\s*\[\s*"', text):
        return _YOMITAN
    if suffix in (".jsonl", ".ndjson") or re.match(rb'\{[ \t]*"', text):
        return _Format(wiktextract.read)
    return None


def _lines_format(path: Path, text: bytes, suffix: str, encoding: str | None) -> _Format | None:
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith(b"#")]
    for reader, line_pattern in ((cedict.read, _CEDICT_LINE), (edict.read, _EDICT_LINE)):
        if sum(bool(line_pattern.match(line)) for line in lines) * 2 > len(lines):
            return _Format(partial(reader, encoding=encoding))
    if _COMPRESSION.search(path.name):
        raise UserError("%(name)s is compressed. Unpack it, and add the file inside.", name=path.name)
    # The first bytes may hold only comments, such as a long licence, so " :: " is looked for in those too.
    if b" :: " in text and sum(b" ::" in line for line in lines) * 2 >= len(lines):
        return _Format(partial(ding.read, encoding=encoding), ordered=False)
    articles = sum(bool(_ARTICLE_LINE.match(line)) for line in lines)
    if articles and articles * 2 >= len(lines) and not _ANKI_SETTING.search(text):
        return _Format(partial(wiktionary_tsv.read, encoding=encoding))
    if suffix in _WORD_LISTS:
        return _Format(partial(word_list.read, encoding=encoding), is_word_list=True)
    return None
