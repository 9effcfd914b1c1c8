"""A linear-chain model over each word's possible readings: its features and its probabilities.

A feature that starts with "=" names a word or an ending, and has a weight per language. The others
also have a weight that all languages share, which is all that an unseen language gets.
"""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from operator import add
from pathlib import Path
from typing import NamedTuple

from ordvis import paths
from ordvis.nlp.forward_backward import Chain, Step
from ordvis.nlp.morphology import PossibleAnalysis
from ordvis.util import caches

SHARED = "shared"
EDGE = "edge"
START: tuple[str, ...] = (EDGE,)
# The features that know the word itself.
OWN_WORD = ("=word", "=lemma", "=ending3")


class Position(NamedTuple):
    """One word of a sentence."""

    spelling: str
    options: tuple[PossibleAnalysis, ...]
    # Whether punctuation, or the start of the sentence, comes right before it.
    after_break: bool


class State(NamedTuple):
    pos: str
    features: list[str]


def weights_file(language: str) -> Path:
    return paths.DICTIONARIES / "models" / "tagger" / f"{language}.json"


@cache
def shipped_weights(language: str) -> dict[str, float]:
    files = {name: weights_file(name) for name in (SHARED, language)}
    return weights_for(
        {name: json.loads(file.read_bytes()) for name, file in files.items() if file.exists()}, language
    )


def weights_for(tables: Mapping[str, dict[str, float]], language: str) -> dict[str, float]:
    shared, own = tables[SHARED], tables.get(language, {})
    return {name: shared.get(name, 0.0) + own.get(name, 0.0) for name in shared | own}


class _Neighbourhood(NamedTuple):
    """What a word's place in its sentence adds to the features of all its readings."""

    around: tuple[str, ...]
    case: str
    is_last: bool


def _places(
    positions: Sequence[Position], kinds: Sequence[str], capitalises_nouns: bool
) -> Iterator[_Neighbourhood]:
    words = [position.spelling.lower() for position in positions]
    for at, position in enumerate(positions):
        before = EDGE if position.after_break else words[at - 1]
        is_last = at + 1 == len(positions) or positions[at + 1].after_break
        after = EDGE if is_last else words[at + 1]
        shape = (
            "upper" if position.spelling.isupper() else "title" if position.spelling[0].isupper() else "lower"
        )
        place = "first" if at == 0 else "break" if position.after_break else "inner"
        earlier = EDGE if position.after_break or positions[at - 1].after_break else words[at - 2]
        left = EDGE if before == EDGE else kinds[at - 1]
        far_left = EDGE if earlier == EDGE else kinds[at - 2].partition(":")[0]
        around = (
            f"=earlier {earlier}",
            f"=before {before}",
            f"=after {after}",
            f"=left {left}",
            f"=lefts {far_left} {left.partition(':')[0]}",
            f"=right {EDGE if is_last else kinds[at + 1].partition(':')[0]}",
        )
        yield _Neighbourhood(around, f"{shape} {place} {capitalises_nouns:d}", is_last)


def _kind(options: Sequence[PossibleAnalysis]) -> str:
    """What a neighbour may be, and in which form: "ADJ+NOUN:lemma"."""
    closed = [option for option in options if "closed" in option.cues]
    options = closed or [option for option in options if option.is_attested] or options
    return f"{'+'.join(sorted({option.pos for option in options}))}:{options[0].cues[0]}"


def _state(option: PossibleAnalysis, is_last: bool) -> str:
    """An adjective after an adjective is common, but not at the end of a clause."""
    return option.pos + "." * is_last


def _own_features(option: PossibleAnalysis, word: str) -> list[str]:
    pos = option.pos
    return [
        *option.cues,
        *[f"{cue} {pos}" for cue in option.cues],
        pos,
        f"=word {word} {pos} {option.lemma}",
        f"=lemma {option.lemma} {pos}",
        f"=ending2 {word[-2:]} {pos} {option.lemma[-1] == word[-1]:d}",
        f"=ending3 {word[-3:]} {pos}",
    ]


