"""Gold sets: each translation's mean rating in each context."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from ordvis.evaluation.cases import item_id
from ordvis.evaluation.gold_rows import VALUES, GoldRow
from ordvis.evaluation.splits import split_of
from ordvis.resources.installed import Languages
from webapp.annotation.lemmas import tagged
from webapp.annotation.privacy import has_accounts, private_items
from webapp.annotation.ratings import Item, item_columns
from webapp.annotation.selection import EVERYTHING, Selection

# The weights of a native speaker's rating and of anyone else's, for each kind of gold set.
WEIGHTS = {"all": (2, 1), "native": (1, 0)}


class GoldChoice(NamedTuple):
    """What an exported gold set holds."""

    kind: str = "all"
    selection: Selection = EVERYTHING
    min_raters: int = 1
    # "train", "dev" or "test", or None for all three.
    split: str | None = None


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
        GROUP BY item, translation
    ), chosen AS (
        SELECT item, lemma, pos, translation, score, ratings FROM scored WHERE ratings >= :least
        {more}
    )"""
# Adds the translations that a teacher has settled but no one has rated. The teacher counts as one rater, so
# they are included only where a rating by that teacher would be.
_ONLY_SETTLED = """
    UNION ALL
    SELECT decisions.item, coalesce(named.lemma, ''), coalesce(named.pos, ''), translation, {value}, 0
    FROM decisions JOIN items ON items.id = decisions.item
    LEFT JOIN (
        SELECT item, lemma, pos, max(score) FROM scored
        WHERE item IN (SELECT item FROM decisions) GROUP BY item
    ) AS named ON named.item = items.id
    LEFT JOIN native_languages AS native ON native.person = teacher AND language = source
    WHERE {selected} AND :least = 1 AND iif(native.person IS NULL, :learner, :native) > 0
        AND (:from_reader OR named.item IS NOT NULL)
        AND (decisions.item, translation) NOT IN (SELECT item, translation FROM scored)"""
_ROWS = """
    SELECT item, lemma, pos, translation, score, ratings, coalesce(decisions.rating, '')
    FROM chosen LEFT JOIN decisions USING (item, translation)
    ORDER BY item, score DESC, translation
"""
_FIRST_ROWS = """
    SELECT (SELECT count(*) FROM chosen), source, target, passage, start, "end",
           lemma, pos, translation, score, ratings, coalesce(decisions.rating, '')
    FROM (SELECT * FROM chosen ORDER BY item, score DESC, translation LIMIT :most)
    JOIN items ON id = item LEFT JOIN decisions USING (item, translation)
    ORDER BY item, score DESC, translation
"""


def _query(choice: GoldChoice, ending: str, with_settled: bool) -> tuple[str, dict[str, object]]:
    native, learner = WEIGHTS[choice.kind]
    selected, values = choice.selection.where()
    values |= {"native": native, "learner": learner, "least": choice.min_raters}
    values |= {"from_reader": choice.selection.from_reader}
    settled = _ONLY_SETTLED.format(value=_VALUE, selected=choice.selection.where_items()[0])
    return _SCORED.format(
        value=_VALUE, selected=selected, more=settled if with_settled else ""
    ) + ending, values


def _rows(db: Database, choice: GoldChoice, with_settled: bool) -> Iterator[GoldRow]:
    rows = db.execute(*_query(choice, _ROWS, with_settled))
    # The items are read while that query is still open, so that both see the same state of the database.
    items = item_columns(db)
    return (GoldRow._make(items[row[0]] + row[1:]) for row in rows.fetchall())


def gold_rows(
    db: Database, kind: str = "all", selection: Selection = EVERYTHING, min_raters: int = 1
) -> Iterator[GoldRow]:
    """The rows, item by item and best first. Rows with fewer than ``min_raters`` ratings are left out."""
    return _rows(db, GoldChoice(kind, selection, min_raters), with_settled=False)


def exported_rows(db: Database, languages: Languages, choice: GoldChoice) -> list[GoldRow]:
    """Like ``gold_rows``, but with the translations that a teacher has settled and no one has rated."""
    rows = list(_rows(db, choice, with_settled=True))
    # A decision stores no lemma, so the words of such rows are tagged here.
    lacking = {at: (Item(*row[:5]), "", "") for at, row in enumerate(rows) if not (row.ratings or row.lemma)}
    found = tagged(languages, lacking.values())
    for at, word in lacking.items():
        rows[at] = rows[at]._replace(lemma=found[word][0], pos=found[word][1])
    if choice.split:
        return [
            row for row, (_, split) in zip(rows, ids_and_splits(rows), strict=True) if split == choice.split
        ]
    return rows


def ids_and_splits(rows: Sequence[GoldRow]) -> Iterator[tuple[str, str]]:
    """The id and the split of each row's item, the same as ``ordvis evaluate`` gives them."""
    lemmas: dict[tuple[str, str, str, int, int], set[str]] = {}
    for row in rows:
        lemmas.setdefault(row[:5], set()).add(row.lemma)
    found = {}
    for item, named in lemmas.items():
        _, _, text, start, end = item
        # An item's translations may belong to different lemmas, but all its rows must be in the same split.
        found[item] = item_id(text, start, end), split_of(min(named - {""}, default=text[start:end]))
    return (found[row[:5]] for row in rows)


def first_gold_rows(db: Database, choice: GoldChoice, most: int) -> tuple[int, list[GoldRow]]:
    """The number of rows in an export, and the first of them.

    SQLite does all the work, so other Python threads are not held up.
    """
    sql, values = _query(choice, _FIRST_ROWS, with_settled=True)
    rows = db.execute(sql, values | {"most": most}).fetchall()
    return rows[0][0] if rows else 0, [GoldRow._make(row[1:]) for row in rows]


def without_private(db: Database, selection: Selection, include: bool | None) -> Selection:
    """Leave passages from private texts out of a selection, unless ``include`` is true.

    If ``include`` is None, they are left out only in a classroom.
    """
    if include or (include is None and not has_accounts(db)):
        return selection
    condition, values = selection.where()
    sql = f"SELECT item FROM ratings JOIN items ON id = item WHERE {condition}"
    sql += f" UNION SELECT item FROM decisions JOIN items ON id = item WHERE {selection.where_items()[0]}"
    chosen = [item for (item,) in db.execute(sql, values)]
    return replace(selection, withheld=frozenset(private_items(db, chosen)))
