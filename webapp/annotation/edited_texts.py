"""Keeping a teacher's decisions when the text around their words is edited.

A decision belongs to a passage, which is the word's sentence and the one on each side. Editing a neighbouring
sentence makes a new passage, so the decision has to be copied to it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from sqlite_utils import Database

from ordvis.nlp.lang import language_for
from ordvis.nlp.segmentation import Span
from ordvis.ranking.context import sentences_around
from webapp.annotation.ratings import Item, item_id
from webapp.library.texts import Text
from webapp.store.database import writing


class _Sentence(NamedTuple):
    # The text of the whole page that the sentence is on.
    body: str
    span: Span

    @property
    def text(self) -> str:
        return self.body[slice(*self.span)]


@contextmanager
def preserve_decisions(db: Database, text: Text, pages: range) -> Iterator[None]:
    """Wrap an edit that replaces these pages, and keep the decisions in sentences that do not change."""
    with writing(db):
        following = _page_count(db, text) - pages[-1]
        before = _bodies(db, text, pages)
        yield
        if decided := _decided_items(db, text, before):
            edited = range(pages[0], _page_count(db, text) - following + 1)
            unchanged = list(_unchanged_sentences(before, _bodies(db, text, edited), text.source))
            for number, item in decided.items():
                moved = set(_moved(item, unchanged))
                _copy_decisions(db, number, moved - {item})
                if moved and item not in moved:
                    _forget_if_unused(db, number, text, edited)


def _page_count(db: Database, text: Text) -> int:
    return int(db.execute("SELECT count(*) FROM pages WHERE text = ?", [text.id]).fetchone()[0])


def _bodies(db: Database, text: Text, pages: range) -> list[str]:
    sql = "SELECT body FROM pages WHERE text = ? AND number >= ? AND number < ? ORDER BY number"
    return [body for (body,) in db.execute(sql, [text.id, pages.start, pages.stop])]


def _decided_items(db: Database, text: Text, bodies: Sequence[str]) -> dict[int, Item]:
    """The items with decisions in these pages, by id.

    This is empty unless a teacher owns the text, since no one else may extend a decision to a new passage.
    """
    sql = """
        SELECT id, source, target, passage, start, "end" FROM items
        WHERE id IN (SELECT item FROM decisions) AND source = :source AND instr(:wording, passage)
            AND (SELECT role FROM people WHERE id = :owner) = 'teacher'"""
    values = {"source": text.source, "wording": "".join(bodies), "owner": text.owner}
    return {number: Item(*columns) for number, *columns in db.execute(sql, values)}


def _unchanged_sentences(
    before: Sequence[str], after: Sequence[str], language: str
) -> Iterator[tuple[_Sentence, _Sentence]]:
    """Each sentence that the edit left unchanged, with its place before and after the edit."""
    old, new = (
        [_Sentence(body, span) for body in bodies for span in language_for(language).sentences(body)]
        for bodies in (before, after)
    )
    matcher = SequenceMatcher(None, [each.text for each in old], [each.text for each in new], autojunk=False)
    for was, now, size in matcher.get_matching_blocks():
        yield from zip(old[was : was + size], new[now : now + size], strict=True)


def _moved(item: Item, unchanged: Sequence[tuple[_Sentence, _Sentence]]) -> Iterator[Item]:
    """The item that a click on the same word gives after the edit, for each place where it occurred."""
    for old, new in unchanged:
        # A passage that began any earlier would have its word before this sentence.
        found = old.body.find(item.passage, max(0, old.span.start - item.start))
        word = Span(item.start, item.end).shifted(found)
        if found >= 0 and word.start < old.span.end and _item_at(item, old.body, word) == item:
            yield _item_at(item, new.body, word.shifted(new.span.start - old.span.start))


def _item_at(item: Item, body: str, word: Span) -> Item:
    passage = sentences_around(body, word, language_for(item.source)).passage
    start, end = word.shifted(-passage.start)
    return replace(item, passage=body[slice(*passage)], start=start, end=end)


def _copy_decisions(db: Database, number: int, items: set[Item]) -> None:
    sql = """INSERT OR REPLACE INTO decisions
             SELECT ?, translation, rating, teacher, decided_at FROM decisions WHERE item = ?"""
    for item in items:
        db.execute(sql, [item_id(db, item), number])


def _forget_if_unused(db: Database, number: int, text: Text, edited: range) -> None:
    """Delete the old item and its decisions, unless it has ratings, is in a task, or is on another page."""
    sql = """
        SELECT EXISTS (SELECT 1 FROM ratings WHERE item = :item)
            OR EXISTS (SELECT 1 FROM task_items WHERE item = :item)
            OR EXISTS (
                SELECT 1 FROM items JOIN texts USING (source) CROSS JOIN pages ON pages.text = texts.id
                WHERE items.id = :item AND NOT (texts.id = :text AND number >= :start AND number < :stop)
                    AND instr(body, passage)
            )"""
    values = {"item": number, "text": text.id, "start": edited.start, "stop": edited.stop}
    if not db.execute(sql, values).fetchone()[0]:
        db.execute("DELETE FROM decisions WHERE item = ?", [number])
        db.execute("DELETE FROM items WHERE id = ?", [number])