def _contexts(place: _Neighbourhood) -> tuple[str, ...]:
    return place.case, *place.around, place.case, place.around[1], place.around[3]


def _labels(option: PossibleAnalysis) -> tuple[str, ...]:
    """A feature of the place is a context and the label that stands at the same position."""
    return _labels_for(option.pos, option.cues[0], option.lemma[0].isupper())


@cache
def _labels_for(pos: str, reason: str, is_capitalised: bool) -> tuple[str, ...]:
    return *[f" {pos}"] * 7, f" {pos} {reason} {is_capitalised:d}", f" {pos} {reason}", f" {pos} {reason}"


def _place_features(option: PossibleAnalysis, place: _Neighbourhood) -> list[str]:
    return list(map(add, _contexts(place), _labels(option)))


def step_feature(left: str, right: str, after_break: bool) -> str:
    return f"{left}{'|' if after_break else '>'}{right}"


def nodes_of(positions: Sequence[Position], capitalises_nouns: bool) -> list[list[State]]:
    """Every reading with its features spelt out, for training."""
    places = _places(positions, [_kind(position.options) for position in positions], capitalises_nouns)
    return [
        [
            State(
                _state(o, place.is_last),
                _own_features(o, position.spelling.lower()) + _place_features(o, place),
            )
            for o in position.options
        ]
        for position, place in zip(positions, places, strict=True)
    ]


class _Spelt(NamedTuple):
    kind: str
    # Each reading's own score and its labels. Empty if there is only one reading, which needs no score.
    scored: list[tuple[float, tuple[str, ...]]]
    # Within a clause, and at its end.
    states: list[tuple[str, ...]]


@lru_cache(2_000)
def _shared(states: tuple[str, ...]) -> tuple[str, ...]:
    """One copy for the many spellings that have the same."""
    return states


class Model:
    """Gives each reading its probability. What depends on the spelling alone is worked out once."""

    def __init__(self, weights: Mapping[str, float], capitalises_nouns: bool) -> None:
        self._weights = weights
        self._capitalises_nouns = capitalises_nouns
        self._spelt = caches.SPELLING_SCORES.around(self._of_spelling)
        self._steps = caches.TRANSITIONS.around(self._step)
        self._step_mass = cache(partial(step_mass, weights))

    def _step(self, lefts: tuple[str, ...], rights: tuple[str, ...], after_break: bool) -> Step:
        return step_between(self._step_mass, lefts, rights, after_break)

    def _of_spelling(self, spelling: str, options: tuple[PossibleAnalysis, ...]) -> _Spelt:
        word = spelling.lower()
        rivals = options if len(options) > 1 else ()
        return _Spelt(
            _kind(options),
            [(score_of(_own_features(option, word), self._weights), _labels(option)) for option in rivals],
            [_shared(tuple([_state(option, is_last) for option in options])) for is_last in (False, True)],
        )

    def shares(self, positions: Sequence[Position]) -> list[list[float]]:
        spelt = [self._spelt(position.spelling, position.options) for position in positions]
        places = _places(positions, [known.kind for known in spelt], self._capitalises_nouns)
        masses, steps, before = [], [], START
        for position, known, place in zip(positions, spelt, places, strict=True):
            contexts, weights = _contexts(place), self._weights
            scores = [own + score_of(map(add, contexts, labels), weights) for own, labels in known.scored]
            masses.append(list(map(math.exp, scores)) or [1.0])
            states = known.states[place.is_last]
            steps.append(self._steps(before, states, position.after_break))
            before = states
        return Chain(masses, steps).shares


def score_of(features: Iterable[str], weights: Mapping[str, float]) -> float:
    return sum(filter(None, map(weights.get, features)))


def step_mass(weights: Mapping[str, float], left: str, right: str, after_break: bool) -> float:
    return math.exp(weights.get(step_feature(left, right, after_break), 0.0))


def step_between(
    mass: Callable[[str, str, bool], float], lefts: Sequence[str], rights: Sequence[str], after_break: bool
) -> Step:
    rows = [[mass(left, right, after_break) for right in rights] for left in lefts]
    return Step(rows, list(zip(*rows, strict=True)))
