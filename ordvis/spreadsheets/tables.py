"""Reading CSV, TSV and XLSX tables as spreadsheets save them, such as gold sets and raw ratings."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from python_calamine import CalamineError, CalamineWorkbook

from ordvis import limits
from ordvis.errors import UserError, translatable
from ordvis.spreadsheets.workbook_size import check_workbook, unpacks_too_far
from ordvis.util.files import ZIP_DAMAGE, decode

_SEPARATORS = ",;\t|"
_LINES_SEARCHED = 20
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")

# The number of the line on which a row starts, and its cells by column name. The cells are still escaped.
Record = tuple[int, dict[str, str]]


class MissingColumns(UserError):
    """No header has all the required columns. The message takes the values ``name`` and ``columns``."""


@contextmanager
def located(name: str, place: int | str) -> Iterator[None]:
    """Add the file's name, and the line or item, to any ``UserError`` raised in the block."""
    try:
        yield
    except UserError as error:
        template = (
            translatable("%(name)s, line %(place)s: %(cause)s")
            if isinstance(place, int)
            else translatable("%(name)s, item %(place)s: %(cause)s")
        )
        raise UserError(template, name=name, place=place, cause=error) from error


def is_zip(data: bytes) -> bool:
    """Whether the data are a zip archive, as every XLSX file is."""
    return data.startswith(b"PK\x03\x04")


@contextmanager
def opened_zip(data: bytes, name: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.SHEET_UNPACKED_BYTES:
                raise unpacks_too_far(name, limits.SHEET_UNPACKED_BYTES)
            yield archive
    except (*ZIP_DAMAGE, CalamineError) as error:
        if isinstance(error, OSError) and error.errno:
            raise
        raise UserError(
            "%(name)s is damaged, is locked with a password, or is not an XLSX file. Save it again as XLSX "
            "or CSV.",
            name=name,
        ) from error


def records(data: bytes, name: str, needed: Sequence[str], encoding: str | None = None) -> Iterator[Record]:
    """The rows that are not empty. A title may stand above the header."""
    if is_zip(data):
        return _sheet_records(data, name, needed)
    # Line ends are not normalised, since a word's offsets count the line ends inside its passage.
    return _csv_records(decode(data, name, encoding), name, needed)


def has_columns(text: str, columns: Sequence[str]) -> bool:
    return set(columns) <= set(_csv_header(text, columns)[2])


def _names(cells: Iterable[object]) -> list[str]:
    return ["_".join(str(cell).strip().strip('"').lower().split()) for cell in cells]


def _check_header(names: list[str], name: str, needed: Sequence[str]) -> None:
    if missing := [column for column in needed if column not in names]:
        raise MissingColumns(
            "The header of %(name)s lacks %(columns)s.", name=name, columns=", ".join(missing)
        )
    if twice := [column for column in needed if names.count(column) > 1]:
        raise UserError("%(name)s has two columns called %(column)s. Rename one.", name=name, column=twice[0])


def _lines(text: str) -> Iterator[str]:
    """Yield the lines with their ends. ``io.StringIO`` would copy the text, at four bytes a character."""
    return (line[0] for line in _LINE.finditer(text))


def _csv_header(text: str, needed: Sequence[str]) -> tuple[int, str, list[str]]:
    """The line number, separator and names of the line that is most like the header."""
    lines = enumerate(islice(_lines(text[:1_000_000]), _LINES_SEARCHED), 1)
    readings = ((at, mark, _names(line.split(mark))) for at, line in lines for mark in _SEPARATORS)
    return max(readings, key=lambda reading: len({*needed} & {*reading[2]}), default=(0, ",", []))


def _csv_records(text: str, name: str, needed: Sequence[str]) -> Iterator[Record]:
    above, separator, names = _csv_header(text, needed)
    _check_header(names, name, needed)
    lines = islice(_lines(text), above - 1, None)
    # A leading space is part of the passage and counts in its offsets. It is dropped only if the header too
    # has spaces after its separators.
    is_spaced = f"{separator} " in next(lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=is_spaced, strict=True)
    line = above + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                # A row with more cells than the header has an unquoted separator in one of its cells.
                if any(map(str.strip, cells[len(names) :])):
                    raise csv.Error("more cells than columns")
                yield line, dict(zip(names, cells, strict=False))
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise UserError(
            "%(name)s, line %(line)s is not CSV: %(cause)s. Check its quotation marks.",
            name=name,
            line=line,
            cause=error,
        ) from error


def _sheet_records(data: bytes, name: str, needed: Sequence[str]) -> Iterator[Record]:
    with opened_zip(data, name) as archive:
        check_workbook(archive, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            book.get_sheet_by_name(title).to_python(skip_empty_area=False) for title in book.sheet_names
        ]
    headers = [
        max(
            ((at, _names(row)) for at, row in enumerate(rows[:_LINES_SEARCHED], 1)),
            key=lambda header: len({*needed} & {*header[1]}),
            default=(0, []),
        )
        for rows in sheets
    ]
    found = [len({*needed} & {*names}) for _, names in headers]
    if found.count(len(needed)) > 1:
        raise UserError(
            "%(name)s has the required columns on several sheets. Put all the rows on one sheet.", name=name
        )
    best = found.index(max(found)) if found else None
    (above, names), rows = ((0, []), []) if best is None else (headers[best], sheets[best])
    _check_header(names, name, needed)
    for line, row in enumerate(rows[above:], above + 1):
        cells = [str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row]
        if any(map(str.strip, cells)):
            yield line, dict(zip(names, cells, strict=False))


def number(written: object, column: str) -> float:
    """Parse a number with a decimal point or a decimal comma."""
    written = "" if written is None else written
    try:
        # A comma before exactly three digits is refused, since "1,000" could mean a thousand or one.
        return float(re.sub(r",(?!\d{3}$)", ".", str(written).strip()))
    except ValueError as error:
        raise UserError(
            "%(name)s must be a number, not “%(value)s”.", name=column, value=str(written)[:40]
        ) from error


def offsets(start: object, end: object) -> tuple[int, int]:
    first, last = number(start, "start"), number(end, "end")
    if not (first.is_integer() and last.is_integer()):
        raise UserError("“start” and “end” must be whole numbers.")
    return int(first), int(last)


def passages_meant(*texts: str) -> list[str]:
    """What a passage may have been before saving changed its line ends or split its accents.

    The likeliest comes first. The offsets of its word tell which one it was.
    """
    return [
        passage
        for text in dict.fromkeys((*texts, unicodedata.normalize("NFC", texts[0])))
        for with_feeds in [text.replace("\r\n", "\n")]
        for passage in dict.fromkeys((text, with_feeds, with_feeds.replace("\n", "\r\n")))
    ]


def _is_in_cased_word(character: str) -> bool:
    """A letter that has case, or an accent that has been split from one."""
    return character.lower() != character.upper() or "\u0300" <= character <= "\u036f"


def marks_whole_words(text: str, start: int, end: int) -> bool:
    """Whether a span has no space at either end, and does not cut a word in a script that has letter case."""
    if not 0 <= start < end <= len(text):
        return False
    marked = text[start:end]
    edges = (text[at - 1 : at + 1] for at in (start, end) if 0 < at < len(text))
    return marked == marked.strip() and not any(all(map(_is_in_cased_word, edge)) for edge in edges)
