"""Searching a person's words, and counting what they read and learned."""

import unicodedata
from datetime import date, timedelta
from typing import NamedTuple

from sqlite_utils import Database

from ordvis import limits
from ordvis.errors import UserError

CHART_DAYS = 30


class Day(NamedTuple):
    day: date
    read: int
    learned: int


def _fold(text: str) -> str:
    # SQLite itself ignores case only in ASCII.
    return unicodedata.normalize("NFC", text).casefold()


def matching_words(
    db: Database, person: int, query: str = "", status: str = "", source: str = ""
) -> list[int]:
    """The ids of the matching words, newest first. An empty filter matches every word."""
    if len(query) > limits.TITLE_CHARACTERS:
        raise UserError("A search can have at most %(most)s characters.", most=limits.TITLE_CHARACTERS)
    db.conn.create_function("fold", 1, _fold, deterministic=True)
    rows = db.execute(
        """SELECT id FROM vocabulary WHERE person = :person
           AND :status IN ('', status) AND :source IN ('', source)
           AND (:query = ''
                OR instr(fold(lemma || char(10) || translation || char(10) || note), :query))
           ORDER BY id DESC""",
        {"person": person, "query": _fold(query.strip()), "status": status, "source": source},
    )
    return [word for (word,) in rows]


def studied_languages(db: Database, person: int) -> list[str]:
    rows = db.execute("SELECT DISTINCT source FROM vocabulary WHERE person = ? ORDER BY source", [person])
    return [source for (source,) in rows]


def recent_days(db: Database, person: int, today: date) -> list[Day]:
    """The counts for each recent day in UTC, oldest first. Senses of a word learned on one day count once."""
    days = [today - timedelta(back) for back in reversed(range(CHART_DAYS))]
    read = dict(db.execute("SELECT day, sum(words) FROM pages_read WHERE person = ? GROUP BY day", [person]))
    learned = dict(
        db.execute(
            """SELECT date(known_at) AS day, count(DISTINCT source || ' ' || headword)
               FROM vocabulary WHERE person = ? AND status = 'known' AND known_at >= ? GROUP BY day""",
            [person, str(days[0])],
        )
    )
    return [Day(day, read.get(str(day), 0), learned.get(str(day), 0)) for day in days]
