"""Taking chains of suffixes and prefixes off a word, by the rules of a grammar file.

The rules form a state machine, which starts in the state "word". A state that is named after word classes,
such as "VERB/ADJ", is one in which the stem is looked up. dictionaries/README.md describes the notation.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

_START = "word"
# Costs are natural logarithms of odds. Removing an affix costs this much, unless its table gives another
# cost.
_AFFIX_COST = 1.0
_HIGHEST_COST = 9.0


class Stem(NamedTuple):
    """A spelling to look up for a word."""

    key: str
    # The word classes that the stem may have. An empty tuple allows any.
    classes: tuple[str, ...] = ()
    cost: float = 0.0


class _Step(NamedTuple):
    replacement: str
    state: str
    cost: float


# The steps, keyed by state and then by the affix that is removed.
_Steps = dict[str, dict[str, list[_Step]]]


def _steps(tables: Mapping[str, str], expanded: Callable[[str], Iterable[str]]) -> _Steps:
    steps: _Steps = defaultdict(lambda: defaultdict(list))
    for heading, rules in tables.items():
        state, _, following, *stated = heading.split()
        for rule in (spelt for written in rules.split() for spelt in expanded(written)):
            affix, _, replacement = rule.partition(">")
            cost = float(stated[0]) if stated else _AFFIX_COST * bool(affix)
            steps[state][affix].append(_Step(replacement, following, cost))
    return dict(steps)


class Affixes:
    """Finds the stems of a word. ``expanded`` gives the rules that one written rule stands for.

    >>> affixes = Affixes({"word > plural": "'s >", "plural > NOUN": "s ies>y"}, {}, lambda rule: [rule])
    >>> [stem.key for stem in affixes.stems("flies")]
    ['flies', 'flie', 'fly']
    """

    def __init__(
        self,
        suffixes: Mapping[str, str],
        prefixes: Mapping[str, str],
        expanded: Callable[[str], Iterable[str]],
    ) -> None:
        self._suffixes, self._prefixes = _steps(suffixes, expanded), _steps(prefixes, expanded)
        tables = [*self._suffixes.items(), *self._prefixes.items()]
        self._lengths = {
            state: sorted({len(affix) for other, steps in tables if other == state for affix in steps})
            for state, _ in tables
        }

    def stems(self, word: str) -> list[Stem]:
        """The word itself, and every stem that the rules lead to, at its lowest cost."""
        costs = {(word, _START): 0.0}
        waiting = [(word, _START)]
        while waiting:
            text, state = waiting.pop()
            for stem, step in self._taken_off(text, state):
                cost = costs[text, state] + step.cost
                if stem and cost < costs.get((stem, step.state), _HIGHEST_COST):
                    costs[stem, step.state] = cost
                    waiting.append((stem, step.state))
        return [
            Stem(text, tuple(state.split("/")) if state.isupper() else (), cost)
            for (text, state), cost in costs.items()
            if state == _START or state.isupper()
        ]

    def _taken_off(self, text: str, state: str) -> Iterator[tuple[str, _Step]]:
        suffixes, prefixes = self._suffixes.get(state, {}), self._prefixes.get(state, {})
        for length in self._lengths.get(state, ()):
            if length > len(text):
                return
            cut = len(text) - length
            for step in suffixes.get(text[cut:], ()):
                yield text[:cut] + step.replacement, step
            for step in prefixes.get(text[:length], ()):
                yield step.replacement + text[length:], step
