"""The file formats of gold sets. docs/reference/formats.md describes them."""

import io
import json
import zipfile
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ordvis.evaluation.gold_rows import GoldRow
from ordvis.spreadsheets.sheets import XLSX_TYPE, csv_bytes, xlsx_bytes
from webapp.annotation.gold import ids_and_splits
from webapp.annotation.semeval_files import semeval_files

# Makes the data card, which only some formats need.
Card = Callable[[], str]
CARD_FILE = "README.md"
GOLD_COLUMNS = (*GoldRow._fields, "id", "split")


def gold_table(rows: Sequence[GoldRow]) -> Iterator[tuple[object, ...]]:
    """The cells of each row, in the order of ``GOLD_COLUMNS``."""
    return ((*row, *added) for row, added in zip(rows, ids_and_splits(rows), strict=True))


def _jsonl(rows: Sequence[GoldRow], _card: Card) -> bytes:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    return "".join(
        encode(dict(zip(GOLD_COLUMNS, row, strict=True))) + "\n" for row in gold_table(rows)
    ).encode()


def _xlsx(rows: Sequence[GoldRow], card: Card) -> bytes:
    lines = [[line] for line in card().splitlines()]
    return xlsx_bytes({"Gold": (GOLD_COLUMNS, list(gold_table(rows))), "Data card": (["Data card"], lines)})


def semeval_folder(rows: Sequence[GoldRow], card: Card) -> dict[str, bytes]:
    """The files of the zip, by name."""
    pairs = semeval_files(rows).items()
    files = {pair + suffix: data for pair, both in pairs for suffix, data in both.items()}
    return files | {CARD_FILE: card().encode()}


def _semeval_zip(rows: Sequence[GoldRow], card: Card) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in semeval_folder(rows, card).items():
            archive.writestr(name, data)
    return output.getvalue()


class GoldFormat(NamedTuple):
    suffix: str
    media_type: str
    write: Callable[[Sequence[GoldRow], Card], bytes]


GOLD_FORMATS = {
    "csv": GoldFormat(".csv", "text/csv", lambda rows, _: csv_bytes(GOLD_COLUMNS, list(gold_table(rows)))),
    "xlsx": GoldFormat(".xlsx", XLSX_TYPE, _xlsx),
    "jsonl": GoldFormat(".jsonl", "application/jsonl", _jsonl),
    "semeval": GoldFormat(".zip", "application/zip", _semeval_zip),
    "card": GoldFormat(".md", "text/markdown", lambda _, card: card().encode()),
}
