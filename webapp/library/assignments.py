"""Texts that the whole class may read. Every other text is its owner's alone."""

from sqlite_utils import Database

from webapp.library.texts import Text, texts_of
from webapp.store.database import now, writing


def assign(db: Database, text: Text) -> None:
    with writing(db):
        db.execute("INSERT OR IGNORE INTO assignments VALUES (?, ?)", [text.id, now()])


def take_back(db: Database, text: Text) -> None:
    """Progress and clicks stay, so assigning the text again undoes this."""
    with writing(db):
        db.execute("DELETE FROM assignments WHERE text = ?", [text.id])


def is_assigned(db: Database, text: Text) -> bool:
    return bool(db.execute("SELECT 1 FROM assignments WHERE text = ?", [text.id]).fetchone())


def assigned_texts(db: Database) -> list[Text]:
    """The latest first."""
    sql = """SELECT id, owner, title, source, target, pages, created_at
        FROM texts JOIN assignments ON text = id WHERE deleted_at IS NULL
        ORDER BY assigned_at DESC, id DESC"""
    return [Text(*row) for row in db.execute(sql)]


def readable_texts(db: Database, person: int) -> list[Text]:
    """The person's own, then those assigned by others."""
    return texts_of(db, person) + [text for text in assigned_texts(db) if text.owner != person]
