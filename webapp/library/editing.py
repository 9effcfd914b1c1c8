"""Changing a saved text: its title, and a page or a few at a time."""

import hashlib

from sqlite_utils import Database

from webapp.errors import UserError
from webapp.library.paging import pages_of
from webapp.library.texts import Text, chapters_of, check_length, has_words, page_body, title_for
from webapp.store.database import writing

_SHORT_PAGES = 5


def editable_pages(db: Database, text: Text, number: int) -> range:
    """All of a short text. Never more than one chapter, whose start would be lost in the box."""
    is_short = text.pages <= _SHORT_PAGES and not chapters_of(db, text)
    return range(1, text.pages + 1) if is_short else range(number, number + 1)


def body_of(db: Database, text: Text, pages: range) -> str:
    return "".join(page_body(db, text, number) for number in pages)


def version_of(body: str) -> str:
    """Lets a form say which wording it was opened on."""
    return hashlib.sha256(body.encode()).hexdigest()


def opened_pages(db: Database, text: Text, number: int, version: str) -> range:
    """Where a form's wording is now. An edit in another tab may have given its page a new number."""
    pages = editable_pages(db, text, min(number, text.pages))
    if version_of(body_of(db, text, pages)) != version:
        for other in sorted(range(1, text.pages + 1), key=lambda other: abs(other - number)):
            if version_of(page_body(db, text, other)) == version:
                return range(other, other + 1)
    return pages


def edit_text(db: Database, text: Text, pages: range, title: str, body: str) -> None:
    """Put ``body`` in the place of ``pages``, as many pages as it takes."""
    if not has_words(body):
        raise UserError("There are no words to read. Paste or type some text first.")
    with writing(db):
        old = [page_body(db, text, number) for number in pages]
        if body != "".join(old):
            sql = "SELECT sum(length(body)) FROM pages WHERE text = ?"
            check_length(db.execute(sql, [text.id]).fetchone()[0] - sum(map(len, old)) + len(body))
            _replace(db, text, pages, old, list(pages_of(body)))
        # A long run of blank lines can fill the first pages.
        bodies = db.execute("SELECT body FROM pages WHERE text = ? ORDER BY number", [text.id]).fetchall()
        title = title_for(title, next(page for (page,) in bodies if page.strip()))
        db.execute("UPDATE texts SET title = ? WHERE id = ?", [title, text.id])


def _replace(db: Database, text: Text, pages: range, old: list[str], new: list[str]) -> None:
    shift = len(new) - len(old)
    values = {"text": text.id, "first": pages[0], "last": pages[-1], "shift": shift}
    unchanged = {number for number, before, after in zip(pages, old, new, strict=False) if before == after}
    db.conn.executemany(
        "DELETE FROM chosen_lemmas WHERE text = ? AND page = ?",
        [(text.id, number) for number in pages if number not in unchanged],
    )
    db.execute("DELETE FROM pages WHERE text = :text AND number BETWEEN :first AND :last", values)
    if shift:
        for table, column in ("pages", "number"), ("chapters", "page"), ("chosen_lemmas", "page"):
            # By way of negative numbers, since SQLite checks the key after each row.
            update = f"UPDATE {table} SET {column} ="
            db.execute(f"{update} -({column} + :shift) WHERE text = :text AND {column} > :last", values)
            db.execute(f"{update} -{column} WHERE text = :text AND {column} < 0", values)
        for column in "page", "furthest":
            db.execute(
                f"""UPDATE progress SET {column} = CASE WHEN {column} > :last THEN {column} + :shift
                ELSE min({column}, :last + :shift) END WHERE text = :text""",
                values,
            )
    db.conn.executemany(
        "INSERT INTO pages VALUES (?, ?, ?)", [(text.id, *page) for page in enumerate(new, pages[0])]
    )
    db.execute("DELETE FROM text_words WHERE text = :text", values)
    db.execute("UPDATE texts SET pages = pages + :shift, counted_pages = 0 WHERE id = :text", values)
