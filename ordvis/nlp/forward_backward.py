"""The forward-backward algorithm over a sentence's words, each of which has a few states."""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

_CERTAIN = [1.0]


class Step(NamedTuple):
    """The masses of going from each state of one word to each of the next, by row and by column."""

    rows: Sequence[Sequence[float]]
    columns: Sequence[Sequence[float]]


class Chain:
    """``steps[at]`` leads into word ``at``. The first leads out of a single starting state."""

    def __init__(self, masses: Sequence[Sequence[float]], steps: Sequence[Step]) -> None:
        self._steps = steps
        self._forward = forward = [[1.0]]
        for own, step in zip(masses, steps, strict=True):
            # A word with one state has it for certain, whatever its neighbours are.
            if len(own) == 1:
                forward.append(_CERTAIN)
            else:
                last = forward[-1]
                arriving = [sum(map(mul, last, column)) for column in step.columns]
                forward.append(_normalised(list(map(mul, arriving, own))))
        # For each word and state: its own mass, times that of everything after it.
        self._onward: list[list[float]] = []
        # For each word, the probability of each state.
        self.shares: list[list[float]] = []
        beyond = [1.0] * len(forward[-1])
        for at in reversed(range(len(masses))):
            shares = onward = _CERTAIN
            if len(masses[at]) > 1:
                shares = _normalised(list(map(mul, forward[at + 1], beyond)))
                onward = _normalised(list(map(mul, masses[at], beyond)))
            self.shares.append(shares)
            self._onward.append(onward)
            if len(forward[at]) > 1:
                beyond = [sum(map(mul, row, onward)) for row in steps[at].rows]
        self.shares.reverse()
        self._onward.reverse()

    def step_shares(self, at: int) -> list[float]:
        """The probability of each way into a word, row by row."""
        rows = zip(self._forward[at], self._steps[at].rows, strict=True)
        return _normalised([mass * way for mass, row in rows for way in map(mul, row, self._onward[at])])


def _normalised(masses: list[float]) -> list[float]:
    total = sum(masses)
    return [mass / total for mass in masses]
