"""dictd databases, laid out as FreeDict does: a headword line, then the translations of each sense."""

import os
import re
import shutil
import string
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ordvis import limits
from ordvis.errors import UserError
from ordvis.lexicon.formats import glosses
from ordvis.lexicon.formats.streams import (
    check_entry,
    check_unpacked,
    first_bytes,
    is_archive,
    members,
    opened,
)
from ordvis.lexicon.model import Link, Record
from ordvis.lexicon.word_classes import gender_of, word_class

SUFFIX = re.compile(r"\.(index|dict|dict\.dz)$", re.IGNORECASE)
_DIGITS = {
    ord(digit): value
    for value, digit in enumerate(string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/")
}
# The most that is read as one line. No line of a real index is longer.
_INDEX_LINE_BYTES = 1 << 16
_ABOUT = (b"00database", b"00-database")
_PRONUNCIATION = re.compile(r"(?<!\S)/[^/\s][^/]{0,300}/(?![^\s,)])")
_GRAMMAR = re.compile(r" ?<([^<>]*)>")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LABELS = re.compile(r"(?:\[[^\[\]]*\]\s*)+")
_NUMBER = re.compile(r"\s*(?:\d{1,2}|[IVX]{1,4})\.(?:\s+|$)")
# An example in quotation marks, a note, or a cross-reference.
_ASIDE = re.compile(r'\s+"|\s*(?:see|see also|synonyms?|antonyms?|note):|.*\{.*\}\s*$', re.IGNORECASE)


def read(path: Path, source: str, target: str) -> Iterator[Record]:
    for article in _articles(path, about=False):
        yield from _records(article, target)


def title(path: Path) -> str:
    for article in _articles(path, about=True):
        return " ".join(re.sub(r"^00-?database-?short", "", article).split())
    return ""


@contextmanager
def _files(path: Path) -> Iterator[tuple[Path, Path]]:
    """The paths of the index and of the text. An archive is unpacked to a temporary folder."""
    if SUFFIX.search(path.name) or not is_archive(first_bytes(path)):
        yield _siblings(path)
        return
    with tempfile.TemporaryDirectory() as folder:
        for name, stream in members(path):
            if SUFFIX.search(name):
                with Path(folder, name).open("wb") as copy:
                    shutil.copyfileobj(stream, copy)
        indexes = list(Path(folder).glob("*.index"))
        if len(indexes) != 1:
            raise UserError("%(name)s must hold exactly one dictd .index file.", name=path.name)
        yield _siblings(indexes[0])


def _siblings(path: Path) -> tuple[Path, Path]:
    stem = SUFFIX.sub("", path.name)
    index, *texts = (path.with_name(stem + suffix) for suffix in (".index", ".dict.dz", ".dict"))
    text = next(filter(Path.is_file, texts), None)
    if not (text and index.is_file()):
        raise UserError(
            "A dictd dictionary is two files, %(stem)s.index and %(stem)s.dict.dz, and one is missing. "
            "Keep them in one folder, or put both in a zip.",
            stem=stem,
        )
    return index, text


def _spans(index: Path, about: bool) -> Iterator[tuple[int, int]]:
    with opened(index) as lines:
        for number, line in enumerate(iter(lambda: lines.readline(_INDEX_LINE_BYTES), b""), 1):
            key, *fields = line.rstrip().split(b"\t")
            if not (key or fields):
                continue
            if key.startswith(_ABOUT) and key.endswith(b"short") if about else not key.startswith(_ABOUT):
                try:
                    yield _number(fields[0]), _number(fields[1])
                except LookupError as error:
                    raise UserError(
                        "%(name)s, line %(line)s: this is not a line of a dictd index.",
                        name=index.name,
                        line=number,
                    ) from error


def _number(digits: bytes) -> int:
    value = 0
    for digit in digits[:12]:
        value = value * 64 + _DIGITS[digit]
    return value


def _articles(path: Path, about: bool) -> Iterator[str]:
    """Yield the articles in file order, so that the text is unpacked only once.

    With ``about``, yield only the article that holds the dictionary's title.
    """
    with _files(path) as (index, text):
        spans = sorted(set(_spans(index, about)))
        check_unpacked(max(map(sum, spans), default=0), text)
        with opened(text) as stream:
            for offset, size in spans:
                check_entry(size, text)
                stream.seek(offset)
                article = stream.read(size)
                if len(article) < size:
                    raise UserError(
                        "%(name)s is shorter than its index says. Download it again.", name=text.name
                    )
                try:
                    yield article.decode()
                except UnicodeDecodeError as error:
                    raise UserError(
                        "%(name)s is not UTF-8, or does not belong to its index. Download the dictionary "
                        "again.",
                        name=text.name,
                    ) from error
            if not about:
                stream.seek(0, os.SEEK_END)  # gzip verifies its checksum only at the end


def _records(article: str, target: str) -> Iterator[Record]:
    head, *body = (line[: limits.GLOSS_CHARACTERS] for line in article.strip().split("\n"))
    tags = [tag.strip() for group in _GRAMMAR.findall(head) for tag in group.split(",")]
    pos = next(filter(None, map(word_class, tags)), "")
    # Here "n" is a noun, and neuter is "neut".
    gender = gender_of([tag for tag in tags if tag != "n"])
    pos = pos or ("NOUN" if gender or "pl" in tags else "")
    lemma, *others = _headwords(head) or [""]
    yield from glosses.records(lemma, pos, list(_senses("\n".join(body))), target, gender)
    yield from (Link(other, lemma, pos, "variant") for other in others)


def _headwords(head: str) -> list[str]:
    """The spellings in a headword line.

    A comma separates two spellings only after a pronunciation. Elsewhere it is part of a phrase.
    """
    parts = _PRONUNCIATION.split(_GRAMMAR.sub("", _BRACKETS.sub("", head)))
    words = [parts[0], *(part for part in parts[1:] if part.lstrip().startswith(","))]
    return [word for part in words if (word := " ".join(part.strip(" ,").split()))]


def _senses(body: str) -> Iterator[str]:
    """The lines with translations, which are the first line and the numbered ones.

    The other lines define the word in its own language.
    """
    awaited, count = True, 0
    for line in filter(str.strip, body.splitlines()):
        if _ASIDE.match(line):
            continue
        number = _NUMBER.match(line)
        # A definition may begin with an ordinal. A number therefore starts a sense only if it is the next in
        # sequence, or is a Roman numeral, which restarts the count.
        label = number[0].strip(" .\t") if number else ""
        if number and (not label.isdigit() or int(label) == count + 1):
            if line.startswith(" ") and number.end() == len(line) and not awaited:
                continue  # the number of a further definition of the same sense
            awaited, count = True, int(label) if label.isdigit() else 0
            line = _GRAMMAR.sub("", line[number.end() :])
            if inner := _NUMBER.match(line):
                line, count = line[inner.end() :], 1
        if awaited and (text := _gloss(line)):
            yield text
            awaited = False


def _gloss(line: str) -> str:
    line = re.sub(r" \d{1,2}\.$", "", _PRONUNCIATION.sub("", _GRAMMAR.sub("", line)).strip())
    # WikDict leaves the anchors of Wiktionary's links in.
    line = re.sub(r"(?<=\w)#\w+", "", line)
    if labels := _LABELS.match(line):
        names = ", ".join(re.findall(r"\[([^\]]*)\]", labels[0]))
        line = f"({names}) {line[labels.end() :]}"
    return " ".join(line.split())
