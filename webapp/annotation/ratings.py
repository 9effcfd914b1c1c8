"""Storing ratings. Each has a copy of its passage and of what was shown, so texts can be deleted."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from sqlite_utils import Database

from ordvis import limits
from ordvis.errors import UserError
from ordvis.evaluation.gold_rows import VALUES
from webapp.annotation.spellings import spelling_for
from webapp.store.database import now, writing
from webapp.store.rows import insert_rows

# The possible ratings. "unknown" ("I don't know this translation") has no value, and is left out of every
# mean.
RATINGS = (*VALUES, "unknown")


@dataclass(frozen=True)
class Item:
    """A word in context. The offsets count code points in the passage."""

    source: str
    target: str
    passage: str
    start: int
    end: int

    @property
    def is_monolingual(self) -> bool:
        """Whether its "translations" are synonyms."""
        return self.source == self.target

    @property
    def columns(self) -> tuple[str, str, str, int, int]:
        # astuple is avoided, because its deep copy would take most of the time for which an import holds the
        # write lock.
        return self.source, self.target, self.passage, self.start, self.end

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(json.dumps(self.columns).encode()).digest()[:16]


@dataclass(frozen=True)
class Showing:
    """An item as one person saw it."""

    item: Item
    lemma: str
    pos: str
    # The translations, in the order shown.
    shown: tuple[str, ...]
    # Where the item was rated: "reader", where the ranking is visible; "queue", where it is not; or "import",
    # where that is not known.
    place: str = "reader"
    task: int | None = None
    # The lemma and part of speech of each translation that was shown under a different analysis of the word.
    analyses: dict[str, tuple[str, str]] = field(default_factory=dict, hash=False)

    def analysis_meant(self, translation: str, rating: str) -> tuple[str, str]:
        """The lemma and part of speech to store with a rating.

        Rating a translation good or acceptable implies that the word is the one that it translates.
        """
        own = self.lemma, self.pos
        return self.analyses.get(translation, own) if VALUES.get(rating) else own


def item_id(db: Database, item: Item) -> int:
    """The item's id. A new item is stored first. Call this inside a write transaction."""
    db.execute("INSERT OR IGNORE INTO items VALUES (NULL, ?, ?, ?, ?, ?, ?)", [item.digest, *item.columns])
    return int(db.execute("SELECT id FROM items WHERE digest = ?", [item.digest]).fetchone()[0])


def item_ids(db: Database, items: Iterable[Item]) -> dict[Item, int]:
    """Like ``item_id`` for many items, with few SQL statements."""
    by_digest = {item.digest: item for item in items}
    rows = ((None, digest, *item.columns) for digest, item in by_digest.items())
    insert_rows(db, "INSERT OR IGNORE INTO items VALUES {}", rows)
    ids: dict[str, int] = {}
    rest = iter(by_digest)
    while some := list(islice(rest, 1_000)):
        marks = ", ".join("?" * len(some))
        sql = f"SELECT json_group_object(hex(digest), id) FROM items WHERE digest IN ({marks})"
        ids |= json.loads(db.execute(sql, some).fetchone()[0])
    return {item: ids[digest.hex().upper()] for digest, item in by_digest.items()}


def item_columns(db: Database) -> dict[int, tuple[object, ...]]:
    """Each item's fields, by id. Joining them in Python saves SQLite from sorting a passage per rating."""
    sql = 'SELECT id, source, target, passage, start, "end" FROM items'
    return {row[0]: row[1:] for row in db.execute(sql)}


def checked_translation(translation: str) -> str:
    translation = " ".join(translation.replace("\0", " ").split())
    if not 0 < len(translation) <= limits.TRANSLATION_CHARACTERS:
        raise UserError(
            "A translation must have 1 to %(most)s characters.", most=limits.TRANSLATION_CHARACTERS
        )
    return translation


def rate(db: Database, person: int, showing: Showing, translation: str, rating: str) -> None:
    """Set or change a rating; "" takes it back. A translation that was not shown is a suggestion."""
    if rating not in (*RATINGS, ""):
        raise UserError("A rating must be good, acceptable, wrong or unknown.")
    translation = checked_translation(translation)
    with writing(db):
        item = item_id(db, showing.item)
        key = [item, person, spelling_for(db, item, translation, showing.shown)]
        where = "WHERE item = ? AND person = ? AND translation = ?"
        earlier = db.execute(f"SELECT place FROM ratings {where}", key).fetchone()
        if showing.place == "reader" and earlier == ("queue",):
            raise UserError(
                "You rated this in a task, where the ranking is hidden, so you can change the rating only in "
                "that task."
            )
        if rating:
            details = [
                *showing.analysis_meant(translation, rating),
                json.dumps(showing.shown, ensure_ascii=False),
                showing.place,
            ]
            row = [*key, rating, *details, now(), showing.task]
            db.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        else:
            db.execute(f"DELETE FROM ratings {where}", key)


def ratings_of(db: Database, person: int, item: Item) -> dict[str, str]:
    """One person's ratings of an item, by translation."""
    sql = "SELECT translation, rating FROM items JOIN ratings ON id = item WHERE digest = ? AND person = ?"
    return dict(db.execute(sql, [item.digest, person]).fetchall())


def analyses_rated(db: Database, person: int, item: Item) -> dict[str, tuple[str, str]]:
    """The lemma and part of speech stored with each of a person's ratings of an item, by translation."""
    sql = (
        "SELECT translation, lemma, pos FROM items JOIN ratings ON id = item WHERE digest = ? AND person = ?"
    )
    return {text: (lemma, pos) for text, lemma, pos in db.execute(sql, [item.digest, person])}


def correct_analysis(
    db: Database, person: int, item: Item, old: tuple[str, str], new: tuple[str, str]
) -> None:
    """Give a new lemma and part of speech to what the person rated in the reader under the old ones."""
    sql = """UPDATE ratings SET lemma = ?, pos = ? WHERE lemma = ? AND pos = ? AND person = ?
             AND place = 'reader' AND item = (SELECT id FROM items WHERE digest = ?)"""
    with writing(db):
        db.execute(sql, [*new, *old, person, item.digest])


def rating_counts(db: Database, person: int) -> dict[str, int]:
    sql = "SELECT rating, count(*) FROM ratings WHERE person = ? GROUP BY 1"
    return dict.fromkeys(RATINGS, 0) | dict(db.execute(sql, [person]).fetchall())


def recent_ratings(db: Database, person: int, most: int, skip: int) -> list[tuple[Item, str, str]]:
    """One person's ratings, latest first: the item, the translation and the rating."""
    sql = """SELECT translation, rating, source, target, passage, start, "end"
             FROM ratings JOIN items ON id = item WHERE person = ?
             ORDER BY rated_at DESC, ratings.rowid DESC LIMIT ? OFFSET ?"""
    return [(Item(*item), text, rating) for text, rating, *item in db.execute(sql, [person, most, skip])]
