"""Writing CSV and XLSX so that every cell stays what it is."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain

import rustpy_xlsxwriter

from webapp import limits
from webapp.errors import UserError, translatable
from webapp.faults import Fault

# What a spreadsheet may take for a formula, and the escape itself, so that escaping can be undone.
_ESCAPED_STARTS = ("=", "+", "-", "@", "'")
# With every separator, so that a spreadsheet set to another one cannot split a formula out of a cell.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')
_WIDTHS = {"text": 70.0, "annotator": 18.0, "translation": 24.0, "rated_at": 26.0, "Data card": 120.0}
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
    """Each sheet's header and rows, by its title. Strings become string cells, never formulas."""
    if any(len(rows) > limits.SHEET_ROWS for _, rows in sheets.values()):
        raise UserError(
            "An XLSX sheet holds at most %(most)s rows. Export CSV.", most=f"{limits.SHEET_ROWS:,}"
        )
    output = io.BytesIO()
    with _reporting_panic():
        rustpy_xlsxwriter.write_worksheets(
            [(title, _records(*sheet)) for title, sheet in sheets.items()],
            output,
            autofit=False,
            bold_headers=True,
            freeze_panes={"general": {"row": 1, "col": 0}},
            column_widths={
                title: [_WIDTHS.get(name, 12.0) for name in header] for title, (header, _) in sheets.items()
            },
        )
    return output.getvalue()


@contextmanager
def _reporting_panic() -> Iterator[None]:
    """The writer panics if its temporary file fails. That is no ``Exception``: a request would never end."""
    try:
        yield
    except BaseException as error:
        if type(error).__name__ != "PanicException":
            raise
        raise Fault(
            translatable(
                "The XLSX file could not be written, perhaps because the disk with the temporary folder is "
                "full. Free some space, or export CSV."
            )
        ) from error


def _records(header: Sequence[str], rows: Rows) -> Iterable[dict[str, object]]:
    # Reading undoes escapes here too, for a CSV saved as XLSX, so what looks like one needs one.
    texts = (cell for cell in set(chain.from_iterable(rows)) if isinstance(cell, str))
    escaped: dict[object, str] = {text: f"'{text}" for text in texts if unescape_cell(text) != text}
    if escaped:
        rows = [[escaped.get(cell, cell) for cell in row] for row in rows]
    # The writer takes the header from the first row.
    return (dict(zip(header, row, strict=True)) for row in rows or [[None] * len(header)])
