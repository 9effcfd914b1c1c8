"""One row of a gold set, and the numerical value of each rating."""

from typing import NamedTuple

VALUES = {"good": 1.0, "acceptable": 0.5, "wrong": 0.0}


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
    # The teacher's decision, if any. It never changes the raters' score. A row with no ratings takes its
    # score from the decision.
    decision: str = ""


def rests_on_one_rater(single: int, total: int) -> bool:
    """Whether a gold set deserves a warning, if ``single`` of its ``total`` scores have one rating."""
    return single > total / 2
