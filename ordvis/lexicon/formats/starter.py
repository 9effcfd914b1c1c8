"""The bundled starter dictionaries: tab-separated rows whose cells are taken exactly as they are written.

A row is one sense. dictionaries/README.md describes the columns.
"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ordvis.lexicon.model import ROLE, Entry, Link, Record, Sense


class StarterRow(NamedTuple):
    lemma: str
    pos: str
    # Empty if this use of the word has no translation. The gloss then describes its function.
    translations: str
    gloss: str = ""
    gender: str = ""
    main_forms: str = ""
    other_forms: str = ""
    variants: str = ""
    # Context patterns, separated by semicolons. This sense comes first where the neighbouring words match
    # one.
    context: str = ""
    example: str = ""
    pronunciation: str = ""


def rows_of(path: Path) -> list[StarterRow]:
    _header, *lines = (line for line in path.read_text("utf-8").splitlines() if not line.startswith("#"))
    return [StarterRow(*line.split("\t")) for line in lines]


def read(path: Path) -> Iterator[Record]:
    """Consecutive rows for one word make one entry. A row with a gender or main forms starts a new one."""
    for (lemma, pos), rows in groupby(rows_of(path), lambda row: (row.lemma, row.pos)):
        entries: list[list[StarterRow]] = []
        for row in rows:
            if not entries or row.gender or row.main_forms:
                entries.append([])
            entries[-1].append(row)
            yield from (Link(form, lemma, pos) for form in _items(row.other_forms))
            yield from variant_links(row.variants, lemma, pos)
        for own in entries:
            senses, first = tuple(map(_sense, own)), own[0]
            yield Entry(lemma, pos, senses, first.gender, _items(first.main_forms), first.pronunciation)


def _sense(row: StarterRow) -> Sense:
    patterns = _items(row.context, ";")
    if row.translations:
        return Sense(_items(row.translations), row.gloss, patterns=patterns, example=row.example)
    return Sense((row.gloss,), labels=(ROLE,), patterns=patterns, example=row.example)


def _items(cell: str, separator: str = ",") -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split(separator)))) if cell else ()


def variant_links(cell: str, lemma: str, pos: str) -> Iterator[Link]:
    """``skole: skolen, skolar; skulle`` is two variants, the first with two forms."""
    for group in _items(cell, ";"):
        variants, _, forms = group.partition(":")
        for variant in _items(variants):
            yield Link(variant, lemma, pos, "variant")
            yield from (Link(form, variant, pos) for form in _items(forms))
