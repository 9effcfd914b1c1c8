"""Gold sets: each translation's mean rating in each context."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlite_utils import Database

from webapp.annotation.ratings import VALUES, item_columns
from webapp.annotation.selection import EVERYTHING, Selection

# The weight of a native speaker's rating and of a learner's, in each kind of gold.
WEIGHTS = {"all": (2, 1), "native": (1, 0)}


class GoldChoice(NamedTuple):
    """The arguments of ``gold_rows``."""

    kind: str = "all"
    selection: Selection = EVERYTHING
    min_raters: int = 1


class GoldRow(NamedTuple):
    source: str
    target: str
    text: str
    start: int
    end: int
    lemma: str
    pos: str
    translation: str
    score: float
    ratings: int
    # The teacher's, if any. It never changes the score.
    decision: str = ""


_VALUE = "CASE rating " + " ".join(f"WHEN '{name}' THEN {value}" for name, value in VALUES.items()) + " END"
_SCORED = """
    WITH weighed AS (
        SELECT item, translation, lemma, pos, rated_at,
               {value} AS value, iif(native.person IS NULL, :learner, :native) AS weight
        FROM ratings JOIN items ON items.id = item
        LEFT JOIN native_languages AS native ON native.person = ratings.person AND language = source
        WHERE {selected}
    ), scored AS (
        SELECT item, translation, lemma, pos, min(rated_at),
               round(sum(value * weight) / sum(weight), 4) AS score, count(*) AS ratings
        FROM weighed WHERE value IS NOT NULL AND weight > 0
        GROUP BY item, translation HAVING count(*) >= :least
    )"""
_ROWS = """
    SELECT item, lemma, pos, translation, score, ratings, coalesce(decisions.rating, '')
    FROM scored LEFT JOIN decisions USING (item, translation)
    ORDER BY item, score DESC, translation
"""
_FIRST_ROWS = """
    SELECT (SELECT count(*) FROM scored), source, target, passage, start, "end",
           lemma, pos, translation, score, ratings, coalesce(decisions.rating, '')
    FROM (SELECT * FROM scored ORDER BY item, score DESC, translation LIMIT :most)
    JOIN items ON id = item LEFT JOIN decisions USING (item, translation)
    ORDER BY item, score DESC, translation
"""


def _query(choice: GoldChoice, ending: str) -> tuple[str, dict[str, object]]:
    native, learner = WEIGHTS[choice.kind]
    selected, values = choice.selection.where()
    values |= {"native": native, "learner": learner, "least": choice.min_raters}
    return _SCORED.format(value=_VALUE, selected=selected) + ending, values


def gold_rows(
    db: Database, kind: str = "all", selection: Selection = EVERYTHING, min_raters: int = 1
) -> Iterator[GoldRow]:
    """Item by item, best translation first. ``min_raters`` counts the ratings that make a row's score."""
    rows = db.execute(*_query(GoldChoice(kind, selection, min_raters), _ROWS))
    # Read while that query is open, so that both see the same state of the database.
    items = item_columns(db)
    return (GoldRow._make(items[row[0]] + row[1:]) for row in rows.fetchall())


def first_gold_rows(db: Database, choice: GoldChoice, most: int) -> tuple[int, list[GoldRow]]:
    """How many rows there are, and the first of them. SQLite does the work, so other threads run on."""
    sql, values = _query(choice, _FIRST_ROWS)
    rows = db.execute(sql, values | {"most": most}).fetchall()
    return rows[0][0] if rows else 0, [GoldRow._make(row[1:]) for row in rows]
