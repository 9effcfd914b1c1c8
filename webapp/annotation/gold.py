"""Gold sets: each translation's mean rating in each context."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlite_utils import Database

from webapp.annotation.ratings import VALUES

# The weight of a native speaker's rating and of a learner's, in each kind of gold.
WEIGHTS = {"all": (2, 1), "native": (1, 0)}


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


_VALUE = "CASE rating " + " ".join(f"WHEN '{name}' THEN {value}" for name, value in VALUES.items()) + " END"
_GOLD = f"""
    WITH weighed AS (
        SELECT ratings.*, {_VALUE} AS value, iif(native.person IS NULL, :learner, :native) AS weight
        FROM ratings JOIN items ON items.id = item
        LEFT JOIN native_languages AS native ON native.person = ratings.person AND language = source
    ), scored AS (
        SELECT item, translation, lemma, pos, min(rated_at),
               round(sum(value * weight) / sum(weight), 4) AS score, count(*) AS ratings
        FROM weighed WHERE value IS NOT NULL AND weight > 0 GROUP BY item, translation
    )
    SELECT source, target, passage, start, "end", lemma, pos, translation, score, ratings
    FROM scored JOIN items ON items.id = item ORDER BY item, score DESC, translation
"""


def gold_rows(db: Database, kind: str = "all") -> Iterator[GoldRow]:
    """Item by item, best translation first."""
    native, learner = WEIGHTS[kind]
    return map(GoldRow._make, db.execute(_GOLD, {"native": native, "learner": learner}))
