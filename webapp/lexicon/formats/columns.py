"""Finding the table in a CSV or TSV file: its separator, its header and what each column holds."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest

from babel import Locale, localedata

from webapp import limits
from webapp.errors import UserError
from webapp.lexicon.word_classes import word_class

_HEADINGS = {
    "lemma": "lemma, word, words, term, headword, source, front, vocabulary, ord, oppslagsord, opslagsord, "
    "glose, wort, vokabel, stichwort, palabra, término, mot, terme, parola, woord",
    "translations": "translations, translation, meaning, meanings, definition, target, back, omsetjing, "
    "tyding, oversettelse, betydning, oversættelse, översättning, übersetzung, bedeutung, traducción, "
    "significado, traduction, traduzione, significato, vertaling",
    "pos": "pos, part of speech, word class, class, ordklasse, ordklass, wortart, categoría",
    "gender": "gender, kjønn, køn, genus, género, genre, genere",
    "main forms": "main forms",
    "forms": "forms, other forms, inflections",
    "variants": "variants",
    "gloss": "gloss, note, notes, comment",
}
_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split(", ")}
_SEPARATORS = "\t;,|"
_ROWS_SEARCHED = 200
# Below more rows than this that have several cells, "word, meaning" is data and not a header.
_TITLE_ROWS = 5

_Row = tuple[int, list[str]]


@dataclass(frozen=True)
class _Layout:
    separator: str
    columns: list[str]
    first_line: int


def table(text: str, source: str, target: str, name: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line number, and its cells by what they hold."""
    headings = (
        _COLUMNS
        | dict.fromkeys(_names(source, target), "lemma")
        | dict.fromkeys(_names(target, source), "translations")
    )
    lines = io.StringIO(text.lstrip("\ufeff"), newline=None).readlines()
    layout = _layout(lines, headings, name)
    for line, cells in _rows(lines, layout.separator, name):
        if line >= layout.first_line:
            yield line, _named(cells, layout, name, line)


def _named(cells: list[str], layout: _Layout, name: str, line: int) -> dict[str, str]:
    columns = layout.columns
    if layout.separator != "\t" and any(cells[len(columns) :]) and "translations" in columns:
        # A separator typed between translations has made extra cells.
        if columns[-1] == "pos" and word_class(cells[-1]) and columns[-2] == "translations":
            columns = [*columns[:-1], *["translations"] * (len(cells) - len(columns)), "pos"]
        elif columns[-1] in ("translations", "gloss"):
            columns = columns + columns[-1:] * (len(cells) - len(columns))
        else:
            raise UserError(
                "%(name)s, line %(line)s: there are more cells than columns. "
                "Put quotation marks around a cell that contains “%(separator)s”.",
                name=name,
                line=line,
                separator=layout.separator,
            )
    row: dict[str, str] = {}
    for column, cell in zip(columns, cells, strict=False):
        if column not in row:
            row[column] = cell
        elif cell and column in ("translations", "gloss"):
            row[column] += f", {cell}"
    return row


def _names(language: str, other: str) -> set[str]:
    """What a heading may call a language: its code, and its name in the pair's and a few other languages."""
    readers = filter(localedata.exists, (language, other, "en", "nn", "de", "es"))
    names = {Locale(reader).languages.get(language, language).lower() for reader in readers}
    return {language, *names, *(word for name in names for word in name.split())}


