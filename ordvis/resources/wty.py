"""The dictionaries that wiktionary-to-yomitan (wty) publishes.

They change upstream, so they have no checksum. A file's size, format and languages are checked instead.
"""

import csv
import os
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ordvis import paths
from ordvis.errors import UserError
from ordvis.lexicon.formats import yomitan
from ordvis.lexicon.model import Entry, Record, Source
from ordvis.lexicon.storage import DictionaryFile
from ordvis.resources.download import Download, fetch_all, fetch_small
from ordvis.util.nesting import parse_stored_json
from ordvis.util.progress import Report

LIST = paths.DICTIONARIES / "wty.tsv"
CREDIT = "Wiktionary contributors; extracted by Wiktextract; converted by wiktionary-to-yomitan"
LICENCE = "CC BY-SA 4.0 and GFDL"
_ADDRESS = "https://huggingface.co/datasets/daxida/wty-release/resolve/main/latest"
# Translation tables come first, since they hold nothing but translations.
_SOURCE_NAMES = {"glossary": "Wiktionary translation tables", "main": "Wiktionary"}
_SUFFIXES = {"glossary": "-gloss", "main": "", "ipa": "-ipa"}
# A file that has shrunk below this share of its listed size comes from a build that went wrong.
_LEAST_OF_LISTED_SIZE = 0.25
_LONGEST_REVISION = 40


def _address() -> str:
    return os.environ.get("ORDVIS_WTY_URL", _ADDRESS).rstrip("/")


class WtyFile(NamedTuple):
    source: str
    target: str
    # "main", "glossary" or "ipa".
    kind: str
    # In bytes, when the list was made.
    size: int = 0

    @property
    def stem(self) -> str:
        return f"wty-{self.source}-{self.target}{_SUFFIXES[self.kind]}"

    @property
    def download(self) -> Download:
        name = f"{self.stem}.zip"
        return Download(name, f"{_address()}/dict/{self.source}/{self.target}/{name}", None, "")


@cache
def _listed(path: Path) -> dict[tuple[str, str], tuple[WtyFile, ...]]:
    found = {}
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            source, target = row["pair"].split("-")
            # Into English, only the English Wiktionary is used. It has more than any other edition's
            # translation tables.
            kinds = ["main"] if target == "en" and int(row["main"]) else _SOURCE_NAMES
            files = (WtyFile(source, target, kind, 1000 * int(row[kind])) for kind in kinds)
            found[source, target] = tuple(file for file in files if file.size)
    return found


def pairs() -> list[tuple[str, str]]:
    return list(_listed(LIST))


def files_of(source: str, target: str, mirror: Path | None) -> tuple[WtyFile, ...]:
    """The files to fetch for a pair. With a mirror, these are only the ones that it has."""
    files = _listed(LIST).get((source, target), ())
    if mirror:
        return tuple(file for file in files if (mirror / file.download.name).is_file())
    return files if _address() else ()


def fetch(
    instance: Path, files: Sequence[WtyFile], scratch: Path, report: Report, mirror: Path | None
) -> list[tuple[Source, Iterator[Record]]]:
    """Download one pair's files into ``scratch``. Damaged entries are found only when they are read."""
    fetched = fetch_all(instance, [file.download for file in files], scratch, report, mirror)
    revisions = {file: _checked_revision(file, fetched[file.download.name]) for file in files}
    sounds: dict[str, str] = {}
    if files[-1].kind == "main":
        download = files[-1]._replace(kind="ipa").download
        # Many pairs have no file of pronunciations, and the dictionary is useful without it.
        with suppress(UserError):
            sounds = yomitan.pronunciations(
                fetch_all(instance, [download], scratch, report, mirror)[download.name]
            )
    return [
        (
            Source(_SOURCE_NAMES[file.kind], CREDIT, LICENCE, revision=revisions[file]),
            _pronounced(yomitan.read(fetched[file.download.name], file.source, file.target), sounds),
        )
        for file in files
    ]


def _pronounced(records: Iterator[Record], sounds: dict[str, str]) -> Iterator[Record]:
    for record in records:
        if isinstance(record, Entry) and not record.pronunciation and record.lemma in sounds:
            yield replace(record, pronunciation=sounds[record.lemma])
        else:
            yield record


def _checked_revision(file: WtyFile, path: Path) -> str:
    if path.stat().st_size < _LEAST_OF_LISTED_SIZE * file.size:
        raise UserError(
            "“%(name)s” is far smaller than expected, so it is probably incomplete.", name=path.name
        )
    return _revision(file, yomitan.index(path))


def _revision(file: WtyFile, index: object) -> str:
    fields = index if isinstance(index, dict) else {}
    revision = fields.get("revision")
    is_expected = (fields.get("sourceLanguage"), fields.get("targetLanguage")) == (file.source, file.target)
    is_usable = isinstance(revision, str) and revision.isprintable() and len(revision) <= _LONGEST_REVISION
    if is_expected and fields.get("format") == 3 and is_usable and revision:
        return str(revision)
    raise UserError(
        "“%(name)s” is not a Yomitan dictionary for %(pair)s.",
        name=file.stem,
        pair=f"{file.source}-{file.target}",
    )


def latest_revision(file: WtyFile) -> str:
    """Fetch the file's current revision from the network."""
    name = f"{file.stem}-index.json"
    data = fetch_small(Download(name, f"{_address()}/index/{name}", None, ""))
    try:
        return _revision(file, parse_stored_json(data))
    except ValueError:
        return _revision(file, None)


def installed_revision(path: Path) -> str:
    """The revision of a pair's downloaded dictionary, or "" if it is pinned, damaged or missing."""
    with suppress(UserError):
        if path.exists():
            with closing(DictionaryFile(path)) as opened:
                return opened.sources[-1].revision
    return ""
