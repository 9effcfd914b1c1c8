"""Estimating a workbook's memory use in advance, since calamine cannot recover from running out."""

import re
import zipfile

from ordvis import limits
from ordvis.errors import UserError
from ordvis.util.nesting import check_xml

_ROW = re.compile(rb"""row r=["'](\d{1,9})""")
_CELL = re.compile(rb""" r=["']([A-Z]{1,3})(\d{1,9})""")
_SHARED_STRING = re.compile(rb"<(?:\w+:)?si[ />]")
_SHARED_CELL = re.compile(rb""" t=["']s["'][^<>]*+>\s*+<(?:\w+:)?v>(\d{1,9})""")


def check_workbook(archive: zipfile.ZipFile, name: str) -> None:
    parts = [part for part in archive.namelist() if part.lower().endswith((".xml", ".rels"))]
    lengths: list[int] = []
    cells = copied = 0
    for part in sorted(parts, key=lambda part: "sharedstrings" not in part.lower()):
        xml = archive.read(part)
        check_xml(xml, name)
        if "sharedstrings" in part.lower():
            lengths = [len(string) for string in _SHARED_STRING.split(xml)[1:]]
        elif "sheets/" in part:
            cells += _area(xml)
            # A text is stored once, and is copied into each cell that has it.
            numbers = (int(cell[1]) for cell in _SHARED_CELL.finditer(xml))
            copied += sum(lengths[number] for number in numbers if number < len(lengths))
    if cells > limits.SHEET_CELLS:
        raise UserError(
            "%(name)s has cells far outside its table. Delete them, or save it as CSV.", name=name
        )
    if copied > limits.SHEET_TEXT_BYTES:
        raise unpacks_too_far(name, limits.SHEET_TEXT_BYTES)


def unpacks_too_far(name: str, most: int) -> UserError:
    return UserError("%(name)s unpacks to more than %(most)s MB. Split it.", name=name, most=most // 10**6)


def _area(sheet: bytes) -> int:
    """The number of cells in the rectangle from A1 to a sheet's last row and column."""
    columns, rows = set(), set(_ROW.findall(sheet))
    for cell in _CELL.finditer(sheet):
        columns.add(cell[1])
        rows.add(cell[2])
    return max(map(int, rows), default=0) * max(map(_column_number, columns), default=1)


def _column_number(letters: bytes) -> int:
    """
    >>> _column_number(b"A"), _column_number(b"XFD")
    (1, 16384)
    """
    return sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters)))
