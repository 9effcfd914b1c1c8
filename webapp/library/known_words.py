"""How often each headword occurs in a text, and how much of that a person knows."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from sqlite_utils import Database

from webapp.lexicon.lookup import Lexicon
from webapp.library.texts import Text
from webapp.store.database import writing
from webapp.store.rows import insert_rows
from webapp.text.analysis import Analyser
from webapp.text.headwords import headword_of

_NEXT_PAGE = """SELECT number, body FROM texts JOIN pages ON text = id AND number = counted_pages + 1
    WHERE id = ? AND deleted_at IS NULL"""
_SHARE = """
    SELECT counted_pages, coalesce(sum(count), 0), coalesce(sum(count * (
        SELECT min(status != 'learning') FROM vocabulary
        WHERE person = :person AND source = texts.source AND headword = text_words.headword
    )), 0)
    FROM texts LEFT JOIN text_words ON text = id AND counted_pages = pages WHERE id = :text"""


class Share(NamedTuple):
    counted_pages: int
    # Running words, without names and numbers. Both are 0 until every page is counted.
    words: int
    known: int


def share_of(db: Database, person: int, text: Text) -> Share:
    """A headword is known if it has a status, and none of its senses is still being learned."""
    return Share(*db.execute(_SHARE, {"person": person, "text": text.id}).fetchone())


def count_next_page(
    db: Database, text: Text, analyser: Analyser, lexicon: Lexicon, pause: Callable[[], None] = lambda: None
) -> bool:
    """False when no page is left. ``pause`` is called for every word."""
    page = db.execute(_NEXT_PAGE, [text.id]).fetchone()
    if not page:
        return False
    number, body = page
    counts: Counter[str] = Counter()
    for token in analyser.tokens(body):
        pause()
        if token.readings[0].pos not in ("PROPN", "NUM") and any(map(str.isalpha, body[slice(*token.span)])):
            counts[headword_of(lexicon, token.readings[0])] += 1
    with writing(db):
        # The text may have been edited while the page was tagged.
        if db.execute(_NEXT_PAGE, [text.id]).fetchone() == page:
            insert_rows(
                db,
                """INSERT INTO text_words VALUES {}
                ON CONFLICT (text, headword) DO UPDATE SET count = count + excluded.count""",
                [(text.id, *counted) for counted in counts.items()],
            )
            db.execute("UPDATE texts SET counted_pages = ? WHERE id = ?", [number, text.id])
    return True
