"""What one list of answers scores on one item. docs/reference/evaluation.md has the formulas.

Answers are distinct keys, best first. A measure gives None for an item that it does not apply to.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import accumulate
from statistics import correlation
from typing import NamedTuple

Gold = Mapping[str, float]


class Measure(NamedTuple):
    title: str
    score: Callable[[Sequence[str], Gold], float | None]
    # What a mean is multiplied by: 100 for a percentage.
    scale: int = 100


def mean_score(answers: Sequence[str], gold: Gold, first: int) -> float:
    """The mean gold score of the first answers. A missing answer scores 0.

    ``first`` is lowered to the number of rated translations if there are fewer.
    """
    first = min(first, len(gold))
    return sum(gold.get(answer, 0.0) for answer in answers[:first]) / first


def top_among(answers: Sequence[str], gold: Gold, first: int) -> float | None:
    """1 if one of the first answers has the top gold score, or else 0. None if all gold scores are 0."""
    top = max(gold.values())
    return float(any(gold.get(answer) == top for answer in answers[:first])) if top else None


def spearman(answers: Sequence[str], gold: Gold) -> float:
    """Spearman's correlation over the rated translations. Those not among the answers tie for last place."""
    places = {answer: place for place, answer in enumerate(answers)}
    ours, theirs = [-places.get(key, len(answers)) for key in gold], list(gold.values())
    if len(set(ours)) < 2 or len(set(theirs)) < 2:
        return 0.0
    return correlation(_ranks(ours), _ranks(theirs))


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) + 1) / 2 for value in values]


def share_of_responses(answers: Sequence[str], gold: Gold, first: int) -> float:
    return sum(gold.get(answer, 0.0) for answer in answers[:first]) / sum(gold.values())


def mode_among(answers: Sequence[str], gold: Gold, first: int) -> float | None:
    """Like ``top_among``, but None unless the item has a single most frequent response."""
    counts = list(gold.values())
    return top_among(answers, gold, first) if counts.count(max(counts)) == 1 else None


def gap(answers: Sequence[str], gold: Gold) -> float | None:
    """Generalised average precision."""

    def summed(credits: Sequence[float]) -> float:
        totals = zip(credits, accumulate(credits), strict=True)
        return sum(total / place for place, (credit, total) in enumerate(totals, 1) if credit)

    ideal = summed(sorted(gold.values(), reverse=True))
    return summed([gold.get(answer, 0.0) for answer in answers]) / ideal if ideal else None


_GAP = {"gap": Measure("GAP", gap)}
_RIGHT_OR_WRONG = {"first_right": Measure("first right", partial(mean_score, first=1))} | _GAP

# The measures for each format. The first is the main one, on which systems are compared.
MEASURES: dict[str, dict[str, Measure]] = {
    "semeval": {
        "best": Measure("best", partial(share_of_responses, first=1)),
        "mode": Measure("mode", partial(mode_among, first=1)),
        "oot": Measure("oot", partial(share_of_responses, first=10)),
        "oot_mode": Measure("oot mode", partial(mode_among, first=10)),
    }
    | _GAP,
    "mucow": _RIGHT_OR_WRONG,
    "aligned": _RIGHT_OR_WRONG,
    "gold": {
        "best": Measure("best", partial(mean_score, first=1)),
        "best_3": Measure("best 3", partial(mean_score, first=3)),
        "mode_3": Measure("mode 3", partial(top_among, first=3)),
        "spearman": Measure("Spearman", spearman, 1),
    }
    | _GAP,
}
