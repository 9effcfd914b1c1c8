"""Translations that one rater called good and another wrong, and others that a teacher may settle."""

from typing import NamedTuple

from sqlite_utils import Database

from webapp.annotation.ratings import RATINGS, Item
from webapp.annotation.selection import EVERYTHING, Selection

# Added to the position of a settled conflict, to put it after all the others.
_SETTLED = 2**40


class Conflict(NamedTuple):
    # A sort key. A page of the list starts after a position and not at an offset, so that settling some
    # conflicts never makes it skip others.
    position: int
    item: int
    translation: str
    # The teacher's decision, or "".
    decision: str


class Details(NamedTuple):
    item: Item
    lemma: str
    pos: str
    # The raters' names by rating, for the ratings that someone gave.
    raters: dict[str, list[str]]


def conflicts(db: Database, selection: Selection = EVERYTHING, with_agreed: bool = False) -> list[Conflict]:
    """The conflicts, with the unsettled ones first.

    A settled one stays in the list even if its raters come to agree, so that the decision can be removed.
    With ``with_agreed``, every rated translation is listed.
    """
    condition, values = selection.where()
    sql = f"""
        SELECT min(ratings.rowid) + iif(decisions.rating IS NULL, 0, {_SETTLED}),
               item, translation, coalesce(decisions.rating, '')
        FROM ratings JOIN items ON items.id = item LEFT JOIN decisions USING (item, translation)
        WHERE {condition} GROUP BY item, translation
        HAVING max(ratings.rating = 'good') AND max(ratings.rating = 'wrong') OR decisions.rating IS NOT NULL
            OR :with_agreed
        ORDER BY 1
    """
    return list(map(Conflict._make, db.execute(sql, values | {"with_agreed": with_agreed})))


def details(db: Database, item: int, translation: str, selection: Selection = EVERYTHING) -> Details | None:
    """Who said what about a translation, or None if no one rated it."""
    condition, values = selection.where()
    sql = f"""
        SELECT source, target, passage, start, "end", lemma, pos, rating, coalesce(name, pseudonym)
        FROM ratings JOIN items ON items.id = item JOIN people ON people.id = person
        WHERE item = :item AND translation = :translation AND {condition} ORDER BY person
    """
    rows = db.execute(sql, values | {"item": item, "translation": translation}).fetchall()
    if not rows:
        return None
    raters = {rating: [row[8] for row in rows if row[7] == rating] for rating in RATINGS}
    given = {rating: names for rating, names in raters.items() if names}
    return Details(Item(*rows[0][:5]), rows[0][5], rows[0][6], given)
