"""A linear-chain model over each word's possible analyses: its features and its probabilities.

A feature that starts with "=" names a word or an ending, and has a weight per language. The others
also have a weight that all languages share, which is all that an unseen language gets.
"""

import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from operator import add
from pathlib import Path
from sys import intern
from typing import NamedTuple

from ordvis import paths
from ordvis.nlp.forward_backward import Chain, Step
from ordvis.nlp.morphology import PossibleAnalysis
from ordvis.util import caches

SHARED = "shared"
EDGE = "edge"
START: tuple[str, ...] = (EDGE,)
# The features that name the word itself.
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
    return shared | own | {name: shared[name] + own[name] for name in shared.keys() & own.keys()}


def _is_last(positions: Sequence[Position], at: int) -> bool:
    """Whether the word ends its clause."""
    return at + 1 == len(positions) or positions[at + 1].after_break


def _contexts(
    positions: Sequence[Position], kinds: Sequence[str], at: int, capitalises_nouns: bool
) -> tuple[str, ...]:
    """The context features of a word, which all of its analyses share."""
    spelling, _, after_break = positions[at]
    is_last = _is_last(positions, at)
    before = EDGE if after_break else positions[at - 1].spelling.lower()
    after = EDGE if is_last else positions[at + 1].spelling.lower()
    shape = "upper" if spelling.isupper() else "title" if spelling[0].isupper() else "lower"
    place = "first" if at == 0 else "break" if after_break else "inner"
    earlier = EDGE if after_break or positions[at - 1].after_break else positions[at - 2].spelling.lower()
    left = EDGE if before == EDGE else kinds[at - 1]
    far_left = EDGE if earlier == EDGE else kinds[at - 2].partition(":")[0]
    case = f"{shape} {place} {capitalises_nouns:d}"
    word_before, kind_before = f"=before {before}", f"=left {left}"
    return (
        case,
        f"=earlier {earlier}",
        word_before,
        f"=after {after}",
        kind_before,
        f"=lefts {far_left} {left.partition(':')[0]}",
        f"=right {EDGE if is_last else kinds[at + 1].partition(':')[0]}",
        case,
        word_before,
        kind_before,
    )


def _kind(options: Sequence[PossibleAnalysis]) -> str:
    """What a neighbour may be, and in which form: "ADJ+NOUN:lemma"."""
    closed = [option for option in options if "closed" in option.cues]
    options = closed or [option for option in options if option.is_attested] or options
    return f"{'+'.join(sorted({option.pos for option in options}))}:{options[0].cues[0]}"


def _state(pos: str, is_last: bool) -> str:
    """The state for a word class, which is a separate one at the end of a clause.

    For example, an adjective often follows an adjective, but seldom as the last word of a clause.
    """
    return pos + "." * is_last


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


def _labels(option: PossibleAnalysis) -> tuple[str, ...]:
    """An analysis's labels. Each is joined to the context at the same index to name a feature."""
    return _labels_for(option.pos, option.cues[0], option.lemma[0].isupper())


@cache
def _labels_for(pos: str, reason: str, is_capitalised: bool) -> tuple[str, ...]:
    return *[f" {pos}"] * 7, f" {pos} {reason} {is_capitalised:d}", f" {pos} {reason}", f" {pos} {reason}"


def step_feature(left: str, right: str, after_break: bool) -> str:
    return f"{left}{'|' if after_break else '>'}{right}"


def nodes_of(positions: Sequence[Position], capitalises_nouns: bool) -> list[list[State]]:
    """Every analysis with the names of all its features, for training."""
    kinds, nodes = [_kind(position.options) for position in positions], []
    for at, (spelling, options, _) in enumerate(positions):
        contexts, is_last = _contexts(positions, kinds, at, capitalises_nouns), _is_last(positions, at)
        features = ([*_own_features(o, spelling.lower()), *map(add, contexts, _labels(o))] for o in options)
        nodes.append(list(map(State, (_state(option.pos, is_last) for option in options), features)))
    return nodes


class _Spelt(NamedTuple):
    kind: str
    # Each analysis's own score and its labels. This is empty if there is only one analysis, which needs no
    # score.
    scored: tuple[tuple[float, tuple[str, ...]], ...]
    # The analyses' states inside a clause, and their states at its end.
    states: tuple[tuple[str, ...], ...]


@lru_cache(2_000)
def _states(classes: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """This is cached so that all spellings whose analyses have the same classes share one copy."""
    return tuple(tuple(_state(pos, is_last) for pos in classes) for is_last in (False, True))


class Model:
    """Gives each analysis its probability. What depends on the spelling alone is cached."""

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
        scored = tuple([(score_of(_own_features(o, word), self._weights), _labels(o)) for o in rivals])
        return _Spelt(intern(_kind(options)), scored, _states(tuple([option.pos for option in options])))

    def shares(self, positions: Sequence[Position]) -> list[list[float]]:
        spelt = [self._spelt(position.spelling, position.options) for position in positions]
        kinds, weights = [known.kind for known in spelt], self._weights
        masses, steps, before = [], [], START
        for at, (_, scored, states) in enumerate(spelt):
            contexts = _contexts(positions, kinds, at, self._capitalises_nouns) if scored else ()
            own = [
                math.exp(score + score_of(map(add, contexts, labels), weights)) for score, labels in scored
            ]
            masses.append(own or [1.0])
            now = states[_is_last(positions, at)]
            steps.append(self._steps(before, now, positions[at].after_break))
            before = now
        return Chain(masses, steps).shares


def score_of(features: Iterable[str], weights: Mapping[str, float]) -> float:
    return sum(filter(None, map(weights.get, features)))


def step_mass(weights: Mapping[str, float], left: str, right: str, after_break: bool) -> float:
    return math.exp(weights.get(step_feature(left, right, after_break), 0.0))


def step_between(
    mass: Callable[[str, str, bool], float], lefts: Sequence[str], rights: Sequence[str], after_break: bool
) -> Step:
    rows = tuple([tuple([mass(left, right, after_break) for right in rights]) for left in lefts])
    return Step(rows, tuple(zip(*rows, strict=True)))
