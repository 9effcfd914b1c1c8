"""Word lists as spreadsheets save them: CSV or TSV, with or without a header.

A row is one sense. The starter dictionary is such a list.
"""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from babel import Locale

from webapp.errors import UserError
from webapp.files import decode
from webapp.lexicon.model import Entry, Link, Record, Sense
from webapp.lexicon.word_classes import gender_of, word_class

_HEADINGS = {
    "lemma": "lemma, word, words, term, headword, source, front, ord, oppslagsord, wort, palabra",
    "translations": "translations, translation, meaning, meanings, definition, target, back, omsetjing, "
    "oversettelse, übersetzung, bedeutung, traducción",
    "pos": "pos, part of speech, word class, class, ordklasse, wortart",
    "gender": "gender, kjønn, genus, género",
    "main forms": "main forms",
    "forms": "forms, other forms, inflections",
    "variants": "variants",
    "gloss": "gloss, note, notes, comment",
}
_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split(", ")}
_ROWS_SEARCHED = 30

_Row = tuple[int, list[str]]


def read(path: Path, source: str, target: str) -> Iterator[Record]:
    headings = (
        _COLUMNS | dict.fromkeys(_names(source), "lemma") | dict.fromkeys(_names(target), "translations")
    )
    entry = None
    for line, row in _table(decode(path.read_bytes(), path.name), headings, path.name):
        lemma = row.get("lemma", "")
        if not lemma:
            raise UserError("%(name)s, line %(line)s: the word is missing.", name=path.name, line=line)
        sense = Sense(_items(row.get("translations", "")), row.get("gloss", ""))
        pos, gender = word_class(row.get("pos", "")), gender_of(re.split(r"\W", row.get("gender", "")))
        main_forms = _items(row.get("main forms", ""))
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


def _names(language: str) -> set[str]:
    """What a heading may call a language: its code, and its name in a few languages."""
    names = {Locale(reader).languages.get(language, language).lower() for reader in ("en", "nn", "de", "es")}
    return {language, *names, *(word for name in names for word in name.split())}


def _rows(text: str, separator: str, name: str) -> Iterator[_Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            if any(cells) and not cells[0].lower().startswith(("#", "sep=")):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise UserError(
            "%(name)s, line %(line)s: a quotation mark is never closed.", name=name, line=line
        ) from error


def _table(text: str, headings: dict[str, str], name: str) -> Iterator[tuple[int, dict[str, str]]]:
    separator, columns, header_line = _layout(text, headings, name)
    for line, cells in _rows(text, separator, name):
        if line > header_line:
            yield line, dict(reversed(list(zip(columns, cells, strict=False))))


def _layout(text: str, headings: dict[str, str], name: str) -> tuple[str, list[str], int]:
    """The separator, the columns' meanings, and the last line before the data."""
    tops = {separator: list(islice(_rows(text, separator, name), _ROWS_SEARCHED)) for separator in "\t;,"}
    for separator, rows in tops.items():
        for line, cells in rows:
            columns = [headings.get(re.sub(r"[\s_-]+", " ", cell.lower()).strip(" :"), "") for cell in cells]
            if {"lemma", "translations"} <= set(columns):
                return separator, columns, line
    filled = {s: [line for line, cells in rows if sum(map(bool, cells)) > 1] for s, rows in tops.items()}
    separator = max(filled, key=lambda separator: len(filled[separator]))
    if not filled[separator]:
        raise UserError(
            "%(name)s needs two columns, word and translations, with tabs, semicolons or commas between.",
            name=name,
        )
    return separator, ["lemma", "translations"], filled[separator][0] - 1
