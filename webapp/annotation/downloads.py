"""Exports for the browser to download. They are held in memory, compressed, so they work on a full disk."""

import codecs
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from sqlite_utils import Database

from ordvis.spreadsheets.sheets import csv_bytes
from webapp.annotation.data_card import data_card
from webapp.annotation.exports import GOLD_COLUMNS, GOLD_FORMATS, gold_table
from webapp.annotation.gold import GoldChoice, exported_rows
from webapp.annotation.raw import COLUMNS, each_raw_row, raw_file, raw_rows
from webapp.languages.installed import AppLanguages

_ROWS_A_PIECE = 1_000


class CompressedExport:
    def __init__(self, pieces: Iterable[bytes]) -> None:
        self.size = 0
        self._packed = []
        for piece in pieces:
            self.size += len(piece)
            self._packed.append(zlib.compress(piece, 1))

    def pieces(self) -> Iterator[bytes]:
        return map(zlib.decompress, self._packed)


def _csv(header: Sequence[str], rows: Iterator[Sequence[object]]) -> Iterator[bytes]:
    first_line = csv_bytes(header, [])
    # People open a download by double-clicking it, and Excel then reads UTF-8 only after a byte order mark.
    yield codecs.BOM_UTF8 + first_line
    while some := list(islice(rows, _ROWS_A_PIECE)):
        yield csv_bytes(header, some).removeprefix(first_line)


def raw_download(db: Database, name: str, names: bool) -> CompressedExport:
    if name == "csv":
        return CompressedExport(_csv(COLUMNS, each_raw_row(db, names)))
    return CompressedExport([raw_file(raw_rows(db, names), as_xlsx=True)])


def gold_download(db: Database, instance: Path, name: str, choice: GoldChoice) -> CompressedExport:
    languages = AppLanguages(instance)
    rows = exported_rows(db, languages, choice)
    if name == "csv":
        return CompressedExport(_csv(GOLD_COLUMNS, gold_table(rows)))
    return CompressedExport([GOLD_FORMATS[name].write(rows, partial(data_card, db, languages, choice, rows))])