def _rows(lines: list[str], separator: str, name: str | None = None) -> Iterator[_Row]:
    """Without a ``name`` this is only a trial of the separator, and nothing is an error."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if name and reader.line_num > start + 1:
                _check_quotes(lines[start : reader.line_num], separator)
            if name and any(cells[limits.WORD_LIST_COLUMNS :]):
                raise UserError(
                    "%(name)s, line %(line)s has more than %(most)s cells. Give each word its own line.",
                    name=name,
                    line=start + 1,
                    most=limits.WORD_LIST_COLUMNS,
                )
            # Spreadsheets put an apostrophe before what would be a formula.
            cells = [re.sub(r"^'(?=[-=+@])", "", cell.strip()) for cell in cells[: limits.WORD_LIST_COLUMNS]]
            if any(cells) and not cells[0].lower().startswith(("#", "sep=")):
                yield start + 1, cells
            start = reader.line_num
    except csv.Error as error:
        if name:
            raise UserError(
                "%(name)s, line %(line)s: a quotation mark is never closed.", name=name, line=start + 1
            ) from error


def _check_quotes(lines: list[str], separator: str) -> None:
    """A row of several lines is a cell with line breaks, or else a stray mark has swallowed other rows."""
    cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    if any("\n" in cell and "\t" in cell for cell in cells):
        raise csv.Error


def _layout(lines: list[str], headings: dict[str, str], name: str) -> _Layout:
    declared = re.match(r'"?sep=(.)', lines[0], re.IGNORECASE) if lines else None
    separators = declared[1] if declared and declared[1] in _SEPARATORS else _SEPARATORS
    tops = {
        separator: [
            row for row in islice(_rows(lines, separator), _ROWS_SEARCHED) if sum(map(bool, row[1])) > 1
        ]
        for separator in separators
    }
    for separator, rows in tops.items():
        for line, cells in rows[: _TITLE_ROWS + 1]:
            columns = [headings.get(re.sub(r"[\s_-]+", " ", cell.lower()).strip(" :*"), "") for cell in cells]
            if {"lemma", "translations"} <= set(columns):
                return _Layout(separator, columns, line + 1)
            if (
                "pos" in columns
                and (missing := {"lemma", "translations"} - set(columns))
                and len(missing) == 1
            ):
                raise UserError(
                    "%(name)s, line %(line)s: the header needs a column called “%(heading)s”.",
                    name=name,
                    line=line,
                    heading="word" if "lemma" in missing else "translation",
                )
    most = max(map(len, tops.values()))
    if not most:
        for _ in _rows(lines, separators[0], name):
            pass  # a stray quotation mark is the likelier cause, and has its own message
        raise UserError(
            "%(name)s needs two columns, word and translations, with tabs, semicolons or commas between.",
            name=name,
        )
    # Commas and semicolons also stand inside cells, so a tab wins even if some rows lack it.
    separator = "\t" if len(tops.get("\t", ())) * 2 > most else max(tops, key=lambda s: len(tops[s]))
    rows = tops[separator]
    return _Layout(separator, _guess([cells for _, cells in rows], separator), rows[0][0])


def _guess(rows: list[list[str]], separator: str) -> list[str]:
    """What the columns of a list with no header hold."""
    filled = [[cell for cell in column if cell] for column in zip_longest(*rows)]
    if separator != "\t" and len({len(cells) for cells in rows}) > 1:
        # Spreadsheets make all rows equally long, so this was typed, with the separator between translations.
        lead = [""] * next(number for number, cells in enumerate(filled) if cells)
        last = [cells[-1] for cells in rows if len(cells) > len(lead) + 2]
        return [*lead, "lemma", "translations", *(["pos"] if _are_classes(last) else [])]
    columns: list[str] = []
    later = sum(map(bool, filled))
    for cells in filled:
        later -= bool(cells)
        if not cells or ("lemma" not in columns and later > 1 and all(map(str.isdigit, cells))):
            columns.append("")
        elif "lemma" not in columns:
            columns.append("lemma")
        elif (later or "translations" in columns) and _are_classes(cells):
            columns.append("pos")
        elif "translations" not in columns or (separator == "," and all(c.count(" ") < 2 for c in cells)):
            columns.append("translations")
        else:
            columns.append("gloss")
    return columns


def _are_classes(cells: list[str]) -> bool:
    return sum(bool(word_class(cell)) for cell in cells) * 2 > len(cells)
