"""What decided the learned ranker's result, and how confident the ranker is."""

from typing import NamedTuple

import numpy as np

from ordvis.ranking.rankers.confidence import CONFIDENT, CONFIDENT_WITHOUT_ENCODER
from ordvis.ranking.result import Result

_MOST_REASONS = 4


class Reason(NamedTuple):
    # A group of features; see ordvis/ranking/features/basic.py.
    group: str
    # The group's part in the winner's lead, from -1 to 1. It is negative if the group favoured the rival.
    weight: float


class Decision(NamedTuple):
    winner: str
    rival: str
    reasons: list[Reason]


def decision_of(result: Result) -> Decision | None:
    """Compare the winner with the best translation of another sense, or else with the runner-up."""
    inputs, scored = result.inputs, result.scored
    if not (inputs and scored and scored.contributions) or len(inputs.candidates) < 2:
        return None
    if result.parts or result.translations[0].candidate.is_called_for:
        # The ranker's weights chose neither a compound's parts nor a sense that a pattern calls for.
        return None
    winner, *others = np.argsort(-scored.scores.round(9), kind="stable").tolist()
    senses = [candidate.sense_key for candidate in inputs.candidates]
    rival = next((other for other in others if senses[other] != senses[winner]), others[0])
    leads = {group: float(added[winner] - added[rival]) for group, added in scored.contributions.items()}
    largest = max(1e-9, *map(abs, leads.values()))
    weighty = sorted(leads, key=lambda group: -abs(leads[group]))[:_MOST_REASONS]
    reasons = [Reason(group, leads[group] / largest) for group in weighty if abs(leads[group]) > largest / 10]
    return Decision(
        inputs.candidates[winner].text,
        inputs.candidates[rival].text,
        sorted(reasons, key=lambda r: -r.weight),
    )


def certainty_of(result: Result) -> str:
    """One of "confident", "likely" and "close"; empty where nothing was calibrated or there is no choice."""
    confidence = result.confidence
    if confidence is None or len(result.translations) < 2:
        return ""
    if result.is_close:
        return "close"
    has_encoder = bool(result.scored and "encoder" in (result.scored.contributions or ()))
    return (
        "confident" if confidence >= (CONFIDENT if has_encoder else CONFIDENT_WITHOUT_ENCODER) else "likely"
    )
