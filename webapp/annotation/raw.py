"""Exporting the raw ratings as a table, which the module ``importing`` can read back."""

import io
import zipfile
from collections.abc import Iterator, Sequence

from sqlite_utils import Database

from ordvis import limits
from ordvis.errors import UserError
from ordvis.spreadsheets.sheets import Rows, csv_bytes, xlsx_bytes
from webapp.annotation.ratings import item_columns

NEEDED = ("annotator", "native", "source", "target", "text", "start", "end", "translation", "rating")
COLUMNS = (*NEEDED, "lemma", "pos", "task", "place", "rated_at", "shown", "task_key")

# The rows are sorted so that they keep their order after an import into an empty instance.
_RAW = """
    SELECT iif(:names, coalesce(name, pseudonym), pseudonym), iif(native.person IS NULL, 'no', 'yes'),
           item, translation, rating, lemma, pos, coalesce(title, ''), place, rated_at, shown,
           coalesce(key, '')
    FROM ratings JOIN items ON items.id = item JOIN people ON people.id = ratings.person
    LEFT JOIN native_languages AS native ON native.person = ratings.person AND language = source
    LEFT JOIN task_keys USING (task) LEFT JOIN tasks ON tasks.id = ratings.task
    ORDER BY item, translation, pseudonym
"""


def each_raw_row(db: Database, names: bool = False) -> Iterator[Sequence[object]]:
    rows = db.execute(_RAW, {"names": names})
    # The items are read while that query is still open, so that both see the same state of the database.
    items = item_columns(db)
    return (row[:2] + items[row[2]] + row[3:] for row in rows)


def raw_rows(db: Database, names: bool = False) -> list[Sequence[object]]:
    # Most cell values recur. Sharing one copy of each takes a quarter of the memory.
    first: dict[object, object] = {}
    return [tuple(map(first.setdefault, row, row)) for row in each_raw_row(db, names)]


def raw_file(rows: Rows, as_xlsx: bool) -> bytes:
    if not as_xlsx:
        return csv_bytes(COLUMNS, rows)
    data = xlsx_bytes({"Ratings": (COLUMNS, rows)})
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.SHEET_UNPACKED_BYTES:
            raise UserError(
                "There are too many ratings for an XLSX file that Ordvis could import again. Export CSV "
                "instead."
            )
    return data
