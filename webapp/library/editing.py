"""Changing a saved text: its title, its languages, its chapters' names, and a page or a few at a time."""

import hashlib

from sqlite_utils import Database

from ordvis.errors import UserError
from webapp.library.paging import pages_of
from webapp.library.texts import Text, chapter_at, chapters_of, check_length, has_words, page_body, title_for
from webapp.store.database import writing

_SHORT_PAGES = 5
# An edit that adds more characters than this marks the changed pages as unread again.
_CORRECTION_CHARACTERS = 200


def editable_pages(db: Database, text: Text, number: int) -> range:
    """The pages that are edited together: all of a short text, or else only this page.

    A text with chapters is always edited by page, because the text box cannot show where a chapter starts.
    """
    is_short = text.pages <= _SHORT_PAGES and not chapters_of(db, text)
    return range(1, text.pages + 1) if is_short else range(number, number + 1)


def body_of(db: Database, text: Text, pages: range) -> str:
    return "".join(page_body(db, text, number) for number in pages)


def version_of(body: str) -> str:
    """A digest of the text, by which an edit form says which version it was opened on."""
    return hashlib.sha256(body.encode()).hexdigest()


def opened_pages(db: Database, text: Text, number: int, version: str) -> range:
    """The pages that now hold the version that a form was opened on.

    An edit in another tab may have renumbered them.
    """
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


def remove_page(db: Database, text: Text, number: int) -> None:
    """Remove a page. If it is the only page of its chapter, the chapter is removed too."""
    with writing(db):
        others = db.execute("SELECT body FROM pages WHERE text = ? AND number != ?", [text.id, number])
        if not any(has_words(body) for (body,) in others.fetchall()):
            raise UserError("No words would be left. Delete the whole text instead.")
        if number == text.pages or number + 1 in chapters_of(db, text):
            db.execute("DELETE FROM chapters WHERE text = ? AND page = ?", [text.id, number])
        _replace(db, text, range(number, number + 1), [page_body(db, text, number)], [])


def rename_chapter(db: Database, text: Text, number: int, title: str) -> None:
    """Rename the chapter that holds this page, if any. With no title, its first words serve as one."""
    with writing(db):
        if first := chapter_at(chapters_of(db, text), number):
            title = title_for(title, page_body(db, text, first).strip() or text.title)
            db.execute("UPDATE chapters SET title = ? WHERE text = ? AND page = ?", [title, text.id, first])


def move_text(db: Database, text: Text, source: str, target: str) -> None:
    """Put a text under another language pair, and forget what was worked out with the old one."""
    with writing(db):
        db.execute("UPDATE texts SET source = ?, target = ? WHERE id = ?", [source, target, text.id])
        db.execute("DELETE FROM clicks WHERE text = ?", [text.id])
        if source != text.source:
            db.execute("DELETE FROM chosen_lemmas WHERE text = ?", [text.id])
        _forget_word_counts(db, text)


def _forget_word_counts(db: Database, text: Text) -> None:
    db.execute("DELETE FROM text_words WHERE text = ?", [text.id])
    db.execute("UPDATE texts SET counted_pages = 0 WHERE id = ?", [text.id])


def _replace(db: Database, text: Text, pages: range, old: list[str], new: list[str]) -> None:
    shift = len(new) - len(old)
    unchanged = {number for number, before, after in zip(pages, old, new, strict=False) if before == after}
    db.conn.executemany(
        "DELETE FROM chosen_lemmas WHERE text = ? AND page = ?",
        [(text.id, number) for number in pages if number not in unchanged],
    )
    is_correction = sum(map(len, new)) - sum(map(len, old)) <= _CORRECTION_CHARACTERS
    still_read = set(pages[: len(new)]) if is_correction else unchanged
    db.conn.executemany(
        "DELETE FROM pages_seen WHERE text = ? AND page = ?",
        [(text.id, number) for number in pages if number not in still_read],
    )
    db.execute("DELETE FROM pages WHERE text = ? AND number BETWEEN ? AND ?", [text.id, pages[0], pages[-1]])
    if shift:
        _shift_later_pages(db, text, pages, shift)
    if is_correction and shift > 0:
        # The correction has split the last page, and whoever read that has read both parts.
        sql = "INSERT INTO pages_seen SELECT text, person, ? FROM pages_seen WHERE text = ? AND page = ?"
        db.conn.executemany(sql, [(pages[-1] + step, text.id, pages[-1]) for step in range(1, shift + 1)])
    db.conn.executemany(
        "INSERT INTO pages VALUES (?, ?, ?)", [(text.id, *page) for page in enumerate(new, pages[0])]
    )
    _forget_word_counts(db, text)


def _shift_later_pages(db: Database, text: Text, pages: range, shift: int) -> None:
    """Renumber everything after ``pages``, which have been replaced by ``shift`` more pages."""
    # A reader whose page is gone lands on what replaced it, or else on the nearest page.
    nearest = min(max(pages[0], pages[-1] + shift), text.pages + shift)
    values = {"text": text.id, "last": pages[-1], "shift": shift, "nearest": nearest}
    for table in "pages", "chapters", "chosen_lemmas", "pages_seen":
        column = "number" if table == "pages" else "page"
        # The numbers are first made negative, since SQLite checks that the key is unique after each row.
        update = f"UPDATE {table} SET {column} ="
        db.execute(f"{update} -({column} + :shift) WHERE text = :text AND {column} > :last", values)
        db.execute(f"{update} -{column} WHERE text = :text AND {column} < 0", values)
    for column in "page", "furthest":
        db.execute(
            f"""UPDATE progress SET {column} = CASE WHEN {column} > :last THEN {column} + :shift
            ELSE min({column}, :nearest) END WHERE text = :text""",
            values,
        )
    db.execute("UPDATE texts SET pages = pages + :shift WHERE id = :text", values)
