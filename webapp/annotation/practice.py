"""Questions for "guess the sense first", made from what a teacher has settled."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from sqlite_utils import Database

from webapp.annotation.decisions import decisions_on
from webapp.annotation.ratings import VALUES, Item

_MOST_WRONG = 3
# A mean below this is nearer to "wrong" than to "acceptable".
_WRONG_BELOW = 0.25

# Settling a learner's rating must not publish the private text that it came from.
_SHAREABLE_ITEM = """
    WITH settlers AS (SELECT teacher FROM decisions WHERE item = :item)
    SELECT source, target, passage, start, "end" FROM items WHERE id = :item AND source != target AND (
        EXISTS (SELECT 1 FROM tasks JOIN task_items ON task = tasks.id AND item = :item)
        OR EXISTS (SELECT 1 FROM ratings WHERE item = :item AND place = 'reader' AND person IN settlers)
        OR EXISTS (
            SELECT 1 FROM texts CROSS JOIN pages ON pages.text = texts.id
            WHERE deleted_at IS NULL AND (owner IN settlers OR texts.id IN (SELECT text FROM assignments))
                AND instr(body, passage)
        )
    )"""


@dataclass(frozen=True)
class Question:
    item: Item
    # Exactly one of them is good.
    options: list[str]
    # All that the teacher has settled as good, the one among the options first.
    good: list[str]


def question_on(db: Database, item_id: int, seed: str) -> Question | None:
    """None if the item makes no question, or is not for everyone's eyes. A seed repeats its question.

    Synonyms make none: a word that does not fit as a substitute may still have the right sense.
    """
    row = db.execute(_SHAREABLE_ITEM, {"item": item_id}).fetchone()
    if not row:
        return None
    item = Item(*row)
    decisions = decisions_on(db, item)
    good = sorted(text for text, rating in decisions.items() if rating == "good")
    fitting = {text.casefold() for text, rating in decisions.items() if rating != "wrong"}
    settled_wrong = [text for text, rating in decisions.items() if rating == "wrong"]
    wrong = sorted(
        text for text in settled_wrong or _rated_wrong(db, item_id) if text.casefold() not in fitting
    )
    if not (good and wrong):
        return None
    chance = random.Random(f"{seed} {item_id}")
    chance.shuffle(good)
    options = sorted([good[0], *chance.sample(wrong, min(len(wrong), _MOST_WRONG))])
    chance.shuffle(options)
    return Question(item, options, good)


def _rated_wrong(db: Database, item_id: int) -> list[str]:
    scores: dict[str, list[float]] = {}
    for text, rating in db.execute("SELECT translation, rating FROM ratings WHERE item = ?", [item_id]):
        if rating in VALUES:
            scores.setdefault(text, []).append(VALUES[rating])
    return [text for text, values in scores.items() if sum(values) / len(values) < _WRONG_BELOW]


def practice_items(db: Database) -> Iterator[int]:
    """The ids of the items that make a question, in random order. Lazy, as each may search long texts."""
    settled = db.execute("SELECT item FROM decisions WHERE rating = 'good' GROUP BY item ORDER BY random()")
    return (item_id for (item_id,) in settled.fetchall() if question_on(db, item_id, ""))
