"""The word list as a spreadsheet: writing it, and reading its rows back."""

import math
import re
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from fsrs import Card, Rating, Scheduler
from sqlite_utils import Database

from ordvis.errors import UserError
from ordvis.spreadsheets.dates import read_dates
from ordvis.spreadsheets.sheets import csv_bytes, unescape_cell
from ordvis.spreadsheets.tables import Record, offsets
from webapp.study.cards import stamp

NEEDED = ("source", "target", "lemma")
TIMES = ("created_at", "known_at", "edited_at")
NOTE_SEPARATOR = " · "
_COLUMNS = (
    *NEEDED,
    *("translation", "gloss", "status", "note", "sentence", "start", "end", "pos", "headword"),
    *("created_at", "known_at", "guid", "card", "edited_at"),
)


@dataclass(frozen=True)
class ImportedWord:
    """A row of a file. What it leaves empty gets the value of a newly saved word."""

    source: str
    target: str
    lemma: str
    translation: str
    status: str
    headword: str = ""
    pos: str = ""
    gloss: str = ""
    note: str = ""
    sentence: str = ""
    start: int = 0
    end: int = 0
    created_at: str | None = None
    known_at: str | None = None
    guid: str | None = None
    card: Card | None = None
    edited_at: str | None = None


def words_csv(db: Database, person: int) -> bytes:
    columns = ", ".join(f"""coalesce("{column}", '')""" for column in _COLUMNS)
    rows = db.execute(f"SELECT {columns} FROM vocabulary WHERE person = ? ORDER BY id", [person])
    return csv_bytes(_COLUMNS, rows.fetchall())


def restore_times(rows: list[Record], name: str, column: str) -> int:
    """Convert the times in a column from a spreadsheet's local format back to ISO 8601.

    Returns how many could not be read. They do not stop the import, since the words matter more.
    """
    rewritten = [
        (line, row) for line, row in rows if row.get(column, "").strip() and not time_of(row[column])
    ]
    try:
        times = read_dates({row[column]: line for line, row in rewritten}, name, column, None)
    except UserError:
        return len(rewritten)
    for _, row in rewritten:
        row[column] = times[row[column]].replace(tzinfo=None).isoformat()
    return 0


def time_of(cell: str, zone: tzinfo | None = UTC) -> str | None:
    """Parse an ISO 8601 time, or return None. One without a zone is in ``zone``, where None means local."""
    try:
        moment = datetime.fromisoformat(cell.strip())
        return stamp(moment if moment.tzinfo else moment.replace(tzinfo=zone))
    except (ValueError, OverflowError, OSError):
        return None


def _card(cell: str) -> Card:
    try:
        card = Card.from_json(cell)
        if not all(0 < value < math.inf for value in (card.stability or 0, card.difficulty or 0)):
            raise ValueError(cell)
        if card.due.tzinfo is None:
            raise ValueError(cell)
        # Each grade is tried here, because a card that cannot be graded would block the review for good.
        stamp(card.due)
        for grade in Rating:
            Scheduler().review_card(card, grade)
    except (ValueError, LookupError, TypeError, ArithmeticError, AssertionError, RecursionError) as error:
        raise UserError(
            "The cell in the column “card” is damaged. Empty it, and the word will be imported without its "
            "review schedule."
        ) from error
    return card


def own_word(row: dict[str, str], source: str, target: str) -> ImportedWord:
    raw = {column: unescape_cell(row.get(column, "")) for column in _COLUMNS}
    cells = {column: cell.strip() for column, cell in raw.items()}
    start, end = offsets(cells["start"], cells["end"]) if cells["start"] and cells["end"] else (0, 0)
    return ImportedWord(
        source,
        target,
        cells["lemma"],
        cells["translation"],
        cells["status"].lower() or "learning",
        cells["headword"],
        cells["pos"].upper(),
        cells["gloss"],
        raw["note"] if cells["note"] else "",
        # The sentence is not stripped, since spaces at its start count towards the offsets.
        raw["sentence"] if cells["sentence"] else "",
        start,
        end,
        time_of(cells["created_at"]),
        time_of(cells["known_at"]),
        cells["guid"].lower() if re.fullmatch("[0-9a-fA-F]{16}", cells["guid"]) else None,
        _card(cells["card"]) if cells["card"] else None,
        time_of(cells["edited_at"]),
    )
