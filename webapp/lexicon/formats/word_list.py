"""Word lists as spreadsheets save them: CSV or TSV, with or without a header.

A row is one sense. The starter dictionary is such a list.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from webapp.errors import UserError
from webapp.files import decode
from webapp.lexicon.formats.columns import table
from webapp.lexicon.model import Entry, Link, Record, Sense
from webapp.lexicon.word_classes import gender_of, word_class


def read(path: Path, source: str, target: str) -> Iterator[Record]:
    entry = None
    for line, row in table(decode(path.read_bytes(), path.name), source, target, path.name):
        lemma = row.get("lemma", "")
        if not lemma:
            raise UserError("%(name)s, line %(line)s: the word is missing.", name=path.name, line=line)
        pos, gender = word_class(row.get("pos", "")), gender_of(re.split(r"\W", row.get("gender", "")))
        main_forms = _items(row.get("main forms", ""))
        sense = Sense(_items(row.get("translations", "")), row.get("gloss", ""))
        if entry and (entry.lemma, entry.pos) == (lemma, pos) and not (gender or main_forms):
            entry = replace(entry, senses=(*entry.senses, sense))
        else:
            yield from filter(None, [entry])
            entry = Entry(lemma, pos, (sense,), gender, main_forms)
        yield from (Link(form, lemma, pos) for form in _items(row.get("forms", "")))
        yield from _variants(row.get("variants", ""), lemma, pos)
    yield from filter(None, [entry])


def _items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,;\n]", cell))))


def _variants(cell: str, lemma: str, pos: str) -> Iterator[Link]:
    """``skole: skolen, skolar; skulle`` is two variants, the first with two forms."""
    for group in cell.split(";"):
        variants, _, forms = group.partition(":")
        for variant in _items(variants):
            yield Link(variant, lemma, pos, "variant")
            yield from (Link(form, variant, pos) for form in _items(forms))
