"""Where each reader is in a text, and how far they have been."""

from typing import NamedTuple

from sqlite_utils import Database

from webapp.library.texts import Text
from webapp.store.database import now, writing


class Progress(NamedTuple):
    page: int
    # One past the last page once the text's end has been on screen.
    furthest: int
    read_at: str


def record_progress(db: Database, person: int, text: Text, page: int, saw_end: bool) -> None:
    furthest = page + (saw_end and page == text.pages)
    with writing(db):
        db.execute(
            """INSERT INTO progress VALUES (?, ?, ?, ?, ?) ON CONFLICT (text, person) DO UPDATE
            SET page = excluded.page, furthest = max(furthest, excluded.furthest),
                read_at = excluded.read_at""",
            [text.id, person, page, furthest, now()],
        )


def progress_of(db: Database, person: int) -> dict[int, Progress]:
    """By the text's id."""
    rows = db.execute("SELECT text, page, furthest, read_at FROM progress WHERE person = ?", [person])
    return {text: Progress(*rest) for text, *rest in rows}


def class_progress(db: Database, text: Text) -> list[tuple[str, Progress | None]]:
    """Every learner and annotator by name, with None for those who have not started."""
    # People without a name are raters from an imported file, not members.
    sql = """SELECT name, page, furthest, read_at FROM people LEFT JOIN progress ON person = id AND text = ?
        WHERE role != 'teacher' AND name IS NOT NULL ORDER BY name_key"""
    return [(name, Progress(*rest) if rest[0] else None) for name, *rest in db.execute(sql, [text.id])]
