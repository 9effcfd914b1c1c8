"""Word lists as spreadsheets save them: CSV or TSV, with or without a header.

A row is one sense. The starter dictionary is such a list.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from webapp import limits
from webapp.errors import UserError
from webapp.files import decode
from webapp.lexicon.formats.columns import table
from webapp.lexicon.formats.glosses import Pointer, parse_gloss
from webapp.lexicon.formats.streams import whole
from webapp.lexicon.model import Entry, Link, Record, Sense
from webapp.lexicon.word_classes import gender_of, word_class

_ITEM = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|[^,;\n])+")


def read(path: Path, source: str, target: str) -> Iterator[Record]:
    entry = None
    senses: list[Sense] = []
    for line, row in table(decode(whole(path), path.name), source, target, path.name):
        lemma = row.get("lemma", "")
        if not lemma:
            raise UserError("%(name)s, line %(line)s: the word is missing.", name=path.name, line=line)
        pos, gender = word_class(row.get("pos", "")), gender_of(re.split(r"\W", row.get("gender", "")))
        main_forms = _items(row.get("main forms", ""))
        sense = _meaning(row, pos, target)
        if isinstance(sense, Pointer):
            yield Link(lemma, sense.lemma, pos, sense.how)
        elif entry and (entry.lemma, entry.pos) == (lemma, pos) and not (gender or main_forms):
            senses.append(sense)
        else:
            if entry:
                yield replace(entry, senses=tuple(senses))
            entry, senses = Entry(lemma, pos, (), gender, main_forms), [sense]
        yield from (Link(form, lemma, pos) for form in _items(row.get("forms", "")))
        yield from _variants(row.get("variants", ""), lemma, pos)
    if entry:
        yield replace(entry, senses=tuple(senses))


def _meaning(row: dict[str, str], pos: str, target: str) -> Sense | Pointer:
    cell, note = (
        row.get("translations", "")[: limits.GLOSS_CHARACTERS],
        row.get("gloss", "")[: limits.GLOSS_CHARACTERS],
    )
    found = parse_gloss(cell.replace("\n", "; "), pos, target)
    if isinstance(found, Pointer):
        return found
    # Whatever the user listed is a translation, even if it reads like a definition, so each is cleaned alone.
    senses = [_cleaned(item.strip(), pos, target) for item in _ITEM.findall(cell) if item.strip()]
    return Sense(
        tuple(text for sense in senses for text in sense.translations),
        note or "; ".join(sense.gloss for sense in senses if sense.gloss),
        tuple(label for sense in senses for label in sense.labels),
    )


def _cleaned(item: str, pos: str, target: str) -> Sense:
    """Without its bracketed notes, and without an article or infinitive mark before it."""
    found = parse_gloss(item, pos, target)
    first, _, rest = item.partition(" ")
    if isinstance(found, Sense) and (
        re.search(r"[(\[]", item) or (found.translations == (rest,) and first != "or")
    ):
        return found
    return Sense((item,))


def _items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,;\n]", cell))))


def _variants(cell: str, lemma: str, pos: str) -> Iterator[Link]:
    """``skole: skolen, skolar; skulle`` is two variants, the first with two forms."""
    for group in cell.split(";"):
        variants, _, forms = group.partition(":")
        for variant in _items(variants):
            yield Link(variant, lemma, pos, "variant")
            yield from (Link(form, variant, pos) for form in _items(forms))
