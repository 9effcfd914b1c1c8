"""Questions for "guess the sense first", made from what a teacher has settled."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from sqlite_utils import Database

from ordvis.evaluation.gold_rows import VALUES
from webapp.annotation.decisions import decisions_on
from webapp.annotation.privacy import private_items
from webapp.annotation.ratings import Item

_MOST_WRONG = 3
# A mean rating below the first is nearer to "wrong" than to "acceptable", and one above the second is nearer
# to "good".
_WRONG_BELOW, _GOOD_ABOVE = 0.25, 0.75


@dataclass(frozen=True)
class PracticeQuestion:
    item: Item
    # The translations to choose from. Exactly one of them is good.
    options: list[str]
    # All the good translations. The first is the one among the options.
    good: list[str]
    # Whether the teacher settled the good translations. Otherwise they come from the ratings.
    is_settled: bool


def question_on(db: Database, item_id: int, seed: str) -> PracticeQuestion | None:
    """The item's question, or None if it has none or is private. The same seed gives the same question."""
    return None if private_items(db, [item_id]) else _question(db, item_id, seed)


def _question(db: Database, item_id: int, seed: str) -> PracticeQuestion | None:
    """Build an item's question, or return None.

    If the teacher has settled no good translation, or no wrong one, it is taken from the ratings. Synonyms
    give no question: a word that does not fit as a substitute may still have the right sense.
    """
    sql = 'SELECT source, target, passage, start, "end" FROM items WHERE id = ? AND source != target'
    row = db.execute(sql, [item_id]).fetchone()
    if not row or not (decisions := decisions_on(db, item := Item(*row))):
        return None
    settled = {text.casefold() for text in decisions}
    means = {text: mean for text, mean in _means(db, item_id).items() if text.casefold() not in settled}
    settled_good = [text for text, rating in decisions.items() if rating == "good"]
    settled_wrong = [text for text, rating in decisions.items() if rating == "wrong"]
    good = sorted(settled_good or (text for text, mean in means.items() if mean > _GOOD_ABOVE))
    wrong = sorted(settled_wrong or (text for text, mean in means.items() if mean < _WRONG_BELOW))
    fitting = {text.casefold() for text in (*good, *decisions) if decisions.get(text) != "wrong"}
    wrong = [text for text in wrong if text.casefold() not in fitting]
    if not (good and wrong):
        return None
    chance = random.Random(f"{seed} {item_id}")
    chance.shuffle(good)
    options = sorted([good[0], *chance.sample(wrong, min(len(wrong), _MOST_WRONG))])
    chance.shuffle(options)
    return PracticeQuestion(item, options, good, bool(settled_good))


def _means(db: Database, item_id: int) -> dict[str, float]:
    scores: dict[str, list[float]] = {}
    for text, rating in db.execute("SELECT translation, rating FROM ratings WHERE item = ?", [item_id]):
        if rating in VALUES:
            scores.setdefault(text, []).append(VALUES[rating])
    return {text: sum(values) / len(values) for text, values in scores.items()}


def _settled_items(db: Database) -> list[int]:
    sql = """SELECT id FROM items WHERE source != target AND id IN (SELECT item FROM decisions)
             ORDER BY random()"""
    return [item_id for (item_id,) in db.execute(sql)]


def practice_items(db: Database) -> Iterator[int]:
    """The ids of the items that make a question, in random order."""
    settled = _settled_items(db)
    private = private_items(db, settled)
    return (item_id for item_id in settled if item_id not in private and _question(db, item_id, ""))


def unused_items(db: Database) -> dict[str, int]:
    """How many settled items make no question: the "private" ones, and the "incomplete" among the rest."""
    settled = _settled_items(db)
    private = private_items(db, settled)
    incomplete = sum(not _question(db, item_id, "") for item_id in settled if item_id not in private)
    return {"private": len(private), "incomplete": incomplete}
