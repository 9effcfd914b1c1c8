"""Finding the layout of a word list: its separator, its header and what each column holds."""

import re
from dataclasses import dataclass, replace
from itertools import zip_longest

from babel import Locale, localedata

from ordvis.errors import UserError
from ordvis.lexicon.formats.delimited import DelimitedText, Row
from ordvis.lexicon.formats.headword_cells import genders_in
from ordvis.lexicon.word_classes import word_class

_HEADINGS = {
    "lemma": "lemma, word, words, term, headword, source, front, vocabulary, ord, oppslagsord, opslagsord, "
    "glose, wort, vokabel, stichwort, palabra, término, mot, terme, parola, woord",
    "translations": "translations, translation, meaning, meanings, definition, target, back, omsetjing, "
    "tyding, oversettelse, betydning, oversættelse, översättning, übersetzung, bedeutung, traducción, "
    "significado, traduction, traduzione, significato, vertaling",
    "pos": "pos, part of speech, word class, class, ordklasse, ordklass, wortart, categoría",
    "gender": "gender, kjønn, køn, genus, género, genre, genere, article, artikel, artikkel, artículo",
    "main forms": "main forms",
    "forms": "forms, other forms, inflections",
    "variants": "variants",
    "gloss": "gloss, note, notes, comment",
}
_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split(", ")}
# The kinds of content that a column may hold. A column that is not read has the kind "".
COLUMN_KINDS = tuple(_HEADINGS)
NEEDED_COLUMNS = frozenset({"lemma", "translations"})
# The kinds of column that take the extra cells of a long row.
_REPEATED_COLUMNS = ("translations", "gloss")
# Up to this many title rows may stand above a header. Further down, a row such as "word, meaning" is data.
_TITLE_ROWS = 5
# A cell that is not vocabulary: a number, a date, a URL, or a numbered label such as "Chapter 1".
_NOT_VOCABULARY = re.compile(r"[\d\W]*\d[\d\WTZ]*([AP]M)?|https?://\S+|\S*\d\S*|\S+ \d[\w.-]*|\d+\.? \S+ \d+")


@dataclass(frozen=True)
class Layout:
    separator: str
    columns: tuple[str, ...]
    # The line of the header, or else of the first row that has several cells.
    first_line: int
    has_header: bool
    # The number of the last column that has content in any of the first rows.
    width: int

    def every_column(self) -> tuple[str, ...]:
        """``columns``, lengthened or cut to the width of the list."""
        repeats = self.separator != "\t" and self.columns[-1] in _REPEATED_COLUMNS
        return (self.columns + (self.columns[-1] if repeats else "",) * self.width)[: self.width]

    def with_choices(self, columns: tuple[str, ...], has_header: bool) -> "Layout":
        """Apply the user's choices. If no column changed, uneven rows are still read as detected."""
        is_changed = columns != self.every_column()
        return replace(self, columns=columns if is_changed else self.columns, has_header=has_header)

    def columns_for(self, cells: list[str]) -> tuple[str, ...] | None:
        """What each cell of a row holds. None if there are extra cells that fit no column."""
        columns, extra = self.columns, len(cells) - len(self.columns)
        if self.separator == "\t" or not any(cells[len(columns) :]):
            return columns
        # The extra cells come from separators that were typed between translations.
        if columns[-2:] == ("translations", "pos") and word_class(cells[-1]):
            return *columns[:-1], *["translations"] * extra, "pos"
        return columns + columns[-1:] * extra if columns[-1] in _REPEATED_COLUMNS else None


