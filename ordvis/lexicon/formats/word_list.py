"""Word lists as spreadsheets and Anki save them: CSV or TSV, with or without a header.

A row is one sense.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from ordvis import limits
from ordvis.errors import UserError, translatable
from ordvis.lexicon.formats.columns import NEEDED_COLUMNS, find_layout
from ordvis.lexicon.formats.delimited import DelimitedText, Row
from ordvis.lexicon.formats.glosses import Pointer, parse_gloss
from ordvis.lexicon.formats.headword_cells import genders_in, parse_headword
from ordvis.lexicon.formats.starter import variant_links
from ordvis.lexicon.formats.streams import whole
from ordvis.lexicon.formats.stress_marks import without_stress_marks
from ordvis.lexicon.model import Entry, Link, Record, Sense
from ordvis.lexicon.word_classes import gender_of, word_class
from ordvis.util.files import decode

_ITEM = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|[^,;\n])+")
# Chinese and Japanese keyboards type these.
_WIDE_PUNCTUATION = str.maketrans("（）［］，、；", "()[],,;")
_SKIPPED_ROWS_NAMED = 10
_NO_WORD = translatable("The word is missing.")
_LONG_WORD = translatable("The word is too long.")
_NO_TRANSLATION = translatable("The translation is missing.")
_LONG_TRANSLATION = translatable("The translation is too long.")
_EXTRA_CELLS = translatable(
    "There are more cells than columns. Put quotation marks around a cell that contains the separator."
)


@dataclass(frozen=True)
class ParsedRow:
    """The result of parsing one row."""

    line: int
    # An entry with one sense, or the link that a row such as "plural of X" makes. None if the row is skipped.
    record: Record | None = None
    # The word's forms and variants.
    links: tuple[Link, ...] = ()
    # Why the row is skipped, as a message that can be translated.
    problem: str = ""


@dataclass
class RowCount:
    taken: int = 0
    skipped: int = 0
    first_skipped: list[ParsedRow] = field(default_factory=list)

    def add(self, row: ParsedRow) -> None:
        if row.record:
            self.taken += 1
            return
        self.skipped += 1
        if len(self.first_skipped) < _SKIPPED_ROWS_NAMED:
            self.first_skipped.append(row)


def read(path: Path, source: str, target: str, encoding: str | None = None) -> Iterator[Record]:
    yield from WordList(path, source, target, encoding).records(RowCount())


class WordList:
    """A word list with its detected ``layout``, which the user may change before the rows are read."""

    def __init__(self, path: Path, source: str, target: str, encoding: str | None = None) -> None:
        self._source, self._target = source, target
        self._text = DelimitedText(decode(whole(path), path.name, encoding), path.name)
        self.layout = find_layout(self._text, source, target)

    def cells(self) -> Iterator[Row]:
        """The rows below the header."""
        above = self.layout.first_line if self.layout.has_header else 0
        return (row for row in self._text.rows(self.layout.separator) if row[0] > above)

    def rows(self) -> Iterator[ParsedRow]:
        if missing := NEEDED_COLUMNS - {*self.layout.columns}:
            raise UserError(
                "%(name)s, line %(line)s: the header needs a column called “%(heading)s”.",
                name=self._text.name,
                line=self.layout.first_line,
                heading="word" if "lemma" in missing else "translation",
            )
        for line, cells in self.cells():
            columns = self.layout.columns_for(cells)
            yield (
                self._parsed(line, _named(cells, columns))
                if columns
                else ParsedRow(line, problem=_EXTRA_CELLS)
            )

    def records(self, count: RowCount) -> Iterator[Record]:
        """Yield the records. Consecutive rows for one word make one entry. Each row is added to ``count``."""
        entry = None
        senses: list[Sense] = []
        for row in self.rows():
            count.add(row)
            if isinstance(row.record, Link):
                yield row.record
            elif row.record and entry and _continues(row.record, entry):
                senses += row.record.senses
            elif row.record:
                if entry:
                    yield replace(entry, senses=tuple(senses))
                entry, senses = row.record, list(row.record.senses)
            yield from row.links
        if entry:
            yield replace(entry, senses=tuple(senses))

    def _parsed(self, line: int, row: dict[str, str]) -> ParsedRow:
        cell = row.get("lemma", "")[: limits.GLOSS_CHARACTERS].translate(_WIDE_PUNCTUATION)
        word = parse_headword(cell, word_class(row.get("pos", "")), self._source)
        gender_cell = row.get("gender", "")
        genders = genders_in(gender_cell, self._source) or re.split(r"\W", gender_cell)
        gender = gender_of(genders) or gender_of(word.genders)
        lemma, pos = word.lemma, word.pos or ("NOUN" if gender else "")
        meaning = _meaning(row, pos, self._target)
        if problem := _problem(lemma, meaning):
            return ParsedRow(line, problem=problem)
        variants = {*word.variants, without_stress_marks(lemma, self._source)} - {lemma}
        links = (
            *(Link(form, lemma, pos) for form in (*word.forms, *_items(row.get("forms", "")))),
            *(Link(variant, lemma, pos, "variant") for variant in sorted(variants)),
            *variant_links(row.get("variants", ""), lemma, pos),
        )
        if isinstance(meaning, Pointer):
            return ParsedRow(line, Link(lemma, meaning.lemma, pos, meaning.how), links)
        sense = replace(meaning, gloss="; ".join(filter(None, (meaning.gloss, *word.notes))))
        return ParsedRow(line, Entry(lemma, pos, (sense,), gender, _items(row.get("main forms", ""))), links)


def _named(cells: list[str], columns: tuple[str, ...]) -> dict[str, str]:
    row: dict[str, str] = {}
    for column, cell in zip(columns, cells, strict=False):
        if not row.get(column):
            row[column] = cell
        elif cell and column in ("translations", "gloss", "forms", "main forms"):
            row[column] += f", {cell}"
    return row


def _continues(later: Entry, entry: Entry) -> bool:
    """Whether a row adds a sense to the entry above it.

    A row with a gender or main forms starts a new one.
    """
    return (later.lemma, later.pos) == (entry.lemma, entry.pos) and not (later.gender or later.main_forms)


def _problem(lemma: str, meaning: Sense | Pointer) -> str:
    if not lemma:
        return _NO_WORD
    if len(lemma) > limits.WORD_CHARACTERS:
        return _LONG_WORD
    if isinstance(meaning, Pointer):
        return ""
    if not meaning.translations:
        return _NO_TRANSLATION
    return _LONG_TRANSLATION if min(map(len, meaning.translations)) > limits.TRANSLATION_CHARACTERS else ""


def _meaning(row: dict[str, str], pos: str, target: str) -> Sense | Pointer:
    cell, note = (
        row.get("translations", "")[: limits.GLOSS_CHARACTERS].translate(_WIDE_PUNCTUATION),
        row.get("gloss", "")[: limits.GLOSS_CHARACTERS],
    )
    found = parse_gloss(cell.replace("\n", "; "), pos, target)
    if isinstance(found, Pointer):
        return found
    # Whatever the user listed counts as a translation, even if it reads like a definition. Each item is
    # therefore cleaned separately.
    senses = [_cleaned(item.strip(), pos, target) for item in _ITEM.findall(cell) if item.strip()]
    return Sense(
        tuple(text for sense in senses for text in sense.translations),
        note or "; ".join(sense.gloss for sense in senses if sense.gloss),
        tuple(label for sense in senses for label in sense.labels),
    )


def _cleaned(item: str, pos: str, target: str) -> Sense:
    """Parse one translation, removing bracketed notes and a leading article or infinitive marker."""
    found = parse_gloss(item, pos, target)
    first, _, rest = item.partition(" ")
    if isinstance(found, Sense) and (
        re.search(r"[(\[]", item) or (found.translations == (rest,) and first != "or")
    ):
        return found
    return Sense((item,))


def _items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,;\n]", cell))))
