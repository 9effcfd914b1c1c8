"""The file formats of gold sets. docs/formats.md describes them."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from webapp.annotation.gold import GoldRow

# What a spreadsheet may take for a formula, and the escape itself, so that escaping can be undone.
_ESCAPED_STARTS = ("=", "+", "-", "@", "'")


def escape_cell(cell: object) -> object:
    """Keep a cell from being run as a formula.

    >>> escape_cell("=1+1"), escape_cell("dune"), escape_cell(-1)
    ("'=1+1", 'dune', -1)
    """
    is_risky = isinstance(cell, str) and (
        cell.lstrip().startswith(_ESCAPED_STARTS) or cell.startswith(("\t", "\r"))
    )
    return f"'{cell}" if is_risky else cell


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(header)
    writer.writerows(map(escape_cell, row) for row in rows)
    return output.getvalue().encode()


def _jsonl(rows: Iterable[GoldRow]) -> bytes:
    return "".join(json.dumps(row._asdict(), ensure_ascii=False) + "\n" for row in rows).encode()


class GoldFormat(NamedTuple):
    media_type: str
    write: Callable[[Iterable[GoldRow]], bytes]


GOLD_FORMATS = {
    "csv": GoldFormat("text/csv", lambda rows: csv_bytes(GoldRow._fields, rows)),
    "jsonl": GoldFormat("application/jsonl", _jsonl),
}
