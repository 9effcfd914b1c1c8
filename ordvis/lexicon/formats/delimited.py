"""Splitting the text of a word list into rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from ordvis import limits
from ordvis.errors import UserError
from ordvis.lexicon.formats.anki_notes import anki_settings
from ordvis.lexicon.spelling import composed

_SEPARATORS = "\t;,|"
_ROWS_SEARCHED = 200

# The number of the line on which a row starts, and its cells.
Row = tuple[int, list[str]]


class DelimitedText:
    def __init__(self, text: str, name: str) -> None:
        self.name = name
        self._lines = io.StringIO(text.lstrip("\ufeff"), newline=None).readlines()
        self.anki = anki_settings(self._lines)

    def samples(self) -> dict[str, list[Row]]:
        """For each separator that the file may have, the first rows that it splits into several cells."""
        declared = re.match(rf'"?sep=([{_SEPARATORS}])', "".join(self._lines[:1]), re.IGNORECASE)
        for separators in (declared[1] if declared else self.anki.separator, _SEPARATORS):
            found = {separator: self._sample(separator) for separator in separators}
            if any(found.values()):
                break
        return found

    def _sample(self, separator: str) -> list[Row]:
        rows = islice(self.rows(separator, is_trial=True), _ROWS_SEARCHED)
        return [row for row in rows if sum(map(bool, row[1])) > 1]

    def rows(self, separator: str, is_trial: bool = False) -> Iterator[Row]:
        """The rows that are neither empty nor comments. With ``is_trial``, errors are ignored."""
        reader = csv.reader(self._lines, delimiter=separator, skipinitialspace=separator != " ")
        start = 0
        try:
            for cells in reader:
                if not is_trial:
                    self._check(cells, start, reader.line_num, separator)
                cells = [self._text(cell) for cell in cells[: limits.WORD_LIST_COLUMNS]]
                if any(cells) and not self._is_comment(cells, start):
                    yield start + 1, cells
                start = reader.line_num
        except csv.Error as error:
            if not is_trial:
                raise UserError(
                    "%(name)s, line %(line)s: a quotation mark is never closed.",
                    name=self.name,
                    line=start + 1,
                ) from error

    def _text(self, cell: str) -> str:
        # Spreadsheets put an apostrophe before what would be a formula.
        return re.sub(r"^'(?=[-=+@])", "", composed(self.anki.plain(cell)).strip())

    def _is_comment(self, cells: list[str], start: int) -> bool:
        # The id of an Anki note may begin with "#", and is then in quotation marks.
        opening = self._lines[start] if self.anki.declared else cells[0]
        return opening.lower().startswith(("#", "sep="))

    def _check(self, cells: list[str], start: int, end: int, separator: str) -> None:
        if end > start + 1:
            # A row that spans several lines either has a cell with line breaks, or has an unclosed quotation
            # mark that took in the rows after it.
            strict = csv.reader(
                self._lines[start:end], delimiter=separator, skipinitialspace=True, strict=True
            )
            if any("\n" in cell and "\t" in cell for cell in next(strict)):
                raise csv.Error
        if any(cells[limits.WORD_LIST_COLUMNS :]):
            raise UserError(
                "%(name)s, line %(line)s has more than %(most)s cells. Give each word its own line.",
                name=self.name,
                line=start + 1,
                most=limits.WORD_LIST_COLUMNS,
            )
