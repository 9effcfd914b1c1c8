"""Writing CSV and XLSX files in which a spreadsheet cannot take text for a formula."""

import io
import re
from collections.abc import Sequence
from functools import lru_cache
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ordvis import limits
from ordvis.errors import UserError, translatable
from ordvis.util.disk_errors import Fault

if TYPE_CHECKING:
    from xlsxwriter import Workbook

# The characters that can start a formula. The apostrophe that escapes them is escaped too, so that escaping
# can be undone.
_ESCAPED_STARTS = ("=", "+", "-", "@", "'")
# A cell is quoted if it holds any common separator. Otherwise a spreadsheet that splits at another separator
# could turn part of the cell into a formula.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')
_WIDTHS = {"text": 70.0, "annotator": 18.0, "translation": 24.0, "rated_at": 26.0, "Data card": 120.0}
# What XlsxWriter returns for a string that it had to cut.
_CUT_SHORT = -2
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Rows = Sequence[Sequence[object]]


def escape_cell(cell: str) -> str:
    """Keep a cell from being run as a formula.

    >>> escape_cell("=1+1"), escape_cell("dune")
    ("'=1+1", 'dune')
    """
    is_risky = cell.lstrip().startswith(_ESCAPED_STARTS) or cell.startswith(("\t", "\r"))
    return f"'{cell}" if is_risky else cell


def unescape_cell(cell: str) -> str:
    """Remove an apostrophe only if ``escape_cell`` would have added it.

    >>> unescape_cell("'=1+1"), unescape_cell("'tis")
    ('=1+1', "'tis")
    """
    return cell[1:] if cell.startswith("'") and escape_cell(cell[1:]) == cell else cell


def csv_bytes(header: Sequence[str], rows: Rows) -> bytes:
    # A passage recurs in many rows. Quoting it once is several times faster than the csv module.
    field = lru_cache(None, typed=True)(_csv_field)
    return b"".join(b",".join(map(field, row)) + b"\r\n" for row in (header, *rows))


def _csv_field(cell: object) -> bytes:
    text = escape_cell(cell) if isinstance(cell, str) else str(cell)
    return ('"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text).encode()


def xlsx_bytes(sheets: dict[str, tuple[Sequence[str], Rows]]) -> bytes:
    """Write a workbook. ``sheets`` maps each title to a header and rows. Strings never become formulas."""
    # Imported here because it takes a few megabytes, and reading never needs it.
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    if any(len(rows) > limits.SHEET_ROWS for _, rows in sheets.values()):
        raise UserError(
            "An XLSX sheet holds at most %(most)s rows. Export CSV.", most=f"{limits.SHEET_ROWS:,}"
        )
    output = io.BytesIO()
    try:
        # In constant-memory mode, XlsxWriter writes each finished row to a temporary file.
        with (
            TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
            Workbook(output, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}) as book,
        ):
            for title, (header, rows) in sheets.items():
                _write_sheet(book, title, header, rows)
    except (OSError, FileCreateError) as error:
        raise Fault(
            translatable(
                "The XLSX file could not be written, perhaps because the disk with the temporary folder is "
                "full. Free some space, or export CSV."
            )
        ) from error
    return output.getvalue()


def _write_sheet(book: "Workbook", title: str, header: Sequence[str], rows: Rows) -> None:
    sheet, bold = book.add_worksheet(title), book.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    for column, name in enumerate(header):
        sheet.set_column(column, column, _WIDTHS.get(name, 12.0))
        sheet.write_string(0, column, name, bold)
    for line, row in enumerate(rows, 1):
        for column, cell in enumerate(row):
            # The general write() is avoided, because it turns some strings into formulas or links.
            if not isinstance(cell, str):
                sheet.write_number(line, column, cell)
            elif cell and sheet.write_string(line, column, _xlsx_text(cell)) == _CUT_SHORT:
                raise UserError("A text is too long for a cell of an XLSX file. Export CSV.")


def _xlsx_text(cell: str) -> str:
    """Escape a cell that looks as if it were already escaped.

    Import removes escapes from XLSX cells too, because a CSV export may have been saved again as XLSX.
    """
    return cell if unescape_cell(cell) == cell else f"'{cell}"