def find_layout(text: DelimitedText, source: str, target: str) -> Layout:
    headings = (
        _COLUMNS
        | dict.fromkeys(_names(source, target), "lemma")
        | dict.fromkeys(_names(target, source), "translations")
    )

    def named(cells: list[str]) -> tuple[str, ...]:
        return tuple(headings.get(re.sub(r"[\s_-]+", " ", cell.lower()).strip(" :*"), "") for cell in cells)

    samples = text.samples()
    widths = {separator: _width(rows) for separator, rows in samples.items()}
    for separator, rows in samples.items():
        for line, cells in rows[: _TITLE_ROWS + 1]:
            columns = named(cells)
            if len({*columns} & {*NEEDED_COLUMNS, "pos"}) > 1:
                return Layout(separator, columns, line, True, widths[separator])
    most = max(map(len, samples.values()))
    if not most:
        for _ in text.rows("\t"):
            pass  # A stray quotation mark is the likelier cause, and has its own message.
        raise UserError(
            "%(name)s needs two columns, word and translations, with tabs, semicolons or commas between.",
            name=text.name,
        )
    # Commas and semicolons also occur inside cells, so tabs are preferred even if some rows have none.
    has_tabs = len(samples.get("\t", ())) * 2 > most
    separator = "\t" if has_tabs else max(samples, key=lambda mark: len(samples[mark]))
    columns = named(text.anki.headings.split(separator))
    if not {*columns} >= NEEDED_COLUMNS:
        fields = [
            ["" if at in text.anki.other_columns else cell for at, cell in enumerate(cells)]
            for _, cells in samples[separator]
        ]
        columns = _guess(fields, separator, source)
    return Layout(separator, columns, samples[separator][0][0], False, widths[separator])


def _width(rows: list[Row]) -> int:
    return max((number for _, cells in rows for number, cell in enumerate(cells, 1) if cell), default=0)


def _names(language: str, other: str) -> set[str]:
    """The headings that can mean a language: its code, and its name in several languages."""
    readers = filter(localedata.exists, (language, other, "en", "nn", "de", "es"))
    names = {Locale(reader).languages.get(language, language).lower() for reader in readers}
    return {language, *names, *(word for name in names for word in name.split())}


def _guess(rows: list[list[str]], separator: str, source: str) -> tuple[str, ...]:
    """Guess what each column holds, in a list that has no header."""
    filled = [[cell for cell in column if cell] for column in zip_longest(*rows)]
    columns: list[str] = []
    later = sum(map(bool, filled))
    for cells in filled:
        later -= bool(cells)
        # Enough columns must be left for the word and its translations.
        is_spare = later >= len(NEEDED_COLUMNS - {*columns})
        if not cells or (is_spare and _mostly([bool(_NOT_VOCABULARY.fullmatch(cell)) for cell in cells])):
            columns.append("")
        elif is_spare and _are_genders(cells, source):
            columns.append("gender")
        elif "lemma" not in columns:
            columns.append("lemma")
        elif is_spare and _are_classes(cells):
            columns.append("pos")
        elif "translations" not in columns or (separator == "," and _may_be_translations(cells)):
            columns.append("translations")
        else:
            columns.append("gloss")
    if separator == "\t" or len({len(cells) for cells in rows}) == 1 or "translations" not in columns:
        return tuple(columns)
    # A spreadsheet makes all rows equally long. Uneven rows were therefore typed by hand, with the separator
    # also used between translations.
    end = columns.index("translations") + 1
    if any(cells and kind in ("", "gender") for kind, cells in zip(columns[end:], filled[end:], strict=True)):
        return tuple(columns)
    last = [cells[-1] for cells in rows if len(cells) > end]
    return *columns[:end], *(["pos"] if _are_classes(last) else [])


def _mostly(answers: list[bool]) -> bool:
    return sum(answers) * 2 > len(answers)


def _are_classes(cells: list[str]) -> bool:
    return _mostly([bool(word_class(cell)) for cell in cells])


def _are_genders(cells: list[str], language: str) -> bool:
    """Whether the cells all give genders. A column of nothing but "n" means "noun", not "neuter"."""
    is_only_nouns = {cell.lower().strip(".") for cell in cells} == {"n"}
    return not is_only_nouns and all(genders_in(cell, language) for cell in cells)


def _may_be_translations(cells: list[str]) -> bool:
    """Whether the cells are short, unlike examples, and mostly distinct, unlike topics."""
    return all(cell.count(" ") < 2 for cell in cells) and len({*cells}) * 3 > len(cells) * 2
