"""The raw ratings as a table, which ``importing`` takes back."""

from collections.abc import Sequence

from sqlite_utils import Database

from webapp.annotation.sheets import Rows, csv_bytes, xlsx_bytes

NEEDED = ("annotator", "native", "source", "target", "text", "start", "end", "translation", "rating")
COLUMNS = (*NEEDED, "lemma", "pos", "task", "place", "rated_at", "shown")

# The order rests on nothing that an import into an empty instance would change.
_RAW = """
    SELECT iif(:names, coalesce(name, pseudonym), pseudonym), iif(native.person IS NULL, 'no', 'yes'),
           source, target, passage, start, "end", translation, rating,
           lemma, pos, coalesce(title, ''), place, rated_at, shown
    FROM ratings JOIN items ON items.id = item JOIN people ON people.id = ratings.person
    LEFT JOIN native_languages AS native ON native.person = ratings.person AND language = source
    LEFT JOIN tasks ON tasks.id = task
    ORDER BY item, translation, pseudonym
"""


def raw_rows(db: Database, names: bool = False) -> list[Sequence[object]]:
    return db.execute(_RAW, {"names": names}).fetchall()


def raw_file(rows: Rows, as_xlsx: bool) -> bytes:
    return xlsx_bytes({"Ratings": (COLUMNS, rows)}) if as_xlsx else csv_bytes(COLUMNS, rows)
