"""Saved texts and their pages."""

import textwrap
from dataclasses import dataclass

from sqlite_utils import Database

from webapp import limits
from webapp.errors import UserError
from webapp.library.paging import pages_of
from webapp.store.database import now, writing


@dataclass(frozen=True)
class Text:
    id: int
    owner: int
    title: str
    source: str
    target: str
    pages: int
    created_at: str


_SELECT = "SELECT id, owner, title, source, target, pages, created_at FROM texts"


def add_text(db: Database, owner: int, title: str, body: str, source: str, target: str) -> int:
    """Save a text and return its id. With no title, its first words serve as one."""
    if len(body) > limits.TEXT_CHARACTERS:
        raise UserError(
            "The text has %(length)s characters, and the limit is %(most)s. Split it into several texts.",
            length=f"{len(body):,}",
            most=f"{limits.TEXT_CHARACTERS:,}",
        )
    if not any(map(str.isalnum, body)):
        raise UserError("There are no words to read. Paste or type some text first.")
    if len(title) > limits.TITLE_CHARACTERS:
        raise UserError("A title can have at most %(most)s characters.", most=limits.TITLE_CHARACTERS)
    first_line = body.lstrip()[: limits.TITLE_CHARACTERS].splitlines()[0]
    title = " ".join(title.split()) or textwrap.wrap(first_line, 48, max_lines=1, placeholder=" …")[0]
    pages = list(pages_of(body))
    with writing(db):
        row = {"owner": owner, "title": title, "source": source, "target": target, "pages": len(pages)}
        text_id: int = db.table("texts").insert(row | {"created_at": now()}).last_pk  # type: ignore[assignment]
        db.conn.executemany(
            "INSERT INTO pages VALUES (?, ?, ?)", [(text_id, *page) for page in enumerate(pages, 1)]
        )
    return text_id


def texts_of(db: Database, owner: int) -> list[Text]:
    return [Text(*row) for row in db.execute(f"{_SELECT} WHERE owner = ? ORDER BY id DESC", [owner])]


def find_text(db: Database, text_id: int) -> Text | None:
    row = db.execute(f"{_SELECT} WHERE id = ?", [text_id]).fetchone()
    return Text(*row) if row else None


def page_body(db: Database, text: Text, number: int) -> str:
    return str(
        db.execute("SELECT body FROM pages WHERE text = ? AND number = ?", [text.id, number]).fetchone()[0]
    )


def delete_text(db: Database, text: Text) -> None:
    """Ratings keep their own copy of the passage, so they stay."""
    with writing(db):
        db.execute("DELETE FROM texts WHERE id = ?", [text.id])
