"""Detecting a thesaurus's format from the file's name and first bytes."""

import dataclasses
import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from ordvis import limits
from ordvis.lexicon.formats import lmf, mythes, omw, openthesaurus, princeton, yomitan
from ordvis.lexicon.formats.detect import ascii_marks, plain_name
from ordvis.lexicon.formats.streams import first_bytes, is_archive, members, reporting_damage
from ordvis.lexicon.model import Source
from ordvis.lexicon.synsets import ThesaurusRecord

_OMW = re.compile(
    rb'^[ \t"]*\d{8}-[a-z][ "]*[\t;,][ "]*([\w-]+:)?lemma[ "]*[\t;,]', re.MULTILINE | re.IGNORECASE
)
_MYTHES = re.compile(
    rb"(UTF|ISO|KOI|CP|microsoft|windows|TIS)[\w-]*\d[\w-]*\s*\n[^|\n]*\|\d+\s", re.IGNORECASE
)
# Without its header or its name, OpenThesaurus cannot be told from a word list with semicolons.
_OPENTHESAURUS = re.compile(rb'^"?# *OpenThesaurus - ', re.MULTILINE | re.IGNORECASE)


@dataclasses.dataclass(frozen=True)
class Thesaurus:
    """A file or folder in a known format, not yet read."""

    path: Path
    read: Callable[[Path, str], Iterable[ThesaurusRecord]]
    describe: Callable[[Path, str], Source] = lambda path, language: Source("", ordered=False)

    def about(self, language: str) -> Source:
        found = self.describe(self.path, language)
        name, credit, licence = (
            " ".join(text.split())[: limits.TITLE_CHARACTERS]
            for text in (found.name or plain_name(self.path).stem, found.credit, found.licence)
        )
        return Source(name, credit, licence, ordered=found.ordered)


def find_thesaurus(path: Path, encoding: str | None = None) -> Thesaurus | None:
    """The thesaurus at ``path``, or None if it is in no thesaurus format. It may then be a dictionary."""
    with reporting_damage(path):
        if path.is_dir():
            found = (file for name in ("data.noun", "*/data.noun") for file in sorted(path.glob(name)))
            return next((_princeton(file.parent) for file in found), None)
        if path.name in princeton.FILES:
            return _princeton(path.parent)
        if path.suffix == ".idx" and path.with_suffix(".dat").is_file():
            path = path.with_suffix(".dat")
        start = first_bytes(path)
        if is_archive(start):
            return _archived(path)
        return _single(path, ascii_marks(start, encoding).replace(b"\r", b"\n"), encoding)


def _princeton(path: Path) -> Thesaurus:
    return Thesaurus(path, princeton.read, lambda path, language: Source("WordNet"))


def _archived(path: Path) -> Thesaurus | None:
    for name, _ in members(path):
        if name in princeton.REQUIRED:
            return _princeton(path)
        if name.endswith((".ifo", ".index")) or yomitan.BANK.fullmatch(name):
            break
    return None


def _single(path: Path, text: bytes, encoding: str | None) -> Thesaurus | None:
    if text.startswith(b"<") and re.search(rb"<(\w+:)?Lexicon(Extension)?\s", text):
        return Thesaurus(path, lmf.read, lmf.about)
    if _OMW.search(text):
        return Thesaurus(path, partial(omw.read, encoding=encoding), partial(omw.about, encoding=encoding))
    if _MYTHES.match(text):
        return Thesaurus(path, partial(mythes.read, encoding=encoding))
    if _OPENTHESAURUS.search(text) or plain_name(path).name.lower() == "openthesaurus.txt":
        read = partial(openthesaurus.read, encoding=encoding)
        return Thesaurus(path, read, lambda path, language: openthesaurus.ABOUT)
    return None
