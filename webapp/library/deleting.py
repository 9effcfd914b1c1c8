"""Deleting a text so that it can be brought back for a while."""

from datetime import UTC, datetime, timedelta

from sqlite_utils import Database

from webapp.library.texts import COLUMNS, Text
from webapp.store.database import now, writing

DAYS_KEPT = 30


def delete_text(db: Database, text: Text) -> None:
    """Ratings and saved words keep their own copy of the passage, so they stay."""
    with writing(db):
        db.execute("UPDATE texts SET deleted_at = ? WHERE id = ?", [now(), text.id])


def restore_text(db: Database, owner: int, text_id: int) -> None:
    with writing(db):
        db.execute("UPDATE texts SET deleted_at = NULL WHERE id = ? AND owner = ?", [text_id, owner])


def deleted_texts(db: Database, owner: int) -> list[Text]:
    """The last deleted first."""
    sql = f"SELECT {COLUMNS} FROM texts WHERE owner = ? AND deleted_at IS NOT NULL ORDER BY deleted_at DESC"
    return [Text(*row) for row in db.execute(sql, [owner])]


def purge(db: Database) -> None:
    """Remove for good what was deleted long enough ago."""
    before = (datetime.now(UTC) - timedelta(days=DAYS_KEPT)).isoformat(timespec="seconds")
    # Checking first means that most calls do not need the write lock.
    if db.execute("SELECT 1 FROM texts WHERE deleted_at < ?", [before]).fetchone():
        with writing(db):
            db.execute("DELETE FROM texts WHERE deleted_at < ?", [before])
