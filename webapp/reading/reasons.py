"""What decided a learned ranking, and how sure it is."""

from typing import NamedTuple

import numpy as np

from webapp.ranking.learned import CONFIDENT, sense_key
from webapp.ranking.rank import Ranking

_MOST_REASONS = 4
# The runner-up's sense needs this much of the winning sense's score to make it a close call.
_CLOSE = 0.6


class Reason(NamedTuple):
    # A group of features; see webapp/ranking/features.py.
    group: str
    # Its part in the winner's lead, from -1 to 1; negative if it spoke for the rival.
    weight: float


class Decision(NamedTuple):
    winner: str
    rival: str
    reasons: list[Reason]


def decision_of(ranking: Ranking) -> Decision | None:
    """The winner against the best translation of another sense, or else against the second."""
    problem, verdict = ranking.problem, ranking.verdict
    if not (problem and verdict and verdict.contributions) or len(problem.candidates) < 2:
        return None
    winner, *others = np.argsort(-verdict.scores.round(9), kind="stable").tolist()
    senses = [sense_key(candidate) for candidate in problem.candidates]
    rival = next((other for other in others if senses[other] != senses[winner]), others[0])
    leads = {group: float(added[winner] - added[rival]) for group, added in verdict.contributions.items()}
    largest = max(1e-9, *map(abs, leads.values()))
    weighty = sorted(leads, key=lambda group: -abs(leads[group]))[:_MOST_REASONS]
    reasons = [Reason(group, leads[group] / largest) for group in weighty if abs(leads[group]) > largest / 10]
    return Decision(
        problem.candidates[winner].text,
        problem.candidates[rival].text,
        sorted(reasons, key=lambda r: -r.weight),
    )


def certainty_of(ranking: Ranking) -> str:
    """One of "confident", "likely" and "close"; empty where nothing was calibrated or there is no choice."""
    confidence = ranking.confidence
    if confidence is None or len(ranking.translations) < 2:
        return ""
    shares: dict[object, float] = {}
    for candidate, score in ranking.translations:
        shares[sense_key(candidate)] = shares.get(sense_key(candidate), 0.0) + score
    first, *others = shares.values()
    if confidence < 0.5 or max(others, default=0.0) >= _CLOSE * first:
        return "close"
    return "confident" if confidence >= CONFIDENT else "likely"
